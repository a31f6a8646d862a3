"""KMF's step on the memberships M, one gene's row at a time.

With all else fixed, the objective in a row m is m'Qm - 2 b'm, where b holds the gene's similarity to the modules and
its relatives' rows. With r = Cm as it stands, Q = 2 (C M'M C - r r'), plus alpha * degree on the diagonal and gamma off
it. A row has few entries above 0, so only their columns of Q are ever formed.
"""

import numpy as np

from genetrellis.analytics.compute.kernels import kernel

_PASSES = 2
# Any factor below 2 descends, and going beyond each minimum takes fewer sweeps. Only steps that are small beside their
# entry do so: large ones would empty the weak modules of noisy data.
_OVERSHOOT = 1.6
_SMALL_STEP = 0.1
# An empty module has no curvature, and a rounding error would send a step in it to infinity.
_DAMPING = 1e-3


@kernel
def sweep(
    similarity: np.ndarray,
    starts: np.ndarray,
    related: np.ndarray,
    strengths: np.ndarray,
    memberships: np.ndarray,
    pulls: np.ndarray,
    couplings: np.ndarray,
    alpha: float,
    gamma: float,
) -> None:
    """Improves each row in turn, and keeps `pulls`, which is M'W, up to date."""
    genes, modules = memberships.shape
    crowding = couplings @ (memberships.T @ memberships) @ couplings
    row, before, after = np.empty(modules), np.empty(modules), np.empty(modules)
    linear, diagonal, stiffness, slope = np.empty(modules), np.empty(modules), np.empty(modules), np.empty(modules)
    for gene in range(genes):
        degree = 0.0
        for k in range(modules):
            linear[k] = before[k] = row[k] = 0
        for slot in range(starts[gene], starts[gene + 1] if alpha else 0):
            degree += strengths[slot]
            for k in range(modules):
                linear[k] += alpha * strengths[slot] * memberships[related[slot], k]
        for k in range(modules):
            pull, weight = 2 * pulls[k, gene], memberships[gene, k]
            for other in range(modules):
                linear[other] += pull * couplings[k, other]
            for other in range(modules if weight else 0):
                before[other] += weight * couplings[k, other]
        best, alone = 0, 0.0
        for k in range(modules):
            diagonal[k] = 2 * (crowding[k, k] - before[k] ** 2) + alpha * degree
            stiffness[k] = max(diagonal[k], _DAMPING)
            slope[k], after[k] = linear[k], before[k]
            if linear[k] > 0 and linear[k] ** 2 > alone * stiffness[k]:
                best, alone = k, linear[k] ** 2 / stiffness[k]

        gain = 0.0
        for k in range(modules):
            if memberships[gene, k]:
                _move(row, slope, crowding, before, diagonal, gamma, k, memberships[gene, k])
        for k in range(modules):
            gain += row[k] * (linear[k] + slope[k])
        # The best single module may beat the row, where no small step would lead to it.
        if alone > max(gain, 0.0):
            for k in range(modules):
                row[k], slope[k] = 0, linear[k]
            _move(row, slope, crowding, before, diagonal, gamma, best, linear[best] / stiffness[best])
        for turn in range(_PASSES):
            for k in range(modules):
                if row[k] or slope[k] > 0:
                    step = max(slope[k] / stiffness[k], -row[k])
                    step *= _OVERSHOOT if turn == _PASSES - 1 and abs(step) < _SMALL_STEP * row[k] else 1
                    _move(row, slope, crowding, before, diagonal, gamma, k, step)

        for k in range(modules):
            change = row[k] - memberships[gene, k]
            if change:
                memberships[gene, k] = row[k]
                for other in range(genes):
                    pulls[k, other] += np.float32(change) * similarity[gene, other]
                for other in range(modules):
                    after[other] += change * couplings[k, other]
        for k in range(modules):
            now, then = after[k], before[k]
            for other in range(modules):
                crowding[k, other] += now * after[other] - then * before[other]


@kernel
def _move(
    row: np.ndarray,
    slope: np.ndarray,
    crowding: np.ndarray,
    reach: np.ndarray,
    diagonal: np.ndarray,
    gamma: float,
    k: int,
    change: float,
) -> None:
    """Changes one entry of the row, and with it slope = b - Qm."""
    own_slope, own_reach = slope[k] - change * diagonal[k], reach[k]
    for other in range(len(row)):
        slope[other] -= change * (2 * (crowding[k, other] - own_reach * reach[other]) + gamma)
    slope[k] = own_slope
    row[k] += change
