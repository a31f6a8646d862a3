"""Types of traits, the control, and subjects, without a database."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from genetrellis.analytics.expression.effects import gene_effects
from genetrellis.analytics.stats.confounders import restates
from genetrellis.errors import InputError
from genetrellis.options.biomarkers import BiomarkerOptions
from genetrellis.options.de import DeOptions
from genetrellis.options.modules import ModuleOptions
from genetrellis.workflows.analyses.biomarkers.labelled import labelled_samples
from genetrellis.workflows.analyses.de.comparison import plan_comparison
from genetrellis.workflows.analyses.de.core import Measured
from genetrellis.workflows.analyses.modules.inputs import module_samples
from genetrellis.workflows.selection.trait_types import all_typed, type_of, typed
from genetrellis.workflows.store.provenance import Provenance

GENES = pd.Index([f"G{number}" for number in range(3000)])
COUNTS_OF_CELLS = [150, 212, 212, 260, 305, 340, 371, 402]


def sheet(**traits):
    table = pd.DataFrame(traits).convert_dtypes()
    return table.set_axis(pd.Index([f"s{number:03}" for number in range(len(table))], name="sample"))


def compare(traits, **options):
    inputs = SimpleNamespace(notes=[], provenance=Provenance({}))
    dataset = SimpleNamespace(name="data")
    return plan_comparison(inputs, DeOptions.checked(name="run", **{"by": "group"} | options), dataset, traits)


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        *((name, COUNTS_OF_CELLS, "number") for name in ("platelets", "lipid", "composite", "repair", "cd4 blockade")),
        ("Batch", [1, 2, 3, 4, 5, 5], "factor"),
        ("plate_ID", COUNTS_OF_CELLS, "factor"),
        ("Age (years)", [60, 61, 62] * 3, "number"),
        ("phenotype", [0.5, 1.5, 2.5] * 3, "number"),
        ("smoker", [0, 1] * 3, "factor"),
        ("kit", ["01", "02", "11"], "factor"),
        ("lipid", [*map(str, COUNTS_OF_CELLS), "unknown"], "number"),
        ("stage", [1, 2, 4] * 4, None),
        ("age_band", [1, 2, 3] * 4, None),
        ("kindred", list(range(101, 161, 3)) * 2, None),
        ("kindred", [*range(1, 20), 1, 2], None),
    ],
)
def test_a_type_comes_from_the_whole_name_or_the_values(name, values, expected):
    assert type_of(sheet(**{name: values})[name]) == expected


def test_an_open_type_is_asked_for():
    traits = sheet(stage=[1, 2, 4] * 4)
    with pytest.raises(InputError, match=r"stage:factor.*stage:number"):
        typed(traits, "stage")
    assert all_typed(traits, pd.DataFrame())["stage"].tolist()[:3] == ["1", "2", "4"]
    assert all_typed(traits, typed(traits, "stage:number").to_frame())["stage"].dtype == float


CONTROLS = {
    "de": lambda traits: compare(traits).question.hypotheses[0].name.partition(" against ")[2],
    "biomarkers": lambda traits: labelled_samples(
        traits, BiomarkerOptions.checked(name="a", by="group"), []
    ).observed.levels[0],
    "modules": lambda traits: module_samples(traits, ModuleOptions.checked(name="a", by="group"), []).control,
}


@pytest.mark.parametrize("control_in", CONTROLS.values(), ids=CONTROLS)
def test_one_rule_finds_the_control(control_in):
    known = {"normal": "non-small cell lung cancer", "Healthy control": "AD", "vehicle": "drug", "WT": "KO", "0": "1"}
    for control, case in known.items():
        assert control_in(sheet(group=[control, case] * 12)) == control
    for levels in (["a", "b"], ["normal", "vehicle"], ["non-Hodgkin lymphoma", "Hodgkin lymphoma"], ["1", "2"]):
        with pytest.raises(InputError, match="--control"):
            control_in(sheet(group=levels * 12))


def test_no_survival_time_is_split():
    traits = sheet(months=np.arange(40.0), os_months=np.arange(40.0))
    with pytest.raises(InputError) as refusal:
        labelled_samples(traits, BiomarkerOptions.checked(name="a", by="os_months"), [])
    assert ">" not in str(refusal.value)
    with pytest.raises(InputError, match="survival time"):
        compare(traits, by="os_months>24")


def visits(*subjects):
    """Each subject is a text with a letter for each sample's group."""
    rows = [(group, f"p{number}") for number, groups in enumerate(subjects) for group in groups]
    return sheet(group=[row[0] for row in rows], patient=[row[1] for row in rows])


