"""Least squares for every gene, with weights and missing values."""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.compute.threads import in_blocks
from genetrellis.analytics.expression.design import Design


@dataclass(frozen=True)
class Fit:
    coefficients: np.ndarray
    estimates: np.ndarray
    """Genes by contrasts; NaN where a gene's missing values leave the contrast undefined."""
    errors: np.ndarray
    """The standard errors of the estimates, for a residual variance of 1."""
    variances: np.ndarray
    freedom: np.ndarray
    means: np.ndarray


def fit_genes(values: np.ndarray, design: Design, weights: np.ndarray | None = None) -> Fit:
    """`values` and `weights` are genes by samples."""
    samples, width = design.basis.shape
    products = (
        (design.basis[:, :, None] * design.basis[:, None, :]).reshape(samples, -1)
        if weights is not None or np.isnan(values).any()
        else None
    )

    def fit_block(rows: slice) -> tuple[np.ndarray, ...]:
        return _fit_block(values[rows], design, products, None if weights is None else weights[rows])

    blocks = in_blocks(fit_block, len(values), max(samples, width * width if products is not None else 0))
    return Fit(*(np.concatenate(parts) for parts in zip(*blocks, strict=True)))


def residuals(values: np.ndarray, design: Design, fit: Fit, weights: np.ndarray | None) -> np.ndarray:
    """Weighted, and 0 where a value is missing."""
    return np.nan_to_num((values - fit.coefficients @ design.basis.T) * (1 if weights is None else np.sqrt(weights)))


def _fit_block(
    values: np.ndarray, design: Design, products: np.ndarray | None, weights: np.ndarray | None
) -> tuple[np.ndarray, ...]:
    basis, contrasts = design.basis, design.contrasts
    samples, width = basis.shape
    means, freedom = values.mean(axis=1), np.full(len(values), samples - width)
    gappy = np.flatnonzero(np.isnan(means))
    if len(gappy):
        present = ~np.isnan(values)
        values, weights = np.nan_to_num(values), present * (1.0 if weights is None else weights)
        means = values.sum(axis=1) / np.maximum(present.sum(axis=1), 1)
    if weights is None or products is None:
        coefficients = values @ basis
        squares = np.tile((contrasts**2).sum(axis=0), (len(values), 1))
    else:
        normal = (weights @ products).reshape(-1, width, width)
        targets = np.dstack([(weights * values) @ basis, np.broadcast_to(contrasts, (len(values), *contrasts.shape))])
        solved, rank = _solve(normal, targets, gappy)
        coefficients, squares = solved[:, :, 0], np.einsum("gpc,pc->gc", solved[:, :, 1:], contrasts)
        if len(gappy):
            freedom[gappy] = present[gappy].sum(axis=1) - rank
            squares[np.abs(normal @ solved[:, :, 1:] - contrasts).max(axis=1) > 1e-6 * np.abs(contrasts).max()] = np.nan
    left = values - coefficients @ basis.T
    total = np.einsum("gs,gs->g", left, left if weights is None else left * weights)
    variances = np.divide(total, freedom, out=np.full(len(values), np.nan), where=freedom > 0)
    estimates = np.where(np.isnan(squares), np.nan, coefficients @ contrasts)
    return coefficients, estimates, np.sqrt(squares), variances, freedom, means


def _solve(normal: np.ndarray, targets: np.ndarray, gappy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Also returns the ranks of the `gappy` genes' equations, which may be singular."""
    whole = np.setdiff1d(np.arange(len(normal)), gappy)
    solved = np.empty_like(targets)
    solved[whole] = np.linalg.solve(normal[whole], targets[whole])
    levels, axes = np.linalg.eigh(normal[gappy])
    kept = levels > 1e-10 * levels[:, -1:]
    inverse = np.divide(1, levels, out=np.zeros_like(levels), where=kept)
    solved[gappy] = axes @ (inverse[:, :, None] * (axes.transpose(0, 2, 1) @ targets[gappy]))
    return solved, kept.sum(axis=1)
