"""`ingest scores`, and what other commands make of its columns."""

from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from examples import EDGES, graph_content, read_result, write_edges, write_rows, write_sets

from genetrellis.errors import InputError
from genetrellis.queries.statements import Statement
from genetrellis.workflows.store.workspace import Workspace

DRUGS = [
    ("gene", "drug", "series", "neg|p-value"),
    ("A", "=one's <b>", 1, 0.001),
    ("A", "two", 2, 0.9),
    ("B", "two", 3, "NA"),
    ("E", "NA", 4, 0.01),
]
STUDY = """
[sources.net]
ingest = "network"
file = "edges.tsv"
[sources.drugs]
ingest = "scores"
file = "drugs.tsv"
[runs.near]
analyze = "prioritize"
weights = "drugs"
column = "series"
"""


def on_gene(project, symbol):
    return project.query(f"MATCH (g:Gene {{symbol: '{symbol}'}}) RETURN properties(g) AS gene")["gene"][0]


@pytest.fixture
def drugs(project):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    return write_rows("drugs.tsv", DRUGS)


def test_every_row_is_kept_shown_and_dropped(project, drugs, cli):
    before = graph_content(project)
    cli("ingest", "scores", drugs, "--name", "drugs")
    assert "Genes with several rows: A." in cli.err
    copies = {"drugs_drug": "=one's <b>; two", "drugs_series": 1.5, "drugs_neg_p_value": 0.002}
    assert on_gene(project, "A") == {"symbol": "A", **copies}
    assert on_gene(project, "B") == {"symbol": "B", "drugs_drug": "two", "drugs_series": 3}
    assert sorted(project.scores("drugs")["series"]) == [1, 2, 3, 4]
    assert "drugs_neg_p_value" in cli("show", "drugs")
    gene = project.gene("A")
    assert len(gene.tables["scores"]) == 2 and "<b>" in gene.tables["scores"]["scores"].sum()
    assert project.subgraph("net").nodes["A"] == {"name": "A", **copies}
    assert set(project.subgraph(genes="scores:drugs:neg|p-value<0.05")) == {"A", "E"}
    for ending in ("xlsx", "cx2", "gmt"):
        cli("export", "drugs", "--out", f"drugs.{ending}")
    assert openpyxl.load_workbook("drugs.xlsx")["scores"].max_row == len(DRUGS)
    cli("drop", "drugs")
    assert graph_content(project) == before


def test_scores_are_replaced_only_on_request_and_overwrite_nothing(project, drugs):
    project.ingest_scores(drugs, name="drugs")
    assert project.ingest_scores(drugs, name="drugs").unchanged
    project.prioritize(name="near", seeds="scores:drugs:drug=two")
    project.query("MATCH (g:Gene {symbol: 'X'}) SET g.my_score = 1", write=True)
    before, new = graph_content(project), pd.Series({"B": 7, "NEW": 8}, name="series")
    for given, options, cause in [
        (new, {"name": "drugs"}, "replace"),
        (new, {"name": "drugs", "replace": True}, "used by near"),
        (new, {"name": "net", "replace": True}, "it is a network"),
        (new.rename("value"), {"name": "drugs_neg_p"}, "drugs puts drugs_neg_p_value"),
        (new.rename("rank"), {"name": "near_candidate"}, "near puts near_candidate_rank"),
        (new.rename(None), {"name": "my"}, "already have the property my_score"),
    ]:
        with pytest.raises(InputError, match=cause):
            project.ingest_scores(given, **options)
    assert graph_content(project) == before
    project.ingest_scores(new, name="drugs", replace=True, cascade=True)
    assert [on_gene(project, gene) for gene in "AB"] == [{"symbol": "A"}, {"symbol": "B", "drugs_series": 7}]
    assert not Path("results/near/genes.tsv").exists()


