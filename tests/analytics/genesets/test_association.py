from itertools import combinations, product

import numpy as np
import pytest
from examples import hubby_edges, memberships, network_of

from genetrellis.analytics.genesets.association import Null, association, likely_targets
from genetrellis.analytics.ranking.degree_matching import degree_bins
from genetrellis.analytics.ranking.overlap import overlap_scores


def test_p_equals_full_enumeration():
    similarity, bins = np.array([0, 0, 0.1, 0.3, 0.2, 0.5, 0.1, 0, 0.4]), np.repeat([0, 1], [4, 5])
    sets = memberships(9, [[2, 3, 4, 6], [0, 7], [5]])
    table = association(sets, Null.matched(similarity, bins, sets), 40_000, 0)
    for row, (low, high) in enumerate([(2, 2), (1, 1), (0, 1)]):
        every = product(combinations(similarity[:4], low), combinations(similarity[4:], high))
        means = np.array([np.mean(first + second) for first, second in every])
        assert table["p"][row] == pytest.approx(np.mean(means >= table["similarity"][row] - 1e-12), abs=0.01)
        assert table["expected"][row] == pytest.approx(means.mean(), abs=0.005)


@pytest.mark.parametrize("gene_rank", [0, 300])
@pytest.mark.parametrize("hub_bias", [0, 1])
def test_calibrated_for_random_and_hub_sets_where_the_uniform_null_is_not(gene_rank, hub_bias):
    random = np.random.default_rng(gene_rank)
    network = network_of(3000, hubby_edges(3000, 60_000, random))
    gene = np.argsort(-network.degrees)[gene_rank]
    similarity, degrees = np.delete(overlap_scores(network, [[gene]])[:, 0], gene), np.delete(network.degrees, gene)
    odds = degrees.astype(float) ** hub_bias
    sets = memberships(2999, [random.choice(2999, 40, replace=False, p=odds / odds.sum()) for _ in range(1000)])
    matched = association(sets, Null.matched(similarity, degree_bins(degrees), sets), 500, 0)["p"]
    assert 0.03 < (matched < 0.05).mean() < 0.08
    if hub_bias:
        assert (association(sets, Null.uniform(similarity, sets.sizes), 500, 0)["p"] < 0.05).mean() > 0.9


def test_a_planted_tie_passes_the_floor_of_the_draws_in_any_order_of_members():
    similarity = np.random.default_rng(0).random(500) / 10
    similarity[[3, 4, 5]] = 0.7, 0.9, 0.8
    bins = np.arange(500) % 2
    forward, backward = memberships(500, [np.arange(10)]), memberships(500, [np.arange(10)[::-1]])
    tables = [association(sets, Null.matched(similarity, bins, sets), 20, 0) for sets in (forward, backward)]
    np.testing.assert_allclose(*tables)
    assert 0 < tables[0]["p"][0] < 1e-4
    assert association(forward, Null.uniform(similarity, forward.sizes), 999, 0)["p"][0] == 1 / 1000
    assert likely_targets(backward, similarity, 2)["gene"].tolist() == ["G0004", "G0005"]
