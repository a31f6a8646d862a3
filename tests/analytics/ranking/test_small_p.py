from itertools import combinations, product

import numpy as np
import pytest
from examples import hubby_edges, network_of
from scipy.stats import hypergeom

from genetrellis.analytics.ranking.consensus import ranking_methods
from genetrellis.analytics.ranking.degree_matching import degree_bins, matched_sets
from genetrellis.analytics.ranking.exact_tail import exact_tail
from genetrellis.analytics.ranking.validation import degree_matched_p
from genetrellis.analytics.stats.significance import benjamini_hochberg, pooled_record_p

SEEDS = np.arange(700, 720)
MEMBERS = np.arange(720, 725)


@pytest.fixture(scope="module")
def planted():
    """A sparse network, in which the seeds and five other genes form a dense group."""
    random = np.random.default_rng(0)
    pairs = np.array(list(combinations([*SEEDS, *MEMBERS], 2)))
    network = network_of(1500, np.vstack([hubby_edges(1500, 8000, random), pairs[random.random(len(pairs)) < 0.5]]))
    return ranking_methods(network), network.degrees


@pytest.mark.parametrize("members", [[0, 1, 9, 10, 11], [2, 5, 8, 12, 15], [7, 16]])
def test_the_tail_equals_full_enumeration(members):
    values = np.array([0.9, 0.5, 0.5, 0.1, 0, 0, 0, 0.2, 0, 0.7, 0.3, 0.3, 0.3, 0.1, 0, 0, 0.1])
    bins, members = np.repeat([0, 2], [8, 9]), np.array(members)
    parts = [combinations(values[bins == level], (bins[members] == level).sum()) for level in (0, 2)]
    sums = np.array([sum(first + second) for first, second in product(*parts)])
    assert exact_tail(values, bins, members) == pytest.approx(np.mean(sums >= values[members].sum() - 1e-9))


def test_the_far_tail_is_hypergeometric_for_equal_values_and_never_zero():
    values, bins = np.repeat([1.0, 0], [300, 19_700]), np.zeros(20_000, int)
    assert exact_tail(values, bins, np.arange(280, 330)) == pytest.approx(hypergeom.sf(19, 20_000, 300, 50), 0.5, 0)
    assert 0 < exact_tail(values, bins, np.arange(300)) < 1e-300


@pytest.mark.parametrize("method", ["overlap", "diffusion"])
def test_p_beyond_few_draws_agrees_with_very_many(planted, method):
    ranker, degrees = planted[0][method], planted[1]
    random, seeds = np.random.default_rng(1), np.arange(100, 1500, 100)
    scores = ranker.scores([seeds])[:, 0]
    p = degree_matched_p(ranker, degrees, seeds, scores, 50, 0)
    genes = np.setdiff1d(np.flatnonzero((p > 3e-4) & (p < 1e-2)), seeds)
    drawn = matched_sets(degree_bins(degrees), seeds, 200_000, random)
    assert len(genes) >= 2
    for gene, terms in zip(genes, ranker.terms(genes), strict=True):
        sums = terms[drawn[(drawn != gene).all(axis=1)]].sum(axis=1)
        # Rounding counts sums that fall just short, which matters where one seed gives nearly the whole score.
        as_high, nearly = (np.mean(sums >= scores[gene] * share) for share in (1 - 1e-5, 0.995))
        assert 0.8 * as_high < p[gene] < 1.25 * nearly


@pytest.mark.parametrize("method", ["overlap", "diffusion", "consensus"])
def test_a_planted_group_is_significant_with_few_draws(planted, method):
    ranker, degrees = planted[0][method], planted[1]
    p = degree_matched_p(ranker, degrees, SEEDS, ranker.scores([SEEDS])[:, 0], 100, 0)
    p[SEEDS] = np.nan
    assert (benjamini_hochberg(p)[MEMBERS] < 0.05).all()


@pytest.mark.parametrize("method", ["overlap", "supervised"])
def test_p_beyond_the_draws_holds_its_level_under_random_seeds(planted, method):
    ranker, degrees = planted[0][method], planted[1]
    drawn = matched_sets(degree_bins(degrees), SEEDS, 40, np.random.default_rng(2))
    p = [
        np.delete(degree_matched_p(ranker, degrees, seeds, ranker.scores([seeds])[:, 0], 50, repeat), seeds)
        for repeat, seeds in enumerate(drawn)
    ]
    assert 0.0003 < np.mean(np.concatenate(p) < 0.001) < 0.0015


def test_records_say_nothing_where_draws_never_differ():
    assert pooled_record_p(np.ones(5), np.zeros((5, 10))).tolist() == [1] * 5
