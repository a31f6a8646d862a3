"""From cores to modules: which genes belong to each, and which candidates the data support."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import betainc, betaincinv

from genetrellis.analytics.modules.whitening import Space, unit_rows
from genetrellis.analytics.stats.significance import benjamini_hochberg

_LEAST_GENES = 5
_HUBS = 3
_SHARE_OF_HUBS = 0.57
_LOOSE_SHARE_OF_HUBS = 0.45
_HIGHEST_CUT = 0.78
_CHANCE = 5e-4
_NEAR_THE_BEST = 0.6
_FALSE_MEMBERS = 0.02
_SETTLING = 2
_POWER = 4
_COST_OF_A_GENE = 1.0
_APART = 0.5
_TIGHT = 0.85
_SURE = 0.8
_SECOND = 0.5
_NO_CHANCE = 1e-8
_TWIN_DEVIATIONS = 3.5
_TWIN_COSINE = 0.7
_TWIN_CORRELATION = 0.8


@dataclass(frozen=True)
class Assignment:
    labels: np.ndarray
    memberships: np.ndarray
    """Genes by modules: each member's cosine with the centre."""
    correlations: np.ndarray
    """Genes by modules: with the weighted mean of the module's other genes."""

    @property
    def count(self) -> int:
        return self.memberships.shape[1]

    @property
    def main_memberships(self) -> np.ndarray:
        return self.memberships * (self.labels[:, None] == np.arange(self.count))

    @property
    def weights(self) -> np.ndarray:
        """Of the genes in their modules' centres, where hubs count most."""
        return self.main_memberships**_POWER


def settle(space: Space, cores: np.ndarray, count: int | None) -> Assignment:
    """Drops and merges candidates until the data support all that are left, or until `count` are left."""
    weights, calm = cores, 0
    while True:
        found = assign(space, weights, keep_all=weights.shape[1] == count)
        kept = _supported(found, space, count)
        weights = found.weights
        if kept.all() and count is None:
            for first, second in _twins(space, weights):
                weights[:, second] += weights[:, first]
                kept[first] = False
        calm += bool(kept.all())
        if calm >= _SETTLING and kept.all():
            return found
        weights = weights[:, kept]


def assign(space: Space, weights: np.ndarray, support: np.ndarray | float = 0, *, keep_all: bool = False) -> Assignment:
    """`support` is what the prior adds to each gene's closeness to each module."""
    genes, modules = weights.shape
    if not modules:
        return Assignment(np.full(genes, -1), weights, weights)
    cores = sparse.csr_array(weights.T)
    cosines = _cosines(space, cores)
    correlations = _correlations_with_others(space.profiles, cores)
    closeness = cosines + support
    # Large trends can hide a correlation that whitening makes plain.
    is_sure = cosines >= max(_SURE, _by_chance(space.directions.shape[1], _NO_CHANCE))
    is_real = is_sure | (correlations >= _least_correlation(correlations, space.profiles.shape[1]))
    cut = _least_cosines(cosines, space.directions.shape[1])
    # Noise lowers a gene's cosine with its true module, so the cut for the main one allows for it.
    may_be_main = is_real & (closeness >= cut * space.allowance[:, None])
    labels = np.where(may_be_main, correlations + support + is_sure, -2).argmax(axis=1)
    labels[~may_be_main.any(axis=1)] = -1
    is_member = is_real & (closeness >= np.maximum(cut, _NEAR_THE_BEST * closeness.max(axis=1, keepdims=True)))
    is_member |= (cosines >= _SECOND) & _adds_to_main(space, cores, correlations, labels)
    is_member &= labels[:, None] >= 0
    for module in range(modules if keep_all else 0):
        if module not in labels:
            can_go = (labels < 0) | (np.bincount(labels + 1)[labels + 1] > 1)
            labels[np.where(can_go, cosines[:, module], -2).argmax()] = module
    is_member |= labels[:, None] == np.arange(modules)
    return Assignment(labels, np.where(is_member, cosines.clip(0.05), 0), correlations)


def with_loose_members(space: Space, found: Assignment) -> Assignment:
    """A gene in no module joins one that is its closest both before and after whitening, at a lower cut.

    This comes last, because such genes would blur the centres and keep up modules that the data do not support.
    """
    if not found.count:
        return found
    cosines, correlations = _cosines(space, sparse.csr_array(found.weights.T)), found.correlations
    # Where even the hubs follow their module weakly, its other genes lie further out.
    joins = cosines >= _LOOSE_SHARE_OF_HUBS * _of_hubs(cosines) * _of_hubs(correlations)
    joins &= correlations >= _least_correlation(correlations, space.profiles.shape[1])
    closest = cosines.argmax(axis=1)
    is_agreed = (found.labels < 0) & (closest == correlations.argmax(axis=1))
    joins &= is_agreed[:, None] & (closest[:, None] == np.arange(found.count))
    labels = np.where(joins.any(axis=1), closest, found.labels)
    return Assignment(labels, np.where(joins, cosines.clip(0.05), found.memberships), correlations)


def _cosines(space: Space, cores: sparse.csr_array) -> np.ndarray:
    return space.directions @ unit_rows(cores @ space.directions).T


