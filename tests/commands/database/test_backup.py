"""`db backup` and `db restore`, and the projects that earlier releases stored."""

import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import psutil
import pytest
from examples import graph_content, read_result
from stored_project import RUNS, fill, fill_since_format_2

from genetrellis import Project
from genetrellis.queries.project import FORMAT

STORED = Path(__file__).parents[2] / "stored"
LATER = ("drugs", "quality", "parts")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "a folder"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.delenv("GENETRELLIS_PROJECT", raising=False)
    yield folder
    if (folder / ".genetrellis").exists():
        Project(folder).db_stop()


@pytest.mark.slow
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_project_opens_whole_and_can_be_backed_up_again(folder, cli, version, monkeypatch):
    if version == FORMAT:
        # As on Windows, where each stop is a kill, and on a cluster, where the store lies outside the project.
        monkeypatch.setattr(psutil.Process, "terminate", psutil.Process.kill)
        monkeypatch.setenv("GENETRELLIS_STORE", str(folder.parent / "local disk"))
    cli("db", "restore", STORED / f"format_{version}.zip")
    project = Project(folder)
    assert project.list()["name"].tolist() == ["net", "sets", "go", "values", *RUNS, *(LATER if version > 1 else ())]
    np.testing.assert_allclose(project.scores("changed")["t"], read_result("changed")["t"])
    assert all(fill(project))
    assert fill_since_format_2(project) == [version > 1] * len(LATER)
    assert project.result("changed").figure("volcano", label="G001").axes
    again = project.predict(name="again", panel="panel", by="group").table
    np.testing.assert_allclose(again["probability"], read_result("applied", "samples")["probability"])
    held = project.preservation(name="held", modules="programs").table.sort_values("module")
    assert held["measured"].tolist() == read_result("programs", "modules")["size"].tolist()

    project.query("CREATE (:Note {text: 'mine'})", write=True)
    before, report = graph_content(project), Path("results/again/report.html").read_bytes()
    cli("db", "backup", "copy.zip")
    assert Path("copy.zip").stat().st_mode & 0o077 == 0
    assert "--replace" in cli.refuses("db", "backup", "copy.zip")
    project.drop("values", cascade=True)
    assert "--replace" in cli.refuses("db", "restore", "copy.zip")
    assert "again" not in project.list()["name"].tolist()
    cli("db", "restore", "copy.zip", "--replace")
    assert project.query("MATCH (g:Gene {symbol: 'G001'}) RETURN g.drugs_drug").iloc[0, 0] == "one; two"
    assert graph_content(project) == before and Path("results/again/report.html").read_bytes() == report
    assert project.db_status().password_file.is_relative_to(folder) == (version != FORMAT)


def altered(changes):
    with ZipFile(STORED / "format_1.zip") as old, ZipFile("altered.zip", "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, content)
    return "altered.zip"


def test_a_newer_damaged_or_foreign_backup_touches_nothing(folder, cli):
    newer = altered({"backup.json": json.dumps({"format": FORMAT + 1})})
    assert f"format {FORMAT + 1}" in cli.refuses("db", "restore", newer)
    assert "outside" in cli.refuses("db", "restore", altered({"files/../escaped": ""}))
    Path("cut.zip").write_bytes((STORED / "format_1.zip").read_bytes()[:-200])
    assert "not a whole backup" in cli.refuses("db", "restore", "cut.zip")
    Path("results/near").mkdir(parents=True)
    Path("results/near/genes.tsv").write_text("mine")
    assert "genes.tsv" in cli.refuses("db", "restore", STORED / "format_1.zip")
    assert not Path(".genetrellis").exists()