def test_a_source_and_its_file_give_the_same_weights_and_ranks(project, drugs):
    project.ingest_scores(drugs, name="drugs")
    project.ingest_genesets(write_sets("sets.gmt", {"one": "AB", "two": "AE"}), name="sets")
    for name, given, engine in (("source", "drugs", "cypher"), ("file", drugs, "native")):
        project.prioritize(name=name, weights=given, column="series", engine=engine)
        project.gsea(name=f"{name}_sets", ranks=given, column="series", min_size=1)
    pd.testing.assert_frame_equal(read_result("source"), read_result("file"))
    pd.testing.assert_frame_equal(read_result("source_sets", "sets"), read_result("file_sets", "sets"))
    assert read_result("source", "seeds").set_index("seed")["given_weight"].to_dict() == {"A": 1.5, "B": 3, "E": 4}
    best = read_result("source").query("candidate_rank == 1")["gene"].tolist()
    assert list(project.subgraph(genes="run:source:hits:1")) == best
    assert list(project.subgraph(genes="scores:source:candidate_rank=1")) == best
    with pytest.raises(InputError, match="no best genes"):
        project.subgraph(genes="run:source:seeds:1")
    project.query("MATCH (:Gene {symbol: 'B'})-[row:SCORED]->(:Scores) SET row.series = 9", write=True)
    with pytest.raises(InputError, match="column series"):
        project.prioritize(name="source", weights="drugs", column="series", engine="cypher")


def test_a_study_keeps_its_scores_when_it_fails_and_its_overlap_when_it_names_no_method(project):
    write_edges("edges.tsv", EDGES)
    write_rows("drugs.tsv", DRUGS)
    study = Path("study.toml")
    study.write_text(STUDY + 'method = "overlap"')
    project.run(study)
    study.write_text(STUDY)
    assert set(project.run(study).steps["state"]) == {"unchanged"}
    before = on_gene(project, "A")
    write_rows("drugs.tsv", [("gene", "other"), ("A", 5)])
    with pytest.raises(InputError, match="series"):
        project.run(study)
    assert on_gene(project, "A") == before
    write_rows("drugs.tsv", DRUGS[:-1])
    assert project.run(study).steps["state"].tolist() == ["unchanged", "rebuilt", "rebuilt"]
    for options, method in (({}, "overlap"), ({"method": "consensus"}, "consensus")):
        project.prioritize(name="near", seeds="A", replace=True, **options)
        assert project.show("near").set_index("field")["value"]["--method"] == method


def test_identifiers_are_matched_and_a_column_of_drugs_is_not_taken_for_genes(human):
    table = pd.DataFrame({"p": [0.1, 0.2, 0.3]}, ["ENSG00000141510.12", "4609", "ENSG09999999999"])
    assert human.ingest_scores(table, name="tests").unmatched["identifier"].tolist() == ["ENSG09999999999"]
    assert [on_gene(human, gene)["tests_p"] for gene in ("TP53", "MYC")] == [0.1, 0.2]
    targets = write_rows("targets.tsv", [("name", "target"), ("imatinib", "ABL1"), ("gefitinib", "EGFR")])
    with pytest.raises(InputError, match="gene_column"):
        human.ingest_scores(targets, name="drugs")
    with pytest.raises(InputError, match="no header"):
        human.ingest_scores(write_rows("bare.tsv", [("ABL1", "imatinib"), ("KIT", "imatinib")]), name="drugs")


def test_lookups_by_identifier_use_an_index_also_in_a_project_of_the_first_format(project):
    def plans():
        with Workspace(Path()).open() as opened, opened.graph.session("READ") as session:
            lookups = (f"EXPLAIN UNWIND $ids AS id MATCH (g:Gene {{{key}: id}}) RETURN g" for key in keys)
            return [str(session.run(text, ids=list(map(str, range(1000)))).consume().plan) for text in lookups]

    keys = ("ensembl", "entrez")
    project.query(
        "UNWIND range(1, 2000) AS n CREATE (:Gene {symbol: 'G' + n, ensembl: 'E' + n, entrez: '' + n})", write=True
    )
    assert all("NodeIndexSeek" in plan for plan in plans())
    with Workspace(Path()).open() as opened:
        opened.graph.write(*(Statement(f"DROP INDEX genetrellis_{key}", {}) for key in keys))
        opened.graph.write(Statement("MATCH (project:Project) SET project.format = 1", {}))
    assert all("NodeIndexSeek" in plan for plan in plans())
