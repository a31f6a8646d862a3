"""The terms of a linear model, and hypotheses about them.

Every level of a factor has its own column, so no level is a reference. A hypothesis is a weighted sum of the model's
predictions, such as one group's mean minus another's, and so it means the same however the levels are ordered.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd

Term = tuple[str, ...]
"""The traits that interact in it."""


@dataclass(frozen=True)
class Hypothesis:
    name: str
    weights: np.ndarray
    """The model's columns by the sums that are 0 under the null."""
    is_signed: bool = True
    """One sum with a direction is tested by a t, and anything else by an F."""


@dataclass(frozen=True)
class Model:
    terms: list[Term]
    """The first has no traits, and is the intercept."""
    levels: dict[str, list[str]]
    """Of each factor."""
    means: dict[str, float]
    """Of each number."""

    @classmethod
    def of(cls, terms: Sequence[Term], traits: pd.DataFrame) -> "Model":
        """Traits that hold text are factors."""
        numbers = traits.select_dtypes(["number", "bool"])
        levels = {name: sorted(traits[name].unique()) for name in traits if name not in numbers}
        return cls([(), *terms], levels, {name: float(numbers[name].mean()) for name in numbers})

    def width(self, term: Term) -> int:
        return int(np.prod([len(self.levels[name]) for name in term if name in self.levels], dtype=float))

    def term_of_columns(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.terms)), [self.width(term) for term in self.terms])

    def matrix(self, traits: pd.DataFrame) -> np.ndarray:
        """Samples by columns."""
        coded = {name: traits[[name]].to_numpy(float) for name in self.means}
        coded |= {name: traits[[name]].to_numpy(object) == np.array(held, object) for name, held in self.levels.items()}

        def crossed(columns: np.ndarray, name: str) -> np.ndarray:
            return (columns[:, :, None] * coded[name][:, None, :]).reshape(len(traits), -1)

        return np.hstack([reduce(crossed, term, np.ones((len(traits), 1))) for term in self.terms])

    def prediction(self, shares: Mapping[str, Mapping[str, float]], slopes: Collection[str] = ()) -> np.ndarray:
        """The columns' weights for these shares of some factors' levels, and for a step of 1 in each of `slopes`.

        Other factors are averaged over their levels, and other numbers are held at their means.
        """
        vectors = {name: np.array([1.0 if name in slopes else mean]) for name, mean in self.means.items()}
        totals = dict.fromkeys(slopes, 0.0)
        for name, levels in self.levels.items():
            if name in shares:
                vectors[name] = np.array([shares[name].get(level, 0.0) for level in levels])
                totals[name] = vectors[name].sum()
            else:
                vectors[name] = np.full(len(levels), 1 / len(levels))
        parts = []
        for term in self.terms:
            outside = np.prod([total for name, total in totals.items() if name not in term])
            parts.append(reduce(np.kron, [vectors[name] for name in term], np.array([outside])))
        return np.concatenate(parts)

    def difference(self, factor: str, case: str, control: str) -> Hypothesis:
        return Hypothesis(f"{case} against {control}", self.prediction({factor: {case: 1, control: -1}})[:, None])
