import numpy as np
import pandas as pd
import pytest
from examples import memberships
from scipy import stats

from genetrellis import methods
from genetrellis.analytics.expression.effects import GeneEffects
from genetrellis.analytics.expression.moderated_t import Prior
from genetrellis.analytics.genesets.sample_tests import among_random_sets, mixed_p, rotation_tail, shift_p
from genetrellis.analytics.stats.significance import benjamini_hochberg

GENES = np.array([f"G{number:04}" for number in range(1000)])
BLOCKS = np.arange(1000).reshape(50, 20)
SETS = {f"SET_{number}": GENES[block] for number, block in enumerate(BLOCKS)}


def correlated(samples, random):
    """Each set's genes share a factor, and all genes share another."""
    shared = random.normal(size=(50, samples)).repeat(20, axis=0)
    everywhere = np.outer(random.normal(size=50).repeat(20), random.normal(size=samples))
    return random.normal(size=(1000, samples)) + 0.6 * shared + 0.4 * everywhere


def study(values, **traits):
    names = [f"S{number}" for number in range(values.shape[1])]
    return pd.DataFrame(values, GENES, names), pd.DataFrame({"sample": names, **traits})


def rotation_p(vectors, tested, sets):
    return rotation_tail(vectors, tested, sets)(sets.sums(np.sum(vectors[:, :tested] ** 2, axis=1)))


def test_a_shift_is_the_t_test_of_the_samples_mean_over_the_set():
    values = correlated(9, np.random.default_rng(0))
    basis = np.linalg.qr(np.column_stack([np.ones(9), np.arange(9) < 4]), mode="complete")[0]
    vectors = values @ basis[:, 1:] * np.sign(basis[0, 1])
    effects = GeneEffects(vectors[:, :1], vectors[:, 1:], Prior(np.ones(1000), 4))
    values /= np.sqrt(np.sum(effects.residual**2, axis=1, keepdims=True) + 50)
    means, few = values[BLOCKS[:20]].mean(axis=1) - values.mean(axis=0), memberships(1000, BLOCKS[:20])
    expected = stats.ttest_ind(means[:, :4], means[:, 4:], axis=1)
    assert shift_p(effects, few, expected.statistic > 0) == pytest.approx(expected.pvalue)
    assert (shift_p(effects, few, expected.statistic < 0) == 1).all()


def test_sets_of_a_collection_share_their_noise_and_gain_power_at_the_same_level():
    random, upward, together, alone = np.random.default_rng(8), np.ones(50, bool), [], []
    for _ in range(100):
        vectors = random.normal(size=(1000, 5)) + 0.6 * random.normal(size=(50, 5)).repeat(20, axis=0)
        vectors[BLOCKS[0], 0] += 4
        vectors[BLOCKS[1], 0] -= 4
        effects = GeneEffects(vectors[:, :1], vectors[:, 1:], Prior(np.full(1000, 1.4), 4))
        together.append(shift_p(effects, memberships(1000, BLOCKS), upward))
        alone.append(shift_p(effects, memberships(1000, BLOCKS[:1]), upward[:1])[0])
    assert np.median(np.array(together)[:, 0]) < np.median(alone) / 1.5
    assert np.mean(np.array(together)[:, 2:] < 0.05) < 0.025


def test_the_mixed_p_follows_the_change_and_not_the_correlation_and_holds_its_level_over_the_sets():
    random, sets = np.random.default_rng(9), memberships(1000, BLOCKS)

    def tests(vectors):
        return mixed_p(GeneEffects(vectors[:, :1], vectors[:, 1:], Prior(np.full(1000, 1.5), 4)), sets)

    assert np.mean([tests(correlated(10, random))[0] < 0.05 for _ in range(100)]) < 0.055
    vectors = random.normal(size=(1000, 10))
    vectors[BLOCKS[0], 1:] = random.choice([-1, 1], 9)
    vectors[BLOCKS[1], 1:] = random.choice([-1, 1], (20, 9))
    vectors[BLOCKS[0], 0], vectors[BLOCKS[1], 0] = 2.5, 2
    p, own = tests(vectors)
    assert p[0] < p[1] < p[2:].min()
    assert own[0] > 0.01 > own[1]


def test_a_set_that_one_test_alone_finds_is_not_significant():
    random, treated = np.random.default_rng(10), np.arange(12) % 2
    values = random.normal(size=(1000, 12))
    values[BLOCKS[0]] = 1.2 * treated + np.tile([1, 1, -1, -1, 0, 0], 2) + values[BLOCKS[0]] / 10
    genes = methods.de(*study(8 + values, treated=np.where(treated, "yes", "no")), by="treated", case="yes")
    table = methods.gsea(genes, SETS).set_index("set")
    assert table.loc["SET_0", ["padj_preranked", "p_mixed"]].max() < 0.01
    assert table.loc["SET_0", ["padj", "padj_mixed"]].min() > 0.05
    assert (table["padj"] >= table[["p", "padj_preranked"]].max(axis=1)).all()


