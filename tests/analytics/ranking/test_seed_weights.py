"""Weighted seeds, and the default method, through `methods.prioritize`."""

import numpy as np
import pandas as pd
import pytest
from examples import EDGES, hubby_edges, igraph_overlaps, network_of

from genetrellis import methods
from genetrellis.analytics.ranking.overlap import Overlap
from genetrellis.analytics.ranking.validation import degree_matched_p
from genetrellis.errors import InputError

METHODS = ["overlap", "diffusion", "supervised", "consensus"]
TINY = pd.DataFrame(EDGES, columns=["gene_a", "gene_b"])


def scores(network, seeds, **options):
    return methods.prioritize(network, seeds, **options).set_index("gene")["score"].sort_index()


@pytest.fixture(scope="module")
def communities():
    """Twelve groups of 25 genes. G0_3 is in group 0."""
    random = np.random.default_rng(0)
    first, second = np.triu_indices(300, 1)
    joined = random.random(len(first)) < np.where(first // 25 == second // 25, 0.3, 0.005)
    names = np.array([f"G{gene // 25}_{gene % 25}" for gene in range(300)])
    return pd.DataFrame({"gene_a": names[first[joined]], "gene_b": names[second[joined]]})


@pytest.mark.parametrize("seeds", [3, 200], ids=["by paths", "by blocks"])
def test_the_weighted_overlap_is_igraphs(seeds):
    random = np.random.default_rng(1)
    edges, chosen, weights = hubby_edges(300, 3000, random), random.permutation(300)[:seeds], random.random(seeds)
    edges = np.unique(np.sort(edges[edges[:, 0] != edges[:, 1]]), axis=0)
    expected = np.mean(igraph_overlaps(300, edges.tolist()), axis=0)[:, chosen] @ weights
    assert Overlap(network_of(300, edges)).scores([chosen], [weights])[:, 0] == pytest.approx(expected)


@pytest.mark.parametrize("method", METHODS)
def test_the_heavier_seeds_decide_and_the_unit_does_not(communities, method):
    for heavy in (0, 1):
        weights = {f"G{group}_{gene}": 10 if group == heavy else 1 for group in (0, 1) for gene in range(5)}
        found = scores(communities, weights, method=method)
        assert found.drop(list(weights)).nlargest(10).index.str.startswith(f"G{heavy}_").all()
    scaled = scores(communities, list(weights), weights=pd.Series(weights)[::-1] * 8, method=method)
    assert scaled.equals(found)
    alike = scores(communities, dict.fromkeys(weights, 0.3), method=method)
    assert alike.equals(scores(communities, list(weights), method=method))


def test_p_values_of_random_weighted_seeds_are_uniform():
    random = np.random.default_rng(2)
    network = network_of(300, np.unique(np.sort(random.choice(300, (3000, 2))), axis=0))
    ranker, low = Overlap(network), []
    for draw in range(20):
        seeds, weights = np.sort(random.permutation(300)[:8]), random.lognormal(0, 1.5, 8)
        observed = ranker.scores([seeds], [weights])[:, 0]
        p = degree_matched_p(ranker, network.degrees, seeds, observed, 100, draw, weights)
        low.append((np.delete(p, seeds) < 0.05).mean())
    assert 0.03 < np.mean(low) < 0.07


@pytest.mark.parametrize(
    ("column", "values"), [("weight", [3, 1]), ("pvalue", [1e-6, 1e-2]), ("logFC", [-3, 1]), ("fc", [1 / 8, 2])]
)
def test_a_column_becomes_weights_by_its_meaning(column, values):
    table = pd.DataFrame({"gene": ["A", "E"], column: values})
    expected = scores(TINY, {"A": 3, "E": 1}, method="overlap")
    assert scores(TINY, None, weights=table, method="overlap").tolist() == pytest.approx(expected.tolist())


def test_a_whole_table_of_results_gives_its_significant_genes_as_seeds():
    table = pd.DataFrame({"gene": list("ABCDE"), "padj": [1e-3, 0.9, 0.3, None, 0.01]})
    ranking = methods.prioritize(TINY, None, weights=table)
    assert set(ranking["gene"][ranking["seed"]]) == {"A", "E"}


def test_a_seed_without_a_weight_neither_counts_nor_is_a_candidate():
    ranking = methods.prioritize(TINY, ["A", "B"], weights={"A": 2}, method="overlap").set_index("gene")
    assert ranking["score"].sort_index().equals(scores(TINY, ["A"], method="overlap"))
    assert pd.isna(ranking["candidate_rank"]["B"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": {"A": 1, "B": -1}}, "negative for B"),
        ({"weights": {"A": 0, "B": 0}}, "No seed has a weight"),
        ({"weights": pd.Series({"A": 1, "B": 2}, name="rank")}, "places in a ranking"),
        ({"weights": pd.DataFrame({"a": [1, 2], "b": [2, 1]}, ["A", "B"])}, "It has: a, b|has: a, b"),
        ({"weights": {"A": 1}, "each_set": True}, "one list of seeds"),
        ({"column": "t"}, "names a column"),
    ],
)
def test_weights_without_a_meaning_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        methods.prioritize(TINY, ["A", "B"], **options)


@pytest.mark.parametrize("seeds", [["G0_1"], ["G0_1", "G0_2"]])
def test_the_default_is_the_consensus_and_needs_only_one_seed(communities, seeds):
    found = scores(communities, seeds)
    assert found.equals(scores(communities, seeds, method="consensus"))
    assert found.drop(seeds).nlargest(10).index.str.startswith("G0_").mean() >= 0.8


@pytest.mark.parametrize(("seeds", "reached"), [("X", "Y"), ("A", "BCDE"), ("A,B", "CDE"), ("A,B,C,D,E,X,Y", "")])
def test_the_default_scores_only_what_the_seeds_reach_in_a_tiny_network(seeds, reached):
    others = scores(TINY, seeds).drop(seeds.split(","))
    assert others.notna().all() and others.index[others > 0].tolist() == list(reached)
