"""For every gene, the genes that are closest to it. They depend on the network alone, so all shuffles share them.

A random walk of three steps starts at the centre c. With v(g) the expected number of its visits to gene g, and d(g)
the summed weights of g's edges, the closeness of g is v(g) / d(g)^a. The exponent a = 0 favours well-connected genes,
and a = 1 favours genes that have few neighbours elsewhere. To bound the work in a dense network, only the likeliest
genes pass the walk on, each along its strongest edges.
"""

from functools import partial

import numpy as np
from scipy import sparse

from genetrellis.analytics.compute.kernels import kernel
from genetrellis.analytics.compute.threads import in_ranges

EXPONENTS = (0.0, 1.0)
LARGEST = 128
_STEPS = 3
_GOES_ON = 0.7
_PASSING_GENES = 48
_PASSING_EDGES = 160


def neighbourhoods(adjacency: sparse.csr_array, scored: np.ndarray) -> np.ndarray:
    """Exponents by centres by LARGEST: the scored genes, closest first. A short list is filled with the gene count."""
    size = len(scored)
    strengths = np.maximum(adjacency.sum(axis=1), 1e-9).astype(np.float32)
    edges = _strongest_edges(adjacency.indptr, adjacency.indices, adjacency.data, strengths)
    divisors = strengths ** np.array(EXPONENTS, np.float32)[:, None]
    closest = np.full((len(EXPONENTS), size, LARGEST), size, np.int32)
    in_ranges(partial(_walk_from_each, *edges, strengths, scored / divisors, closest), size)
    return closest


@kernel
def _strongest_edges(
    starts: np.ndarray, neighbours: np.ndarray, weights: np.ndarray, strengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each gene: how many edges are kept, their other ends, and the chance that the walk takes each."""
    counts = np.zeros(len(strengths), np.int32)
    ends = np.zeros((len(strengths), _PASSING_EDGES), np.uint32)
    chances = np.zeros((len(strengths), _PASSING_EDGES), np.float32)
    keys, slots = np.empty(len(strengths), np.float32), np.empty(len(strengths), np.uint32)
    for gene in range(len(strengths)):
        degree = starts[gene + 1] - starts[gene]
        for at in range(degree):
            slot = starts[gene] + at
            keys[at], slots[at] = weights[slot] / strengths[neighbours[slot]] ** 0.25, slot
        counts[gene] = _move_largest_first(keys, slots, degree, _PASSING_EDGES)
        for at in range(counts[gene]):
            ends[gene, at] = neighbours[slots[at]]
            chances[gene, at] = _GOES_ON * weights[slots[at]] / strengths[gene]
    return counts, ends, chances


@kernel
def _walk_from_each(
    counts: np.ndarray,
    ends: np.ndarray,
    chances: np.ndarray,
    strengths: np.ndarray,
    factors: np.ndarray,
    closest: np.ndarray,
    first_centre: int,
    last_centre: int,
) -> None:
    size = len(counts)
    visits, waiting = np.zeros(size, np.float32), np.zeros(size, np.float32)
    reached, genes, keys = np.empty(size + 1, np.uint32), np.empty(size, np.uint32), np.empty(size, np.float32)
    passed = np.empty(_PASSING_GENES, np.float32)
    for centre in range(first_centre, last_centre):
        reached[0], waiting[centre], visits[centre], found = centre, 1, 1, 1
        for _ in range(_STEPS):
            for at in range(found):
                genes[at], keys[at] = reached[at], waiting[reached[at]]
            passing = _move_largest_first(keys, genes, found, _PASSING_GENES)
            for at in range(passing):
                passed[at], waiting[genes[at]] = waiting[genes[at]], 0
            for at in range(passing):
                gene = genes[at]
                for slot in range(counts[gene]):
                    other, share = ends[gene, slot], passed[at] * chances[gene, slot]
                    if share > 0:
                        reached[found] = other
                        found += visits[other] == 0
                        visits[other] += share
                        waiting[other] += share
        for kind in range(len(factors)):
            for at in range(found):
                genes[at], keys[at] = reached[at], visits[reached[at]] * factors[kind, reached[at]]
            kept = _move_largest_first(keys, genes, found, LARGEST)
            for place, at in enumerate(np.argsort(-keys[:kept])):
                if keys[at] > 0:
                    closest[kind, centre, place] = genes[at]
        for at in range(found):
            visits[reached[at]], waiting[reached[at]] = 0, 0


@kernel
def _move_largest_first(keys: np.ndarray, items: np.ndarray, count: int, wanted: int) -> int:
    """Quickselect on the first `count` keys, whose items move with them. Returns how many were picked."""
    low, high = 0, count
    while low < wanted < high:
        a, b, c = keys[low], keys[(low + high) // 2], keys[high - 1]
        pivot = max(min(a, b), min(max(a, b), c))
        larger = _move_above_first(keys, items, low, high, pivot)
        if larger >= wanted:
            high = larger
        elif larger > low:
            low = larger
        else:  # The pivot is the largest key, so those equal to it come next.
            low = _move_above_first(keys, items, low, high, np.nextafter(pivot, np.float32(-1)))
    return min(count, wanted)


@kernel
def _move_above_first(keys: np.ndarray, items: np.ndarray, low: int, high: int, limit: float) -> int:
    free = np.uint64(low)
    for at in range(np.uint64(low), np.uint64(high)):
        # Always swapping is faster than a branch that cannot be predicted.
        key, item = keys[at], items[at]
        keys[at], items[at] = keys[free], items[free]
        keys[free], items[free] = key, item
        free += np.uint64(key > limit)
    return int(np.int64(free))
