import numpy as np
from examples import igraph_overlaps, network_of
from hypothesis import given
from hypothesis import strategies as st

from genetrellis.analytics.ranking.network import Network
from genetrellis.analytics.ranking.overlap import Overlap, overlap_scores
from genetrellis.analytics.ranking.pair_overlap import PairOverlap
from genetrellis.analytics.ranking.ranks import rank_genes


@given(st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14)), max_size=80))
def test_equals_igraph_with_isolated_genes_repeats_and_self_loops(edges):
    jaccard, dice = igraph_overlaps(17, edges)
    np.testing.assert_allclose(
        Overlap(network_of(17, edges)).lift(np.arange(17), np.arange(17)), (jaccard + dice) / 2, rtol=1e-12
    )


@given(st.sets(st.tuples(st.integers(0, 14), st.integers(0, 14)), max_size=80), st.sets(st.integers(0, 16), min_size=1))
def test_walking_the_paths_equals_igraph(pairs, seeds):
    edges, seeds = [pair for pair in sorted(pairs) if pair[0] < pair[1]], np.array(sorted(seeds))
    expected = (sum(igraph_overlaps(17, edges)) / 2)[:, seeds]
    overlap = PairOverlap.walked(17, *np.array(edges, np.int32).reshape(-1, 2).T, seeds)
    np.testing.assert_allclose(overlap.lift(np.arange(17), seeds), expected, rtol=1e-12)
    np.testing.assert_allclose(overlap.scores([seeds])[:, 0], expected.sum(axis=1), rtol=1e-12)


def test_counts_beyond_a_byte_and_more_seeds_than_a_block():
    random = np.random.default_rng(1)
    edges = random.integers(0, 700, (300_000, 2))
    jaccard, dice = igraph_overlaps(700, edges.tolist())
    seed_sets = [random.choice(700, size, replace=False) for size in (1, 300, 600)]
    expected = np.column_stack([((jaccard + dice) / 2)[:, seeds].sum(axis=1) for seeds in seed_sets])
    np.testing.assert_allclose(overlap_scores(network_of(700, edges), seed_sets), expected, rtol=1e-12)


def test_finds_a_planted_module_and_nothing_in_noise():
    random = np.random.default_rng(2)
    noise = random.integers(0, 500, (3000, 2))

    def hidden_members_on_top(edges):
        scores = overlap_scores(network_of(500, edges), [np.arange(15)])[15:, 0]
        return (np.argsort(-scores)[:15] < 15).sum()

    assert hidden_members_on_top(np.vstack([noise, random.integers(0, 30, (300, 2))])) >= 14
    assert hidden_members_on_top(noise) <= 3


def test_order_of_edges_and_seeds_changes_nothing():
    random = np.random.default_rng(3)
    edges, seeds = random.integers(0, 300, (4000, 2)), np.arange(0, 300, 2)
    shuffled = overlap_scores(network_of(300, random.permutation(edges)[:, ::-1]), [random.permutation(seeds)])
    np.testing.assert_array_equal(shuffled, overlap_scores(network_of(300, edges), [seeds]))


def test_a_repeated_edge_keeps_its_highest_weight():
    network = Network.from_edges(3, [0, 1, 1, 2], [1, 0, 1, 1], [0.2, 0.9, 1.0, 0.5])
    assert network.neighbours.tolist() == [1, 0, 2, 1]
    assert network.weights.tolist() == [0.9, 0.9, 0.5, 0.5]


def test_ties_share_a_rank_despite_rounding_and_keep_their_order():
    is_seed = np.array([False, False, True, False])
    table = rank_genes(np.array([0.3, 0.1 + 0.2, 0.9, 0]), is_seed, ~is_seed)
    assert table.index.tolist() == [2, 0, 1, 3]
    assert table["rank"].tolist() == [1, 2, 2, 4]
    assert table["candidate_rank"].tolist()[1:] == [1, 1, 3]
