"""A linear model that tells the seeds from all other genes by their neighbours.

A gene's features are its row of X = S (A + 4 I) S, with S = diag(d + median(d))^-1/2, scaled to a mean square length
of 1 (less with edge scores). The model is ridge regression of the seed label, with an intercept and the two classes
weighted equally. A seed's weight is that of its squared error.

Unlike overlap and diffusion it learns which neighbours speak against a gene. It recovered hidden
genes as well as logistic regression on such rows, at a fraction of the cost.
"""

from collections.abc import Sequence

import numpy as np

from genetrellis.analytics.ranking.propagation import Spreader, indicator_columns
from genetrellis.analytics.ranking.ranks import SeedWeights

_STEPS = 12


class Supervised:
    batch = 64

    def __init__(self, spread: Spreader, penalty: float = 2.5, self_weight: float = 4) -> None:
        self._spread, self._penalty, self._self_weight = spread, penalty, self_weight
        scale = spread.scale(1)
        squares = scale**2
        self._scale = scale * np.mean(squares * (spread(squares) + self_weight**2 * squares)) ** -0.25

    def scores(self, seed_sets: Sequence[np.ndarray], weights: SeedWeights = None) -> np.ndarray:
        """The prediction for the genes that share a feature with a seed: those within two edges of it.

        The others score 0. Their prediction is the intercept and what speaks against them, which is no evidence.
        """
        reached = self._features(self._features(indicator_columns(len(self._scale), seed_sets))) > 0
        return np.where(reached, self.predictions(seed_sets, weights), 0)

    def predictions(self, seed_sets: Sequence[np.ndarray], weights: SeedWeights = None) -> np.ndarray:
        """The predicted label, about 1 for a typical seed and 0 for other genes."""
        labels = indicator_columns(len(self._scale), seed_sets)
        share = labels.mean(axis=0)
        of_seeds = indicator_columns(len(self._scale), seed_sets, weights)
        of_genes = np.where(labels > 0, of_seeds, share / np.maximum(1 - share, 1e-9))
        fitted = self._features(self._solve(labels, of_genes))
        return (fitted + _weighted_mean(labels - fitted, of_genes)).astype(float)

    def lift(self, genes: np.ndarray, seeds: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        """The seeds' terms in the model's dual form: a seed's residual times its kernel with the gene."""
        kernel = self._features(self._features(indicator_columns(len(self._scale), genes[:, None])))
        residuals = 1 - self.predictions([seeds], [np.broadcast_to(weights, seeds.shape)])[seeds, 0]
        return kernel[seeds].T * weights * residuals / self._penalty

    def _features(self, values: np.ndarray) -> np.ndarray:
        """X @ values; X is symmetric."""
        scaled = self._scale * values
        return self._scale * (self._spread(scaled) + self._self_weight * scaled)

    def _solve(self, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Conjugate gradients on the normal equations, for all columns at once."""

        def project(values: np.ndarray) -> np.ndarray:
            return self._features(weights * (values - _weighted_mean(values, weights)))

        solution = np.zeros_like(labels)
        residual = direction = project(labels)
        size = _dot(residual, residual)
        for _ in range(_STEPS):
            image = project(self._features(direction)) + self._penalty * direction
            step = size / _dot(direction, image)
            solution += step * direction
            residual = residual - step * image
            size, earlier = _dot(residual, residual), size
            direction = residual + size / earlier * direction
        return solution


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    # Never 0, so that a column that has converged divides safely.
    return np.einsum("ij,ij->j", first, second) + np.float32(1e-30)


def _weighted_mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", values, weights) / weights.sum(axis=0)
