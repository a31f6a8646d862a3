"""Named queries, `gene`, `export`, subgraphs, py2neo and the pages, on names that are awkward everywhere."""

import json
from pathlib import Path

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from examples import read_result, write_edges, write_rows, write_sets
from gene_page import shown_tables
from ndex2.cx2 import RawCX2NetworkFactory
from pages import chromium_page
from scipy import stats

from genetrellis.analytics.stats.confounders import confounders

FORMULA, MARKUP, ARRAY = "=1+1", "</script><img/src=x/onerror=alert(1)>", "{=A1}"
SET = "3',5' `cycle` <b>\"x\"</b>"
EDGES = [("A", "C", 1), ("A", FORMULA, 0.9), ("B", "C", 0.8), ("B", FORMULA, 0.7), (FORMULA, MARKUP, 0.6)]
EDGES += [("C", FORMULA, 0.5), ("1-Mar", "007", 0.4), (ARRAY, "007", 0.3)]


@pytest.fixture
def ranked(project):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    project.ingest_genesets(write_sets("sets.gmt", {SET: ["A", "B", FORMULA], "other": ["C", "007"]}), name="sets")
    project.prioritize(name="near", seeds="A", method="overlap")
    return project


def test_named_queries(ranked, cli):
    def rows(name, **parameters):
        options = [f"--param={key}={value}" for key, value in parameters.items()]
        return [tuple(row.values()) for row in json.loads(cli("query", name, *options, "--format", "json"))]

    assert [row[0] for row in rows("neighbourhood", gene=FORMULA)] == ["A", "B", MARKUP, "C"]
    assert rows("shared-neighbors", gene="a", other="B") == [("C", None, 3), (FORMULA, None, 4)]
    assert rows("paths_to_seeds", gene=MARKUP) == [("A", 2, [FORMULA])]
    assert [set(row[:2]) for row in rows("set_subgraph", set=SET)] == [{"A", FORMULA}, {"B", FORMULA}]
    assert len(rows("hits")) == 6
    ranked.prioritize(name="other", seeds="B")
    assert {row[0] for row in rows("agreement", runs="near,other")} == {"C", FORMULA, MARKUP}
    ranked.enrich(name="functions", genes="run:near", min_size=1, padj=1)
    assert rows("agreement", runs="near,functions") == [] and "No rows" in cli.err
    assert "near, other" in cli.refuses("query", "hits")
    assert "Did you mean neighbourhood" in cli.refuses("query", "neighbourhod")
    assert "needs --param gene" in cli.refuses("query", "neighbourhood")
    assert "NOSUCH" in cli.refuses("query", "neighbourhood", "--param", "gene=NOSUCH")
    assert "paths_to_seeds" in cli("query")


def test_a_subgraph_comes_back_from_every_format(ranked, cli):
    graph = ranked.subgraph("near")
    assert set(graph) == {"A", "B", "C", FORMULA, MARKUP}
    assert {frozenset(edge[:2]): edge[2] for edge in graph.edges(data="score")} == {
        frozenset(e[:2]): e[2] for e in EDGES[:6]
    }
    assert graph.nodes["A"]["role"] == "seed"
    assert graph.nodes["B"]["score"] == read_result("near").set_index("gene")["score"]["B"]
    cli("export", "near", "--out", "near.graphml")
    again = nx.read_graphml("near.graphml")
    assert dict(again.nodes(data=True)) == dict(graph.nodes(data=True)) and nx.utils.edges_equal(
        again.edges, graph.edges
    )
    cli("export", "near", "--format", "cx2")
    network = RawCX2NetworkFactory().get_cx2network("near.cx2")
    assert {node["v"]["name"]: node["v"] for node in network.get_nodes().values()} == dict(graph.nodes(data=True))
    assert len(network.get_edges()) == 6
    assert "--replace" in cli.refuses("export", "near", "--format", "cx2")
    assert ranked.subgraph(genes="A,C,007").number_of_edges() == 1
    assert ranked.subgraph("net").number_of_edges() == len(EDGES)
    cli("export", "sets", "--out", "again.gmt")
    assert Path("again.gmt").read_text().splitlines()[0].split("\t") == [SET, "sets", FORMULA, "A", "B"]
    assert ranked.export("near", format="gmt").read_text().splitlines()[1] == "near_seeds\trun:near:seeds\tA"


def test_symbols_stay_text_in_a_workbook(ranked):
    sheet = openpyxl.load_workbook(ranked.export("near"))["genes"]
    assert {cell.value for cell in sheet["A"][1:]} == {gene for edge in EDGES for gene in edge[:2]}
    assert {(cell.data_type, cell.number_format) for cell in sheet["A"]} == {("s", "@")}
    assert [cell.value for cell in sheet["B"][1:]] == pytest.approx(read_result("near")["score"].tolist())


def test_py2neo_reads_the_same_graph(ranked):
    graph = ranked.py2neo()
    try:
        assert graph.nodes.match("Gene", symbol="B").first()["near_rank"] == 1
        assert graph.evaluate("MATCH ()-[e:INTERACTS_NET]->() RETURN count(e)") == len(EDGES)
    finally:
        graph.service.connector.close()


def test_a_genes_page_and_a_network_can_be_explored(ranked, cli):
    ranked.ingest_expression(
        write_rows("x.tsv", [("gene", *"abc"), (MARKUP, 1.5, 2.5, 9), ("A", 3, 4, 5)]), name="x", scale="log2"
    )
    printed = cli("gene", MARKUP)
    assert "hits" in printed and "2.500" in printed and FORMULA in printed
    with chromium_page() as page:
        assert shown_tables(page, MARKUP)["neighbours"][1] == [FORMULA]
        page.get_by_role("link", name="near").click()
        page.locator("g.node", has_text="B").first.locator("circle").click()
        assert page.inner_text("output") == "B (candidate 1) is joined to A."
        page.get_by_placeholder("Find a node").fill("onerror")
        assert page.inner_text("output").startswith(MARKUP)
        table = page.locator("table").first
        table.get_by_role("button", name="gene").click()
        assert table.locator("tbody td:nth-child(2)").all_inner_texts()[-2:] == ["B", "C"]
        assert page.errors == page.blocked == []
    ranked.drop("near")
    assert "near" not in Path("results/index.html").read_text().partition("<body>")[2].partition("<script>")[0]


def test_a_users_own_index_is_left_alone(ranked, cli):
    Path("results/index.html").write_text("mine")
    cli("analyze", "prioritize", "--name", "more", "--seeds", "B")
    assert Path("results/index.html").read_text() == "mine" and "index is not written" in cli.err


def test_confounders_equal_scipy():
    random = np.random.default_rng(0)
    groups = pd.Series(random.choice([*"abc"], 60))
    traits = pd.DataFrame(
        {"age": random.integers(0, 9, 60), "sex": random.choice([*"fm"], 60), "id": map(str, range(60))}
    )
    expected = {
        "age": stats.kruskal(*(ages for _, ages in traits["age"].groupby(groups))).pvalue,
        "sex": stats.chi2_contingency(pd.crosstab(groups, traits["sex"])).pvalue,
    }
    assert confounders(groups, traits, groups.index.to_series()).set_index("trait")["p"].to_dict() == pytest.approx(
        expected
    )
