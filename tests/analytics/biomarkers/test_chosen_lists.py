import numpy as np
import pytest
from scipy.stats import ttest_ind, ttest_rel

from genetrellis.analytics.biomarkers.chosen_lists import Rankings, places_at_the_top
from genetrellis.analytics.biomarkers.outcomes import Classes

CLASSES, NONE = np.arange(40) % 2, np.empty((40, 0))
OUTCOME = Classes(CLASSES)
VALUES = np.random.default_rng(0).normal(size=(2000, 40)) * np.random.default_rng(1).uniform(0.5, 2, (2000, 1))
T = ttest_ind(VALUES[:, 1::2], VALUES[:, ::2], axis=1).statistic
BEST = np.argsort(-np.abs(T))


def marked(genes):
    return np.isin(np.arange(2000), genes)


@pytest.mark.parametrize(
    "genes",
    [
        BEST[:5],
        BEST[:30],
        BEST[:600],
        BEST[:60:3],
        np.argsort(T)[:30],
        np.argsort(VALUES @ (2 * CLASSES - 1))[-30:],
        np.r_[BEST[:20], np.arange(100)],
    ],
)
def test_a_list_from_these_labels_is_chosen_again_without_the_test_samples(genes):
    places = places_at_the_top(marked(genes), Rankings(VALUES, OUTCOME, NONE, None))
    assert (places.mask(np.arange(40)) == marked(genes)).all()
    assert (places.mask(np.arange(20)) & marked(genes)).sum() < 0.7 * len(genes)


def test_a_list_from_a_paired_test_is_recognised():
    subjects = np.arange(40) // 2
    values = VALUES + np.random.default_rng(2).normal(0, 5, (2000, 20))[:, subjects]
    best = np.argsort(ttest_rel(values[:, 1::2], values[:, ::2], axis=1).pvalue)[:30]
    assert places_at_the_top(marked(best), Rankings(values, OUTCOME, NONE, subjects))


@pytest.mark.parametrize("size", [1, 30, 900])
def test_an_independent_list_is_left_alone_even_if_its_genes_differ(size):
    values = VALUES + np.outer(np.arange(2000) < 900, 2 * CLASSES) * np.random.default_rng(3).random((2000, 1))
    listed = marked(np.arange(size) * (1 if size < 900 else 2))
    assert places_at_the_top(listed, Rankings(values, OUTCOME, NONE, None)) is None
