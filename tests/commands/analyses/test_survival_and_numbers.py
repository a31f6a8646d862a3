import numpy as np
import pandas as pd
import pytest
from panel_examples import GENES, QUICK, areas, load

from genetrellis import methods
from genetrellis.analytics.stats.survival import FollowUp
from genetrellis.errors import InputError
from genetrellis.options.biomarkers import BiomarkerOptions
from genetrellis.options.modules import ModuleOptions
from genetrellis.workflows.analyses.biomarkers.labelled import labelled_samples
from genetrellis.workflows.analyses.modules.inputs import module_samples
from genetrellis.workflows.analyses.modules.traits import trait_tables

SURVIVAL = {"time": "years", "event": "event"}
LEVELS = np.random.default_rng(0).uniform(5, 11, (300, 1))


def patients(seed, count=120):
    """The first ten genes follow the risk. The last follows only how long a patient was followed."""
    random = np.random.default_rng(seed)
    risk, ends = random.normal(size=count), random.exponential(2, count)
    values, times = LEVELS + random.normal(0, 0.5, (300, count)), random.exponential(np.exp(-1.3 * risk))
    values[:10] += risk
    values[-1] += np.log(ends)
    traits = {"years": np.minimum(times, ends), "event": (times <= ends).astype(int), "size": 30 + 5 * risk}
    traits = pd.DataFrame(traits | {"age": random.normal(60, 9, count)}, [f"s{number:03}" for number in range(count)])
    return pd.DataFrame(values, GENES, traits.index), traits.rename_axis("sample")


def labelled(traits, **options):
    return labelled_samples(traits, BiomarkerOptions.checked(name="panel", **options), []).observed


def test_panels_of_survival_and_of_a_number_predict_new_patients_one_at_a_time(project):
    for seed, name in enumerate(("first", "second")):
        values, traits = patients(seed)
        load(project, name, values.to_numpy(), **traits.to_dict("list"))
    counts = (40 * 2**values).round().astype(int)
    project.ingest_expression(counts, name="counts")
    project.ingest_expression(counts[["s007"]], name="single")
    run = project.biomarkers(name="risk", dataset="first", covariate="age", **SURVIVAL, **QUICK)
    assert areas(run, "concordance")[["ppia-coexp", "signed-sum", "lasso"]].min() > 0.7
    assert any(note.startswith("The panel adds to the covariates") for note in run.notes)
    assert (run.report.parent / "survival.svg").exists()
    applied = project.predict(name="applied", panel="risk", dataset="second", **SURVIVAL)
    assert applied.tables["validation"]["concordance"][0] > 0.7
    assert applied.table["predicted"].iloc[[0, -1]].tolist() == ["high risk", "low risk"]
    run = project.biomarkers(name="amount", dataset="first", by="size", **QUICK)
    assert areas(run, "r2")["ppia-coexp"] > 0.9
    assert (
        project.predict(name="sized", panel="amount", dataset="second", by="size").tables["validation"]["r2"][0] > 0.9
    )
    among, alone = (
        project.predict(name=f"of_{name}", panel="amount", dataset=name).table for name in ("counts", "single")
    )
    pd.testing.assert_frame_equal(alone, among[among["sample"] == "s007"].reset_index(drop=True))
    assert alone["predicted"][0] == pytest.approx(traits["size"]["s007"], abs=3)
    changed = project.de(name="changed", dataset="first", **SURVIVAL)
    redone = project.biomarkers(name="redone", dataset="first", genes="scores:changed:p<0.001", **SURVIVAL, **QUICK)
    assert set(redone.hits) <= set(changed.hits)
    assert "changed saw these samples, so it is redone inside each fold." in redone.notes


@pytest.mark.parametrize(
    ("column", "values", "message"),
    [
        ("event", 0, "no event in any"),
        ("event", np.arange(120) < 3, "an event in only 3"),
        ("event", np.arange(120) % 2 + 1, "--event 'event=2'"),
        ("event", np.arange(120) % 2 * 2 - 1, "do not say which"),
        ("years", np.arange(120) - 1, "years is negative in s000"),
        ("years", np.where(np.arange(120) < 9, 1.5, np.nan), "Only 9 samples"),
        ("years", ["long", *map(str, range(119))], "s000 has 'long'"),
    ],
)
def test_bad_survival_data_are_refused(column, values, message):
    traits = patients(0)[1].assign(**{column: np.asarray(values) * 1 if column == "event" else values})
    with pytest.raises(InputError, match=message):
        labelled(traits, **SURVIVAL)


def test_events_may_be_words_or_a_named_code_but_censored_is_not_guessed():
    traits = patients(0)[1]
    traits = traits.assign(status=traits["event"] + 1, vital=np.where(traits["event"], "Dead", "ALIVE"))
    for event in ("status=2", "vital", "vital=dead"):
        assert (labelled(traits, time="years", event=event).outcome.events == traits["event"]).all()
    with pytest.raises(InputError, match="do not say which"):
        labelled(traits.assign(censored=1 - traits["event"]), time="years", event="censored")


def test_a_censored_time_is_no_number_but_other_times_are():
    values, traits = patients(0)
    traits = traits.assign(os_months=traits["years"], clotting_time=traits["years"])
    for by in ("years", "os_months", "os_months:number", "years>2"):
        with pytest.raises(InputError, match="survival time"):
            labelled(traits, by=by)
        with pytest.raises(InputError, match="survival time"):
            methods.de(values, traits, by=by)
    assert {labelled(traits, by=by).kind for by in ("clotting_time", "years:number")} == {"number"}
    assert labelled(traits.drop(columns="event"), by="years").kind == "number"


def test_de_gives_coxs_test_and_counts_a_patient_once():
    values, traits = patients(1, 200)
    table = methods.de(values, traits, covariate="age", **SURVIVAL).set_index("gene")
    times = FollowUp(traits["years"].to_numpy(), traits["event"].to_numpy() == 1)
    expected = times.score_tests(values.to_numpy(), traits[["age"]].to_numpy())
    np.testing.assert_allclose(table.loc[GENES, ["t", "p"]], expected[["z", "p"]], rtol=1e-4, atol=1e-6)
    assert set(table.index[table["padj"] < 0.001]) == set(GENES[:10])
    assert (table.loc[GENES[:10], ["log2fc", "loghr"]] > 0).all(axis=None)
    traits["patient"] = traits.index
    values = pd.concat([values, values.add_suffix("b") + 1e-6], axis=1)
    twice = methods.de(values, pd.concat([traits, traits.rename(lambda name: f"{name}b")]), covariate="age", **SURVIVAL)
    np.testing.assert_allclose(twice.set_index("gene")["t"][GENES], expected["z"], atol=1e-3)


def test_modules_are_tested_against_survival_and_never_against_its_time():
    values, traits = patients(2, 200)
    scores, notes = values.iloc[[0, -1]].to_numpy().T, []

    def tests(**options):
        samples = module_samples(traits, ModuleOptions.checked(name="modules", **options), notes)
        return trait_tables(scores, pd.Index([1, 2]), samples, notes)["traits"].query("trait == 'years'")

    assert tests().empty
    assert notes[0].startswith("Survival times are not tested")
    table = tests(**SURVIVAL).set_index("module")
    assert table["p"][1] < 1e-9 < 0.01 < table["p"][2]
    assert table.loc[1, ["direction", "type"]].tolist() == ["highest in early events", "survival"]