DESIGNS = {
    "nested": (visits(*["aaa"] * 3, *["bbb"] * 3), False),
    "uneven": (visits("a", "aaaaa", "aa", "aaa", "bb", "b", "bbbb", "bbb"), False),
    "paired with repeats": (visits(*["aaabbb"] * 4), True),
    "mostly paired": (visits(*["aab"] * 5, "aa", "bbb"), True),
    "one pair": (visits("aabb", *["aa"] * 4, *["bb"] * 4), False),
    "between subjects over time": (visits(*["aacc"] * 4, *["bbdd"] * 4), False),
}


@pytest.mark.parametrize("scale", ["log2", "counts"])
@pytest.mark.parametrize("subject", [None, "patient"])
@pytest.mark.parametrize(("traits", "is_paired"), DESIGNS.values(), ids=DESIGNS)
def test_repeated_samples_give_no_false_hits(traits, is_paired, subject, scale):
    random = np.random.default_rng(0)
    logs = random.normal(0, 0.1, (len(GENES), len(traits)))
    for owners, spread in ((traits["patient"], 0.5), (traits["patient"] + traits["group"], 0.3)):
        logs += random.normal(0, spread, logs.shape)[:, pd.factorize(owners)[0]]
    logs[:100] += 3 * (traits["group"] == "a").to_numpy(float)
    logs += random.uniform(6, 10, (len(GENES), 1))
    values = random.poisson(2**logs).astype(float) if scale == "counts" else logs
    comparison = compare(traits, case="a", control="b", subject=subject)
    _, result = comparison.fit(Measured(GENES, scale), values[:, traits.index.get_indexer(comparison.groups.index)], [])
    [table] = result.tables
    assert (comparison.measures.absorbed is not None) == is_paired
    assert 0.025 < (table["p"][100:] < 0.05).mean() < 0.07
    assert (table["padj"][:100] < 0.05).mean() > 0.9
    assert gene_effects(result, 0, np.arange(5)).residual.shape[1] == result.fit.freedom[0]


def test_by_default_genes_that_differ_in_their_correlation_give_no_false_hits():
    random, traits = np.random.default_rng(0), visits(*["aaaaaa"] * 10, *["bbbbbb"] * 10)
    shares, noise = random.beta(2, 2, (len(GENES), 1)), random.normal(size=(2, len(GENES), len(traits)))
    logs = 8 + np.sqrt(shares) * noise[0][:, pd.factorize(traits["patient"])[0]] + np.sqrt(1 - shares) * noise[1]
    comparison = compare(traits, case="a")
    values = logs[:, traits.index.get_indexer(comparison.groups.index)]
    assert comparison.fit(Measured(GENES, "log2"), values, [])[1].tables[0]["padj"].min() > 0.05


def test_what_subjects_cannot_answer_is_refused():
    with pytest.raises(InputError, match="at least two subjects"):
        compare(visits("aaa", "bb", "bb"), case="a")
    nested = DESIGNS["nested"][0]
    with pytest.raises(InputError, match="give it as --subject"):
        compare(nested.rename(columns={"patient": "owner"}), case="a", covariate="owner").design()
    with pytest.raises(InputError, match="patient, donor"):
        compare(nested.assign(donor=list("xyz") * 6), case="a")
    assert compare(nested, case="a", subject="sample").question.titles == ["a (9) against b (9)"]


@pytest.mark.parametrize(
    ("values", "expected"),
    [(list("xxxyyy"), True), (list("xxxyzz"), True), ([0, 0, 0, 9, 9, 9], True), (list("xxyyyy"), False)],
)
def test_a_relabelling_is_no_confounder(values, expected):
    assert restates(pd.Series(list("aaabbb")), pd.Series(values)) == expected
    assert not restates(pd.Series(list("aaabbb")), pd.Series(range(6)))


def test_patients_pair_the_samples_only_when_asked():
    traits = visits(*["ab"] * 5).assign(age=np.repeat([41, 52, 58, 63, 77], 2))
    values = np.random.default_rng(0).normal(size=(300, 10))

    def t(**options):
        return compare(traits, case="a", **options).fit(Measured(GENES[:300], "log2"), values, [])[1].tables[0]["t"]

    for options in ({"subject": "patient", "covariate": "age"}, {"covariate": "patient"}):
        np.testing.assert_allclose(t(**options), t(subject="patient"))
    np.testing.assert_allclose(t(), t(subject="sample"))
    assert not np.allclose(t(), t(subject="patient"))
