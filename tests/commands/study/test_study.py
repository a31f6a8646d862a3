"""`run`."""

import tomllib
from pathlib import Path

import pytest
from examples import EDGES, graph_content, read_result, write_edges, write_rows, write_sets
from stored_project import write_inputs

from genetrellis.loaders.study import read_study

STUDIES = Path(__file__).parents[3] / "studies"
STUDY = """
[sources.net]
ingest = "network"
file = "edges.tsv"
[sources.sets]
ingest = "genesets"
files = "sets.gmt"
[runs.near]
analyze = "prioritize"
seeds = "seeds.txt"
[runs.second]
analyze = "prioritize"
seeds = "run:near:1"
[runs.functions]
analyze = "enrich"
genes = "A,B"
min-size = 1
"""


@pytest.fixture
def study(project):
    Path("study").mkdir()
    write_edges("study/edges.tsv", EDGES)
    write_sets("study/sets.gmt", {"one": "ABC", "two": "DEXY"})
    write_rows("study/seeds.txt", [["A"]])
    path = Path("study/my.toml")
    path.write_text(STUDY)
    assert set(project.run(path).steps["state"]) == {"new"}
    return path


def rebuilt(project, study):
    steps = project.run(study).steps
    return steps["name"][steps["state"] != "unchanged"].tolist()


def test_only_what_changed_is_rebuilt_with_what_depends_on_it(project, study):
    before = graph_content(project)
    Path("results/near/genes.tsv").unlink()
    assert rebuilt(project, study) == []
    assert graph_content(project) == before and len(read_result("near"))
    write_rows("study/seeds.txt", [["C"]])
    assert rebuilt(project, study) == ["near", "second"]
    write_edges("study/edges.tsv", EDGES[:-1])
    assert rebuilt(project, study) == ["net", "near", "second"]
    study.write_text(STUDY.replace("min-size = 1", "min_size = 2") + '[runs.more]\nanalyze = "prioritize"\nseeds = "B"')
    assert rebuilt(project, study) == ["functions", "more"]


def test_nothing_is_dropped_while_a_file_is_bad_or_another_run_would_go(project, study, cli):
    write_edges("study/edges.tsv", EDGES[:-1])
    before = graph_content(project)
    files = {path: path.read_bytes() for path in Path("results").glob("*/*")}
    for file in ("sets.gmt", "seeds.txt"):
        content = (study.parent / file).read_bytes()
        (study.parent / file).write_bytes(b"\0\1")
        assert file in cli.refuses("run", study)
        (study.parent / file).write_bytes(content)
        assert graph_content(project) == before
        assert {path: path.read_bytes() for path in Path("results").glob("*/*")} == files
    for slip in ('network = "nett"', 'candidates = "run:functions"', 'collection = "set"'):
        study.write_text(STUDY.replace("[runs.second]", f"[runs.second]\n{slip}"))
        assert "before this run" in cli.refuses("run", study)
        assert graph_content(project) == before
    study.write_text(STUDY)
    project.prioritize(name="mine", seeds="run:second")
    before = graph_content(project)
    assert "to replace: mine" in cli.refuses("run", study)
    Path("study/other.toml").write_text(STUDY)
    project.drop("mine")
    assert "not this study's to replace" in cli.refuses("run", "study/other.toml")
    assert "rebuilt" in cli("run", study)


@pytest.mark.slow
def test_a_killed_rebuild_is_undone_by_the_next_command(project, study, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    before, scores = graph_content(project), project.scores("second")
    write_edges("study/edges.tsv", EDGES[:-1])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("genetrellis.workflows.study.run.give_up_shelved", killed)
        project.run(study)
    assert project.scores("second").equals(scores)
    assert graph_content(project) == before
    assert rebuilt(project, study) == ["net", "near", "second"]
    types = project.query("MATCH ()-[r]->() RETURN type(r) AS type, count(*) AS n").set_index("type")["n"]
    assert types.filter(like="INTERACTS").to_dict() == {"INTERACTS_NET": len(EDGES) - 1}
    assert project.query("MATCH (g:Gene) RETURN count(g.near_rank)").iloc[0, 0] == len(read_result("near"))


def test_a_rebuild_keeps_added_traits_and_a_failed_one_the_runs(project, cli):
    write_inputs()
    study = Path("my.toml")
    study.write_text(
        '[sources.values]\ningest = "expression"\nfiles = "values.tsv"\nsamples = "samples.tsv"\n'
        '[runs.changed]\nanalyze = "de"\nby = "group"\ncase = "sick"\n'
    )
    cli("run", study)
    write_rows("more.tsv", [("sample", "age"), *((f"s{at}", 40 + at) for at in range(16))])
    cli("ingest", "samples", "more.tsv")
    before, sheet = graph_content(project), Path("samples.tsv").read_text()
    Path("samples.tsv").write_text(sheet.replace("group", "diagnosis"))
    assert "no trait 'group'" in cli.refuses("run", study)
    assert graph_content(project) == before and len(read_result("changed")) == 60
    Path("samples.tsv").write_text(sheet.replace("s0\tsick", "s0\tcontrol"))
    assert rebuilt(project, study) == ["values", "changed"]
    assert project.samples()["age"].tolist() == list(range(40, 56))
    Path("samples.tsv").write_text(sheet)
    Path("more.tsv").unlink()
    assert "would lose the traits" in cli.refuses("run", study)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("min-size", "minsize", "[runs.functions]: There is no option 'minsize'"),
        ('"enrich"', '"enrichment"', "[runs.functions] needs analyze"),
        ("edges.tsv", "none.tsv", "--data"),
        ('"A,B"', "A,B", "line 16"),
        ("[runs.near]", "[run.near]", "cannot hold 'run'"),
        ("runs.near", "runs.Near", "lower-case"),
    ],
)
def test_a_slip_is_named_before_a_project_is_made(tmp_path, monkeypatch, cli, old, new, cause):
    monkeypatch.chdir(tmp_path)
    for file in ("edges.tsv", "sets.gmt"):
        Path(file).touch()
    Path("my.toml").write_text(STUDY.replace(old, new))
    assert cause in cli.refuses("run", "my.toml")
    assert not Path(".genetrellis").exists()


@pytest.mark.parametrize("path", sorted(STUDIES.glob("*.toml")), ids=lambda path: path.stem)
def test_a_shipped_studys_downloads_are_valid(real_data, path):
    sources = tomllib.loads(path.read_text())["sources"]
    fetched = {
        name
        for name, (_, options) in read_study(path, real_data, download=True).sources.items()
        if hasattr(options, "refresh")
    }
    assert fetched == {name for name, table in sources.items() if "download" in table}


@pytest.mark.slow
def test_the_alzheimer_study_shows_its_confounders(human, real_data, cli):
    cli("run", STUDIES / "alzheimer.toml", "--data", real_data)
    assert "also differ in" in cli.err
    against_young = read_result("against_young", "confounders").set_index("trait")
    assert against_young["p"]["neuron_percent"] < 0.05
    assert "AD 18.3" in against_young["by_group"]["neuron_percent"]
    assert read_result("ad_adjusted", "confounders").set_index("trait")["adjusted_for"]["rin"]
    assert read_result("panel", "validation").set_index("method")["auc"]["ppia-coexp"] > 0.9
