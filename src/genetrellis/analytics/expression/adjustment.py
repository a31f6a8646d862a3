"""Fills gaps and removes batches and covariates, by what training samples alone say.

The labels are not in the model. Protecting them would keep more signal where batch and class go together, but would
also let a signal that is only batch pass for the class.
"""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.expression.measurements import row_means
from genetrellis.analytics.expression.pca_and_clustering import centred

_MOST_MISSING = 0.2


@dataclass(frozen=True)
class Adjustment:
    means: np.ndarray
    usable: np.ndarray
    """The genes with at most a fifth of their values missing."""
    covariate_means: np.ndarray
    effects: np.ndarray
    """Genes by covariate columns."""

    @classmethod
    def fit(cls, expression: np.ndarray, covariates: np.ndarray) -> "Adjustment":
        """`expression` is genes by samples, and `covariates` samples by columns."""
        middle = covariates.mean(axis=0)
        effects = np.empty((len(expression), 0))
        if covariates.shape[1]:
            effects = centred(expression) @ np.linalg.pinv(covariates - middle, rtol=1e-9).T
        return cls(row_means(expression), np.isnan(expression).mean(axis=1) <= _MOST_MISSING, middle, effects)

    def apply(self, expression: np.ndarray, covariates: np.ndarray) -> np.ndarray:
        adjusted = expression - self.effects @ (covariates - self.covariate_means).T
        np.copyto(adjusted, self.means[:, None], where=np.isnan(adjusted))
        return adjusted


def rescaled(expression: np.ndarray, means: np.ndarray, deviations: np.ndarray) -> np.ndarray:
    """Each gene with another data set's mean and deviation. A missing value stays missing."""
    values, present = centred(expression), ~np.isnan(expression)
    own = np.sqrt((values**2).sum(axis=1) / np.maximum(present.sum(axis=1), 1))
    return np.where(
        present, values * (deviations / np.where(own > 1e-12, own, np.inf))[:, None] + means[:, None], np.nan
    )
