"""A frozen panel: its features, their scaling and the linear model on them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from genetrellis.analytics.biomarkers.features import Features
from genetrellis.analytics.biomarkers.outcomes import Outcome

_PENALTY = 10
_PENALTY_ON_SUMS = 1


@dataclass(frozen=True)
class PanelModel:
    first: np.ndarray
    second: np.ndarray
    multiply: bool
    centres: np.ndarray
    scales: np.ndarray
    coefficients: np.ndarray
    """The outcome's columns by features, for standardised features."""
    intercepts: np.ndarray

    @classmethod
    def fit(cls, features: Features, outcome: Outcome, sums: np.ndarray | None = None) -> "PanelModel":
        """Ridge regression on the standardised features, or else only on `sums` of them, given as rows of weights."""
        values = features.values().T
        centres, scales = values.mean(axis=0), np.maximum(values.std(axis=0), 1e-9)
        values = (values - centres) / scales
        if sums is None or not len(features):
            coefficients, intercepts = outcome.regress(values, _PENALTY)
        else:
            sums = sums / np.maximum((values @ sums.T).std(axis=0), 1e-12)[:, None]
            slopes, intercepts = outcome.regress(values @ sums.T, _PENALTY_ON_SUMS)
            coefficients = slopes @ sums
        return cls(features.first, features.second, features.multiply, centres, scales, coefficients, intercepts)

    @classmethod
    def thawed(cls, stored: dict[str, Any]) -> "PanelModel":
        """From its fields as JSON holds them."""
        fields: dict[str, Any] = {name: np.array(value) for name, value in stored.items()}
        return cls(**{**fields, "multiply": stored["multiply"]})

    def renumbered(self, places: np.ndarray) -> "PanelModel":
        """For expression in which gene i is at `places[i]`."""
        return replace(
            self, first=places[self.first], second=np.where(self.second < 0, self.second, places[self.second])
        )

    def features(self, expression: np.ndarray) -> Features:
        return Features(expression, self.first, self.second, self.multiply)

    def standardised(self, expression: np.ndarray) -> np.ndarray:
        """Samples by features, from genes by samples."""
        return (self.features(expression).values().T - self.centres) / self.scales

    def scores(self, expression: np.ndarray) -> np.ndarray:
        """Samples by the outcome's columns. The difference between two classes' scores is their log odds."""
        return self.standardised(expression) @ self.coefficients.T + self.intercepts

    def gradients(self, at: np.ndarray) -> np.ndarray:
        """Genes by columns: the change in score when a gene rises by 1 from these values."""
        return self.scores(at[:, None] + np.eye(len(at))) - self.scores(at[:, None])


def single_scores(scores: np.ndarray) -> np.ndarray:
    """The scores that users see: each class's mean log odds against the others, of two classes only the second's."""
    count = scores.shape[1]
    if count == 1:
        return scores
    against_others = (scores - scores.mean(axis=1, keepdims=True)) * count / (count - 1)
    return against_others[:, 1:] if count == 2 else against_others
