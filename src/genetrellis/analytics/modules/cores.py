"""The cores of modules: KMF's factorisation of the sparse, whitened similarity W, from seeds in its densest places.

Whitening has removed what modules share, so this step minimises |W - M M'|^2 over M >= 0, with C the identity.
"""

import numpy as np
from scipy import sparse

from genetrellis.analytics.modules.whitening import Space, neighbour_similarity, unit_rows

_LEAST_STRENGTH = 0.5
_SEED_STEPS = 4
_EXPLAINED = 0.7
_CORE = 0.2
_SWEEPS = 10


def module_cores(space: Space, least: int = 0) -> tuple[np.ndarray, list[float]]:
    """Genes by candidate modules, of which there are at least `least`, and the objective after each step."""
    if len(space.informative) < 2:
        return np.zeros((len(space.profiles), 0), np.float32), []
    directions = space.directions[space.informative]
    similarity = neighbour_similarity(directions)
    found, objectives = _factorise(similarity, _seeds(similarity, directions, least))
    cores = np.zeros((len(space.profiles), found.shape[1]), np.float32)
    cores[space.informative] = np.where(found >= _CORE * found.max(axis=0), found, 0)
    return cores, objectives


def _seeds(similarity: sparse.csr_array, directions: np.ndarray, least: int) -> np.ndarray:
    """Modules by genes. Each is the leading eigenvector around the densest gene that no earlier one explains."""
    is_free, seeds = np.ones(len(directions), bool), []
    order = np.argsort(-similarity.power(2).sum(axis=1), kind="stable")
    for gene in order:
        if not is_free[gene]:
            continue
        near = np.append(similarity.indices[similarity.indptr[gene] : similarity.indptr[gene + 1]], gene)
        near = near[is_free[near]]
        block = (directions[near] @ directions[near].T).clip(0) ** 3
        weights = block[-1].copy()
        np.fill_diagonal(block, 0)
        for _ in range(_SEED_STEPS):
            weights += block @ weights
            weights /= max(np.linalg.norm(weights), 1e-12)
        if (strength := weights @ block @ weights) >= _LEAST_STRENGTH:
            seeds.append(np.zeros(len(directions), np.float32))
            seeds[-1][near] = weights * np.sqrt(strength)
            is_free[near[weights >= 0.35 * weights.max()]] = False
            is_free[directions @ unit_rows(weights[None] @ directions[near])[0] >= _EXPLAINED] = False
    for gene in order[np.linspace(0, len(order) - 1, max(least - len(seeds), 0)).astype(int)]:
        seeds.append(similarity[[gene]].toarray()[0] / 2)
        seeds[-1][gene] = 1
    return np.array(seeds, np.float32).reshape(-1, len(directions))


def _factorise(similarity: sparse.csr_array, seeds: np.ndarray) -> tuple[np.ndarray, list[float]]:
    """Damped multiplicative updates (Ding 2005), which keep M as sparse as its start."""
    memberships = sparse.csr_array(seeds.T)
    rows, columns = memberships.tocoo().coords
    total, objectives = similarity.power(2).sum(), []
    for _ in range(_SWEEPS if len(seeds) else 0):
        wanted = (similarity @ memberships).toarray()[rows, columns]
        fitted = (memberships @ (memberships.T @ memberships).toarray())[rows, columns]
        objectives.append(float(total + memberships.data @ (fitted - 2 * wanted)))
        memberships.data *= (1 + wanted / np.maximum(fitted, 1e-12)) / 2
    return memberships.toarray(), objectives
