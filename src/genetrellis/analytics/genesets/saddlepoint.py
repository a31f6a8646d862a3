"""The chance that a degree-matched random set has as high a sum, for many sets at once (Barndorff-Nielsen's r*).

K(t) = log E exp(t sum) adds up over the bins, and in each bin it depends only on how many genes are drawn. So one
exact table serves all sets. Where K'(t) is the set's sum x, with w = sqrt(2 (t x - K)) and u = t sqrt(K''), the chance
is that of a normal value above w + log(u / w) / w.
"""

import numpy as np
from scipy.special import ndtr

from genetrellis.analytics.compute.kernels import kernel

# The values of t, in units of one over the largest value.
_TILTS = np.geomspace(0.02, 300, 48)
# The formula needs a smooth sum. So the sum's deviation at t must be at least this share of the largest value.
_LEAST_DEVIATION = 0.2


def saddlepoint_tails(values: np.ndarray, bins: np.ndarray, quotas: np.ndarray, sums: np.ndarray) -> np.ndarray:
    """`values` are not negative, and `quotas` is sets by bins. NaN marks a set for which the formula does not hold."""
    largest = values.max() or 1
    cumulants = np.zeros((len(quotas), 3, len(_TILTS)))
    for level in np.flatnonzero(quotas.any(axis=0)):
        pool = np.sort(values[bins == level]) / largest
        cumulants += _cumulants(pool, quotas[:, level].max(), _TILTS)[quotas[:, level]]
    logs, means, variances = cumulants.transpose(1, 0, 2)
    with np.errstate(invalid="ignore", divide="ignore"):
        deviations = np.sqrt(variances)
        roots = np.sqrt(2 * (_TILTS * means - logs))
        normal = roots + np.log(_TILTS * deviations / roots) / roots
    normal[deviations < _LEAST_DEVIATION] = np.nan
    z = [np.interp(*row, left=np.nan, right=np.nan) for row in zip(sums / largest, means, normal, strict=True)]
    return np.maximum(ndtr(-np.array(z)), np.finfo(float).tiny)


@kernel
def _cumulants(pool: np.ndarray, most: int, tilts: np.ndarray) -> np.ndarray:
    """K, K' and K'' of the sum of 0 to `most` values drawn without replacement: draws by 3 by tilts."""
    table = np.zeros((most + 1, 3, len(tilts)))
    for column, tilt in enumerate(tilts):
        weights = np.exp(tilt * (pool - pool[-1]))
        # Row i has the totals of exp(t sum) times 1, sum and sum^2, over all draws from the values before the i-th.
        totals = np.zeros((len(pool) + 1, 3))
        totals[:, 0] = 1
        for drawn in range(1, most + 1):
            scale = 1 / totals[-1, 0]
            mass, first, second = 0.0, 0.0, 0.0
            for at, value in enumerate(pool):
                old_mass, old_first, old_second = totals[at, 0], totals[at, 1], totals[at, 2]
                totals[at, 0], totals[at, 1], totals[at, 2] = mass, first, second
                weight = weights[at] * scale
                mass += weight * old_mass
                first += weight * (old_first + value * old_mass)
                second += weight * (old_second + value * (2 * old_first + value * old_mass))
            totals[-1, 0], totals[-1, 1], totals[-1, 2] = mass, first, second
            step = tilt * pool[-1] + np.log(mass * drawn / (len(pool) - drawn + 1))
            table[drawn, 0, column] = table[drawn - 1, 0, column] + step
            table[drawn, 1, column] = first / mass
            table[drawn, 2, column] = second / mass - (first / mass) ** 2
    return table
