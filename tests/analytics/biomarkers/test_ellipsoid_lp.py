from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from genetrellis.analytics.biomarkers.ellipsoid_lp import solve
from genetrellis.analytics.biomarkers.features import entropy, spearman
from genetrellis.analytics.biomarkers.lasso import lasso_path
from genetrellis.analytics.biomarkers.milp_k import fewest_errors
from genetrellis.analytics.biomarkers.outcomes import Classes
from genetrellis.analytics.biomarkers.ppia_coexp import build_programme
from genetrellis.analytics.biomarkers.search import slack_costs
from genetrellis.analytics.stats.classification import auc
from genetrellis.options.biomarkers import PanelOptions


def whole_programme(programme, alpha, slack, fixed_weights=None):
    """The optimum by HiGHS, with every row and column written out from the paper's equations."""
    values, classes = programme.features.values(), programme.classes
    width, count, samples = len(values), classes.max() + 1, len(classes)
    rows = np.zeros((count * samples + count, width + 2 * count + count * samples))
    for label in range(count):
        centre = np.average(values, axis=1, weights=programme.sample_weights * (classes == label))
        for sample in range(samples):
            row, inside = rows[label * samples + sample], classes[sample] == label
            row[:width] = programme.factors * (values[:, sample] - centre) ** 2 * (1 if inside else -1)
            row[width + label + (0 if inside else count)] = -1 if inside else 1
            row[width + 2 * count + label * samples + sample] = -1
        rows[count * samples + label, [width + label, width + count + label]] = 1, -1
    costs = np.concatenate([programme.costs, [alpha] * count, [-alpha] * count, slack.ravel()])
    bounds = [(0, 1)] * width if fixed_weights is None else [(weight, weight) for weight in fixed_weights]
    return optimize.linprog(costs, rows, np.zeros(len(rows)), bounds=bounds + [(0, None)] * (len(costs) - width)).fun


@given(st.integers(0, 2**32 - 1), st.integers(2, 4), st.booleans(), st.sampled_from([0.3, 0.8, 1, None]))
def test_generated_optimum_equals_the_whole_programmes(random_seed, count, literal, nu):
    random = np.random.default_rng(random_seed)
    classes = np.sort(np.append(np.arange(count).repeat(3), random.integers(0, count, random.integers(5, 90))))
    expression = (
        3 + random.normal(size=(60, len(classes))) + random.normal(0, random.uniform(0.1, 1.5), (60, count))[:, classes]
    )
    options = PanelOptions(literal=literal, min_correlation=0.05, gene_cost=random.uniform(0.5, 2))
    sides = classes, random.exponential(size=len(classes)) if random_seed % 2 else np.ones(len(classes))
    programme = build_programme(expression, sides, np.arange(60), random.integers(0, 60, (120, 2)), options)
    alpha = np.exp(random.uniform(-3, 2))
    slack = slack_costs(programme, alpha, nu or 1, None if nu else alpha * random.choice([0.4, 1000]))
    solution = solve(programme, alpha, slack)
    optimum = whole_programme(programme, alpha, slack)
    assert solution.objective == pytest.approx(optimum, rel=1e-6, abs=1e-6)
    assert whole_programme(programme, alpha, slack, solution.weights) == pytest.approx(optimum, rel=1e-6, abs=1e-6)


def test_filters_equal_scipy_with_ties():
    values = np.random.default_rng(0).integers(0, 12, (6, 40)).astype(float)
    pairs = np.array(list(combinations(range(6), 2)))
    np.testing.assert_allclose(spearman(values, pairs), stats.spearmanr(values.T).statistic[*pairs.T], atol=1e-12)
    np.testing.assert_allclose(entropy(values), [stats.entropy(np.histogram(row, 10)[0], base=2) for row in values])


def test_auc_equals_scikit_learn_with_ties_and_weights():
    random = np.random.default_rng(1)
    classes, chances, counts = (
        random.integers(0, 3, 80),
        random.random((80, 3)).round(1),
        random.integers(0, 3, (1, 80)),
    )
    expected = np.mean(
        [roc_auc_score(classes == label, chances[:, label], sample_weight=counts[0]) for label in range(3)]
    )
    assert auc(chances, classes, counts)[0] == pytest.approx(expected)


def labelled(random, samples, genes):
    classes = (np.arange(samples) % 3 == 0).astype(int)
    return stats.zscore(random.normal(size=(samples, genes)) + np.outer(classes, random.normal(0, 0.5, genes))), classes


def test_the_lasso_rival_equals_scikit_learns():
    values, classes = labelled(np.random.default_rng(2), 90, 200)
    coefficients, _, penalty = lasso_path(values, Classes(classes), 12)
    model = LogisticRegression(l1_ratio=1, solver="saga", class_weight="balanced", tol=1e-8, max_iter=10**4)
    assert 9 <= np.count_nonzero(coefficients) <= 12
    np.testing.assert_allclose(
        coefficients, model.fit(values, classes, np.full(90, 1 / (90 * penalty))).coef_, atol=2e-3
    )


def test_milp_finds_the_fewest_errors_of_all_subsets():
    values, classes = labelled(np.random.default_rng(3), 24, 8)

    def errors(genes):
        part = values[:, genes]
        nearest = np.argmin(
            [((part - part[classes == label].mean(axis=0)) ** 2).sum(axis=1) for label in (0, 1)], axis=0
        )
        return (nearest != classes) @ (1 / np.bincount(classes)[classes])

    chosen = fewest_errors(values, classes, 3, 20)
    assert chosen.sum() == 3
    assert errors(chosen) == pytest.approx(min(errors(list(genes)) for genes in combinations(range(8), 3)))
