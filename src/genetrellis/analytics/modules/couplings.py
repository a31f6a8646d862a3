"""KMF's step on the interactions C, which stay non-negative and positive semidefinite with a unit diagonal.

The matrices are small and the calls many, so these are compiled: in NumPy, threads would wait for each other.
"""

import numpy as np

from genetrellis.analytics.compute.kernels import kernel

_PROJECTIONS = 6


@kernel
def coupling_cost(
    memberships: np.ndarray, gram: np.ndarray, pulled: np.ndarray, couplings: np.ndarray, beta: float
) -> float:
    """The terms of the objective that hold C, given `gram` = M'M and `pulled` = M'WM."""
    return _squared_terms(memberships, gram, couplings, beta) - 2 * _dot(couplings, pulled)


@kernel
def improve_couplings(
    memberships: np.ndarray, gram: np.ndarray, pulled: np.ndarray, couplings: np.ndarray, beta: float
) -> np.ndarray:
    """A Newton step on each entry, made feasible, then the best point on the way there.

    The constraints are convex, so the whole way is feasible, and the cost along it is a parabola.
    """
    weighted, modules = memberships @ couplings, len(couplings)
    for gene in range(len(memberships)):
        own = _row_dot(weighted, memberships, gene)
        for k in range(modules):
            weighted[gene, k] = own * memberships[gene, k]
    slope, own_terms = gram @ couplings @ gram, weighted.T @ memberships
    way = np.empty((modules, modules))
    for a in range(modules):
        for b in range(modules):
            slope[a, b] += beta * couplings[a, b] - own_terms[a, b] - pulled[a, b]
            way[a, b] = couplings[a, b] - slope[a, b] / (gram[a, a] * gram[b, b] + gram[a, b] ** 2 + beta + 1e-12)
    way = _feasible(way) - couplings
    bend = _squared_terms(memberships, gram, way, beta)
    return couplings + way * (min(max(-_dot(slope, way) / bend, 0.0), 1.0) if bend > 0 else 0.0)


@kernel
def _squared_terms(memberships: np.ndarray, gram: np.ndarray, couplings: np.ndarray, beta: float) -> float:
    """|M C M'|^2 without its diagonal, plus beta |C|^2."""
    reach, total = memberships @ couplings, _dot(couplings @ gram, gram @ couplings) + beta * _dot(couplings, couplings)
    for gene in range(len(memberships)):
        total -= _row_dot(reach, memberships, gene) ** 2
    return total


@kernel
def _feasible(matrix: np.ndarray) -> np.ndarray:
    """Alternating projections, and at the end a shrinking towards the identity for what they leave."""
    modules, shortfall = len(matrix), 0.0
    for projection in range(_PROJECTIONS + 1):
        for a in range(modules):
            matrix[a, a] = 1
            for b in range(a):
                matrix[a, b] = matrix[b, a] = min(max((matrix[a, b] + matrix[b, a]) / 2, 0.0), 1.0)
        levels, axes = np.linalg.eigh(matrix)
        shortfall = max(-levels[0], 0.0)
        if shortfall < 1e-6 or projection == _PROJECTIONS:
            break
        for k in range(modules):
            for a in range(modules if levels[k] < 0 else 0):
                for b in range(modules):
                    matrix[a, b] -= levels[k] * axes[a, k] * axes[b, k]
    for a in range(modules):
        for b in range(modules):
            matrix[a, b] = 1.0 if a == b else matrix[a, b] / (1 + shortfall)
    return matrix


@kernel
def _row_dot(first: np.ndarray, second: np.ndarray, row: int) -> float:
    total = 0.0
    for column in range(first.shape[1]):
        total += first[row, column] * second[row, column]
    return total


@kernel
def _dot(first: np.ndarray, second: np.ndarray) -> float:
    total = 0.0
    for row in range(len(first)):
        total += _row_dot(first, second, row)
    return total


def excess_couplings(couplings: np.ndarray) -> np.ndarray:
    """What is left off the diagonal beyond u_k u_l, the coupling that two modules' general connectedness predicts.

    Modules that move against each other have no excess.
    """
    others = 1 - np.eye(len(couplings))
    positive = couplings.clip(0) * others
    general = np.full(len(couplings), np.sqrt(positive.sum() / max(others.sum(), 1)))
    for _ in range(200):
        general = (general + positive @ general / (others @ general**2 + 1e-12)) / 2
    return np.where(couplings > 0, couplings - np.outer(general, general), 0) * others
