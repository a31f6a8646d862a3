import numpy as np
from examples import memberships
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from genetrellis.analytics.genesets.enrichment import group_near_duplicates, hypergeometric_tail, over_representation
from genetrellis.analytics.stats.significance import benjamini_hochberg


@given(st.integers(1, 30_000), st.integers(0, 2**32 - 1))
def test_tail_equals_scipy(background, random_seed):
    random = np.random.default_rng(random_seed)
    drawn, sizes = random.integers(1, background + 1), random.integers(1, min(background, 500) + 1, 30)
    hits = random.integers(np.maximum(0, sizes + drawn - background), np.minimum(sizes, drawn) + 1)
    expected = stats.hypergeom.sf(hits - 1, background, sizes, drawn)
    np.testing.assert_allclose(hypergeometric_tail(hits, background, sizes, drawn), expected, rtol=1e-8, atol=1e-300)


def test_finds_a_planted_set_and_nothing_in_noise_in_any_order():
    random = np.random.default_rng(0)
    sets = [random.choice(3000, 80, replace=False) for _ in range(200)]
    noise = random.random(3000) < 0.02
    assert benjamini_hochberg(over_representation(memberships(3000, sets), noise)["p"].to_numpy()).min() > 0.05
    query = noise | np.isin(np.arange(3000), sets[7][:15])
    p = over_representation(memberships(3000, sets), query)["p"].to_numpy()
    assert np.flatnonzero(benjamini_hochberg(p) < 0.01).tolist() == [7]
    reversed_sets = memberships(3000, [members[::-1] for members in sets[::-1]])
    np.testing.assert_array_equal(over_representation(reversed_sets, query)["p"][::-1], p)


def test_adjustment_equals_scipy_within_each_family():
    p, families = np.random.default_rng(1).random(60).round(1) ** 3, np.arange(60) % 2
    adjusted = benjamini_hochberg(np.append(p, np.nan), np.append(families, 0))
    for family in (0, 1):
        np.testing.assert_allclose(
            adjusted[:-1][families == family], stats.false_discovery_control(p[families == family])
        )
    assert np.isnan(adjusted[-1])


def test_near_duplicates_join_the_first_like_them():
    sets = memberships(9, [[0, 1, 2, 3], [5, 6], [0, 1, 2], [2, 3, 4, 5], [5, 6, 7]])
    assert group_near_duplicates(sets).tolist() == [0, 1, 0, 3, 1]
