"""The design matrix of a model over some samples, and whether it can answer the hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.blocks import Blocks
from genetrellis.analytics.expression.terms import Hypothesis, Model
from genetrellis.errors import InputError

GROUP = "(group)"
"""The name of the compared groups in a model, which no covariate has."""
_TOLERANCE = 1e-9
_LEVELS_WORTH_ABSORBING = 12


@dataclass(frozen=True)
class Test:
    columns: slice
    """Of the design's contrasts."""
    is_signed: bool


@dataclass(frozen=True)
class Design:
    basis: np.ndarray
    """Samples by coefficients, orthonormal, without redundant terms and without the means of the absorbed blocks."""
    contrasts: np.ndarray
    """Coefficients by contrasts. Those of one F test are orthonormal."""
    tests: list[Test]
    absorbed: Blocks | None = None
    """Each has its own mean, which is removed from the data instead of being fitted."""
    correlated: Blocks | None = None
    """The samples of each are correlated. A design does not have both kinds of blocks."""
    correlation: float = 0

    @classmethod
    def of(cls, groups: pd.Series, covariates: pd.DataFrame, pairs: Sequence[tuple[str, str]]) -> "Design":
        """One mean for each group, and each pair as case minus control. Text covariates are factors."""
        traits = covariates.assign(**{GROUP: groups})
        model = Model.of([(name,) for name in traits], traits)
        return cls.of_model(model, traits, [model.difference(GROUP, *pair) for pair in pairs])

    @classmethod
    def of_model(
        cls,
        model: Model,
        traits: pd.DataFrame,
        hypotheses: Sequence[Hypothesis],
        absorbed: pd.Series | None = None,
        correlated: pd.Series | None = None,
        merged: pd.Series | None = None,
    ) -> "Design":
        """The last three give each sample a label. Merged samples share one row, in the order of their first."""
        if absorbed is None and correlated is None:
            absorbed = _largest_nuisance(model, traits, hypotheses)
        matrix, rows = model.matrix(traits), traits.index
        if merged is not None:
            matrix, rows = Blocks.of(merged).merged(matrix.T).T, rows[~merged.duplicated()]
        within, together = (None if labels is None else Blocks.of(labels[rows]) for labels in (absorbed, correlated))
        reduced, contrasts = _Reduced.of(matrix, within), []
        for hypothesis in hypotheses:
            if not reduced.answers(hypothesis.weights):
                raise InputError(_clash(model, traits, hypothesis, absorbed))
            columns = reduced.contrasts(hypothesis.weights)
            contrasts.append(columns if hypothesis.is_signed else _orthonormal(columns))
        width = reduced.basis.shape[1] + (len(within) if within else 0)
        if len(rows) <= width:
            raise InputError(
                f"{len(rows)} independent samples cannot fit {width} coefficients and a variance. Give fewer "
                "covariates or terms, or add samples."
            )
        if together and not _vary_beyond(together, reduced.basis):
            raise InputError(
                f"The model fits each of the {len(together)} subjects or sets of repeated samples exactly, so nothing "
                "shows how much they vary. Give fewer covariates or terms, or add subjects."
            )
        bounds = pairwise(np.cumsum([0, *(columns.shape[1] for columns in contrasts)]))
        tests = [Test(slice(*ends), one.is_signed) for ends, one in zip(bounds, hypotheses, strict=True)]
        return cls(reduced.basis, np.hstack(contrasts), tests, within, together)


def is_answered_within(model: Model, traits: pd.DataFrame, hypotheses: Sequence[Hypothesis], labels: pd.Series) -> bool:
    """Whether the differences between samples with one label are enough to test the hypotheses."""
    reduced = _Reduced.of(model.matrix(traits), Blocks.of(labels))
    return all(reduced.answers(hypothesis.weights) for hypothesis in hypotheses)


def covariate_columns(covariates: pd.DataFrame) -> np.ndarray:
    """Numbers standardised, and an indicator for each level of a factor."""
    columns = [np.empty((len(covariates), 0))]
    for _, values in covariates.items():
        if pd.api.types.is_numeric_dtype(values):
            numbers = values.to_numpy(float)
            columns.append(((numbers - numbers.mean()) / (numbers.std() or 1))[:, None])
        else:
            columns.append(pd.get_dummies(values).to_numpy(float))
    return np.hstack(columns)


