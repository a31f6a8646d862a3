"""The default fit: cores in the whitened similarity, then their members, the prior, and the interactions."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from genetrellis.analytics.modules.cores import module_cores
from genetrellis.analytics.modules.gene_prior import RelationsOfRows, prior_votes
from genetrellis.analytics.modules.members import assign, settle, with_loose_members
from genetrellis.analytics.modules.result import Modules
from genetrellis.analytics.modules.whitening import profiles_of, whitened
from genetrellis.options.modules import MOST_MODULES, KmfOptions

_LEAST_MEMBERSHIP = 0.05


def fit_whitened(expression: np.ndarray, relations: RelationsOfRows | None, options: KmfOptions) -> Modules:
    space = whitened(profiles_of(expression), options.modules or 0)
    cores, objectives = module_cores(space, options.modules or 0)
    found = settle(space, cores, options.modules)
    if options.modules is None and found.count > (most := options.max_modules or MOST_MODULES):
        found = settle(space, found.weights, most)
    alpha, beta = 0.0, options.beta or 0.0
    if relations and found.count and options.alpha != 0:
        votes, earned = prior_votes(relations, found.labels, found.correlations)
        if alpha := earned if options.alpha is None else options.alpha:
            found = assign(space, found.weights, alpha * votes, keep_all=True)
    found = with_loose_members(space, found)
    # The hubs are the genes that follow the module best. In few components, a weak gene can have any cosine.
    found = replace(found, memberships=(found.memberships > 0) * found.correlations.clip(_LEAST_MEMBERSHIP))
    couplings, _ = fitted_couplings(space.profiles, sparse.csr_array(found.main_memberships.T))
    return Modules(
        labels=found.labels,
        memberships=found.memberships,
        couplings=_semidefinite((couplings + beta * np.eye(found.count)) / (1 + beta)),
        stability=np.zeros(found.count),
        chosen=options.modules is None,
        alpha=alpha,
        beta=beta,
        objectives=objectives,
        profiles=space.profiles,
    )


def fitted_couplings(profiles: np.ndarray, memberships: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """C, and the modules' summed profiles. `memberships` is modules by genes, with each gene in at most one.

    C is the least-squares fit of M C M' to the correlations between different genes, scaled to a unit diagonal. So it
    estimates the correlations of the modules' activities, free of their genes' noise.
    """
    sums = memberships @ profiles
    products = (sums @ sums.T).astype(float)
    squares, fourths = memberships.power(2).sum(axis=1), memberships.power(4).sum(axis=1)
    shared = (products.diagonal() - squares) / np.maximum(1 - fourths / squares**2, 1e-6)
    # A module whose genes hardly agree would otherwise get interactions of any size.
    scale = np.sqrt(np.clip(shared, products.diagonal() / 2, products.diagonal()) + 1e-12)
    couplings = (products / scale / scale[:, None]).clip(-1, 1)
    np.fill_diagonal(couplings, 1)
    return couplings, sums


def _semidefinite(couplings: np.ndarray) -> np.ndarray:
    levels, axes = np.linalg.eigh(couplings)
    nearest = axes * levels.clip(0) @ axes.T
    scale = np.sqrt(nearest.diagonal())
    return nearest / scale / scale[:, None]
