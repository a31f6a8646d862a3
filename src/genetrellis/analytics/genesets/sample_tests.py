"""Tests of gene sets against the noise between samples, which allow for the correlation between a set's genes.

With the other terms of the model removed, a gene is a vector of n numbers: q tested effects, then its residuals.
Under the null no direction is special, so the effects are like any others of those numbers. That holds with covariates
and pairs, and both tests follow from it by formula: nothing is drawn, so p has no floor.
"""

import numpy as np
from scipy.special import betainc, gammaincc, stdtr

from genetrellis.analytics.expression.effects import GeneEffects
from genetrellis.analytics.expression.moderated_t import Prior
from genetrellis.analytics.genesets.memberships import Memberships

_TINY = float(np.finfo(float).tiny)
# Scaled by their own variances, the residuals of a few samples look too small. So the prior counts for this many.
_PRIOR_FREEDOM = 50
# A gene in f sets weighs f to this power, after PADOG (Tarca et al. 2012): it says little about any one of them.
_OVERLAP_POWER = -0.25
# Below these, the fitted distributions are all but normal, and their parameters grow without bound.
_LEAST_SKEWNESS = 0.01
_LEAST_RELATIVE_SKEWNESS = 0.1


def shift_p(effects: GeneEffects, sets: Memberships, upward: np.ndarray) -> np.ndarray:
    """A t-test of each set's mean effect, less that of all genes, against the same mean of the residuals.

    p is two-sided, and 1 for a set that moves against `upward`. `sets.genes` are the rows of `effects`.
    """
    freedom = np.full(len(effects.residual), effects.residual.shape[1])
    variances = Prior(effects.prior.variances, _PRIOR_FREEDOM).shrink(np.mean(effects.residual**2, axis=1), freedom)
    vectors = np.hstack([effects.tested, effects.residual]) / np.sqrt(variances)[:, None]
    sums = sets.matrix() @ (vectors - vectors.mean(axis=0))
    noise = np.sqrt(np.mean(sums[:, 1:] ** 2, axis=1) + _TINY)
    t = np.where(upward, sums[:, 0], -sums[:, 0]) / noise
    return np.clip(2 * stdtr(effects.residual.shape[1], -t), _TINY, 1)


def mixed_p(effects: GeneEffects, sets: Memberships) -> np.ndarray:
    """For change in either direction, in the sets of one collection.

    A gene's score is the share of its moderated sum of squares that the effects explain, and a set's is a weighted
    sum of those. p is the higher of two: against random sets of genes, and against the noise between samples.
    """
    vectors, tested = np.hstack([effects.tested, effects.residual]), effects.tested.shape[1]
    variances = effects.prior.shrink(np.mean(vectors**2, axis=1), np.full(len(vectors), vectors.shape[1]))
    vectors = vectors / np.sqrt(variances + _TINY)[:, None]
    weights = np.bincount(sets.members, minlength=len(vectors)).clip(min=1) ** _OVERLAP_POWER
    scores = np.sum(vectors[:, :tested] ** 2, axis=1)
    among_genes = random_sets_p(scores, weights, sets)
    among_samples = rotation_p(vectors * np.sqrt(weights)[:, None], tested, sets)
    return np.maximum(among_genes, among_samples).clip(_TINY, 1)


def random_sets_p(scores: np.ndarray, weights: np.ndarray, sets: Memberships) -> np.ndarray:
    """The chance of so high a weighted sum if scores fell on genes at random: a gamma with its first three moments."""
    genes, standard = len(scores), (scores - scores.mean()) / (scores.std() or 1)
    second, third = _central_sums(sets.sums(weights), sets.sums(weights**2), sets.sums(weights**3), genes)
    deviation = np.sqrt(second * genes / (genes - 1))
    skewness = np.mean(standard**3) * third * genes**2 / max((genes - 1) * (genes - 2), 1) / deviation**3
    shape = 4 / np.maximum(skewness, _LEAST_SKEWNESS) ** 2
    z = sets.sums(weights * standard) / deviation
    return gammaincc(shape, np.maximum(shape + z * np.sqrt(shape), 0))


def rotation_p(vectors: np.ndarray, tested: int, sets: Memberships) -> np.ndarray:
    """The chance of so high a sum of squares in the first `tested` columns, if the set's vectors were rotated together.

    Its moments follow from the eigenvalues of the set's cross-products. For one gene, or genes that move as one, its
    share is Beta(q / 2, (n - q) / 2). Otherwise both parameters grow until the skewness fits, and the beta is moved and
    stretched to the right mean and variance.
    """
    columns = vectors.shape[1]
    total, squares, cubes = np.array([_eigenvalue_sums(vectors[sets.positions(row)]) for row in range(len(sets))]).T
    second, third = _central_sums(total, squares, cubes, columns)
    second = np.maximum(second, 1e-12)
    one = np.ones(1)
    one_second, one_third = _central_sums(one, one, one, columns)
    relative = third / second**1.5 / (one_third / one_second**1.5) if columns > 2 else np.ones(len(sets))
    # At a fixed mean, the skewness of a beta whose parameters sum to s is proportional to sqrt(s + 1) / (s + 2).
    half = columns / 2
    wanted = relative.clip(_LEAST_RELATIVE_SKEWNESS, 1) ** 2 * (half + 1) / (half + 2) ** 2
    size = (1 + np.sqrt(1 - 4 * wanted)) / (2 * wanted) - 2
    usual = tested / columns
    excess = sets.sums(np.sum(vectors[:, :tested] ** 2, axis=1)) - usual * total
    share = usual + excess * np.sqrt(one_second / second * (half + 1) / (size + 1))
    return betainc(size * (1 - usual), size * usual, 1 - share.clip(0, 1))


def _eigenvalue_sums(vectors: np.ndarray) -> tuple[float, float, float]:
    """Of the cross-products' eigenvalues, their squares and their cubes. Either side's products have the same."""
    products = vectors.T @ vectors if len(vectors) > vectors.shape[1] else vectors @ vectors.T
    return products.trace(), float(np.vdot(products, products)), float(np.vdot(products @ products, products))


def _central_sums(
    total: np.ndarray, squares: np.ndarray, cubes: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """The sums of squared and cubed deviations of `count` values from their mean."""
    mean = total / count
    return squares - mean * total, cubes - 3 * mean * squares + 2 * mean**2 * total