def _adds_to_main(space: Space, cores: sparse.csr_array, correlations: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Genes by modules: whether the gene still follows the module once its main one is accounted for."""
    activities = unit_rows(cores @ space.profiles)
    between, with_main = (activities @ activities.T)[labels], correlations[np.arange(len(labels)), labels, None]
    partial = (correlations - with_main * between) / np.sqrt(np.maximum((1 - with_main**2) * (1 - between**2), 1e-6))
    return partial >= max(_SECOND, _by_chance(space.profiles.shape[1] - 2, _CHANCE))


def _correlations_with_others(profiles: np.ndarray, cores: sparse.csr_array) -> np.ndarray:
    sums = cores @ profiles
    products, squares = profiles @ sums.T, (sums**2).sum(axis=1)
    correlations = products / np.sqrt(np.maximum(squares, 1e-12))
    entries = cores.tocoo()
    at, own = (entries.col, entries.row), entries.data
    without = squares[entries.row] - 2 * own * products[at] + own**2
    correlations[at] = (products[at] - own) / np.sqrt(np.maximum(without, 1e-6))
    return correlations.clip(-0.9999, 0.9999)


def _least_cosines(cosines: np.ndarray, rank: int) -> np.ndarray:
    """Each module's cut follows its hubs, but stays above what chance gives in a space of this rank."""
    return np.maximum(_SHARE_OF_HUBS * _of_hubs(cosines), min(_by_chance(rank, _CHANCE), _HIGHEST_CUT))


def _of_hubs(closeness: np.ndarray) -> np.ndarray:
    """The mean of each module's few highest values."""
    hubs = min(_HUBS, len(closeness))
    return np.partition(closeness, -hubs, axis=0)[-hubs:].mean(axis=0)


def _by_chance(rank: int, p: float) -> float:
    """The cosine that two random directions exceed with probability p."""
    return float(np.sqrt(1 - betaincinv(max(rank - 1, 1) / 2, 1 / 2, 2 * p)))


def _least_correlation(correlations: np.ndarray, samples: int) -> float:
    """The cut that holds the false discovery rate, given the share of genes in no module (Storey 2002)."""
    best = correlations.max(axis=1).astype(float)
    tail = betainc(max(samples - 2, 1) / 2, 1 / 2, 1 - best**2) / 2
    p = 1 - np.where(best > 0, 1 - tail, tail) ** correlations.shape[1]
    idle = min(2 * (p > 0.5).mean(), 1)
    return float(best[idle * benjamini_hochberg(p) <= _FALSE_MEMBERS].min(initial=1))


def _twins(space: Space, weights: np.ndarray) -> Iterator[tuple[int, int]]:
    """Disjoint pairs of modules that are close both before and after whitening, which distinct modules never are."""
    cores = sparse.csr_array(weights.T)
    centres, activities = unit_rows(cores @ space.directions), unit_rows(cores @ space.profiles)
    cosines = np.triu(centres @ centres.T, 1) * (activities @ activities.T >= _TWIN_CORRELATION)
    least = min(_TWIN_DEVIATIONS / np.sqrt(max(centres.shape[1], 1)), _TWIN_COSINE)
    pairs, taken = np.argwhere(cosines >= least), set[int]()
    for first, second in pairs[np.argsort(-cosines[*pairs.T], kind="stable")].tolist():
        if taken.isdisjoint((first, second)):
            taken |= {first, second}
            yield first, second


def _supported(found: Assignment, space: Space, count: int | None) -> np.ndarray:
    """A module must raise its genes' likelihood, over their next best module, by more than naming it costs."""
    modules, rows = found.memberships.shape[1], np.flatnonzero(found.labels >= 0)
    kept, labels = np.ones(modules, bool), found.labels[rows]
    sizes = np.bincount(labels, minlength=modules)
    if not modules:
        return kept
    fits = -(space.profiles.shape[1] - 1) / 2 * np.log1p(-(found.correlations[rows].clip(0) ** 2))
    own = fits[np.arange(len(rows)), labels]
    fits[np.arange(len(rows)), labels] = 0
    heirs = fits.argmax(axis=1)
    cost = np.log1p(sizes[heirs] / sizes[labels]) + _COST_OF_A_GENE
    gains = np.bincount(labels, own - fits.max(axis=1) - cost, modules)
    # Large trends can rule the likelihood. A module beneath them is supported if it is tight and far from all others.
    centres = unit_rows(sparse.csr_array(found.weights.T) @ space.directions)
    is_apart = (centres @ centres.T - np.eye(modules)).max(axis=1) < _APART
    is_apart &= (found.main_memberships > _TIGHT).sum(axis=0) >= _HUBS
    is_weak = ((gains <= 0) & ~is_apart) | (sizes < _LEAST_GENES)
    is_needed = np.zeros(modules, bool)
    for module in np.lexsort((gains, ~is_weak)):
        if kept.sum() == count or (count is None and not is_weak[module]):
            break
        if not is_needed[module]:
            kept[module] = False
            # Two halves of one module each look needless beside the other.
            if sizes[module]:
                is_needed[np.bincount(heirs[labels == module]).argmax()] = True
        elif count is not None and not is_weak[module]:
            break
    return kept
