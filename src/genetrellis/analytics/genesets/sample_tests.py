"""Tests of gene sets against the noise between samples, which allow for the correlation between a set's genes.

With the other terms of the model removed, a gene is a vector of n numbers: q tested effects, then its residuals.
Under the null no direction is special, so the effects are like any others of those numbers. That holds with covariates
and pairs, and both tests follow from it by formula: nothing is drawn, so p has no floor.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import betainc, gammaincc, stdtr

from genetrellis.analytics.expression.effects import GeneEffects
from genetrellis.analytics.expression.linear_model import Fit
from genetrellis.analytics.expression.moderated_t import Prior, estimate_prior
from genetrellis.analytics.genesets.memberships import Memberships

_TINY = float(np.finfo(float).tiny)
# Scaled by their own variances, the residuals of a few samples look too small. So the prior counts for this many.
_PRIOR_FREEDOM = 50
# Sets of one size have like noise, which adds this share to the degrees of freedom. limma's estimate of the share
# takes the sets as independent. It is too high for few samples, where it doubles the false findings.
_BORROWED_FREEDOM = 0.25
_LEAST_SETS_TO_BORROW = 30
# The pooled p is computed at this many quantiles of z, most of them high, and interpolated between them.
_POOLED_POINTS = 32
# A gene in f sets weighs f to this power, after PADOG (Tarca et al. 2012): it says little about any one of them.
_OVERLAP_POWER = -0.25
# Below these, the fitted distributions are all but normal, and their parameters grow without bound.
_LEAST_SKEWNESS = 0.01
_LEAST_RELATIVE_SKEWNESS = 0.1


def shift_p(effects: GeneEffects, sets: Memberships, upward: np.ndarray) -> np.ndarray:
    """A t-test of each set's mean effect, less that of all genes, against the same mean of the residuals.

    The noise of that mean is moderated across the sets of the collection, as limma does across genes.
    p is two-sided, and 1 for a set that moves against `upward`. `sets.genes` are the rows of `effects`.
    """
    deviations = _deviations(effects.residual, Prior(effects.prior.variances, _PRIOR_FREEDOM))
    vectors = np.hstack([effects.tested, effects.residual]) / deviations[:, None]
    sums = sets.matrix() @ (vectors - vectors.mean(axis=0))
    noise, freedom = np.mean(sums[:, 1:] ** 2, axis=1) + _TINY, np.full(len(sets), effects.residual.shape[1])
    if len(sets) >= _LEAST_SETS_TO_BORROW:
        shifts = sums[:, :1]
        prior = estimate_prior(Fit(shifts, shifts, shifts, noise, freedom, means=np.log(sets.sizes)), trend=True)
        borrowed = min(prior.freedom, _BORROWED_FREEDOM * freedom[0])
        noise, freedom = Prior(prior.variances, borrowed).shrink(noise, freedom), freedom + borrowed
    t = np.where(upward, sums[:, 0], -sums[:, 0]) / np.sqrt(noise)
    return np.clip(2 * stdtr(freedom, -t), _TINY, 1)


def mixed_p(effects: GeneEffects, sets: Memberships) -> tuple[np.ndarray, np.ndarray]:
    """For change in either direction, in one collection: each set's p, and its p against its own rotations alone.

    A gene's score joins its moderated |t| and the share of its moderated sum of squares that the effects explain. A
    set's z is their weighted sum, standardised among random sets of genes. p is the higher of two: that among random
    sets, and the share of the collection that a rotation of the samples would lift as far. Like the false discovery
    rate of GSEA, that share is pooled over the sets, so p keeps the order of z and holds its level on their average.
    """
    vectors, tested = np.hstack([effects.tested, effects.residual]), effects.tested.shape[1]
    vectors = vectors / _deviations(vectors, effects.prior)[:, None]
    shares = np.sum(vectors[:, :tested] ** 2, axis=1)
    absolute_t = np.linalg.norm(effects.tested, axis=1) / _deviations(effects.residual, effects.prior)
    weights = np.bincount(sets.members, minlength=len(vectors)).clip(min=1) ** _OVERLAP_POWER
    z, among_genes = among_random_sets(_standard(absolute_t) + _standard(shares), weights, sets)
    tail = rotation_tail(vectors * np.sqrt(weights)[:, None], tested, sets)
    usual, unit = shares.mean() * sets.sums(weights), shares.std() * _weight_moments(weights, sets)[0]
    points = np.quantile(z, np.linspace(0, 1, _POOLED_POINTS) ** 0.25)
    logs = np.log([tail(usual + point * unit).mean() + _TINY for point in points])
    pooled = np.exp(np.interp(z, points, logs))
    return np.maximum(among_genes, pooled).clip(_TINY, 1), tail(sets.sums(weights * shares)).clip(_TINY, 1)


def among_random_sets(scores: np.ndarray, weights: np.ndarray, sets: Memberships) -> tuple[np.ndarray, np.ndarray]:
    """z and p of each weighted sum, if scores fell on genes at random. p is a gamma's with the first three moments."""
    standard = _standard(scores)
    deviation, third = _weight_moments(weights, sets)
    shape = 4 / np.maximum(np.mean(standard**3) * third / deviation**3, _LEAST_SKEWNESS) ** 2
    z = sets.sums(weights * standard) / deviation
    return z, gammaincc(shape, np.maximum(shape + z * np.sqrt(shape), 0))


def rotation_tail(vectors: np.ndarray, tested: int, sets: Memberships) -> Callable[[np.ndarray], np.ndarray]:
    """For each set, the chance of a given sum of squares or more in `tested` columns, if its vectors were rotated.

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
    stretch = np.sqrt(one_second / second * (half + 1) / (size + 1))

    def tail(sums: np.ndarray) -> np.ndarray:
        share = usual + (sums - usual * total) * stretch
        return betainc(size * (1 - usual), size * usual, 1 - share.clip(0, 1))

    return tail


def _deviations(vectors: np.ndarray, prior: Prior) -> np.ndarray:
    """Each gene's moderated standard deviation, from these columns."""
    return np.sqrt(prior.shrink(np.mean(vectors**2, axis=1), np.full(len(vectors), vectors.shape[1])) + _TINY)


def _standard(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean()) / (scores.std() or 1)


def _weight_moments(weights: np.ndarray, sets: Memberships) -> tuple[np.ndarray, np.ndarray]:
    """The deviation and third moment of each set's weighted sum of shuffled scores, where the scores' own are 1."""
    genes = len(weights)
    second, third = _central_sums(sets.sums(weights), sets.sums(weights**2), sets.sums(weights**3), genes)
    return np.sqrt(second * genes / (genes - 1)), third * genes**2 / max((genes - 1) * (genes - 2), 1)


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
