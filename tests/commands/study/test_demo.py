"""The demo as a user meets it: its own process, its own server and no Java on the path."""

import ast
import os
import subprocess
import sys
from urllib.request import urlopen

import pytest
from examples import documented
from gene_page import assert_page_agrees
from pages import chromium_page

from genetrellis import Project
from genetrellis.options.analyses import ANALYSES


def add_what_the_manual_uses(project):
    project.ingest_builtin("go")
    project.prioritize(name="bone", keyword="osteoblast", collection="go.bp", method="overlap")
    project.enrich(name="bone_functions", genes="run:bone", collection="hallmark")
    project.associate(name="smad9", gene="SMAD9", collection="hallmark")


def assert_simulated_signal_is_found(project):
    assert (project.result("simulated_enhancers").table["state"] == "case").sum() == 50
    assert set(project.result("simulated_motifs").table["name"][:4]) == {"CTCF", "CTCFL"}


def assert_named_queries_answer(project):
    run = {"paths_to_seeds": "bone", "module_pathways": "programs", "hits": "bone", "regulators": "simulated_enhancers"}
    for name, parameters, _ in project.queries().itertuples(index=False):
        values = {"gene": "SMAD9", "other": "SMAD1", "set": "GO:0001649", "run": run.get(name)}
        assert len(project.query(name, {key: values[key] for key in values.keys() & parameters.split(", ")})), name


def assert_notebook_runs():
    """As in Jupyter, the cells share their names, and each shows its last expression."""
    names = {}
    for cell in documented("python", "notebook.md"):
        *steps, last = ast.parse(cell).body
        exec(compile(ast.Module(steps, []), "notebook.md", "exec"), names)
        shown = eval(ast.unparse(last), names)
        assert len(getattr(shown, "table", shown)), cell
    assert names["run"].table["t"].tolist() == pytest.approx(names["genes"]["t"].tolist())


def assert_pages_open(pages):
    with chromium_page() as page:
        for path in pages:
            page.goto(path.as_uri())
            assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)"), path
            assert page.locator("table").count(), path
            for network in page.locator("figure.network").all():
                assert network.locator("g.node").count() > 1, path
            assert page.errors == page.blocked == [], path


@pytest.mark.slow
def test_demo(tmp_path, monkeypatch):
    environment = {key: value for key, value in os.environ.items() if key not in ("PATH", "JAVA_HOME")}

    def genetrellis(*arguments):
        command = [sys.executable, "-m", "genetrellis", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env={**environment, "PATH": ""}, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stderr + done.stdout

    project = Project(tmp_path / "genetrellis-demo")
    try:
        printed = genetrellis("demo")
        status = project.db_status()
        assert str(project.folder / "results" / "index.html") in printed
        assert len(printed[printed.index("Loading 57 samples") :].splitlines()) <= 45
        assert "HALLMARK_MYC_TARGETS_V1" in printed
        assert status.password_file.read_text().strip() not in printed
        with urlopen(status.browser) as page:
            assert b"Neo4j Browser" in page.read()
        [suggested] = [line for line in printed.splitlines() if line.strip().startswith("MATCH")]
        assert len(project.query(suggested)) > 20
        add_what_the_manual_uses(project)
        for cypher in documented("cypher"):
            assert len(project.query(cypher)), cypher
        monkeypatch.chdir(tmp_path)
        for code in documented("python"):
            if "Project" in code:
                exec(code, {})
        assert_simulated_signal_is_found(project)
        assert_notebook_runs()
        assert_named_queries_answer(project)
        project.predict(name="applied", panel="panel", by="group", where="group=Cancer,Normal")
        held = project.preservation(name="held", modules="programs", where="group=Cancer")
        assert (held.table["padj"] < 0.05).any()
        assert "preservation is overestimated" in held.notes[0]
        assert_pages_open(project.folder.glob("results/*/report.html"))
        with chromium_page() as page:
            for gene in ("SMAD9", "GATA1", project.result("panel").hits[0]):
                assert_page_agrees(page, project.gene(gene))
        assert set(project.list().query("kind == 'run'")["type"]) == set(ANALYSES)
        assert "Stopped" in genetrellis("db", "stop", "--project", "genetrellis-demo")
        assert not project.db_status().running
        assert "drivers" in genetrellis("--project", "genetrellis-demo", "list")
    finally:
        project.db_stop()
