"""Networks after a user's edits in Cypher, and the files that `ingest network` must not misread."""

from pathlib import Path

import numpy as np
import pytest
from examples import EDGES, igraph_overlaps, write_edges, write_rows

ENDS = "MATCH (a:Gene {symbol: $a}), (b:Gene {symbol: $b}) "


@pytest.fixture
def edit(project):
    project.ingest_network(write_edges("edges.tsv", [(*pair, 0.5) for pair in EDGES]), name="net")
    return lambda pair, clause: project.query(ENDS + clause, dict(zip("ab", pair, strict=True)), write=True)


def test_an_edited_network_stays_simple_even_with_the_same_count_of_edges(project, edit):
    for pair in ("CD", "BD", "XY"):
        edit(pair, "MATCH (a)-[edge:INTERACTS_NET]-(b) DELETE edge")
    edit("CA", "CREATE (a)-[:INTERACTS_NET {score: 0.9}]->(b)")
    edit("EE", "CREATE (a)-[:INTERACTS_NET]->(b)")
    edit("BB", "CREATE (a)-[:INTERACTS_NET]->(:Drug)")
    jaccard, dice = igraph_overlaps(5, [(0, 2), (0, 3), (1, 2), (3, 4)])
    for engine in ("cypher", "native"):
        table = project.prioritize(name=engine, engine=engine, seeds="A").table.sort_values("gene")
        assert table["degree"].tolist() == [2, 1, 2, 2, 1]
        np.testing.assert_allclose(table["score"], (jaccard[0] + dice[0]) / 2)
    assert project.overlap("A")[["other", "jaccard"]].to_numpy().tolist() == [["B", 0.5], ["E", 0.5]]
    scores = {first + second: score for first, second, score in project.subgraph("net").edges(data="score")}
    assert scores == {"AC": 0.9, "AD": 0.5, "BC": 0.5, "DE": 0.5}


def test_edges_and_scores_are_part_of_a_runs_identity(cli, edit):
    overlap = ("analyze", "prioritize", "--seeds", "A", "--name", "near", "--engine")
    diffusion = ("analyze", "prioritize", "--seeds", "A", "--name", "heat", "--method", "diffusion")
    cli(*overlap, "cypher")
    cli(*diffusion)
    edit("AC", "MATCH (a)-[edge:INTERACTS_NET]-(b) SET edge.score = 0.1")
    assert "net: edge scores" in cli.refuses(*diffusion)
    assert "already" in cli(*overlap, "native")
    edit("AC", "MATCH (a)-[edge:INTERACTS_NET]-(b) SET edge.score = 'high'")
    for command in (diffusion, ("export", "net", "--format", "graphml")):
        assert "between A and C is not a number" in cli.refuses(*command)
    # Every gene keeps its degree.
    for old, new in (("AC", "AX"), ("XY", "CY")):
        edit(old, "MATCH (a)-[edge:INTERACTS_NET]-(b) DELETE edge")
        edit(new, "CREATE (a)-[:INTERACTS_NET]->(b)")
    for engine in ("cypher", "native"):
        assert "net: edges" in cli.refuses(*overlap, engine)


def test_our_exports_load_as_the_same_network(project, cli, edit):
    for ending in ("graphml", "cx2", "xlsx"):
        cli("export", "net", "--format", ending)
        assert "7 genes, 7 edges; genes from" in cli("ingest", "network", f"net.{ending}", "--name", ending)
        assert list(project.subgraph(ending).edges(data="score")) == list(project.subgraph("net").edges(data="score"))


def test_chosen_columns_of_another_organism(project, cli):
    rows = [("Trp53", "Mdm2", 0.9), ("Mdm2", "Ins2", 0.5), ("Ins2", "Ins2", 1), ("Mdm2", "Gm1", 0.2)]
    write_rows("mouse.tsv", [("left", "right", "strength"), *rows])
    write_rows(
        "pairs.tsv", [("mouse", "human"), ("Trp53", "TP53"), ("Mdm2", "MDM2"), ("Ins2", "INS"), ("Ins2", "IGF2")]
    )
    options = ("--gene-column", "left", "--gene-column", 2, "--score-column", "strength", "--orthologs", "pairs.tsv")
    assert "score from column 'strength'" in cli("ingest", "network", "mouse.tsv", "--name", "net", *options)
    edges = list(project.subgraph("net").edges(data="score"))
    assert edges == [("IGF2", "MDM2", 0.5), ("INS", "MDM2", 0.5), ("MDM2", "TP53", 0.9)]
    assert "Gm1" in Path("results/net/unmatched.tsv").read_text()


def test_an_isolated_seed_gives_no_hits(project):
    project.ingest_network(write_edges("edges.tsv", [*EDGES, ("Z", "Z")]), name="net")
    assert project.prioritize(name="alone", seeds="Z", method="supervised").hits == []
    assert project.prioritize(name="apart", seeds="X", method="consensus").hits == ["Y"]
