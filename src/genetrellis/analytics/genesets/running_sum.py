"""GSEA's weighted running sum (Subramanian et al. 2005).

Walking down the ranked genes, the sum rises by a member's share of the set's weight and falls by 1 / (N - k) at
each other gene. The enrichment score is its farthest excursion from 0.
"""

import numpy as np

from genetrellis.analytics.compute.kernels import kernel

# Whole-number weights add up exactly, in any order, and several times faster than floats do.
_RESOLUTION = 2.0**42


def whole_weights(scores: np.ndarray, power: float) -> np.ndarray:
    """|score|^power, scaled. None is 0, so a set whose scores all are walks in equal steps."""
    weights = np.abs(scores) ** power
    return np.maximum(np.rint(weights * (_RESOLUTION / (weights.max() or 1))), 1).astype(np.int64)


@kernel
def excursions(positions: np.ndarray, weights: np.ndarray, genes: int) -> tuple[float, float]:
    """The highest and the lowest point of the walk. `weights` are the members' own."""
    scale, fall = 1 / weights.sum(), 1 / (genes - len(positions))
    highest, lowest, risen = 0.0, 0.0, 0
    for member in range(len(positions)):
        fallen = (positions[member] - member) * fall
        lowest = min(lowest, risen * scale - fallen)
        risen += weights[member]
        highest = max(highest, risen * scale - fallen)
    return highest, lowest


@kernel
def enrichment_score(positions: np.ndarray, weights: np.ndarray, genes: int) -> float:
    highest, lowest = excursions(positions, weights, genes)
    return highest if highest > -lowest else lowest
