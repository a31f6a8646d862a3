import math

import gseapy
import numpy as np
import pandas as pd
import pytest
from examples import memberships
from scipy import stats

from genetrellis.analytics.genesets.gsea import preranked, ranked
from genetrellis.analytics.genesets.gsea_null import plain_scores
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.genesets.running_sum import whole_weights


def falling(genes, random):
    return np.sort(random.standard_t(5, genes) + 0.3)[::-1]


def leaning_sets(genes, sizes, leans, random):
    odds = [np.exp(lean * np.linspace(1, -1, genes)) for lean in leans]
    return [random.choice(genes, size, replace=False, p=one / one.sum()) for size, one in zip(sizes, odds, strict=True)]


@pytest.mark.filterwarnings("ignore:The inplace keyword")
@pytest.mark.parametrize("power", [1, 2])
def test_scores_and_leading_edges_equal_gseapy(power):
    random = np.random.default_rng(0)
    scores = falling(2000, random)
    sets = memberships(2000, leaning_sets(2000, random.integers(15, 200, 40), random.normal(size=40), random))
    table, leading = preranked(scores, sets, power=power, draws=100)
    named = {str(row): sets.symbols(row) for row in range(40)}
    peer = gseapy.prerank(pd.Series(scores, sets.genes), named, weight=power, permutation_num=10, threads=1).res2d
    peer = peer.set_index("Term").loc[list(named)]
    np.testing.assert_allclose(table["es"], peer["ES"].astype(float), rtol=1e-9)
    assert [leading.symbols(row) for row in range(40)] == [sorted(genes.split(";")) for genes in peer["Lead_genes"]]


def plain_null(scores, size, draws, random):
    """Enrichment scores of random sets, by NumPy alone."""
    places = np.sort(random.integers(0, len(scores), (draws, size), dtype=np.int32), axis=1)
    places = places[(np.diff(places) > 0).all(axis=1)]
    shares = np.abs(scores).astype(np.float32)[places]
    shares /= shares.sum(axis=1, keepdims=True)
    after = shares.cumsum(axis=1) - (places - np.arange(size, dtype=np.float32)) / np.float32(len(scores) - size)
    high, low = after.max(axis=1), (after - shares).min(axis=1)
    return np.where(high > -low, high, low)


def test_p_values_agree_with_a_million_plain_permutations():
    random = np.random.default_rng(1)
    scores, sizes = falling(15_000, random), np.repeat([20, 23, 26], 150)
    table, _ = preranked(scores, memberships(15_000, leaning_sets(15_000, sizes, random.uniform(-2, 2, 450), random)))
    for size, rows in table.groupby("size"):
        null = plain_null(scores, size, 1_030_000, random)
        as_far = np.array([(np.sign(es) * null >= abs(es)).sum() for es in rows["es"]])
        same_sign = np.where(rows["es"] > 0, (null > 0).sum(), (null < 0).sum())
        resolved = as_far >= 20
        errors = np.log(rows["p"][resolved] * same_sign[resolved] / as_far[resolved])
        assert (rows["p"][resolved] < 1e-3).sum() > 5
        assert np.abs(errors).max() < np.log(2.2)
        assert np.abs(errors).mean() < 0.2
        assert (rows["p"][~resolved] < 2e-4).all()


@pytest.mark.parametrize(("genes", "sizes"), [(400, [8]), (6000, [20, 24, 27]), (6000, [150, 170, 200])])
def test_the_far_tail_equals_the_exact_kolmogorov_smirnov_test(genes, sizes):
    """Without weights, the enrichment score is that test's statistic."""
    random, sizes = np.random.default_rng(4), np.repeat(sizes, 4)
    leans = np.resize([8, 15, 30, 60], len(sizes)) / np.sqrt(sizes) * (-1) ** np.arange(len(sizes))
    sets = leaning_sets(genes, sizes, leans, random)
    table, _ = preranked(np.linspace(2, -2, genes), memberships(genes, sets), power=0)
    exact = np.log10([stats.ks_2samp(one, np.delete(np.arange(genes), one), method="exact").pvalue for one in sets])
    assert exact.min() < -8
    np.testing.assert_allclose(np.log10(table["p"]), exact.clip(-50), atol=0.3, rtol=0.05)


def test_p_values_are_uniform_for_shuffled_ranks():
    random = np.random.default_rng(2)
    sets = memberships(5000, leaning_sets(5000, random.integers(15, 120, 1500), np.zeros(1500), random))
    assert stats.kstest(preranked(falling(5000, random), sets)[0]["p"], "uniform").pvalue > 0.01


def test_ties_do_not_depend_on_the_order_of_rows_or_follow_the_alphabet():
    scores = pd.Series(np.arange(300) // 100, [f"G{number:03}" for number in range(300)])
    pd.testing.assert_series_equal(ranked(scores.sample(frac=1, random_state=0), 0), ranked(scores, 0))
    assert abs(stats.spearmanr(ranked(scores, 0).index[:100].argsort(), range(100)).statistic) < 0.3


@pytest.mark.parametrize("seed", range(4))
def test_scores_without_a_sign_give_the_exact_p_and_a_normalised_score(seed):
    def at_the_bottom(genes, size, spread):
        scores = np.sort(np.random.default_rng(0).lognormal(0, spread, genes))[::-1]
        members = np.arange(genes - size, genes)
        sets = Memberships.from_pairs(pd.RangeIndex(genes), 1, np.zeros(size, int), members)
        null = plain_scores(whole_weights(scores, 1), np.array([size]), 2000, seed)
        return preranked(scores, sets, random_seed=seed)[0].iloc[0], (null < 0).mean()

    found, falling = at_the_bottom(80, 15, 0.8)
    assert np.log10(found["p"]) == pytest.approx(-np.log10(math.comb(80, 15) * falling), abs=1)
    found, falling = at_the_bottom(2000, 200, 1)
    assert falling == 0
    assert found["nes"] < -1
