from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import read_result
from panel_examples import GENES, QUICK, areas, load

from genetrellis.errors import InputError

LEVELS = np.random.default_rng(0).uniform(5, 12, (300, 1))


def tissue(tumours, normals, seed):
    is_tumour = np.arange(tumours + normals) < tumours
    noise = np.random.default_rng(seed).normal(size=(300, len(is_tumour)))
    return LEVELS + np.outer(np.arange(300) < 30, 2 * is_tumour) + noise, np.where(is_tumour, "tumor", "normal")


def test_no_class_rests_on_the_mix_of_the_cohort(project, cli):
    offsets = np.random.default_rng(1).normal(-6, 4, (300, 1))
    cohorts = {"train": (50, 10, 0), "mixed": (20, 40, offsets), "normals": (0, 30, offsets), "alike": (0, 3, 1)}
    for seed, (name, (tumours, normals, shift)) in enumerate(cohorts.items()):
        values, groups = tissue(tumours, normals, seed)
        known = np.where(np.arange(len(groups)) % 15 == 0, groups, None)
        age = np.random.default_rng(seed).normal(60, 9, len(groups))
        load(project, name, values + shift, group=groups, known=known, age=age)
    options = {"by": "group", "covariate": "age", "size": 10, "validate": False}
    project.biomarkers(name="panel", dataset="train", genes="dataset:mixed", **options)
    command = ("analyze", "predict", "--panel", "panel", "--dataset")
    assert "without classes" in cli(*command, "mixed", "--name", "ordered")
    assert "20 tumor, 40 normal" in cli(*command, "mixed", "--name", "both", "--calibrate", "known")
    elsewhere = ("--calibrate", "known", "--calibration-dataset", "mixed")
    assert "0 tumor, 30 normal" in cli(*command, "normals", "--name", "calibrated", *elsewhere)
    assert "0 tumor, 3 normal" in cli(*command, "alike", "--name", "few")
    assert "without classes" in cli(*command, "normals", "--name", "one")
    assert read_result("one", "samples").columns.tolist() == ["sample", "score"]
    both = read_result("both", "samples")
    np.testing.assert_allclose(1 / (1 + np.exp(-both["score"])), both["probability"], rtol=1e-3)

    project.query("MATCH (s:Sample {sample: 'mixed000'}) SET s.age = 20", write=True)
    assert "has changed" in cli.refuses(*command, "mixed", "--name", "ordered")


@pytest.mark.slow
def test_a_list_that_the_labels_chose_gives_chance_and_a_true_one_keeps_its_accuracy(project):
    random, (values, groups) = np.random.default_rng(9), tissue(20, 20, 4)
    coins = {f"coin{number}": random.permutation(["a", "b"] * 20) for number in range(4)}
    load(project, "first", values, group=groups, **coins)
    found = []
    for number, coin in enumerate(coins):
        best = project.de(name=f"de_{coin}", by=coin, case="a").table.head(15)
        Path("best.txt").write_text("\n".join(best["gene"]))
        run = project.biomarkers(name=coin, by=coin, case="a", genes="best.txt" if number % 2 else best, **QUICK)
        assert set(run.hits) <= set(best["gene"])
        found.append(areas(run)["ppia-coexp"])
    assert np.mean(found) < 0.62
    assert areas(project.biomarkers(name="published", by="group", genes=GENES[:30], **QUICK))["ppia-coexp"] > 0.95


def test_an_empty_panel_is_refused(project, cli):
    values, groups = tissue(10, 10, 5)
    values[np.random.default_rng(6).random(values.shape).argsort(axis=1) < 12] = np.nan
    load(project, "gaps", values, group=groups)
    assert "lacks more than a fifth" in cli.refuses("analyze", "biomarkers", "--name", "panel", "--by", "group")
    assert project.list()["name"].tolist() == ["gaps"]


def test_tables_arrays_and_missing_values_are_parameters(project):
    def unwound(value):
        return project.query("UNWIND $value AS item RETURN collect([item]) AS items", {"value": value})["items"][0]

    table = pd.DataFrame({"gene": ["A", None], "count": pd.array([None, 2], "Int64"), "dose": [0.5, np.nan]})
    rows = [[{"gene": "A", "count": None, "dose": 0.5}], [{"gene": None, "count": 2, "dose": None}]]
    assert unwound(table) == unwound(table.set_index("gene")) == unwound(table.set_index("gene", drop=False)) == rows
    assert unwound(pd.DataFrame({0: [1]}, ["A"])) == [[{"index": "A", "0": 1}]]
    for collection in (np.array([1, np.nan]), pd.Series([1, pd.NA]), (np.int8(1), pd.NaT), iter([1, None])):
        assert unwound(collection) == [[1], [None]]
    assert unwound({np.str_("A")}) == [["A"]]
    assert unwound(np.eye(2, dtype=bool)) == [[[True, False]], [[False, True]]]
    assert unwound(np.float32(0.5)) == unwound(np.array(0.5)) == [[0.5]]
    day = {"day": np.datetime64("2020-03-01T00:00:00.000000000")}
    assert project.query("RETURN $day.month AS month", day)["month"][0] == 3
    for bad in (table.set_axis(["a", "a", "b"], axis=1), object(), 1j):
        with pytest.raises(InputError, match="cannot be sent"):
            unwound(bad)
