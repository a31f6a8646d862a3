"""The chance that a degree-matched random set has as high a sum as a given set, without drawing any.

The values are rounded to whole steps, of which the given sum has 1,024. Going through a bin's genes,
each is picked with the chance (genes still wanted) / (genes left), and the distribution of the sum so far is updated.
That counts every possible set, so it also holds where a few genes carry the sum and no fitted tail would.
"""

import numpy as np

from genetrellis.analytics.compute.kernels import kernel

_STEPS = 1024
# Rounding may part sums that are equal by right. They must still count.
_SLACK = 2


def exact_tail(values: np.ndarray, bins: np.ndarray, members: np.ndarray) -> float:
    """`values` are not negative, and `bins` is sorted. A random set has as many genes from each bin as `members`."""
    total = values[members].sum()
    if total <= 0:
        return 1
    # Rounding the running sum keeps each bin's mean, which many values under half a step would else lose.
    running = np.rint(np.cumsum(np.minimum(values / total, 1) * _STEPS)).astype(np.int64)
    rounded = np.diff(running, prepend=0)
    goal = max(min(int(rounded[members].sum()), _STEPS) - _SLACK, 1)
    quotas = np.bincount(bins[members])
    starts = np.searchsorted(bins, np.arange(len(quotas) + 1))
    return float(np.clip(_chance_to_reach(goal, rounded, starts, quotas), np.finfo(float).tiny, 1))


@kernel
def _chance_to_reach(goal: int, values: np.ndarray, starts: np.ndarray, quotas: np.ndarray) -> float:
    # By the number of genes picked in this bin, the chance of each sum below the goal.
    below = np.zeros((quotas.max() + 1, goal))
    below[0, 0] = 1
    reached = 0.0
    for level in range(len(quotas)):
        quota, pool = quotas[level], values[starts[level] : starts[level + 1]]
        # Genes with the value 0 come last, where they fill the quota and change no sum.
        for seen, value in enumerate(np.minimum(pool[pool > 0], goal)):
            for picked in range(min(seen, quota - 1), -1, -1):
                chance = min((quota - picked) / (len(pool) - seen), 1.0)
                reached += chance * _pick(below[picked], below[picked + 1, value:], chance)
        for picked in range(1, quota + 1):
            below[0] += below[picked]
            below[picked] = 0
    return reached


@kernel
def _pick(sums: np.ndarray, raised: np.ndarray, chance: float) -> float:
    """Moves the share `chance` of `sums` to `raised`. Returns the chance of the sums that `raised` is too short for."""
    beyond = sums[len(raised) :].sum()
    for at in range(len(raised)):
        raised[at] += chance * sums[at]
    for at in range(len(sums)):
        sums[at] *= 1 - chance
    return float(beyond)
