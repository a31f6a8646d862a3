"""What a command returns and writes is what the graph holds, and no command loses another project's files."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import EDGES, graph_content, write_edges, write_rows
from stored_project import RUNS, fill

from genetrellis import Project
from genetrellis.workflows.store import runs


@pytest.fixture
def ranked(project):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    project.prioritize(name="bone", seeds="A")
    return project


def computing_through(monkeypatch, wrap):
    plan_run = runs.plan_run

    def plan(*arguments):
        planned = plan_run(*arguments)
        return replace(planned, compute=lambda: wrap(planned))

    monkeypatch.setattr(runs, "plan_run", plan)


def test_every_analysis_reads_before_it_computes_and_a_repeat_computes_nothing(project, monkeypatch):
    computed = {}

    def without_graph(planned):
        with monkeypatch.context() as patch:
            patch.setattr(planned.inputs.graph, "read", lambda _: pytest.fail(f"{planned.method} read too late"))
            computed[planned.options.name] = findings = planned.compute()
        return findings

    computing_through(monkeypatch, without_graph)
    fill(project)
    # The gene page's data comes back in another order of rows. test_gene_page.py compares its values.
    entry_files = "[!_]*/*"
    first, files = dict(computed), {path: path.read_bytes() for path in Path("results").glob(entry_files)}
    computed.clear()
    shutil.rmtree("results")
    assert all(fill(project)) and not computed
    assert {path: path.read_bytes() for path in Path("results").glob(entry_files)} == files
    for name, (method, options) in RUNS.items():
        stored = project.analyze(method, name=name, **options)
        assert project.result(name).table.equals(stored.table)
        assert list(stored.tables) == list(first[name].tables) and stored.hits == first[name].lists.get("hits", [])
        for key, table in first[name].tables.items():
            pd.testing.assert_frame_equal(stored.tables[key], table, check_dtype=False, check_index_type=False)


def test_replace_computes_and_keeps_a_used_run_only_if_the_result_is_the_same(ranked, cli, monkeypatch):
    ranked.prioritize(name="next", seeds="run:bone:1")
    arguments = ("analyze", "prioritize", "--name", "bone", "--seeds", "A", "--replace")
    assert "already stored" in cli(*arguments)

    def doubled(planned):
        findings = planned.compute()
        return replace(findings, scored=findings.scored.assign(score=2 * findings.scored["score"]))

    computing_through(monkeypatch, doubled)
    before = ranked.scores("bone")["score"]
    assert "--cascade" in cli.refuses(*arguments)
    cli(*arguments, "--cascade")
    assert ranked.scores("bone")["score"].equals(2 * before)


def test_a_run_whose_node_was_deleted_is_gone_whole(project, cli):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    before = graph_content(project)
    for ending in (("drop", "bone"), ("list",)):
        project.prioritize(name="bone", seeds="A")
        project.query("MATCH (run:Run) DETACH DELETE run", write=True)
        cli(*ending)
        assert graph_content(project) == before
    assert not project.prioritize(name="bone", seeds="B").unchanged


def test_a_copy_leaves_the_originals_files_alone(empty_server, tmp_path, cli):
    original = Project("original").init(uri=empty_server.bolt_uri, genes="none")
    original.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    figures = tmp_path / "figures"
    original.prioritize(name="bone", seeds="A", out=figures)
    original.prioritize(name="bone", seeds="B", out=figures, replace=True)
    files = {path: path.read_bytes() for path in figures.iterdir()}
    shutil.copytree("original", "copy")
    replacing = ("analyze", "prioritize", "--project", "copy", "--name", "bone", "--seeds", "C", "--replace")
    assert "Choose another --out" in cli.refuses(*replacing, "--out", figures)
    cli("drop", "bone", "--project", "copy")
    assert "are kept" in cli.err
    assert {path: path.read_bytes() for path in figures.iterdir()} == files


def test_swapping_two_files_names_is_a_difference(project, cli):
    for name, count in (("a", 100), ("b", 300)):
        write_rows(f"{name}.txt", [(f"G{gene}", count * gene) for gene in range(30)])
    arguments = ("ingest", "expression", "a.txt", "b.txt", "--name", "counts")
    cli(*arguments)
    assert "already loaded" in cli("ingest", "expression", "b.txt", "a.txt", "--name", "counts")
    Path("a.txt").rename("c.txt"), Path("b.txt").rename("a.txt"), Path("c.txt").rename("b.txt")
    assert "is taken" in cli.refuses(*arguments)


def test_a_run_whose_data_set_was_deleted_says_so(project, cli):
    genes = [f"G{number}" for number in range(60)]
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 6)), genes, list("abcdef"))
    groups = dict(zip("abcdef", ["control"] * 3 + ["drug"] * 3, strict=True))
    project.ingest_genesets({"first": genes[:20]}, name="sets")
    project.ingest_expression(values, samples=groups, name="data")
    project.de(name="drug", by="group")
    project.query("MATCH (data:Dataset) DETACH DELETE data", write=True)
    command = ("analyze", "gsea", "--name", "later", "--ranks", "drug")
    assert "data, whose node was deleted" in cli.refuses(*command)
    project.ingest_expression(values + 1, samples=groups, name="data")
    assert "data, whose node was deleted" in cli.refuses(*command)


def test_a_sources_summary_names_keywords_in_python(project):
    summary = project.ingest_network(pd.DataFrame({"gene1": ["A"], "gene2": ["B"]}), name="net").summary
    assert "`score_column`" in summary
