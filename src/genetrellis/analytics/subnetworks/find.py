"""Finds subnetworks one after another, strongest first. The genes of each count for nothing in the later searches."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from genetrellis.analytics.ranking.network import Network
from genetrellis.analytics.subnetworks.membership import connected_group, probabilities
from genetrellis.analytics.subnetworks.neighbourhoods import neighbourhoods
from genetrellis.analytics.subnetworks.normal_scores import degree_strata, directed_scores
from genetrellis.analytics.subnetworks.scan import evidence, highest_at_each_centre, p_value, shuffled_maxima
from genetrellis.options.subnetwork import SMALLEST_SUBNETWORK, SearchOptions

_WEAKEST_EDGE = 1e-3


@dataclass(frozen=True)
class Subnetwork:
    genes: np.ndarray
    probabilities: np.ndarray
    direction: str
    statistic: float
    p: float
    """Against the best neighbourhood of each shuffle, so it allows for all centres and sizes."""
    padj: float
    """Also allows for the directions and the kinds of neighbourhood, by Bonferroni's rule."""


@dataclass(frozen=True)
class Search:
    subnetworks: list[Subnetwork]
    next_padj: float
    """Of the strongest neighbourhood that was left."""


@dataclass(frozen=True)
class SearchSpace:
    """What depends only on the network and on which genes have a score."""

    adjacency: sparse.csr_array
    scored: np.ndarray
    closest: np.ndarray

    @classmethod
    def of(cls, network: Network, has_score: np.ndarray) -> "SearchSpace":
        weights = np.ones(len(network.neighbours), np.float32)
        if network.weights is not None and network.weights.any():
            weights = np.maximum(network.weights / network.weights.mean(), _WEAKEST_EDGE, dtype=np.float32)
        ends, starts = network.neighbours.astype(np.int32), network.starts.astype(np.int32)
        # Transposing sorts each list, so that nothing depends on the order in which edges were stored.
        adjacency = sparse.csc_array((weights, ends, starts), (network.size,) * 2).tocsr()
        scored = has_score & (network.degrees > 0)
        return cls(adjacency, scored, neighbourhoods(adjacency, scored))


def find_subnetworks(space: SearchSpace, scores: np.ndarray, options: SearchOptions, *, signed: bool) -> Search:
    adjacency, closest = space.adjacency, space.closest
    degrees = np.diff(adjacency.indptr)[space.scored]
    directions = directed_scores(scores[space.scored], degrees, signed=signed)
    z = np.full((len(directions), len(scores)), np.nan)
    z[:, space.scored] = list(directions.values())
    maxima = shuffled_maxima(closest, list(z), degree_strata(degrees), options.permutations, options.random_seed)
    searches = list(np.ndindex(maxima.shape[:2]))
    strengths = np.maximum(adjacency.sum(axis=1), _WEAKEST_EDGE)
    every_neighbourhood = closest.reshape(-1, closest.shape[-1])
    is_free = np.ones(len(scores), bool)
    found: list[Subnetwork] = []
    while True:
        statistics = np.array([highest_at_each_centre(every_neighbourhood, evidence(row)) for row in z])
        highest = statistics.reshape(len(z), len(closest), -1).max(axis=2)
        p = {search: p_value(float(highest[search]), maxima[search]) for search in searches}
        padj = {search: min(1.0, p[search] * len(searches)) for search in searches}
        significant = [search for search in searches if padj[search] <= options.padj and highest[search] > 0]
        if not significant or len(found) == options.max_subnetworks:
            return Search(sorted(found, key=lambda group: (group.p, -group.statistic)), min(padj.values()))
        # Far out in the tail, the likelihood tells the directions apart better than the fitted p-values do.
        best = max(significant, key=highest.__getitem__)
        direction = best[0]
        region, active = probabilities(adjacency, strengths, every_neighbourhood, statistics[direction], z[direction])
        region, active = region[is_free[region]], active[is_free[region]]
        group = connected_group(adjacency[region][:, region], active, options.max_size)
        z[:, region[group]] = np.nan
        if len(group) >= SMALLEST_SUBNETWORK:
            is_free[region[group]] = False
            name = list(directions)[direction]
            found.append(Subnetwork(region[group], active[group], name, float(highest[best]), p[best], padj[best]))
