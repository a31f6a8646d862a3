"""Sources and runs do not change, and go away whole."""

from pathlib import Path

import pytest
from examples import EDGES, graph_content, write_edges, write_sets

from genetrellis.workflows.explore import export
from genetrellis.workflows.explore.subgraphs import pull_subgraph


@pytest.fixture
def ranked(project):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    project.prioritize(name="bone", seeds="A", method="overlap")
    return project


def test_the_same_again_is_harmless(ranked):
    before = graph_content(ranked)
    Path("results/bone/genes.tsv").write_text("edited by the user")
    Path("results/bone/report.html").unlink()
    assert ranked.ingest_network(Path("edges.tsv").rename("moved.tsv"), name="net").unchanged
    assert ranked.prioritize(name="bone", seeds="a", network="net", engine="native").unchanged
    assert graph_content(ranked) == before
    assert Path("results/bone/genes.tsv").read_text() == "edited by the user"
    assert Path("results/bone/report.html").exists()


def test_anything_else_under_a_taken_name_is_refused_with_the_difference(ranked, cli):
    assert "content" in cli.refuses("ingest", "network", write_edges("other.tsv", EDGES[1:]), "--name", "net")
    assert "--seeds held 1" in cli.refuses("analyze", "prioritize", "--name", "bone", "--seeds", "A,B")
    arguments = ("analyze", "prioritize", "--name", "bone", "--seeds", "A")
    assert "--random-seed was 0 and is now 3" in cli.refuses(*arguments, "--random-seed", 3)
    ranked.query("MATCH (:Gene {symbol: 'E'})-[edge:INTERACTS_NET]-() DELETE edge", write=True)
    assert "net was edited" in cli.refuses(*arguments)


def test_replace_leaves_nothing_of_the_old_run(ranked):
    ranked.prioritize(name="bone", seeds="X", replace=True)
    assert ranked.query("MATCH (g:Hit_bone) RETURN g").empty
    assert ranked.query("MATCH (g:Seed_bone) RETURN g.symbol").iloc[:, 0].tolist() == ["X"]
    assert ranked.query("MATCH (g:Gene) RETURN max(g.bone_score), count(g.bone_candidate_rank)").iloc[0].tolist() == [
        0,
        6,
    ]
    assert ranked.query("MATCH ()-[s:SCORED]->() RETURN count(s)").iloc[0, 0] == 7


def test_used_entries_need_cascade(ranked, cli):
    ranked.prioritize(name="next", seeds="run:bone:1")
    assert "used by bone, next" in cli.refuses("drop", "net")
    replace = ("analyze", "prioritize", "--name", "bone", "--replace", "--seeds")
    assert "--cascade" in cli.refuses(*replace, "B")
    assert "builds on bone" in cli.refuses(*replace, "run:bone", "--cascade")
    cli(*replace, "B", "--cascade")
    assert ranked.list()["name"].tolist() == ["net", "bone"]
    assert not Path("results/next").exists()


def test_drop_restores_the_graph_and_spares_the_users_files(project, cli):
    before = graph_content(project)
    project.ingest_network(write_edges("edges.tsv", [*EDGES, ("L", "L")]), name="net")
    project.ingest_genesets(write_sets("sets.gmt", {"S": ["A", "Q"]}), name="sets")
    project.prioritize(name="bone", seeds="set:S")
    Path("results/bone/notes.txt").write_text("mine")
    cli("drop", "sets", "--cascade")
    assert project.query("MATCH (g:Gene) RETURN count(g)").iloc[0, 0] == 8
    cli("drop", "net")
    assert graph_content(project) == before
    assert [path.name for path in Path("results/bone").iterdir()] == ["notes.txt"]


def test_a_cascade_leaves_no_gene_behind(ranked):
    ranked.drop("net", cascade=True)
    assert ranked.query("MATCH (g:Gene) RETURN g").empty


def test_out_never_overwrites_other_files(ranked, cli):
    Path("genes.tsv").write_text("mine")
    assert "overwritten" in cli.refuses("analyze", "prioritize", "--name", "here", "--seeds", "A", "--out", ".")
    assert "overwritten" in cli.refuses("analyze", "prioritize", "--name", "b", "--seeds", "A", "--out", "results/bone")
    assert Path("genes.tsv").read_text() == "mine"
    assert ranked.list()["name"].tolist() == ["net", "bone"]


def test_a_clash_of_property_names_is_refused(ranked, cli):
    assert "bone_candidate_rank" in cli.refuses("analyze", "prioritize", "--name", "bone_candidate", "--seeds", "A")
    ranked.query("MATCH (g:Gene {symbol: 'A'}) SET g.mine_score = 7", write=True)
    assert "mine_score" in cli.refuses("analyze", "prioritize", "--name", "mine", "--seeds", "A")


def test_a_users_own_relationships_are_not_taken_over(ranked, cli):
    ranked.query("MATCH (g:Gene {symbol: 'A'}) CREATE (g)-[:INTERACTS_MINE]->(g)", write=True)
    assert "INTERACTS_MINE" in cli.refuses("ingest", "network", "edges.tsv", "--name", "mine")
    assert ranked.query("MATCH ()-[r:INTERACTS_MINE]->() RETURN count(r)").iloc[0, 0] == 1


def test_the_next_command_finishes_an_interrupted_copy(ranked):
    ranked.query("MATCH (g:Gene), (r:Run) REMOVE g.bone_rank SET r.copied = false", write=True)
    assert ranked.query("MATCH (g:Gene) RETURN count(g.bone_rank)").iloc[0, 0] == 7


def test_an_interrupted_load_is_used_by_nothing_and_cleared_by_the_next(project, cli):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    project.query("MATCH (n:Network) REMOVE n:Network SET n:Unfinished", write=True)
    assert project.list().empty
    assert "no network" in cli.refuses("overlap", "A")
    project.ingest_network(write_edges("other.tsv", EDGES[:2]), name="net")
    assert project.query("MATCH ()-[r]->() RETURN count(r)").iloc[0, 0] == 2


def test_a_source_that_is_dropped_midway_is_not_exported_in_part(ranked, cli, monkeypatch):
    def drop_first(*arguments):
        ranked.drop("net", cascade=True)
        return pull_subgraph(*arguments)

    ranked.drop("bone")
    monkeypatch.setattr(export, "pull_subgraph", drop_first)
    assert "net" in cli.refuses("export", "net", "--out", "net.xlsx")
    assert not Path("net.xlsx").exists()


def test_list_and_show(ranked, cli):
    assert [line.split()[:2] for line in cli("list").splitlines()[1:]] == [
        ["net", "network"],
        ["bone", "run"],
    ]
    assert "SHA-256" in cli("show", "net")
    assert "bone_rank" in cli("show", "bone")
    assert "It has: net, bone" in cli.refuses("show", "other")
