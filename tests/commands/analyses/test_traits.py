import numpy as np
import pandas as pd
import pytest
from examples import read_result, write_rows

GENES = [f"G{number:03}" for number in range(300)]
NAMES = [f"s{number:02}" for number in range(36)]
DE = ("analyze", "de", "--name", "run", "--by", "group")
MODULES = ("analyze", "modules", "--name", "fit", "--modules", 2, "--top", 20, "--restarts", 1, "--prior", "none")


def load(project, values, **traits):
    pd.DataFrame(values, GENES, NAMES).to_csv("values.tsv", sep="\t", index_label="gene")
    pd.DataFrame({"sample": NAMES, **traits}).to_csv("samples.tsv", sep="\t", index=False)
    project.ingest_expression("values.tsv", name="data", samples="samples.tsv", scale="log2")


@pytest.fixture
def study(project):
    """Genes 0-19 are up with the drug. The middle batch holds only treated samples, which no trend shows."""
    random = np.random.default_rng(0)
    treated = np.arange(36) >= 12
    values = random.normal(8, 0.3, (300, 36))
    values[:20] += 2 * treated
    load(
        project,
        values,
        group=np.where(treated, "drug", "vehicle"),
        arm=np.where(treated, "B", "A"),
        batch=[1, 3] * 6 + [2] * 20 + [1, 3] * 2,
        platelets=random.integers(150, 400, 36),
        stage=[1, 2, 3] * 12,
    )
    return project


def test_each_trait_has_one_type(study, cli):
    assert "stage:factor" in cli.refuses(*DE, "--covariate", "stage")
    summary = cli(*DE, "--covariate", "platelets", "--covariate", "stage:number", "--lfc", 1)
    assert "drug (24) against vehicle (12): 20 up, 0 down" in summary
    assert "platelets (a number), stage (a number)" in summary
    assert "also differ in batch (" in cli.err
    table = read_result("run", "confounders").set_index("trait")
    assert table["type"].to_dict() == {"arm": "factor", "batch": "factor", "platelets": "number", "stage": "number"}
    assert table["p"]["batch"] < 1e-4
    cli(*MODULES)
    traits = read_result("fit", "traits").groupby("trait")
    assert traits["type"].first()[["batch", "platelets"]].tolist() == ["factor", "number"]
    assert traits["p"].min()["batch"] < 0.01


def test_edited_samples_are_a_difference_and_a_new_trait_is_none(study, cli):
    cli(*DE)
    cli(*MODULES)
    study.ingest_samples(write_rows("more.tsv", [("sample", "sex"), *zip(NAMES, "FM" * 18, strict=True)]))
    for command in (DE, MODULES):
        cli(*command)
        assert "already" in cli.out + cli.err
    edit = "MATCH (s:Sample {sample: 's00'}) "
    cli("query", "--write", edit + "SET s.group = 'drug', s.platelets = 'few', s.batch = [1], s.arm = true")
    for command in (DE, MODULES):
        assert "trait group" in cli.refuses(*command)
        cli(*command, "--replace")
    assert "sample s00 has 'few'" in cli.refuses(*DE, "--covariate", "platelets", "--replace")
    cli("query", "--write", edit + "DETACH DELETE s")
    for command in (DE, MODULES):
        assert "35 samples" in cli.refuses(*command)


def test_nested_patients_give_no_false_hits(project, cli):
    random = np.random.default_rng(0)
    patients = np.repeat(range(6), 6)
    values = random.normal(8, 1, (300, 6))[:, patients] + random.normal(0, 0.2, (300, 36))
    load(project, values, group=np.where(patients < 3, "control", "disease"), patient=patients)
    for options, use in (([], "are merged"), (["--subject", "patient", "--replace"], "in a group correlate by 0.9")):
        summary = cli(*DE, *options)
        assert "disease (3) against control (3): 0 up, 0 down" in summary
        assert use in summary
    assert read_result("run", "samples").shape == (36, 3)
    sets = [[f"set{first}", "na", *GENES[first : first + 20]] for first in range(0, 300, 20)]
    project.ingest_genesets(write_rows("sets.gmt", sets), name="sets")
    assert "0 of 15 sets" in cli("analyze", "gsea", "--name", "sets_of_run", "--ranks", "run", "--rotations", 200)
