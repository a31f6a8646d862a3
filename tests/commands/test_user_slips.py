"""Input that is easy to give by mistake ends in the right result or in a message that names the cause."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import EDGES, read_result, write_edges, write_rows, write_sets

from genetrellis import InputError, Project

RANK = ("analyze", "prioritize", "--name", "run")
GENES = [f"G{number:03}" for number in range(200)]


@pytest.fixture
def small(project):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    sets = {"CELL_AGING": ["A", "Q"], "DNA packaging complex": ["E"], "ALL": list("ABCDE")}
    project.ingest_genesets(write_sets("sets.gmt", sets), name="sets")
    return project


@pytest.fixture
def study(project, caplog):
    values = np.random.default_rng(0).normal(8, 1, (200, 12))
    values[:20, :6] += 3
    names = [f"s{number}" for number in range(12)]
    pd.DataFrame(values, GENES, names).to_csv("values.tsv", sep="\t", index_label="gene")
    traits = {
        "sample": names,
        "group": ["Tumor"] + ["tumor"] * 5 + ["normal"] * 6,
        "genotype": ["aa"] * 6 + ["Aa", "AA", "bb"] * 2,
        "clone": ["1.1", "1.10"] * 6,
        "dose": [1, 2, 4] * 4,
        "stage": [1, 2, 4] * 4,
        "age": [*range(30, 41), "unknown"],
    }
    pd.DataFrame(traits).to_csv("samples.tsv", sep="\t", index=False)
    project.ingest_expression("values.tsv", name="data", samples="samples.tsv", scale="log2")
    return project


def test_a_keyword_starts_a_word(small, cli):
    cli(*RANK, "--keyword", "aging")
    assert "takes these sets: CELL_AGING." in cli.err
    assert read_result("run").query("seed")["gene"].tolist() == ["A"]
    assert "is empty" in cli.refuses(*RANK, "--keyword", " ")


def test_levels_and_covariates(study, cli, caplog):
    samples = study.samples()
    assert samples[["group", "genotype", "clone"]].nunique().tolist() == [2, 4, 2]
    assert "group: 'Tumor' is read as 'tumor'." in [record.getMessage() for record in caplog.get_records("setup")]
    de = ("analyze", "de", "--name", "run", "--replace")
    tumor = (*de, "--by", "group", "--case", "tumor", "--covariate")
    assert "dose (a number)" in cli(*tumor, "dose")
    assert "stage (3 levels)" in cli(*tumor, "stage:factor", "--covariate", "clone")
    assert "the 200 most variable genes" in Path("results/run/report.html").read_text(encoding="utf-8")
    for arguments in ((*tumor, "age"), (*tumor, "age:number"), (*de, "--by", "age>35")):
        assert "sample s11 has 'unknown'" in cli.refuses(*arguments)


def test_gsea_refuses_p_values(study, cli):
    study.ingest_genesets(write_sets("sets.gmt", {"UP": GENES[:20], "REST": GENES[50:70]}), name="sets")
    study.de(name="de", by="group", case="tumor")
    gsea = ("analyze", "gsea", "--name", "run", "--ranks")
    only_p = write_rows("p.tsv", [("gene", "pvalue"), *((gene, 0.5) for gene in GENES)])
    for arguments in (("de", "--column", "p"), ("results/de/genes.tsv", "--column", "padj"), (only_p,)):
        assert "no direction" in cli.refuses(*gsea, *arguments)
        assert "--column" not in cli.err


def test_lost_proteins_are_counted(human, cli):
    proteins = [f"9606.ENSP{number:011}" for number in (269305, 258149, 999999999)]
    rows = [("protein1", "protein2", "combined_score"), *((proteins[0], other, 900) for other in proteins[1:])]
    cli("ingest", "network", write_rows("links.txt", rows, " "), "--name", "string")
    assert "1 of 3 proteins" in cli.err
    assert "--names" in cli.err


def test_a_yeast_project(empty_server, cli):
    project = Project().init(uri=empty_server.bolt_uri, organism=4932)
    names = {"4932.YBR160W": "CDC28", "4932.YMR199W": "CLN1", "4932.YPL256C": "CLN2"}
    rows = [("protein1", "protein2", "combined_score"), *(("4932.YBR160W", other, 900) for other in [*names][1:])]
    info = write_rows("info.txt", [("string_protein_id", "preferred_name"), *names.items()])
    cli("ingest", "network", write_rows("links.txt", rows, " "), "--names", info, "--name", "string")
    assert "Only" not in cli.err
    seeds = project.prioritize(name="run", seeds="YBR160W,4932.ymr199w").table.query("seed")["gene"]
    assert sorted(seeds) == ["CDC28", "CLN1"]
    cli("ingest", "genesets", write_sets("sets.gmt", {"S": ["TP53", "MDM2"]}), "--name", "sets")
    assert "Only 0 of the 2 genes of sets (0%)" in cli.err
    assert "FILE" in project.show("string")["field"].tolist()


def test_tables_as_genes(small, cli):
    table = small.prioritize(name="first", seeds=pd.DataFrame({"gene": ["A"], "B": [1]})).table
    assert table.query("seed")["gene"].tolist() == ["A"]
    cli("analyze", "enrich", "--name", "run", "--genes", "results/first/genes.tsv", "--min-size", 1)
    assert "83% of the background" in cli.err
    with pytest.raises(InputError, match="column named gene"):
        small.prioritize(name="other", seeds=pd.DataFrame({"A": [1]}))
    with pytest.raises(InputError, match="matches 7157"):
        small.overlap(7157)


def test_queries(project, cli):
    for genes in ({"A"}, np.array(["A"]), pd.Series(["A"]), pd.Index(["A"])):
        assert project.query("RETURN $x AS x", {"x": genes})["x"][0] == ["A"]
    assert "empty" in cli.refuses("query", "")
    assert "18 digits" in cli.refuses("query", "RETURN $x", "--param", "x=" + "9" * 23)
    printed = cli("query", "RETURN 1.0 / 0 AS a, [-1.0 / 0] AS b, duration('P2D') AS c", "--format", "json")
    assert json.loads(printed) == [{"a": None, "b": [None], "c": "P2D"}]
    cli("query", "MATCH (g:Gnee)-[:KNWOS]-() RETURN g.smybol")
    assert all(word in cli.err for word in ("Gnee", "KNWOS", "smybol"))


def test_an_interrupt_says_how_to_go_on(cli, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Project, "list", interrupt)
    cli("list", code=130)
    assert "same command again" in cli.err


def test_a_ranking_states_its_limits(small, cli):
    assert "lacks Q" in cli.refuses(*RANK, "--seeds", "A,B,Q", "--validate")
    printed = cli(*RANK, "--seeds", "A", "--permutations", 99)
    assert "padj" in printed
    assert "0 candidates have an adjusted p below 0.05" in printed
    assert "99 random seed sets" in Path("results/run/report.html").read_text(encoding="utf-8")
    assert "still holds 1 gene, but" in cli.refuses(*RANK, "--seeds", "B", "--permutations", 99)
    cli(*RANK, "--seeds", "A", "--candidates", "A", "--replace")
    assert "not a seed" in cli.err


def test_a_run_has_one_folder(small, cli):
    rank = (*RANK, "--seeds", "A")
    assert "is a file" in cli.refuses(*rank, "--out", "edges.tsv")
    cli(*rank, "--out", "first")
    assert "already stored" in cli(*rank, "--out", Path("first").absolute())
    assert "its files are in" in cli.refuses(*rank, "--out", "second")
    assert not Path("second").exists()
    cli(*rank, "--replace")
    assert f"its files in {Path('first').absolute()}" in cli.err
    assert not Path("first").exists()
