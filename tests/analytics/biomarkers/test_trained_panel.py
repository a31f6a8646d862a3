import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import gmean

from genetrellis.analytics.biomarkers import calibration
from genetrellis.analytics.biomarkers.formula import formula_table, spreadsheet_formulas
from genetrellis.analytics.biomarkers.model import single_scores
from genetrellis.analytics.biomarkers.outcomes import Classes
from genetrellis.analytics.biomarkers.trained_panel import TrainedPanel
from genetrellis.analytics.biomarkers.validation import Cohort
from genetrellis.analytics.expression.design import covariate_columns
from genetrellis.errors import InputError
from genetrellis.options.biomarkers import BiomarkerOptions

RANDOM = np.random.default_rng(0)
LEVELS, OFFSETS = RANDOM.uniform(5, 12, (400, 1)), RANDOM.normal(0, 3, (400, 1))
EFFECTS, NOISE = np.r_[RANDOM.choice([-1.5, 1.5, 1.5], 40), np.zeros(360)], RANDOM.uniform(0.2, 1.2, (400, 1))
PLATFORMS = {
    "same": lambda values: values,
    "brighter": lambda values: values + np.linspace(-3, 5, values.shape[1]),
    "other": lambda values: 0.7 * values + OFFSETS,
    "centred": lambda values: values - LEVELS,
}


def cohort(share, size, seed, effect=1):
    classes = (np.arange(size) < share * size).astype(int)
    noise = NOISE * np.random.default_rng(seed).normal(size=(400, size))
    return LEVELS + effect * np.outer(EFFECTS, classes) + noise, classes


def trained(values, classes, covariates=None):
    covariates = pd.DataFrame(index=range(len(classes))) if covariates is None else covariates
    candidates = np.arange(len(values)), np.arange(len(values)).reshape(-1, 2)
    whole = Cohort(values, Classes(classes), covariate_columns(covariates), None, None, lambda *_: candidates, True)
    training = whole.train(np.arange(len(classes)), BiomarkerOptions(name="panel", by="group", min_correlation=0))
    panel = TrainedPanel.of(
        training.panel.model, pd.DataFrame(values), whole.outcome, covariates, training.references, 1
    )
    return TrainedPanel.thawed(json.loads(json.dumps(panel.frozen())))


@pytest.fixture(scope="module")
def panel():
    return trained(*cohort(0.8, 100, 1))


def logs_of(panel, values, is_logged=True):
    return panel.levelled(values[panel.genes], is_logged=is_logged, has_level=is_logged)


@pytest.mark.parametrize("platform", ["same", "brighter"])
@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_on_the_training_scale_any_mix_gets_its_classes(panel, platform, share):
    values, classes = cohort(share, 60, 2)
    logs = logs_of(panel, PLATFORMS[platform](values))
    assert panel.is_on_scale(logs).all()
    assert (panel.scores(logs).argmax(axis=1) == classes).all()


@pytest.mark.parametrize("is_logged", [True, False])
def test_a_score_depends_neither_on_other_samples_nor_on_the_unit(panel, is_logged):
    values = cohort(0.5, 20, 3)[0]
    values, alone = (values, values[:, [7]] + 4) if is_logged else (2**values, 2 ** values[:, [7]] / 900)
    together, single = (panel.scores(logs_of(panel, given, is_logged)) for given in (values, alone))
    np.testing.assert_allclose(single, together[[7]], atol=1e-9)


@pytest.mark.parametrize("platform", ["other", "centred"])
@pytest.mark.parametrize("known", [[0, 1, 2, 58, 59], [0, 1, 2, 3, 4], [57, 58, 59]])
def test_another_platform_gets_classes_only_by_known_samples(panel, platform, known):
    values, classes = cohort(0.5, 60, 4)
    logs = logs_of(panel, PLATFORMS[platform](values))
    assert not panel.is_on_scale(logs).any()
    logs[:5] = np.nan
    calibrated = calibration.by_classes(panel, logs[:, known], classes[known])
    assert (calibrated(panel.scores(logs)).argmax(axis=1) == classes).mean() > 0.95


@pytest.mark.parametrize("count", [2, 3])
def test_calibration_puts_the_boundary_midway_though_one_class_varied_more_in_training(count):
    random, classes = np.random.default_rng(10), np.arange(120) % count
    centres = LEVELS + random.normal(0, 0.5, (400, count))
    impurity = np.outer(centres[:, 1] - centres[:, 0], (classes == 0) * random.normal(0, 0.4, 120))
    panel = trained(centres[:, classes] + impurity + random.normal(0, 0.2, (400, 120)), classes)
    known = logs_of(panel, PLATFORMS["other"](centres))
    calibrated = calibration.by_classes(panel, known, np.arange(count))
    between = known[:, [0]] + (known[:, [1]] - known[:, [0]]) * [0.47, 0.53]
    assert calibrated(panel.scores(between)).argmax(axis=1).tolist() == [0, 1]


