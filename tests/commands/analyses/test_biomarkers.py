from pathlib import Path

import numpy as np
import pytest
from examples import graph_content, read_result, write_edges, write_sets
from panel_examples import GENES, QUICK, areas, load

from genetrellis.errors import InputError


def planted(random, samples=120):
    """The affinity of G000 and G001 tells the classes apart, though neither gene does."""
    values, sick = random.normal(8, 1, (300, samples)), np.arange(samples) % 2
    values[:2] = 8 + np.outer([1, -1], random.normal(0, 2, samples)) + 0.3 * sick + random.normal(0, 0.15, (2, samples))
    return values, np.where(sick, "Cancer", "Normal")


@pytest.fixture
def linked(project):
    project.ingest_network(write_edges("edges.tsv", list(zip(GENES[::2], GENES[1::2], strict=True))), name="net")
    return project


@pytest.fixture
def cohort(linked):
    values, groups = planted(np.random.default_rng(0))
    values[5, 7] = np.nan
    load(linked, "first", values, group=groups, shuffled=np.random.default_rng(1).permutation(groups))
    return linked


def test_a_planted_pair_is_picked_beats_genes_alone_and_lands_in_the_graph(cohort, cli):
    before = graph_content(cohort)
    assert "Cancer (60) against Normal (60)" in cli(
        "analyze", "biomarkers", "--name", "panel", "--by", "group", "--size", 6, "--repeats", 1, "--milp", 0.3
    )
    panel, validation = read_result("panel", "panel"), read_result("panel", "validation")
    assert panel[["gene", "partner", "picked"]].iloc[0].tolist() == ["G000", "G001", 1]
    assert validation.columns.tolist()[:3] == ["method", "auc", "features"]
    area = validation.set_index("method")["auc"]
    assert set(area.index) == {"ppia-coexp", "genes-only", "signed-sum", "t-test", "lasso", "random-forest", "milp-k"}
    assert area["ppia-coexp"] > 0.9 > 0.75 > area["genes-only"]
    assert (validation["genes"] <= 6).all()
    cohort.biomarkers(name="panel", by="group", size=2, validate=False, replace=True)
    pairs = """MATCH (a:Hit_panel)-[p:BIOMARKER_PAIR {run: 'panel'}]->(b)
               RETURN a.symbol, b.symbol, p.weight = a.panel_weight"""
    assert cohort.query(pairs).to_numpy().tolist() == [["G000", "G001", True]]
    cli("drop", "panel")
    assert graph_content(cohort) == before


def test_shuffled_labels_are_no_better_than_chance(cohort):
    run = cohort.biomarkers(name="panel", by="shuffled", **QUICK)
    assert 0.35 < areas(run)["ppia-coexp"] < 0.65
    assert "no better than chance" in run.report.read_text(encoding="utf-8")


@pytest.mark.slow
def test_genes_from_a_de_run_on_the_same_samples_do_not_leak(linked, cli):
    random = np.random.default_rng(9)
    labels = {f"label{number}": random.permutation(["a", "b"] * 20) for number in range(5)}
    load(linked, "first", random.normal(8, 1, (300, 40)), **labels)
    again = {"replace": True, "cascade": True}
    sound = []
    for label in labels:
        best = linked.de(name="changed", by=label, case="a", **again).table["gene"][:12]
        run = linked.biomarkers(name="sound", by=label, case="a", genes="run:changed:12", **QUICK, **again)
        assert set(run.hits) <= set(best)
        sound.append(areas(run)["ppia-coexp"])
    # One AUC of 40 samples varies by about 0.12, hence the mean of five.
    assert np.mean(sound) < 0.6
    linked.prioritize(name="near", seeds="run:changed:12")
    assert "depends on changed" in cli.refuses(
        "analyze", "biomarkers", "--name", "x", "--by", label, "--case", "a", "--genes", "run:near:tested"
    )


def test_pairs_need_a_changed_factor(linked):
    values, groups = planted(np.random.default_rng(2))
    values[:4] += np.outer([1.5, -1.1, 2, 2], groups == "Cancer")
    values[:2] += np.outer([0, 1.8], groups == "Cancer")
    load(linked, "first", values, group=groups)
    linked.ingest_genesets(write_sets("factors.gmt", {"factors": ["G000", "G010"]}), name="sets")
    run = linked.biomarkers(name="panel", by="group", factors="set:factors", padj=0.01, **QUICK)
    assert run.table.dropna(subset="partner")["partner"].tolist() == ["G001"]
    assert set(run.hits) == set(GENES[:4])
    with pytest.raises(InputError, match="no measured gene is left"):
        linked.biomarkers(name="none", by="group", changed=True, lfc=9, **QUICK)


