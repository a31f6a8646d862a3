"""Unsupervised views of expression data: principal components and hierarchical clustering."""

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from genetrellis.analytics.compute.threads import single_threaded_blas
from genetrellis.analytics.expression.measurements import row_means

_VARIABLE_GENES = 500


def centred(values: np.ndarray) -> np.ndarray:
    """Each row less its mean, with 0 for a missing value."""
    deviations = values - row_means(values)[:, None]
    deviations[np.isnan(deviations)] = 0
    return deviations


def standardised(values: np.ndarray) -> np.ndarray:
    """Each row with mean 0 and, unless it is constant, deviation 1."""
    values = centred(values)
    deviations = np.sqrt((values**2).mean(axis=1, keepdims=True))
    return values / np.where(deviations > 1e-12, deviations, np.inf)


def principal_components(values: np.ndarray, count: int = 2) -> tuple[np.ndarray, np.ndarray, int]:
    """Samples by components of the most variable genes, each one's share of their variance, and their number."""
    values = centred(values)
    values = values[np.argsort(-np.einsum("gs,gs->g", values, values), kind="stable")[:_VARIABLE_GENES]]
    # On so small a matrix, the library's threads only wait for each other.
    with single_threaded_blas():
        _, lengths, axes = np.linalg.svd(np.vstack([values, np.zeros(values.shape[1])]), full_matrices=False)
    return axes[:count].T * lengths[:count], lengths[:count] ** 2 / (lengths**2).sum(), len(values)


def correlation_tree(rows: np.ndarray) -> np.ndarray | None:
    """SciPy's linkage matrix for 1 - Pearson distance and complete linkage; None for a single row."""
    if len(rows) < 2:
        return None
    unit = standardised(rows) / np.sqrt(rows.shape[1])
    return hierarchy.linkage(squareform(np.maximum(1 - unit @ unit.T, 0), checks=False), "complete")
