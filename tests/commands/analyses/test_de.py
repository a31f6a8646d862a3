from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import graph_content, read_result, write_rows

from genetrellis.loaders import shipped

COLUMNS = {"log2fc": "logFC", "mean": "AveExpr", "t": "t", "p": "P.Value", "padj": "adj.P.Val"}
CANCER = ("--by", "group", "--case", "Cancer", "--control", "Normal")


def assert_matches_limma(table, reference, suffix=""):
    expected = pd.read_csv(reference, sep="\t", index_col=0, comment="#", keep_default_na=False)
    assert sorted(table["gene"]) == sorted(expected.index)
    table = table.set_index("gene").loc[expected.index]
    for ours, theirs in COLUMNS.items():
        np.testing.assert_allclose(table.get(ours + suffix, table[ours]), expected[theirs], rtol=1e-6, atol=0)


def load(project, values, samples, **options):
    values.to_csv("values.tsv", sep="\t", index_label="gene")
    samples.to_csv("samples.tsv", sep="\t", index=False)
    project.ingest_expression("values.tsv", name="data", samples="samples.tsv", **options)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("plain", []),
        ("trend", ["--trend"]),
        ("covariates", ["--covariate", "batch", "--covariate", "position"]),
        ("missing", []),
        ("voom", ["--min-cpm", 300]),
        ("counts_trend", ["--min-cpm", 300, "--trend"]),
    ],
)
def test_equals_limma_on_the_shipped_data(project, cli, name, options):
    """The inputs are those of scripts/limma_reference.R."""
    values = pd.read_csv(shipped.EXPRESSION, sep="\t", index_col=0)[::40]
    samples = pd.read_csv(shipped.SAMPLES, sep="\t").assign(position=range(1, 58))
    row, column = np.indices(values.shape) + 1
    if name == "missing":
        values = values.mask(
            ((row * 7 + column * 3) % 11 == 0) | ((row == 5) & (samples["group"] == "Biopsy").to_numpy())
        )
    if counts := "--min-cpm" in options:
        values = np.floor(2**values * (0.02 + column / 500))
    load(project, values, samples, scale="counts" if counts else None)
    cli("analyze", "de", "--name", "run", *CANCER, *options)
    assert_matches_limma(read_result("run"), Path(__file__).parents[2] / "reference" / f"{name}.tsv")


@pytest.mark.slow
def test_equals_every_real_limma_table(project, cli, real_data):
    def ingest(name, matrix, sheet):
        folder = real_data / "expression"
        cli("ingest", "expression", folder / matrix, "--samples", folder / sheet, "--name", name)
        return ("--dataset", name)

    def check(options, *tables):
        cli("analyze", "de", "--name", "run", "--replace", *options)
        for table, suffix in zip(tables, ("", "_2"), strict=False):
            assert_matches_limma(read_result("run"), real_data / f"reference/limma_{table}.tsv.gz", suffix)

    bladder = (*ingest("bladder", "bladder_probes.tsv.gz", "bladder.samples.tsv"), *CANCER, "--where", "group!=Biopsy")
    check(bladder, "bladder_cancer_vs_normal")
    check((*bladder, "--covariate", "batch"), "bladder_cancer_vs_normal_batch")
    airway = (*ingest("airway", "airway_rawcounts.csv.gz", "airway_metadata.csv"), "--by", "dex", "--case", "treated")
    brain = ingest("brain", "GSE153873_summary_count.star.txt.gz", "GSE153873.samples.tsv")
    brain += ("--by", "group", "--case", "AD", "--case", "Old", "--control", "Young", "--lfc", 0.8)
    for method, trend in (("trend", ["--trend"]), ("voom", [])):
        check((*airway, "--subject", "celltype", *trend), f"{method}_airway_treated_vs_control")
        check((*brain, *trend), f"{method}_GSE153873_ad_vs_young", f"{method}_GSE153873_old_vs_young")
    assert project.query("MATCH (g:Hit_run) RETURN count(g)").iloc[0, 0] == 1135


@pytest.fixture
def planted(project):
    """Against group c, genes 0-9 are up in a, 10-19 down in b, and 20-29 up in both. Gene 99 is constant."""
    values = np.random.default_rng(0).normal(8, 0.3, (100, 13))
    groups = np.array([*"aaaabbbbcccc", "lone"])
    values[:10] += 3 * (groups == "a")
    values[10:20] -= 3 * (groups == "b")
    values[20:30] += 3 * np.isin(groups, ["a", "b"])
    values[99] = 5
    names = [f"s{number}" for number in range(13)]
    traits = {
        "group": groups,
        "site": ["x"] * 4 + ["y"] * 9,
        "age": [*np.arange(60, 72) + 0.5, None],
        "coin": [*"ht" * 6, "h"],
    }
    load(
        project,
        pd.DataFrame(values, [f"G{number:02}" for number in range(100)], names),
        pd.DataFrame({"sample": names, **traits}),
    )
    return project


