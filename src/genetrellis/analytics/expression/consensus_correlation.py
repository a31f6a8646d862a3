"""The correlation between the samples of one subject, shared by all genes (Smyth, Michaud and Scott 2005).

Each gene's correlation maximises its restricted likelihood (REML). The consensus is their trimmed mean on Fisher's
scale, atanh(r).
"""

from collections.abc import Callable

import numpy as np

from genetrellis.analytics.compute.threads import in_blocks
from genetrellis.analytics.expression.design import Design
from genetrellis.analytics.expression.normal_equations import NormalEquations

_TRIMMED = 0.15
_MARGIN = 0.01
"""How far a gene's correlation stays from those at which the covariance is singular."""
_STEPS = 16
_GOLDEN = (np.sqrt(5) - 1) / 2


def consensus_correlation(values: np.ndarray, design: Design, weights: np.ndarray | None) -> float:
    """Of `design.correlated`. It is 0 if no gene has enough values."""
    samples, width = design.basis.shape

    def of_block(rows: slice) -> np.ndarray:
        return _on_fishers_scale(values[rows], design, None if weights is None else weights[rows])

    found = np.concatenate(in_blocks(of_block, len(values), max(samples, width * width)))
    found = np.sort(found[~np.isnan(found)])
    trimmed = int(_TRIMMED * len(found))
    return float(np.tanh(found[trimmed : len(found) - trimmed].mean())) if len(found) else 0.0


def _on_fishers_scale(values: np.ndarray, design: Design, weights: np.ndarray | None) -> np.ndarray:
    """Each gene's correlation, or NaN."""
    equations = NormalEquations(values, design, weights)
    genes, width = len(values), design.basis.shape[1]
    # Axes that a gene's values leave open get a 1, which does not change with the correlation.
    filling, freedom = np.zeros((genes, width + 1, width + 1)), np.broadcast_to(equations.counts - width, genes).copy()
    levels, axes = equations.axes_of_gappy(equations.at(np.zeros(1)))
    filling[equations.gappy, :-1, :-1] = (axes * (levels == 0)[:, None]) @ axes.transpose(0, 2, 1)
    freedom[equations.gappy] += (levels == 0).sum(axis=1)
    # A gene that the model fits exactly would make the factorisation fail.
    floor = filling[:, -1, -1] = 1e-11 * (1 + np.nansum(values**2 * (1 if weights is None else weights), axis=1))

    def parts(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The log determinant and the residual sum of squares."""
        products = equations.at(np.tanh(points))
        log_determinant = np.log(equations.inflation(np.tanh(points))).sum(axis=1)
        whole = filling.copy()
        whole[:, :-1, :-1] += products.xx
        whole[:, -1, :-1] = products.xy
        whole[:, -1, -1] += products.yy
        squares = np.diagonal(np.linalg.cholesky(whole), axis1=1, axis2=2) ** 2
        return log_determinant + np.log(squares[:, :-1]).sum(axis=1), squares[:, -1]

    def deviance(points: np.ndarray) -> np.ndarray:
        log_determinant, squares = parts(points)
        return log_determinant + freedom * np.log(squares)

    largest = design.correlated.sizes.max() if design.correlated else 1
    bounds = np.arctanh([min(1 / (1 - largest) + _MARGIN, 0), 1 - _MARGIN])
    counts, blocks = equations.counts, np.count_nonzero(equations.sizes, axis=1)
    is_known = (counts > width + 2) & (blocks > 1) & (blocks < counts - 1)
    is_known = is_known & (parts(np.zeros(1))[1] > 2 * floor)
    return np.where(is_known, _minimum(deviance, np.full(genes, bounds[0]), np.full(genes, bounds[1])), np.nan)


def _minimum(function: Callable[[np.ndarray], np.ndarray], near: np.ndarray, far: np.ndarray) -> np.ndarray:
    """Golden-section search, for all genes at once. The best point so far lies closer to the end that is `near`."""
    best = far + _GOLDEN * (near - far)
    lowest = function(best)
    for _ in range(_STEPS):
        tried = near + _GOLDEN * (far - near)
        height = function(tried)
        is_better = height < lowest
        near, far = np.where(is_better, best, tried), np.where(is_better, far, near)
        best, lowest = np.where(is_better, tried, best), np.minimum(height, lowest)
    return best
