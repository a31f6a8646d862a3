import numpy as np
import pytest
from scipy import sparse

from genetrellis.analytics.modules.preservation import module_scores, preservation


def as_memberships(modules, genes, random):
    weights = np.zeros((len(modules), genes))
    for row, members in zip(weights, modules, strict=True):
        row[members] = random.uniform(0.4, 1, len(members))
    return sparse.csr_array(weights)


def with_trends(random, genes=1500, samples=50):
    """Three trends that all genes follow, the more the higher a gene's number, so those also vary more."""
    loadings = random.normal(0.7, 0.5, (genes, 3)) * np.linspace(0.1, 1.5, genes)[:, None]
    return loadings @ random.normal(size=(3, samples)) + random.normal(size=(genes, samples))


@pytest.mark.parametrize("pool", [slice(None), slice(-400, None)], ids=["any genes", "variable genes"])
def test_random_modules_hold_the_level_among_strong_trends(pool):
    random = np.random.default_rng(0)
    values = with_trends(random)
    genes = np.argsort(values.var(axis=1))[pool]
    modules = [random.choice(genes, size, replace=False) for size in random.integers(3, 60, 600)]
    table = preservation(values, as_memberships(modules, len(values), random), 400, 0)
    assert 0.02 < (table["p"] < 0.05).mean() < 0.08
    assert table["padj"].min() > 0.05
    assert abs(table["z"].mean()) < 0.2


def test_a_hundred_planted_modules_hold_and_the_others_do_not():
    random = np.random.default_rng(1)
    values, modules = random.normal(size=(3000, 60)), np.arange(2400).reshape(120, 20)
    values[:2000] += 0.7 * random.normal(size=(100, 60)).repeat(20, axis=0)
    table = preservation(values, as_memberships(modules, len(values), random), 1000, 0)
    assert table["padj"][:100].max() < 1e-6
    assert table["p"][100:].min() > 0.05 / 20


def test_a_lone_module_of_the_most_variable_genes_holds():
    random = np.random.default_rng(2)
    values = random.normal(size=(1000, 40))
    values[:150] += 2 * random.normal(size=40)
    assert preservation(values, as_memberships([np.arange(150)], 1000, random), 200, 0)["p"][0] < 1e-6


def test_the_correlation_is_the_mean_of_all_pairs_in_any_order_of_genes():
    random = np.random.default_rng(3)
    values, order = with_trends(random, 200), random.permutation(200)
    memberships = as_memberships([np.arange(30), [40, 41], []], 200, random)
    table = preservation(values, memberships, 200, 0)
    weights, apart = memberships.toarray()[0, :30], ~np.eye(30, dtype=bool)
    expected = np.average(np.corrcoef(values[:30])[apart], weights=np.outer(weights, weights)[apart])
    assert table["correlation"][0] == pytest.approx(expected, abs=1e-5)
    assert table[1:].isna().all(axis=None)
    np.testing.assert_allclose(preservation(values[order], memberships[:, order], 200, 0), table, rtol=1e-4)
    assert np.isnan(module_scores(values, memberships)).all(axis=0).tolist() == [False, False, True]


def test_a_module_of_all_genes_cannot_be_told_from_random_ones():
    values = with_trends(np.random.default_rng(4), 40)
    table = preservation(values, sparse.csr_array(np.ones((1, 40))), 200, 0)
    assert table[["z", "p"]].iloc[0].tolist() == [0, 1]