def test_two_contrasts_give_six_classes_that_serve_as_genes(planted):
    run = planted.de(name="run", by="GROUP", case=["A", "b"], control="c", lfc=1)
    assert "a (4) against c (4): 20 up, 0 down; b (4) against c (4): 10 up, 10 down" in run.summary
    assert "lone" in run.notes[0]
    assert "G99" in run.notes[1]
    planted.ingest_genesets(
        write_rows("all.gmt", [["all", "na", *(f"G{number:02}" for number in range(100))]]), name="sets"
    )
    for name, first in {"up_first": 0, "down_second": 10, "up_both": 20}.items():
        listed = planted.enrich(name=name, genes=f"run:run:{name}").table
        assert listed["genes"][0].split(",") == [f"G{number:02}" for number in range(first, first + 10)]
        assert listed["size"][0] == 99
    [gene] = planted.query("MATCH (g:Hit_run {symbol: 'G15'}) RETURN g")["g"]
    assert gene["run_log2fc_2"] == pytest.approx(-3, abs=0.6)
    assert gene["run_padj_2"] < 0.001 < gene["run_p"]


def test_noise_has_no_hits_and_says_why(planted):
    run = planted.de(name="run", by="coin", case="h", covariate="group", where="group=a,b,c")
    assert run.hits == []
    assert any("no hits: the lowest adjusted p" in note for note in run.notes)


def test_a_split_on_a_number(planted):
    run = planted.de(name="run", by="age<64")
    assert run.summary.startswith("age<64 (4) against age>=64 (8)")
    assert "without age are left out: s12" in run.notes[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--case", "a", "--control", "c", "--covariate", "coin", "--covariate", "site"], "told apart from site."),
        (["--case", "lone", "--control", "c"], "lone has only the sample s12"),
        (["--case", "d", "--control", "c"], "'d'. The levels are: a, b, c, lone"),
        (["--case", "a", "--control", "a"], "both --case and --control"),
        ([], "Say what to compare"),
        (["--control", "c", "--covariate", "weight"], "no trait 'weight'"),
        (["--control", "c", "--where", "age>200"], "No sample meets"),
        (["--control", "c", "--where", "site>2"], "needs numbers"),
    ],
)
def test_a_bad_design_is_named_and_changes_nothing(planted, cli, arguments, cause):
    before = graph_content(planted)
    assert cause in cli.refuses("analyze", "de", "--name", "run", "--by", "group", *arguments)
    assert graph_content(planted) == before


def test_every_design_of_a_study_file_feeds_later_analyses(project, cli):
    """Genes 0-19 rise on the last day in males only."""
    random, place = np.random.default_rng(0), np.arange(48)
    traits = pd.DataFrame({"sample": [f"s{n}" for n in place], "sex": np.where(place < 24, "Female", "Male")})
    traits = traits.assign(day=[f"Day{4 * (n % 3)}" for n in place], mouse=place // 3, age=place * 7 % 23 + 0.5)
    values = random.normal(8, 0.3, (200, 48)) + random.normal(0, 0.3, (200, 16))[:, place // 3]
    values[:20] += 3 * ((place >= 24) & (place % 3 == 2))
    genes = [f"G{number:03}" for number in range(200)]
    load(project, pd.DataFrame(values, genes, traits["sample"]), traits)
    project.ingest_genesets({f"from{first}": genes[first : first + 20] for first in range(0, 200, 20)}, name="sets")
    study, step = Path("study.toml"), '[runs.run]\nanalyze = "de"\nsubject = "mouse"\ntest = "sex:day"\n'
    study.write_text(step + """design = "~ sex * day + {open('ran', 'w')}"\n""")
    assert "neither a trait nor an operator" in cli.refuses("run", study)
    study.write_text(step + """design = "~ sex * day"\ncontrast = "Day8 - open('ran', 'w')"\n""")
    assert "cannot be read" in cli.refuses("run", study)
    assert not Path("ran").exists()
    study.write_text(step + 'design = "~ sex * day"\ncontrast = "Male:Day8 - Male:Day0"\n')
    assert "any effect of sex:day" in cli("run", study)
    assert list(read_result("run")) == ["gene", "mean", "f", "p", "padj", "log2fc_2", "t_2", "p_2", "padj_2"]
    for column in ("f", "t_2"):
        best = project.gsea(name=f"by_{column}", ranks="run", column=column).table.iloc[0]
        assert (best["set"], best["padj"] < 0.01) == ("from0", True)
    for part in ("changed", "up_2"):
        assert project.enrich(name=part, genes=f"run:run:{part}").table["set"][0] == "from0"
    assert "; Male:Day8 against Male:Day0: log2fc " in project.gene("G000").tables["runs"]["scores"][0]
    panel = project.biomarkers(name="panel", by="sex", case="Male", genes="run:run", subject="mouse", folds=2)
    assert any("redone inside each fold" in note for note in panel.notes)