def test_genes_that_a_whole_rare_class_shows_beat_those_that_a_part_shows_strongly():
    random, classes = np.random.default_rng(11), (np.arange(200) >= 20).astype(int)
    values = LEVELS + random.normal(size=(400, 200))
    values[:40, :14] += 12
    values[40:80, :20] += 3.5
    assert sum(40 <= gene < 80 for gene in trained(values, classes).members) >= 8


def test_an_assay_of_only_the_panels_genes_is_its_own_reference():
    values, classes = cohort(0.5, 60, 5)
    panel = trained(values[34:44], classes)
    assert (panel.scores(logs_of(panel, 2 ** values[34:44] * 50, False)).argmax(axis=1) == classes).mean() > 0.95


def test_centred_training_data_show_no_scale():
    values, classes = cohort(0.5, 100, 5)
    panel = trained(values - LEVELS, classes)
    assert not panel.is_on_scale(logs_of(panel, values - LEVELS)).any()


def test_known_samples_that_cannot_place_the_boundary_are_refused(panel):
    values, classes = cohort(0.5, 4, 6)
    with pytest.raises(InputError, match="Check their classes"):
        calibration.by_classes(panel, logs_of(panel, values), 1 - classes)
    weak = trained(*cohort(0.5, 400, 7, effect=0.04))
    with pytest.raises(InputError, match="too few to place the boundary"):
        calibration.by_classes(weak, logs_of(weak, values), classes)


@pytest.mark.parametrize("count", [2, 3])
def test_missing_genes_speak_for_no_class(count):
    random, classes = np.random.default_rng(6), np.minimum(np.arange(90) // 15, count - 1)
    values = random.normal(0, 2, (400, count))[:, classes] + random.normal(size=(400, 90)) * np.where(classes, 0.3, 2)
    panel = trained(values, classes)
    np.testing.assert_allclose(single_scores(panel.scores(np.full((panel.size, 1), np.nan))), 0, atol=1e-8)


def calculated(formulas, columns):
    """The last cell of a spreadsheet whose first row holds the headings."""
    names = {"SUMPRODUCT": np.dot, "GEOMEAN": gmean, "LOG": lambda value, base: np.log(value) / np.log(base)}
    names |= {"E": np.full(len(columns["C"]), np.nan), "F": np.zeros(1), **columns}
    for cells, formula in formulas.items():
        rows = [int(row) - 2 for row in re.findall(r"\d+", cells)]
        code = re.sub(r"([C-E])\$?(\d+):[C-E]\$?(\d+)", r"\1[\2 - 2 : \3 - 1]", formula[1:])
        code = re.sub(r"\b([C-E])(\d+)", r"\1[\2 - 2 + down]", code)
        for row in range(rows[0], rows[-1] + 1):
            names[cells[0]][row] = value = eval(code, names | {"down": row - rows[0]})
    return value


@pytest.mark.parametrize("is_logged", [True, False])
def test_the_formula_gives_the_same_scores_with_pairs_and_covariates(is_logged):
    (values, classes), random = cohort(0.5, 100, 8), np.random.default_rng(9)
    covariates = pd.DataFrame({"age": random.normal(60, 9, 100), "sex": random.choice(["f", "m"], 100)})
    values += (
        np.outer(random.normal(0, 0.02, 400), covariates["age"] - 60) + 0.2 * (covariates["sex"] == "m").to_numpy()
    )
    panel = trained(values, classes, covariates)
    assert (panel.model.second >= 0).any()
    given = values + 2 if is_logged else (7 * 2**values).round()
    scores = single_scores(panel.scores(panel.adjusted(logs_of(panel, given, is_logged), covariates)))
    table, formula = formula_table(panel, ["weight"]), spreadsheet_formulas(panel, 1, is_logged=is_logged)
    terms = pd.concat([pd.DataFrame(given), pd.get_dummies(covariates, prefix_sep="=").T.astype(float)])
    terms.index = terms.index.astype(str)
    for sample in (0, 99):
        cells = terms[sample].reindex(table["term"].astype(str)).to_numpy()
        assert calculated(formula, {"C": table["weight"].to_numpy(), "D": cells}) == pytest.approx(scores[sample, 0])