@pytest.mark.slow
@pytest.mark.parametrize("agreement", [0.8, 1])
def test_a_signal_that_is_only_batch_is_gone_given_batch(linked, agreement):
    random, batch = np.random.default_rng(3), np.arange(160) % 4
    sick = (batch > 1) ^ (random.random(160) > agreement)
    load(
        linked,
        "first",
        random.normal(8, 1, (300, 160)) + random.normal(size=(300, 4))[:, batch],
        sick=sick.astype(int),
        plate=batch,
    )
    assert areas(linked.biomarkers(name="naive", by="sick", **QUICK))["ppia-coexp"] > 0.7
    if agreement == 1:
        with pytest.raises(InputError, match="adjusting for plate"):
            linked.biomarkers(name="adjusted", by="sick", batch="plate", **QUICK)
        return
    run = linked.biomarkers(name="adjusted", by="sick", batch="plate", **QUICK)
    assert 0.35 < areas(run)["ppia-coexp"] < 0.65 < areas(run)["covariates"]
    # Over many such data sets this has a mean of 0.48 and a deviation of 0.08.
    assert 0.25 < areas(run, "auc_new_batch")["ppia-coexp"] < 0.75


def test_a_subjects_samples_stay_in_one_fold(linked):
    random, person = np.random.default_rng(4), np.arange(120) // 4
    values = random.normal(8, 1, (300, 30))[:, person] + random.normal(0, 0.1, (300, 120))
    load(linked, "first", values, group=person % 2, patient=person, tube=range(120))
    assert areas(linked.biomarkers(name="leaky", by="group", subject="tube", **QUICK))["ppia-coexp"] > 0.85
    assert areas(linked.biomarkers(name="sound", by="group", **QUICK))["ppia-coexp"] < 0.7


def test_three_classes_and_a_baseline_that_wins(linked):
    random, groups = np.random.default_rng(5), np.arange(90) % 3
    values = random.normal(8, 1, (300, 90))
    values[[10, 20, 30]] += 3 * np.eye(3)[:, groups]
    values[40] += 0.4 * (groups == 0) + 4 * (groups == 0) * random.choice([-1, 1], 90)
    load(linked, "first", values, group=np.take(["a", "b", "c"], groups))
    run = linked.biomarkers(name="panel", by="group", size=3, repeats=1)
    assert sorted(run.hits) == ["G010", "G020", "G030"]
    assert areas(run)["ppia-coexp"] > 0.95
    assert linked.predict(name="again", panel="panel", by="group").tables["validation"]["accuracy"][0] > 0.9
    crippled = linked.biomarkers(name="crippled", by="group", min_entropy=0, genes=["G020", "G040"], repeats=1)
    assert crippled.notes[0].startswith("A baseline has a higher AUC")
    assert "random-forest" in crippled.notes[0]


def test_a_frozen_panel_transfers_to_another_platform(cohort, cli):
    hits = cohort.biomarkers(name="panel", by="group", size=4, validate=False).hits
    values, groups = planted(np.random.default_rng(6), 60)
    kept = ~np.isin(GENES, lost := max(hits))
    other = (values * 0.5 - np.random.default_rng(7).uniform(2, 6, (300, 1)))[kept]
    load(cohort, "second", other, np.array(GENES)[kept], state=np.where(groups == "Cancer", "ill", "well"))
    command = ("analyze", "predict", "--panel", "panel", "--dataset", "second")
    assert "say by --case which level is Cancer" in cli.refuses(*command, "--name", "x", "--by", "state")
    assert "without classes" in cli(*command, "--name", "ordered", "--by", "state", "--case", "ill")
    assert read_result("ordered", "validation")["auc"][0] > 0.8
    command += ("--rescale", "genes")
    assert "rescaled" in cli(*command, "--name", "labelled", "--by", "state", "--case", "ill")
    assert lost in cli.err
    assert read_result("labelled", "validation").loc[0, ["auc", "accuracy"]].min() > 0.8
    cli(*command, "--name", "blind", "--where", "state=ill")
    labelled, blind = (cohort.scores(name).set_index("sample") for name in ("labelled", "blind"))
    np.testing.assert_allclose(blind["probability"], labelled["probability"][blind.index])
    assert Path("results/labelled/roc.svg").exists()


def test_three_samples_are_refused(linked, cli):
    load(linked, "first", np.random.default_rng(8).normal(8, 1, (300, 3)), group=["a", "b", "b"])
    assert "class a has 1 samples" in cli.refuses(
        "analyze", "biomarkers", "--name", "panel", "--by", "group", "--case", "a"
    )