@pytest.mark.parametrize(("columns", "tested"), [(2, 1), (5, 1), (6, 3), (40, 2)])
def test_genes_that_move_as_one_get_the_p_of_the_f_test(columns, tested):
    profile = np.random.default_rng(1).normal(size=columns) + 4 * (np.arange(columns) < tested)
    f = np.mean(profile[:tested] ** 2) / np.mean(profile[tested:] ** 2)
    found = rotation_p(np.outer([1, -2, 3], profile), tested, memberships(3, [[0, 1, 2]]))
    assert found == pytest.approx(stats.f.sf(f, tested, columns - tested), rel=1e-5)


@pytest.mark.parametrize(("columns", "tested"), [(5, 1), (11, 2), (30, 1)])
def test_the_formula_matches_drawn_rotations(columns, tested):
    random = np.random.default_rng(2)
    vectors = correlated(columns, random)[:40]
    turns = stats.ortho_group.rvs(columns, 5000, random)
    sets = memberships(40 * 5000, np.arange(40 * 5000).reshape(5000, 40))
    p = rotation_p((vectors @ turns).reshape(-1, columns), tested, sets)
    assert (p < 0.05).mean() == pytest.approx(0.05, abs=0.02)
    assert (p < 0.005).mean() < 0.009


def test_the_formula_matches_drawn_sets():
    random = np.random.default_rng(3)
    scores, weights = random.chisquare(1, 300), random.uniform(0.3, 1, 300)
    sets = memberships(300, [np.arange(100)])
    p = np.array([among_random_sets(random.permutation(scores), weights, sets)[1][0] for _ in range(3000)])
    assert (p < 0.05).mean() == pytest.approx(0.05, abs=0.012)


@pytest.mark.parametrize(("columns", "tested"), [(5, 1), (8, 2), (30, 1)])
def test_few_studies_of_noise_find_any_set(columns, tested):
    random, sets, found = np.random.default_rng(4), memberships(1000, BLOCKS), []
    for _ in range(150):
        vectors = correlated(columns, random)
        effects = GeneEffects(vectors[:, :tested], vectors[:, tested:], Prior(np.full(1000, 1.5), 4))
        upward = sets.sums(vectors[:, 0] - vectors[:, 0].mean()) > 0
        tests = [mixed_p(effects, sets)[0], *([shift_p(effects, sets, upward)] if tested == 1 else [])]
        found.append([benjamini_hochberg(p).min() < 0.05 for p in tests])
    assert np.mean(found, axis=0).max() <= 0.07


@pytest.mark.parametrize("counts", [False, True])
@pytest.mark.parametrize("design", [{}, {"covariate": "age"}, {"subject": "patient"}])
def test_planted_sets_are_found_and_correlated_ones_are_not(design, counts):
    random, treated = np.random.default_rng(5), np.arange(20) % 2
    values = correlated(20, random)
    values[BLOCKS[0]] += 3 * treated
    values[BLOCKS[1]] -= 3 * treated
    values[BLOCKS[2]] += 3 * np.outer(np.resize([1, -1], 20), treated)
    values = random.poisson(np.exp(6 + values / 4)) if counts else 8 + values / 4
    traits = {"treated": np.where(treated, "yes", "no"), "age": random.uniform(20, 80, 20)}
    genes = methods.de(*study(values, **traits, patient=np.arange(20) // 2), by="treated", case="yes", **design)
    table = methods.gsea(genes, SETS).set_index("set")
    assert set(table.index[table["padj"] < 0.01]) == {"SET_0", "SET_1"}
    assert set(table.index[table["padj_mixed"] < 0.01]) == {"SET_0", "SET_1", "SET_2"}
    assert (table["padj_preranked"].drop(["SET_0", "SET_1", "SET_2"]) < 0.01).any()


def test_significant_sets_of_a_small_collection_lead_and_near_duplicates_are_grouped():
    treated = np.arange(40) % 2
    values = correlated(40, np.random.default_rng(6))
    values[BLOCKS[0]] += 4 * treated
    genes = methods.de(*study(8 + values, treated=np.where(treated, "yes", "no")), by="treated", case="yes")
    table = methods.gsea(genes, SETS | {"NEARLY_0": GENES[2:22]}, rotations=9)
    assert table["group"].head(2).tolist() == ["SET_0", "SET_0"]
    assert table["group"].notna().equals(table["padj"] < 0.05)
    assert table["padj"].is_monotonic_increasing
    assert table[["p", "p_mixed"]].iloc[0].max() < 1e-12


@pytest.mark.parametrize(
    ("design", "has_direction"),
    [
        ({"by": "dose"}, True),
        ({"design": "~ sex * day", "test": "sex:day"}, False),
        ({"design": "~ sex + day", "test": "day"}, False),
    ],
)
def test_slopes_interactions_and_f_tests_feed_the_test(design, has_direction):
    day, is_male = np.arange(36) % 3, np.arange(36) % 2
    values = correlated(36, np.random.default_rng(7))
    dose = day * (1 + is_male) + np.linspace(0, 0.2, 36)
    values[BLOCKS[0]] += 3 * dose
    traits = {"day": np.array(["d0", "d4", "d8"])[day], "sex": np.where(is_male, "m", "f")}
    genes = methods.de(*study(8 + values / 4, **traits, dose=dose), **design)
    table = methods.gsea(genes, SETS)
    assert table["set"][table["padj"] < 0.01].tolist() == ["SET_0"]
    assert table["p"].equals(table["p_mixed"]) != has_direction
