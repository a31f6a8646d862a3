import numpy as np
from examples import write_edges, write_rows

PAIRS = "MATCH (a)-[e:INTERACTS_NET]->(b) RETURN a.symbol, b.symbol, e.score ORDER BY a.symbol, b.symbol"


def test_each_pair_once_with_its_highest_score(project):
    edges = [("B", "A", 0.4), ("A", "B", 0.9), ("A", "A", 1), ("NA", "A", 0.2)]
    result = project.ingest_network(write_edges("edges.tsv", edges), name="net")
    assert project.query(PAIRS).to_numpy().tolist() == [["A", "B", 0.9], ["A", "NA", 0.2]]
    counts = dict(result.counts.to_numpy())
    assert (counts["self-loops, left out"], counts["repeated pairs, merged"], counts["edges kept"]) == (
        1,
        1,
        2,
    )


def test_tiles_hold_every_edge(project):
    random = np.random.default_rng(0)
    expected = {(f"G{a:04}", f"G{b:04}") for a, b in np.sort(random.integers(0, 2000, (70_000, 2))) if a != b}
    project.ingest_network(write_edges("edges.tsv", list(expected)), name="net")
    assert [tuple(row) for row in project.query(PAIRS).to_numpy()[:, :2]] == sorted(expected)


def test_string_links_on_both_scales(human, cli):
    p53, mdm2, egfr = "9606.ENSP00000269305", "9606.ENSP00000258149", "9606.ENSP00000275493"
    rows = [("protein1", "protein2", "combined_score"), (p53, mdm2, 700), (mdm2, p53, 700), (p53, egfr, 699)]
    links = write_rows("9606.protein.links.v12.0.txt", rows, " ")
    for threshold in (0.7, 700):
        cli("ingest", "network", links, "--name", "net", "--min-score", threshold)
        assert human.query(PAIRS).to_numpy().tolist() == [["MDM2", "TP53", 0.7]]
        cli("drop", "net")
