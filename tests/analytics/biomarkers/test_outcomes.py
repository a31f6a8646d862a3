import numpy as np
import pytest
from scipy.stats import zscore
from sklearn.linear_model import Lasso
from sklearn.metrics import r2_score

from genetrellis.analytics.biomarkers import baselines
from genetrellis.analytics.biomarkers.lasso import lasso_path
from genetrellis.analytics.biomarkers.outcomes import Amounts, Classes, Survival
from genetrellis.analytics.biomarkers.ppia_coexp import fit_panel
from genetrellis.analytics.biomarkers.validation import OURS, Cohort, cross_validate
from genetrellis.options.biomarkers import BiomarkerOptions, PanelOptions

KINDS = ["classes", "survival", "number"]
NO_PAIRS = np.empty((0, 2), int)


def outcome_of(kind, risk, random):
    if kind == "survival":
        times, ends = random.exponential(np.exp(-risk)), random.exponential(2, len(risk))
        return Survival(np.minimum(times, ends), times <= ends)
    noisy = risk + random.normal(size=len(risk))
    return Amounts(50 + 10 * noisy) if kind == "number" else Classes((noisy > np.median(noisy)).astype(int))


def validated(values, outcome, covariates=None, genes=None):
    covariates = np.empty((len(outcome), 0)) if covariates is None else covariates
    genes = np.arange(len(values)) if genes is None else genes
    cohort = Cohort(values, outcome, covariates, None, None, lambda *_: (genes, NO_PAIRS))
    return cross_validate(cohort, BiomarkerOptions(name="panel", by="y", size=4, repeats=1, folds=3, nu=1), 1)


@pytest.fixture
def small_forest(monkeypatch):
    monkeypatch.setattr(baselines, "_TREES", 1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_planted_pair_leads_the_panel_and_holds_in_new_samples(kind):
    random = np.random.default_rng(0)
    values, risk = random.normal(8, 1, (200, 400)), random.normal(0, 2, 400)
    values[:2] = 8 + np.outer([1, -1], random.normal(0, 3, 400)) + 0.2 * risk
    outcome, train, test = outcome_of(kind, risk, random), np.arange(200), np.arange(200, 400)
    pairs = np.arange(200).reshape(-1, 2)
    model = fit_panel(values[:, train], outcome.take(train), np.arange(200), pairs, PanelOptions(size=6)).model
    assert (model.first[0], model.second[0]) == (0, 1)
    measures = outcome.take(test).measures(outcome.predictions(model.scores(values[:, test])))
    assert measures[outcome.measure] > {"classes": 0.9, "survival": 0.8, "number": 0.7}[kind]


def test_a_panel_keeps_correlated_genes_which_average_out_another_platforms_noise():
    random = np.random.default_rng(1)
    values, risk = random.normal(8, 1, (1000, 1100)), random.normal(size=1100)
    values[:40] += 1.5 * risk
    outcome, train, test = outcome_of("classes", 0.6 * risk, random), np.arange(100), np.arange(100, 1100)
    values[:, test] += random.normal(0, 2, (1000, 1000))

    def area(options):
        model = fit_panel(values[:, train], outcome.take(train), np.arange(1000), NO_PAIRS, options).model
        return outcome.take(test).measures(outcome.predictions(model.scores(values[:, test])))["auc"]

    assert area(PanelOptions()) > max(0.69, area(PanelOptions(single_solve=True)) + 0.02)


@pytest.mark.parametrize("kind", KINDS)
def test_outcomes_without_signal_give_chance_and_a_leak_would_not(kind, small_forest):
    def mean_accuracies(seeds, best):
        tables = []
        for random in map(np.random.default_rng, seeds):
            outcome = outcome_of(kind, np.zeros(120), random)
            values = random.normal(8, 1, (400, 120))
            genes = np.sort(baselines.by_separation(zscore(values.T), outcome)[:best])
            tables.append(validated(values, outcome, genes=genes).table.set_index("method")[outcome.measure])
        return sum(tables) / len(tables)

    # One data set's AUC varies by about 0.06, and so the mean of twelve by under 0.02.
    sound = mean_accuracies(range(12), best=400)
    assert -0.06 < sound[OURS] < 0.01 if kind == "number" else (sound - 0.5).abs().max() < 0.05
    # The genes that all samples' outcomes chose.
    assert mean_accuracies(range(3), best=8)[OURS] > (0.05 if kind == "number" else 0.6)


@pytest.mark.parametrize("kind", KINDS)
def test_a_panel_adds_to_a_covariate_only_with_a_signal_of_its_own(kind, small_forest):
    random = np.random.default_rng(2)
    values, age = random.normal(size=(100, 240)), random.normal(size=240)
    values[1] += 2 * age
    gains = [validated(8 + values, outcome_of(kind, age + own, random), age[:, None]).gain for own in (values[0], 0)]
    assert gains[0][1] > 0 >= gains[1][1]


def test_the_lasso_for_a_number_equals_scikit_learns():
    random = np.random.default_rng(3)
    values = zscore(random.normal(size=(80, 150)))
    outcome = outcome_of("number", values[:, :6].sum(axis=1), random)
    coefficients, intercepts, penalty = lasso_path(values, outcome, 10)
    model = Lasso(penalty, tol=1e-10).fit(values, outcome.values)
    np.testing.assert_allclose([*coefficients[0], *intercepts], [*model.coef_, model.intercept_], atol=2e-3)
    predicted = model.predict(values)
    assert outcome.measures(predicted[:, None])["r2"] == pytest.approx(r2_score(outcome.values, predicted))


def test_the_cox_lasso_is_at_its_optimum():
    random = np.random.default_rng(4)
    values = zscore(random.normal(size=(120, 150)))
    outcome = outcome_of("survival", values[:, :4].sum(axis=1) / 2, random)
    [coefficients], _, penalty = lasso_path(values, outcome, 10)
    at_risk = (outcome.times >= outcome.times[outcome.events, None]) * np.exp(values @ coefficients)
    slopes = (values[outcome.events] - at_risk @ values / at_risk.sum(axis=1)[:, None]).sum(axis=0) / 120
    used = coefficients != 0
    assert 7 <= used.sum() <= 10
    np.testing.assert_allclose(slopes[used], penalty * np.sign(coefficients[used]), rtol=5e-3)
    assert np.abs(slopes).max() < 1.005 * penalty
