"""Networks after a user's edits in Cypher, and the files that `ingest network` must not misread."""

import numpy as np
import pytest
from examples import EDGES, igraph_overlaps, write_edges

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


def test_an_isolated_seed_gives_no_hits(project):
    project.ingest_network(write_edges("edges.tsv", [*EDGES, ("Z", "Z")]), name="net")
    assert project.prioritize(name="alone", seeds="Z", method="supervised").hits == []
    assert project.prioritize(name="apart", seeds="X", method="consensus").hits == ["Y"]