@dataclass(frozen=True)
class _Reduced:
    """The singular value decomposition of a matrix whose columns were scaled to length 1."""

    basis: np.ndarray
    lengths: np.ndarray
    axes: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, matrix: np.ndarray, absorbed: Blocks | None) -> "_Reduced":
        scales = np.linalg.norm(matrix, axis=0)
        scales[scales == 0] = 1
        matrix = matrix / scales
        if absorbed:
            matrix = matrix - absorbed.means(matrix.T).T
        left, lengths, right = np.linalg.svd(matrix, full_matrices=False)
        kept = lengths > _TOLERANCE
        return cls(left[:, kept], lengths[kept], right[kept], scales[:, None])

    def answers(self, weights: np.ndarray) -> bool:
        wanted = weights / self.scales
        missed = np.abs(self.axes.T @ (self.axes @ wanted) - wanted)
        return bool((missed <= 1e-7 * np.abs(wanted).max(axis=0)).all())

    def contrasts(self, weights: np.ndarray) -> np.ndarray:
        return self.axes @ (weights / self.scales) / self.lengths[:, None]


def _orthonormal(columns: np.ndarray) -> np.ndarray:
    left, lengths, _ = np.linalg.svd(columns, full_matrices=False)
    return left[:, lengths > _TOLERANCE * lengths[0]]


def _vary_beyond(blocks: Blocks, basis: np.ndarray) -> bool:
    """Whether the model leaves any of the differences between the blocks unexplained."""
    explained = (blocks.sums(basis.T) ** 2 / blocks.sizes).sum()
    return bool(explained < len(blocks) - 1e-6)


def _tested_terms(model: Model, hypothesis: Hypothesis) -> set[int]:
    weights = np.abs(hypothesis.weights).max(axis=1)
    return set(model.term_of_columns()[weights > 1e-12 * weights.max()].tolist())


def _largest_nuisance(model: Model, traits: pd.DataFrame, hypotheses: Sequence[Hypothesis]) -> pd.Series | None:
    """A factor of many levels that is only adjusted for. To absorb it changes no result, and saves time."""
    tested = {name for one in hypotheses for term in _tested_terms(model, one) for name in model.terms[term]}
    sizes = {name: len(held) for name, held in model.levels.items() if (name,) in model.terms and name not in tested}
    largest = max(sizes, key=sizes.__getitem__, default=None)
    return traits[largest] if largest and sizes[largest] >= _LEVELS_WORTH_ABSORBING else None


def _clash(model: Model, traits: pd.DataFrame, hypothesis: Hypothesis, absorbed: pd.Series | None) -> str:
    """Names the empty groups, or else the terms, that keep a hypothesis from being tested."""
    matrix, tested = model.matrix(traits), _tested_terms(model, hypothesis)

    def is_answered(terms: set[int], blocks: Blocks | None = None) -> bool:
        columns = np.isin(model.term_of_columns(), [0, *tested, *terms])
        return _Reduced.of(matrix[:, columns], blocks).answers(hypothesis.weights[columns])

    names = [":".join(term) for term in model.terms]
    if not is_answered(set()):
        cells = [
            " with ".join(f"{name} {level}" for name, level in zip(term, cell, strict=True) if name in model.levels)
            for term in model.terms
            for cell in product(*(model.levels.get(name, [""]) for name in term))
        ]
        empty = np.flatnonzero(~matrix.any(axis=0) & hypothesis.weights.any(axis=1))
        cause = f"no sample has {', or '.join(cells[column] for column in empty[:5])}"
        clashing = " and ".join(names[term] for term in sorted(tested))
        return (
            f"The design cannot test {hypothesis.name}: "
            + (f"{cause}, which {clashing} needs" if len(empty) else f"the samples do not vary enough in {clashing}")
            + ". Leave the interaction out of --design, or compare the groups that exist with --contrast."
        )
    others = [term for term in range(1, len(names)) if term not in tested]
    alone = [names[term] for term in others if not is_answered({term})]
    if absorbed is not None and not is_answered(set(), Blocks.of(absorbed)):
        alone.append(str(absorbed.name))
    clashing = " and ".join(dict.fromkeys(alone or [names[term] for term in others]))
    return (
        f"The design is confounded: {hypothesis.name} cannot be told apart from {clashing}. If that trait names the "
        "patient or animal of each sample, give it as --subject instead. Otherwise no test can separate the two, "
        "unless you add samples in which they vary independently."
    )
