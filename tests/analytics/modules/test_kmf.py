import numpy as np
import pandas as pd
import pytest
from examples import planted_modules
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from genetrellis.analytics.expression.pca_and_clustering import centred
from genetrellis.analytics.modules.conditions import compare_conditions, shuffle
from genetrellis.analytics.modules.find import find_modules, trait_test
from genetrellis.analytics.modules.gene_prior import nearest_relations
from genetrellis.analytics.modules.kmf import Problem, factorise
from genetrellis.analytics.modules.spike_and_slab import responses, select_genes
from genetrellis.estimators import Kmf
from genetrellis.options.modules import KmfOptions


@settings(max_examples=25)
@given(st.integers(0, 2**32 - 1), st.integers(2, 12), st.sampled_from([0, 0.02, 0.5]), st.sampled_from([0, 0.1]))
def test_the_objective_is_the_formula_never_rises_and_the_constraints_hold(random_seed, modules, alpha, beta):
    random = np.random.default_rng(random_seed)
    values, _, _ = planted_modules(60, 3, 12, random.uniform(0.1, 2), random)
    problem = Problem.of(values, nearest_relations(random.random((60, 60))))
    fit = factorise(problem, modules, alpha, beta, 1, 0)
    members, couplings, prior = fit.memberships, fit.couplings, problem.prior.toarray()
    # The objective is what a fit leaves of |W|^2, and has that sum's single-precision rounding.
    assert (np.diff(fit.objectives) <= 1e-6 * (problem.similarity**2).sum()).all()
    assert min(members.min(), couplings.min(), np.linalg.eigvalsh(couplings).min() + 1e-9) >= 0
    np.testing.assert_allclose(couplings, couplings.T, atol=1e-12)
    np.testing.assert_allclose(couplings.diagonal(), 1)
    weight, others = 60 * problem.similarity.mean(), 1 - np.eye(modules)
    objective = (((problem.similarity - members @ couplings @ members.T) * (1 - np.eye(60))) ** 2).sum()
    objective += alpha * weight * np.trace(members.T @ (np.diag(prior.sum(axis=1)) - prior) @ members)
    objective += beta * (weight / modules) ** 2 * (couplings**2).sum() + 0.05 * weight * np.vdot(
        members @ others, members
    )
    assert fit.objectives[-1] == pytest.approx(objective, rel=1e-3)


@pytest.mark.parametrize("random_seed", [3, 6, 15, 19, 32])
def test_a_module_that_empties_in_noisy_data_does_not_blow_up(random_seed):
    values, labels, _ = planted_modules(300, 6, 200, 2.5, np.random.default_rng(random_seed))
    fit = factorise(Problem.of(values), 6, 0, 0.01, 10, 0)
    assert fit.memberships.max() < 10
    assert adjusted_rand_score(labels, fit.labels) > 0.7


def test_one_seed_gives_one_answer_in_any_order_of_genes():
    random = np.random.default_rng(0)
    values, prior, order = planted_modules(80, 4, 30, 1.5, random)[0], random.random((80, 80)), random.permutation(80)
    first = Kmf(prior=prior).fit(values.T)
    second = Kmf(prior=prior[order][:, order]).fit(values[order].T)
    np.testing.assert_array_equal(second.memberships_, first.memberships_[order])
    np.testing.assert_allclose(second.transform(values[order].T), first.transform(values.T), atol=1e-12)


@pytest.mark.parametrize("similarity", ["whitened", "rbf"])
def test_planted_modules_of_several_sizes_and_noise_levels(similarity):
    gains = []
    for case in [(120, 4, 40, 0.7), (250, 9, 60, 0.7), (250, 9, 60, 1.2), (200, 6, 80, 1.5), (600, 12, 80, 1.0)]:
        values, labels, couplings = planted_modules(*case, np.random.default_rng(case[0] + case[2]))
        model = Kmf(max_modules=14, similarity=similarity).fit(values.T)
        assert len(model.interactions_) == case[1]
        matched = [np.bincount(labels[model.labels_ == module]).argmax() for module in range(case[1])]
        pairs = np.triu_indices(case[1], 1)
        assert np.corrcoef(model.interactions_[pairs], couplings[matched][:, matched][pairs])[0, 1] >= 0.8
        rival = KMeans(case[1], n_init=10, random_state=0).fit_predict(stats.zscore(values, axis=1))
        gains.append(adjusted_rand_score(labels, model.labels_) - adjusted_rand_score(labels, rival))
    assert np.mean(gains) >= 0
    assert min(gains) > -0.02


