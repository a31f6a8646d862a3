"""Similarity by shared neighbours.

For genes with degrees a and b and c shared neighbours, Jaccard = c / (a + b - c), Dice = 2c / (a + b), and the
similarity is their mean. A gene's similarity to itself counts as 0, so that seeds are not lifted for free.

The kernel gives each gene a row of bytes, one for each seed, set where the two are neighbours. Adding the rows
of a gene's neighbours counts what it shares with a whole block of seeds in a few vector instructions. Time grows
with edges times seeds, and memory with genes. Where the seeds have few paths of two steps, those are walked instead.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from genetrellis.analytics.compute.kernels import kernel
from genetrellis.analytics.compute.threads import in_ranges
from genetrellis.analytics.ranking.network import Network
from genetrellis.analytics.ranking.ranks import SeedWeights

_BLOCK = 128
_BYTE_HOLDS = 252


class Overlap:
    batch = 500

    def __init__(self, network: Network) -> None:
        self._network = network

    def scores(self, seed_sets: Sequence[np.ndarray], weights: SeedWeights = None) -> np.ndarray:
        return overlap_scores(self._network, seed_sets, weights=weights)

    def lift(self, genes: np.ndarray, seeds: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        return overlap_scores(self._network, genes[:, None], seeds).T * weights

    def terms(self, genes: np.ndarray) -> np.ndarray:
        return overlap_scores(self._network, genes[:, None]).T


def overlap_scores(
    network: Network,
    seed_sets: Sequence[np.ndarray] | np.ndarray,
    genes: np.ndarray | None = None,
    weights: SeedWeights = None,
) -> np.ndarray:
    """Genes (all, unless given) by sets: the summed similarity to each set's seeds. Sets share the work on a seed."""
    is_picked = genes is not None
    genes = np.arange(network.size) if genes is None else genes.astype(np.int64)
    scores = np.zeros((len(genes), len(seed_sets)))
    if not scores.size:
        return scores
    members = np.concatenate(list(seed_sets)).astype(np.int64)
    owners = np.repeat(np.arange(len(seed_sets)), [len(seeds) for seeds in seed_sets])
    order = np.argsort(members, kind="stable")
    factors = np.ones(len(members)) if weights is None else np.concatenate(list(weights), dtype=float)[order]
    seeds, columns = np.unique(members[order], return_inverse=True)
    if not is_picked and _has_few_paths(network, seeds):
        _add_paths(network.starts, network.neighbours, seeds, columns, owners[order], factors, scores)
        return scores
    for start in range(0, len(seeds), _BLOCK):
        block = seeds[start : start + _BLOCK]
        uses = slice(*np.searchsorted(columns, [start, start + _BLOCK]))
        adjacent = np.zeros((network.size, _BLOCK), np.uint8)
        for column, seed in enumerate(block):
            adjacent[network.neighbours[network.starts[seed] : network.starts[seed + 1]], column] = 1
        arguments = (
            network.starts,
            network.neighbours,
            block,
            adjacent,
            columns[uses] - start,
            owners[order[uses]],
            factors[uses],
        )
        in_ranges(partial(_add_block, *arguments, genes, scores), len(genes))
    return scores


def _has_few_paths(network: Network, seeds: np.ndarray) -> bool:
    """A step along a path costs about as much as an edge does for a block of seeds, and a gene 60 times that."""
    degrees = network.degrees
    paths = degrees[seeds].sum() * (degrees.astype(float) @ degrees / max(len(network.neighbours), 1))
    return bool(2 * paths < -(-len(seeds) // _BLOCK) * (len(network.neighbours) + 60 * network.size))


@kernel
def _similarity(total: float, shared: float) -> float:
    """The mean of Jaccard and Dice over one denominator, to divide once. `total` is the sum of the degrees."""
    return shared * (1.5 * total - shared) / (total * (total - shared))


@kernel
def _add_paths(
    starts: np.ndarray,
    neighbours: np.ndarray,
    seeds: np.ndarray,
    columns: np.ndarray,
    owners: np.ndarray,
    factors: np.ndarray,
    scores: np.ndarray,
) -> None:
    shared, reached, use = np.zeros(len(scores), np.int32), np.empty(len(scores) + 1, np.int64), 0
    for column, seed in enumerate(seeds):
        count, first = 0, use
        for middle in neighbours[starts[seed] : starts[seed + 1]]:
            for gene in neighbours[starts[middle] : starts[middle + 1]]:
                reached[count] = gene
                count += shared[gene] == 0
                shared[gene] += 1
        while use < len(columns) and columns[use] == column:
            use += 1
        for gene in reached[:count]:
            if gene != seed:
                total = starts[gene + 1] - starts[gene] + starts[seed + 1] - starts[seed]
                similarity = _similarity(float(total), float(shared[gene]))
                for slot in range(first, use):
                    scores[gene, owners[slot]] += factors[slot] * similarity
            shared[gene] = 0


@kernel
def _add_block(
    starts: np.ndarray,
    neighbours: np.ndarray,
    seeds: np.ndarray,
    adjacent: np.ndarray,
    columns: np.ndarray,
    owners: np.ndarray,
    factors: np.ndarray,
    genes: np.ndarray,
    scores: np.ndarray,
    first_row: int,
    last_row: int,
) -> None:
    seed_degrees = np.ones(_BLOCK)
    for column in range(len(seeds)):
        seed_degrees[column] = starts[seeds[column] + 1] - starts[seeds[column]]
    shared = np.empty(_BLOCK, np.int32)
    similarity = np.empty(_BLOCK)
    for row in range(first_row, last_row):
        gene = genes[row]
        degree = starts[gene + 1] - starts[gene]
        if not degree:
            continue
        _count_shared(neighbours[starts[gene] : starts[gene + 1]], adjacent, shared)
        for column in range(_BLOCK):
            similarity[column] = _similarity(degree + seed_degrees[column], float(shared[column]))
        for use in range(len(columns)):
            if seeds[columns[use]] != gene:
                scores[row, owners[use]] += factors[use] * similarity[columns[use]]


@kernel
def _count_shared(neighbours: np.ndarray, adjacent: np.ndarray, shared: np.ndarray) -> None:
    shared[:] = 0
    for start in range(0, len(neighbours), _BYTE_HOLDS):
        partial_counts = np.zeros(_BLOCK, np.uint8)
        for neighbour in neighbours[start : start + _BYTE_HOLDS]:
            for column in range(_BLOCK):
                partial_counts[column] += adjacent[neighbour, column]
        for column in range(_BLOCK):
            shared[column] += partial_counts[column]
