import numpy as np
import pytest
from examples import memberships
from scipy.special import comb

from genetrellis.analytics.genesets.association import Null, association
from genetrellis.analytics.genesets.saddlepoint import saddlepoint_tails


def counted_tails(values, bins, quotas):
    """For whole values, the chance of each sum or more, by counting every possible set."""
    chances = np.ones(1)
    for level, quota in enumerate(quotas):
        pool = values[bins == level]
        counts = np.zeros((quota + 1, quota * pool.max() + 1))
        counts[0, 0] = 1
        for value in pool:
            counts[1:, value:] += counts[:-1, : max(counts.shape[1] - value, 0)].copy()
        chances = np.convolve(chances, counts[-1] / comb(len(pool), quota))
    return np.cumsum(chances[::-1])[::-1]


@pytest.mark.parametrize("quotas", [(10, 0, 5), (20, 30, 40)])
@pytest.mark.parametrize("filled", [0.3, 1])
def test_the_tail_agrees_with_counting_every_set(quotas, filled):
    random, bins = np.random.default_rng(0), np.arange(900) % 3
    values = (random.exponential(15 * (1 + bins)) * (random.random(900) < filled)).astype(int)
    tails = counted_tails(values, bins, quotas)
    sums = np.searchsorted(-tails, -np.array([1e-3, 1e-6, 1e-9]))
    found = saddlepoint_tails(values.astype(float), bins, np.tile(quotas, (3, 1)), sums)
    np.testing.assert_allclose(found, tails[sums], rtol=0.15)


def test_the_formula_declines_the_highest_sum_and_values_that_are_all_zero():
    values, bins, quotas = np.arange(100.0), np.zeros(100, int), np.array([[10]])
    assert np.isnan(saddlepoint_tails(values, bins, quotas, values[-10:].sum(keepdims=True)))
    assert np.isnan(saddlepoint_tails(0 * values, bins, quotas, np.zeros(1)))


def test_association_is_right_both_where_many_genes_carry_the_sum_and_where_two_do():
    values, bins = np.sort(np.random.default_rng(1).exponential(5, 2000).astype(int)), np.zeros(2000, int)
    values[-2:] = 100
    sets = memberships(2000, [np.arange(1600, 1960, 6), [*range(1000, 1008), 1998, 1999]])
    p = association(sets, Null.matched(values / 100, bins, sets), 200, 0)["p"]
    counted = [
        counted_tails(values, bins, [size])[total] for size, total in zip(sets.sizes, sets.sums(values), strict=True)
    ]
    np.testing.assert_allclose(p, counted, rtol=0.2)