@pytest.mark.parametrize("similarity", ["whitened", "rbf"])
def test_a_true_prior_helps_and_a_shuffled_one_costs_little(similarity):
    scores = []
    for random in map(np.random.default_rng, range(3)):
        values, labels, _ = planted_modules(180, 6, 30, 1.7, random)
        prior, order = 0.15 * (labels[:, None] == labels) + random.random((180, 180)), random.permutation(180)
        priors = None, prior, prior[order][:, order]
        fits = (Kmf(6, prior=one, similarity=similarity).fit(values.T) for one in priors)
        scores.append([adjusted_rand_score(labels, fit.labels_) for fit in fits])
    plain, true, shuffled = np.mean(scores, axis=0)
    # Under half of this prior's relations join genes of one module.
    assert true > plain + 0.04
    assert shuffled > plain - 0.03


def conditions(random, change):
    usual = 0.25 + 0.75 * np.eye(5)
    changed = usual.copy()
    changed[0, 1] = changed[1, 0] = 0.25 + change
    first, labels, _ = planted_modules(100, 5, 40, 0.8, random, changed)
    values = np.hstack([centred(first), centred(planted_modules(100, 5, 40, 0.8, random, usual)[0])])
    return find_modules(values, None, np.arange(80), KmfOptions.checked(), 0), values, labels


def test_a_planted_change_is_found_and_none_under_shuffled_labels():
    random, is_case = np.random.default_rng(1), np.arange(80) < 40
    pooled, values, _ = conditions(random, 0.6)
    found = compare_conditions(pooled, values, is_case, np.arange(80), 300, 0)
    changed = pooled.labels[:2]
    assert found.pair_p[*changed] < 0.01
    assert set(np.argsort(found.module_p)[:2]) == set(changed)
    nulls = [compare_conditions(pooled, values, random.permutation(is_case), np.arange(80), 60, 0) for _ in range(12)]
    assert np.mean([null.pair_p[np.triu_indices(5, 1)] <= 0.05 for null in nulls]) < 0.1
    assert np.mean([null.gene_p <= 0.05 for null in nulls]) < 0.07


def test_shuffles_respect_subjects():
    subjects, is_case = np.array([0, 0, 1, 1, 2, 2, 3, 3, 4]), np.array([1, 0, 0, 1, 1, 1, 0, 0, 0], bool)
    draws = np.array([shuffle(is_case, subjects, np.random.default_rng(seed)) for seed in range(200)])
    assert (draws[:, [0, 2]] != draws[:, [1, 3]]).all()
    assert (draws[:, [4, 6]] == draws[:, [5, 7]]).all()
    assert len(np.unique(draws, axis=0)) == 2 * 2 * 3


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_selection_recovers_planted_causal_genes_and_none_in_noise(classes):
    random = np.random.default_rng(2)
    values = random.normal(size=(300, 200))
    phenotype = values[:6].sum(axis=0) + random.normal(size=200)
    phenotype = pd.qcut(phenotype, classes, labels=False) if classes else phenotype
    found = select_genes(values, responses(phenotype, classes=bool(classes)), None, 0.03, 0)
    assert set(np.argsort(-found.inclusion)[:6]) == set(range(6))
    assert found.r_hat < 1.1
    noise = select_genes(values, responses(random.permutation(phenotype), classes=bool(classes)), None, 0.03, 0)
    assert noise.inclusion[:6].max() < 0.5


def test_selection_lends_odds_to_genes_of_like_function():
    random = np.random.default_rng(3)
    values, similarity = random.normal(size=(200, 120)), random.random((200, 200)) / 100
    similarity[:11, :11] = 1
    targets = responses(values[:10].sum(axis=0) + 2 * random.normal(size=120), classes=False)
    plain, guided = (
        select_genes(values, targets, prior, 0.05, 0).inclusion for prior in (None, nearest_relations(similarity))
    )
    assert guided[:11].mean() > plain[:11].mean()
    assert guided[10] > 2 * plain[10]


def test_trait_tests_equal_scipy():
    random = np.random.default_rng(4)
    scores, number, level = random.normal(size=(30, 2)), random.integers(0, 9, 30), random.choice([*"abc"], 30)
    np.testing.assert_allclose(
        np.array(trait_test(scores, pd.Series(number), np.arange(30)))[:, 0], stats.spearmanr(scores[:, 0], number)
    )
    expected = stats.kruskal(*(scores[level == name] for name in "abc")).pvalue
    np.testing.assert_allclose(trait_test(scores, pd.Series(level), np.arange(30))[1], expected)
