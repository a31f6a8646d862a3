import tracemalloc

import numpy as np
import pytest
from examples import planted_modules
from scipy import sparse, stats
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from genetrellis.analytics.expression.pca_and_clustering import centred
from genetrellis.analytics.modules.conditions import compare_conditions
from genetrellis.analytics.modules.find import find_modules
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.estimators import Kmf
from genetrellis.options.modules import KmfOptions, ModuleOptions

FAMILIES = np.array([0, 0, 0, 1, 1, 2, 2])


def best_overlaps(first, second):
    shared = first.T.astype(float) @ second
    return (shared / (first.sum(axis=0)[:, None] + second.sum(axis=0) - shared)).max(axis=1)


def test_small_regulons_are_recovered_beneath_large_trends():
    random = np.random.default_rng(0)
    regulons = np.zeros((1200, 40), bool)
    for regulon in regulons.T:
        regulon[random.choice(1200, random.integers(6, 20), replace=False)] = True
    trends = random.normal(size=(1200, 4)) @ random.normal(size=(4, 150))
    values = regulons @ random.normal(size=(40, 150)) + trends + random.normal(0, 0.5, (1200, 150))
    found = Kmf().fit(values.T).memberships_ > 0
    assert best_overlaps(regulons, found).mean() > 0.75
    # The trends rightly give modules too, of genes that are in no regulon.
    found &= regulons.any(axis=1, keepdims=True)
    assert best_overlaps(found[:, found.sum(axis=0) >= 5], regulons).mean() > 0.7


def test_weak_members_join_their_hubs_where_noise_has_no_floor():
    random = np.random.default_rng(0)
    modules = (np.arange(2000) // 20)[:, None] == np.arange(30)
    strengths = np.where(np.arange(2000) % 20 < 8, 1.2, 0.5)[:, None]
    noise = random.normal(size=(2000, 200)) * np.linspace(1.6, 0.35, 200)
    noise = noise @ np.linalg.qr(random.normal(size=(200, 200))).Q
    values = strengths * (modules @ random.normal(size=(30, 200))) + noise
    # The strict cut alone reaches 0.77.
    assert best_overlaps(modules, Kmf().fit(values.T).memberships_ > 0).mean() > 0.85


@pytest.mark.parametrize("uneven", [0, 0.3])
@pytest.mark.parametrize(("genes", "samples", "within"), [(350, 60, 0.7), (700, 100, 0.85), (1400, 40, 0.6)])
def test_correlated_families_are_recovered_as_by_k_means_told_their_number(genes, samples, within, uneven):
    random = np.random.default_rng(genes)
    couplings = np.where(FAMILIES[:, None] == FAMILIES, within, 0.1) + (1 - within) * np.eye(7)
    values, labels, _ = planted_modules(genes, 7, samples, 0, random, couplings)
    values += random.normal(size=values.shape) * np.exp(random.normal(0, uneven, samples))
    model = Kmf().fit(values.T)
    rival = KMeans(7, n_init=10, random_state=0).fit_predict(stats.zscore(values, axis=1))
    assert len(model.interactions_) == 7
    assert adjusted_rand_score(labels, model.labels_) > adjusted_rand_score(labels, rival) - 0.02
    matched = [np.bincount(labels[model.labels_ == module]).argmax() for module in range(7)]
    np.testing.assert_allclose(model.interactions_, couplings[matched][:, matched], atol=0.1)


@pytest.mark.parametrize("shape", [(100, 12), (2000, 8), (2000, 40), (300, 400)])
@pytest.mark.parametrize("kind", ["normal", "heavy tails", "batches removed"])
def test_noise_gives_no_modules(shape, kind):
    random = np.random.default_rng(1)
    values = random.standard_t(3, shape) if kind == "heavy tails" else random.normal(size=shape)
    if kind == "batches removed":
        values = np.hstack([centred(part) for part in np.split(values, 2, axis=1)])
    model = Kmf().fit(values.T)
    assert (model.labels_ == -1).all()
    assert model.transform(values.T).shape == (shape[1], 0)


def test_a_gene_is_in_no_module_or_in_several():
    random = np.random.default_rng(2)
    factors = random.normal(size=(4, 100))
    signal = np.vstack([factors.repeat(12, axis=0), factors[0] + factors[1], np.zeros((2000, 100))])
    model = Kmf().fit((signal + random.normal(0, 0.5, signal.shape)).T)
    counts = (model.memberships_ > 0).sum(axis=1)
    assert (counts[:48] == 1).all()
    assert counts[48] == 2
    assert counts[49:].sum() <= 4
    assert model.stability_.min() > 0.7


@pytest.mark.parametrize("number", [2, 9, 25])
def test_a_given_number_is_kept_and_a_limit_is_not_exceeded(number):
    values, _, _ = planted_modules(200, 5, 40, 0.7, np.random.default_rng(3))
    assert len(Kmf(number).fit(values.T).interactions_) == number
    assert len(Kmf(max_modules=number).fit(values.T).interactions_) == min(number, 5)


def test_many_genes_need_no_matrix_of_all_pairs_even_with_a_prior():
    values, _, _ = planted_modules(8000, 8, 24, 0.5, np.random.default_rng(4))
    asked = []

    def relations(rows):
        asked.append(len(rows))
        return sparse.csr_array((len(rows), len(rows)))

    tracemalloc.start()
    found = find_modules(values, relations, np.arange(24), KmfOptions.checked(), 0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found.count == 8
    assert max(asked) <= 2000
    assert peak < 4 * 8000**2


def test_one_changed_pair_among_many_is_significant_and_none_without_a_change():
    random, changed = np.random.default_rng(5), np.eye(30)
    changed[0, 1] = changed[1, 0] = 0.85
    values = np.hstack([centred(planted_modules(300, 30, 80, 0.5, random, one)[0]) for one in (changed, np.eye(30))])
    found, is_case = find_modules(values, None, np.arange(160), KmfOptions.checked(), 0), np.arange(160) < 80

    def discoveries(cases):
        p = compare_conditions(found, values, cases, np.arange(160), 100, 0).pair_p
        return (benjamini_hochberg(p[np.triu_indices(30, 1)]) < 0.05).sum()

    assert discoveries(is_case) == 1
    assert sum(discoveries(random.permutation(is_case)) > 0 for _ in range(10)) <= 1


def test_a_run_without_a_limit_matches_stored_runs_but_not_one_with_a_limit():
    unset, given = (ModuleOptions.checked(name="run", **more).settings() for more in ({}, {"max_modules": 20}))
    assert unset["max_modules"] == 20 != given["max_modules"]
