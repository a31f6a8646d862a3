import numpy as np
import pytest
from examples import hubby_edges, network_of
from sklearn.linear_model import Ridge
from sklearn.metrics import average_precision_score

from genetrellis.analytics.ranking.consensus import ranking_methods
from genetrellis.analytics.ranking.validation import degree_matched_p, recovery, validate

METHODS = ["overlap", "diffusion", "supervised", "consensus"]
SEEDS = np.arange(0, 30, 2)


@pytest.fixture(scope="module")
def weighted():
    random = np.random.default_rng(0)
    edges = np.unique(np.sort(hubby_edges(200, 1500, random)), axis=0)
    edges = edges[edges[:, 0] != edges[:, 1]]
    weights = random.uniform(0.2, 1, len(edges))
    adjacency = np.zeros((200, 200))
    adjacency[*edges.T] = adjacency[*edges.T[::-1]] = weights / weights.max()
    strengths = np.where(adjacency.any(axis=1), adjacency.sum(axis=1), 1)
    return ranking_methods(network_of(200, edges, weights)), adjacency, strengths


def test_diffusion_equals_its_dense_formula(weighted):
    methods, adjacency, strengths = weighted
    scale = (strengths + 4 * np.median(strengths)) ** -0.5
    kernel = sum(np.linalg.matrix_power(scale[:, None] * adjacency * scale / 2, step) for step in range(1, 9))
    lift = kernel[:, SEEDS] * strengths[SEEDS] ** -0.25
    np.testing.assert_allclose(methods["diffusion"].scores([SEEDS])[:, 0], lift.sum(axis=1), rtol=1e-4)
    np.testing.assert_allclose(methods["diffusion"].lift(np.arange(40, 45), SEEDS), lift[40:45], rtol=1e-4)


def test_supervised_equals_scikit_learns_ridge(weighted):
    methods, adjacency, strengths = weighted
    scale = (strengths + np.median(strengths)) ** -0.5
    features = scale[:, None] * (adjacency + 4 * np.eye(200)) * scale
    features /= np.sqrt(scale**2 @ (adjacency + 16 * np.eye(200)) @ scale**2 / 200)
    labels = np.isin(np.arange(200), SEEDS)
    model = Ridge(2.5).fit(features, labels, np.where(labels, 1, 15 / 185))
    np.testing.assert_allclose(methods["supervised"].predictions([SEEDS])[:, 0], model.predict(features), atol=1e-4)


def planted(random, module_edges):
    return np.vstack([hubby_edges(1500, 12_000, random), random.integers(0, 45, (module_edges, 2))])


def test_validation_finds_a_planted_module_and_nothing_in_noise():
    for module_edges in (300, 0):
        network = network_of(1500, planted(np.random.default_rng(1), module_edges))
        table = validate(ranking_methods(network), network.degrees, np.arange(45), 3, 0).set_index("method")
        assert (table["recall_100"][METHODS] > 0.9).all() if module_edges else (table["auprc"] < 0.05).all()
        assert table["recall_100"]["degree"] < 0.4


@pytest.mark.parametrize("method", METHODS)
def test_order_of_edges_and_of_sets_changes_nothing(method):
    random = np.random.default_rng(2)
    edges = planted(random, 200)
    alone = ranking_methods(network_of(1500, edges))[method].scores([SEEDS])[:, 0]
    shuffled = ranking_methods(network_of(1500, random.permutation(edges)[:, ::-1]))[method]
    np.testing.assert_allclose(shuffled.scores([np.arange(100, 190), SEEDS])[:, 1], alone, rtol=2e-3, atol=1e-6)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seeds", [[0], [5], [0, 1, 2, 3, 4, 5]])
def test_tiny_networks_and_isolated_seeds_give_finite_scores(method, seeds):
    ranker = ranking_methods(network_of(6, [(0, 1), (1, 2), (3, 4)]))[method]
    assert np.isfinite(ranker.scores([np.array(seeds)])).all()
    assert np.isfinite(ranker.lift(np.array([1, 2]), np.array(seeds))).all()


def test_recovery_equals_scikit_learns_average_precision_with_ties():
    scores, hidden = np.random.default_rng(3).integers(0, 30, 400).astype(float), np.arange(50, 80)
    others = np.setdiff1d(np.arange(400), SEEDS)
    assert recovery(scores, SEEDS, hidden)[0] == pytest.approx(
        average_precision_score(np.isin(others, hidden), scores[others])
    )
    assert recovery(np.zeros(415), SEEDS, hidden)[1] == pytest.approx(100 / 400)


@pytest.mark.parametrize("method", METHODS[:3])
@pytest.mark.parametrize("hub_bias", [0, 1])
def test_candidate_p_values_are_calibrated_for_all_genes_and_for_hubs(method, hub_bias):
    random = np.random.default_rng(4)
    network = network_of(1500, hubby_edges(1500, 20_000, random))
    ranker, odds = ranking_methods(network)[method], network.degrees.astype(float) ** hub_bias
    hubs = network.degrees > np.quantile(network.degrees, 0.95)
    low = []
    for repeat in range(15):
        seeds = np.sort(random.choice(1500, 30, replace=False, p=odds / odds.sum()))
        p = degree_matched_p(ranker, network.degrees, seeds, ranker.scores([seeds])[:, 0], 120, repeat)
        low.append(
            [(np.delete(p, seeds) <= 0.05).mean(), (p[np.setdiff1d(np.flatnonzero(hubs), seeds)] <= 0.05).mean()]
        )
    assert (np.abs(np.mean(low, axis=0) - 0.05) < 0.025).all()


@pytest.mark.parametrize(("method", "steps"), list(zip(METHODS, (2, 8, 2, 8), strict=True)))
def test_only_genes_that_a_seed_reaches_have_a_score(method, steps):
    chain, apart, isolated = [(gene, gene + 1) for gene in range(12)], [(13, 14), (14, 15), (13, 15)], 16
    ranker = ranking_methods(network_of(17, np.array(chain + apart)))[method]
    alone, from_the_end = ranker.scores([np.array([isolated]), np.array([0, isolated])]).T
    assert not alone[:isolated].any()
    assert from_the_end[2] > 0
    assert not from_the_end[steps + 1 : isolated].any()
