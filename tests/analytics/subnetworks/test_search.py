import networkx as nx
import numpy as np
import pytest
from scipy import stats

from genetrellis.analytics.subnetworks.find import SearchSpace, find_subnetworks
from genetrellis.analytics.subnetworks.membership import connected_group
from genetrellis.analytics.subnetworks.neighbourhoods import EXPONENTS
from genetrellis.analytics.subnetworks.normal_scores import degree_strata
from genetrellis.analytics.subnetworks.scan import (
    ACTIVE_SHARE,
    SHIFT,
    evidence,
    highest_at_each_centre,
    p_value,
    shuffled_maxima,
)
from genetrellis.options.subnetwork import SearchOptions
from tests.examples import network_of
from tests.subnetwork_examples import GENES, community_edges


@pytest.fixture(scope="module")
def space():
    edges = community_edges()
    pairs = np.column_stack([GENES.get_indexer(edges[end]) for end in ("gene_a", "gene_b")])
    return SearchSpace.of(network_of(len(GENES), pairs), np.ones(len(GENES), bool))


def test_neighbourhoods_follow_the_powers_of_the_walk():
    graph = nx.gnm_random_graph(40, 90, seed=2)
    weights = np.random.default_rng(0).uniform(0.5, 1, 90)
    scored = np.arange(40) % 5 > 0
    space = SearchSpace.of(network_of(40, list(graph.edges), weights), scored)
    adjacency = space.adjacency.toarray()
    strengths = np.maximum(adjacency.sum(axis=1), 1e-9)
    visits = sum(np.linalg.matrix_power(0.7 * adjacency / strengths[:, None], steps) for steps in range(4))
    for exponent, lists in zip(EXPONENTS, space.closest, strict=True):
        for closeness, genes in zip(visits * space.scored / strengths**exponent, lists, strict=True):
            assert closeness[genes[genes < 40]] == pytest.approx(np.sort(closeness[closeness > 0])[::-1], rel=1e-4)


def test_the_statistic_is_the_highest_likelihood_ratio(space):
    z = np.random.default_rng(0).normal(size=len(GENES))
    terms = np.append(np.log(1 - ACTIVE_SHARE + ACTIVE_SHARE * stats.norm.pdf(z, SHIFT) / stats.norm.pdf(z)), 0)
    expected = np.cumsum(terms[space.closest[0]], axis=1).max(axis=1).clip(0)
    assert highest_at_each_centre(space.closest[0], evidence(z)) == pytest.approx(expected, abs=1e-3)
    # Where each gene is alone in its stratum, a shuffle is the search itself.
    maxima = shuffled_maxima(space.closest, [z], np.arange(len(z)), 3, 0)
    assert maxima[0, 0] == pytest.approx([expected.max()] * 3, abs=1e-3)


def test_p_values_follow_a_known_tail_and_have_no_floor():
    known = stats.gumbel_r(8, 1.4)
    maxima = known.rvs(20_000, random_state=0)
    for p in (0.5, 0.05, 1e-3, 1e-6):
        assert p / 1.3 < p_value(known.isf(p), maxima) < p * 2.5
    assert 0 < p_value(100, maxima[:100]) < 1e-15
    assert p_value(5, np.full(100, 5.0)) == 1


def test_strata_keep_equal_degrees_together_and_hubs_apart():
    degrees = np.random.default_rng(0).lognormal(2, 1.2, 10_000).astype(int) + 1
    strata = degree_strata(degrees)
    assert all(len(set(strata[degrees == degree])) == 1 for degree in set(degrees))
    assert 30 <= (strata == strata[degrees.argmax()]).sum() < 40


def test_a_weak_gene_joins_only_to_link_strong_ones():
    local = nx.to_scipy_sparse_array(nx.path_graph(9), dtype=float)
    active = np.array([0.01, 1, 1, 1, 0.01, 1, 1, 0.01, 0.01])
    assert connected_group(local, active, 100).tolist() == [1, 2, 3, 4, 5, 6]
    assert connected_group(local, active, 5).tolist() == [1, 2, 3]


NULLS = {
    "noise": lambda degrees, random: random.normal(size=len(degrees)),
    "rising with degree": lambda degrees, random: 2 * np.log(degrees) + random.normal(size=len(degrees)),
    "spreading with degree": lambda degrees, random: degrees * random.normal(size=len(degrees)),
    "tied, and commoner in hubs": lambda degrees, random: 1.0 * (random.random(len(degrees)) < degrees / 200),
}


@pytest.mark.parametrize("name", NULLS)
def test_scores_without_structure_seldom_give_a_subnetwork(space, name):
    random, degrees = np.random.default_rng(0), np.diff(space.adjacency.indptr)
    searches = (
        find_subnetworks(
            space, NULLS[name](degrees, random), SearchOptions(random_seed=seed), signed=name.startswith("spreading")
        )
        for seed in range(30)
    )
    # At a level of 5%, five or more of 30 have a chance of 1.6%.
    assert sum(bool(search.subnetworks) for search in searches) < 5
