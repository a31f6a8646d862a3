import inspect
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from genetrellis.analytics.expression.linear_reference import LinearReference
from genetrellis.analytics.expression.normalisation import normalised_logs
from genetrellis.errors import InputError
from genetrellis.estimators import Kmf, PpiaCoexp, PpiaCoexpRegressor, PpiaCoexpSurvival

GENES = [f"G{number}" for number in range(60)]
PAIRS = [*zip(GENES[::2], GENES[1::2], strict=True), ("G0", "absent")]


@pytest.fixture(scope="module")
def planted():
    """G0 and G1 move against each other, and only their affinity tells the classes apart."""
    random = np.random.default_rng(0)
    values, labels = random.normal(8, 1, (150, 60)), np.arange(150) % 2
    shared = random.normal(0, 2, 150)
    values[:, :2] = 8 + np.column_stack([shared, -shared]) + 0.3 * labels[:, None] + random.normal(0, 0.15, (150, 2))
    return pd.DataFrame(values, columns=GENES), labels


@parametrize_with_checks(
    [PpiaCoexp(), PpiaCoexpRegressor(), Kmf()],
    expected_failed_checks=lambda _: {"check_regressors_train": "It sets any alpha to 0.01, where no gene is picked."},
)
def test_keeps_scikit_learns_conventions(estimator, check):
    check(estimator)


def test_works_in_a_pipeline_where_a_planted_pair_beats_genes_alone(planted):
    def area(pairs):
        pipeline = make_pipeline(SimpleImputer().set_output(transform="pandas"), PpiaCoexp(pairs, size=4))
        return cross_val_score(pipeline, *planted, scoring="roc_auc").mean()

    assert area(PAIRS) > 0.93 > 0.8 > area(None)


def test_one_panel_for_any_multiple_of_the_logs_and_in_any_order(planted):
    values, labels = planted
    panel = PpiaCoexp(PAIRS, size=6).fit(values, labels)
    assert panel.get_feature_names_out()[0] == "G0*G1"
    order = np.random.default_rng(1).permutation(150)
    other = PpiaCoexp(PAIRS, size=6).fit(values.iloc[order] * 1000, labels[order])
    pd.testing.assert_frame_equal(other.panel_, panel.panel_, atol=1e-6)


@pytest.mark.parametrize("zeros", [False, True])
def test_linear_values_give_one_result_in_any_unit_and_in_any_company(planted, zeros):
    values, labels = 2 ** planted[0], planted[1]
    values = values.mask(zeros & (values < 40), 0)
    model, small = (PpiaCoexp(PAIRS, size=6, scale="linear").fit(values * unit, labels) for unit in (1, 1e-6))
    pd.testing.assert_frame_equal(small.panel_, model.panel_, atol=1e-6)
    chances = model.predict_proba(values)
    np.testing.assert_allclose(small.predict_proba(values * 1e-6), chances, atol=1e-6)
    np.testing.assert_allclose(model.predict_proba(values.iloc[[7]] * 1000), chances[[7]], atol=1e-9)
    assert np.isfinite(model.predict_proba(values.iloc[:2].mul([0, np.nan], axis=0))).all()


@pytest.mark.parametrize("zeros", [False, True])
def test_linear_values_are_logged_as_by_the_commands(zeros):
    random = np.random.default_rng(3)
    values = 2 ** (random.normal(5, 2, (2000, 1)) + random.normal(0, 0.5, (2000, 20)) + random.normal(0, 1, 20))
    values[0] = 3
    values[zeros & (values < 1)] = 0
    expected = normalised_logs(values, "linear", between_samples=True)
    np.testing.assert_allclose(LinearReference.fit(values).logged(values), expected, atol=0.02)


@pytest.mark.parametrize("estimator", [PpiaCoexp, Kmf])
def test_every_parameter_and_fitted_attribute_is_documented(estimator, planted):
    parameters, attributes = (
        set(re.findall(r"^(\w+)\n {4}\S", part, re.MULTILINE)) for part in estimator.__doc__.split("Attributes\n")
    )
    assert parameters == set(inspect.signature(estimator).parameters)
    assert attributes == {name for name in vars(estimator().fit(*planted)) if name.endswith("_")}


@pytest.mark.parametrize(
    ("estimator", "words"), [(PpiaCoexp(grid=True, alpha=1), "grid=True"), (Kmf(max_modules=1), "max_modules")]
)
def test_errors_name_keywords(estimator, words, planted):
    with pytest.raises(InputError, match=words):
        estimator.fit(*planted)


@pytest.mark.parametrize("size", [1, 5, 21])
def test_overlapping_classes_still_give_the_wanted_size(size):
    random = np.random.default_rng(size)
    assert len(PpiaCoexp(size=size).fit(random.normal(size=(200, 80)), random.integers(0, 3, 200)).panel_) == size


@pytest.mark.parametrize(
    "options", [{"literal": True}, {"literal": True, "grid": True}, {"alpha": 1, "slack_cost": 0.1}]
)
def test_the_papers_parameters(options):
    random, labels = np.random.default_rng(2), np.arange(60) % 2
    values = random.normal(6, 0.3, (60, 20))
    values[:, 3] += 5 * labels
    model = PpiaCoexp([(3, 4)], **options).fit(values, labels)
    assert 3 in model.panel_["gene"].tolist()
    assert model.score(values, labels) == 1


def test_panels_for_survival_and_for_a_number_take_the_usual_targets(planted):
    values, random = planted[0], np.random.default_rng(2)
    risk = 2 * (values["G5"] - 8)
    assert cross_val_score(PpiaCoexpRegressor(size=3), values, risk + random.normal(size=150)).mean() > 0.65
    table = pd.DataFrame({"time": random.exponential(np.exp(-risk)), "event": random.integers(0, 4, 150).clip(max=1)})
    assert cross_val_score(PpiaCoexpSurvival(size=3), values, table).mean() > 0.75
    structured = np.rec.fromarrays([table["event"] == 1, table["time"]], names=["status", "days"])
    by_table, by_array = (PpiaCoexpSurvival(size=3).fit(values, y).predict(values) for y in (table, structured))
    np.testing.assert_array_equal(by_table, by_array)
    with pytest.raises(InputError, match="must be 1 or True"):
        PpiaCoexpSurvival().fit(values, table + 1)
