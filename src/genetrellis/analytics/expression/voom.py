"""Counts as log counts per million, with voom's precision weights (Law et al. 2014).

The square root of each gene's residual deviation is smoothed against its mean log count. An observation's weight
is that curve at its fitted log count, to the power -4.
"""

import numpy as np

from genetrellis.analytics.compute.threads import in_blocks
from genetrellis.analytics.expression.design import Design
from genetrellis.analytics.expression.linear_model import fit_genes, fitted
from genetrellis.analytics.stats.lowess import lowess


def well_counted(counts: np.ndarray, least_cpm: float, least_samples: int) -> np.ndarray:
    """The genes above `least_cpm` counts per million in at least that many samples."""
    return (counts > least_cpm * counts.sum(axis=0) / 1e6).sum(axis=1) >= least_samples


def log_cpm(counts: np.ndarray, sizes: np.ndarray, prior_count: float = 3) -> np.ndarray:
    """With a prior count in proportion to each library, which damps the variance of low counts."""
    prior = prior_count * sizes / sizes.mean()
    return np.log2((counts + prior) / (sizes + 2 * prior) * 1e6)


def voom(counts: np.ndarray, sizes: np.ndarray, design: Design) -> tuple[np.ndarray, np.ndarray]:
    """The logged values and their weights, genes by samples."""
    offsets = np.log2((sizes + 1) / 1e6)
    values, weights = np.empty(counts.shape), np.empty(counts.shape)
    in_blocks(lambda rows: np.subtract(np.log2(counts[rows] + 0.5), offsets, out=values[rows]), *counts.shape)
    fit = fit_genes(values, design)
    points, curve = lowess(fit.means + offsets.mean(), fit.variances**0.25, span=0.5)
    curve = np.maximum(curve, 1e-3)

    def weigh(rows: slice) -> None:
        variances = np.interp(fitted(values[rows], design, fit.coefficients[rows]) + offsets, points, curve) ** 2
        np.divide(1, variances * variances, out=weights[rows])

    in_blocks(weigh, *counts.shape)
    return values, weights
