"""Least squares for every gene, with weights, missing values and correlated samples."""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.compute.threads import in_blocks
from genetrellis.analytics.expression.design import Design
from genetrellis.analytics.expression.normal_equations import NormalEquations, Products, times


@dataclass(frozen=True)
class Fit:
    coefficients: np.ndarray
    estimates: np.ndarray
    """Genes by contrasts; NaN where a gene's missing values leave the test undefined."""
    effects: np.ndarray
    """The estimates of each test, made independent and given the gene's residual variance."""
    variances: np.ndarray
    freedom: np.ndarray
    means: np.ndarray


def fit_genes(values: np.ndarray, design: Design, weights: np.ndarray | None = None) -> Fit:
    """`values` and `weights` are genes by samples."""
    samples, width = design.basis.shape

    def fit_block(rows: slice) -> tuple[np.ndarray, ...]:
        return _fit_block(NormalEquations(values[rows], design, None if weights is None else weights[rows]), design)

    has_own_weights = weights is not None or np.isnan(values).any()
    blocks = in_blocks(fit_block, len(values), max(samples, width * width if has_own_weights else 0))
    return Fit(*(np.concatenate(parts) for parts in zip(*blocks, strict=True)))


def fitted(values: np.ndarray, design: Design, coefficients: np.ndarray) -> np.ndarray:
    """Of values without gaps, which were fitted without weights."""
    explained = coefficients @ design.basis.T
    return explained + design.absorbed.means(values) if design.absorbed else explained


def _fit_block(equations: NormalEquations, design: Design) -> tuple[np.ndarray, ...]:
    products = equations.at(np.array([design.correlation]))
    inverse, ranks = _inverse(equations, products)
    coefficients, gappy = times(inverse, products.xy), equations.gappy
    freedom = np.broadcast_to(equations.counts - ranks, len(coefficients))
    squares = np.maximum(products.yy - np.einsum("gp,gp->g", coefficients, products.xy), 0) / (1 - design.correlation)
    variances = np.divide(squares, freedom, out=np.full(len(squares), np.nan), where=freedom > 0)
    estimates = coefficients @ design.contrasts
    effects = np.empty_like(estimates)
    for test in design.tests:
        contrasts = design.contrasts[:, test.columns]
        solved = inverse @ contrasts
        covariances = contrasts.T @ solved * (1 - design.correlation)
        missed = np.abs(products.xx[gappy] @ solved[gappy] - contrasts).max(axis=(1, 2))
        undefined = gappy[missed > 1e-6 * np.abs(contrasts).max()]
        estimates[undefined, test.columns], covariances[undefined] = np.nan, np.eye(contrasts.shape[1])
        effects[:, test.columns] = times(np.linalg.inv(np.linalg.cholesky(covariances)), estimates[:, test.columns])
    return coefficients, estimates, effects, variances, freedom, equations.means


def _inverse(equations: NormalEquations, products: Products) -> tuple[np.ndarray, np.ndarray]:
    """Also returns the ranks, as the equations of genes with missing values may be singular."""
    gappy, inverse = equations.gappy, np.empty_like(products.xx)
    ranks, whole = np.full(len(inverse), inverse.shape[1]), np.delete(np.arange(len(inverse)), gappy)
    inverse[whole] = np.linalg.inv(products.xx[whole])
    levels, axes = equations.axes_of_gappy(products)
    reciprocals = np.divide(1, levels, out=np.zeros_like(levels), where=levels > 0)
    inverse[gappy], ranks[gappy] = (axes * reciprocals[:, None]) @ axes.transpose(0, 2, 1), (levels > 0).sum(axis=1)
    return inverse, ranks
