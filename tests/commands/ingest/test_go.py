import gzip
from pathlib import Path

import igraph
import pytest
from examples import EDGES, graph_content, write_edges, write_rows
from hypothesis import given
from hypothesis import strategies as st

from genetrellis.errors import FileError
from genetrellis.loaders import shipped
from genetrellis.loaders.genesets.gaf import read_annotations
from genetrellis.loaders.genesets.obo import read_obo
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import Workspace


def term(number, name, *lines, namespace="biological_process"):
    return "\n".join(["[Term]", f"id: GO:{number:07}", f"name: {name}", f"namespace: {namespace}", *lines, "", ""])


OBO = "format-version: 1.2\ndata-version: releases/2024-01-01\n\n" + "".join(
    [
        term(1, "growth"),
        term(2, "bone growth", "is_a: GO:0000001 ! growth", "alt_id: GO:0000020"),
        term(3, "3',5' <b>cell</b> division", "relationship: part_of GO:0000002 ! bone growth"),
        term(4, "control", "relationship: regulates GO:0000001 ! growth"),
        term(5, "obsolete swelling", "is_obsolete: true", "replaced_by: GO:0000003"),
        term(6, "obsolete vagueness", "is_obsolete: true", "consider: GO:0000001"),
        term(3700, "DNA-binding transcription factor activity", namespace="molecular_function"),
        "[Typedef]\nid: part_of\nname: part of\n",
    ]
)
ANNOTATIONS = [
    ("A", "", 3, "IDA"),
    ("B", "", 20, "IEA"),
    ("C", "NOT|involved_in", 2, "IDA"),
    ("D", "", 4, "IDA"),
    ("E", "", 5, "TAS"),
    ("X", "", 6, "IDA"),
    ("Y", "", 3700, "IDA"),
    ("A", "", 3, "IDA"),
]


def gaf_rows(annotations, taxon=9606):
    tail = ("a \"5' name", "", "protein", f"taxon:{taxon}", "20240101", "DB", "", "")
    return [["!gaf-version: 2.2"]] + [
        ["DB", f"P{gene}", gene, qualifier, f"GO:{number:07}", "REF", code, "", "P", *tail]
        for gene, qualifier, number, code in annotations
    ]


def genes_of(project, name):
    table = project.prioritize(name="run", seeds=f"set:{name}", replace=True).table
    return "".join(sorted(table["gene"][table["seed"]]))


@pytest.fixture
def files(project):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    Path("go.obo").write_text(OBO)
    return "go.obo", write_rows("human.gaf", gaf_rows(ANNOTATIONS))


def test_skips_not_follows_replacements_and_propagates_over_is_a_and_part_of(project, files, cli):
    printed = cli("ingest", "go", *files, "--name", "go")
    assert "1  NOT rows, left out" in printed
    assert "2  rows moved to a replacing term" in printed
    names = ("growth", "go.bp/bone growth", "go/3',5' <b>cell</b> division", "GO:0003700")
    assert [genes_of(project, name) for name in names] == ["ABE", "ABE", "AE", "Y"]
    path = "MATCH (:Gene {symbol: 'A'})-[a:ANNOTATED_WITH]->()-[:PART_OF]->()-[:IS_A]->(t) RETURN a.evidence, t.name"
    assert project.query(path).to_numpy().tolist() == [["IDA", "growth"]]
    assert "2 sets" in project.prioritize(name="word", keyword="growth", collection="go.bp").summary


@pytest.mark.parametrize(("option", "genes"), [("--exclude-evidence=iea", "AE"), ("--evidence=experimental,IEA", "AB")])
def test_evidence_filter(project, files, cli, option, genes):
    cli("ingest", "go", *files, "--name", "go", option)
    assert genes_of(project, "growth") == genes


def test_gene2go_keeps_the_projects_organism(human, cli):
    Path("go.obo").write_text(OBO)
    header = ["#tax_id", "GeneID", "GO_ID", "Evidence", "Qualifier", "GO_term", "PubMed", "Category"]
    rows = [(10090, 22059, "-"), (9606, 7157, "involved_in"), (9606, 4193, "NOT involved_in")]
    lines = [(taxon, gene, "GO:0000002", "IDA", qualifier, "x", "-", "Process") for taxon, gene, qualifier in rows]
    cli("ingest", "go", "go.obo", write_rows("gene2go", [header, *lines]), "--name", "go")
    assert human.query("MATCH (g)-[:ANNOTATED_WITH]->() RETURN g.symbol").iloc[:, 0].tolist() == ["TP53"]


def test_bad_files_and_a_drop_leave_the_graph_as_it_was(project, files, cli):
    obo, gaf = files
    before = graph_content(project)
    Path("cut.obo").write_text(OBO.replace(term(1, "growth"), ""))
    Path("cut.gaf.gz").write_bytes(gzip.compress(gaf.read_bytes())[:-20])
    Path("page.obo").write_text("<!DOCTYPE html><html>Not found</html>")
    ragged = write_rows("ragged.gaf", [*gaf_rows(ANNOTATIONS), ["DB", "PZ", "Z"]])
    for arguments, cause in {
        (gaf, obo): "Give go-basic.obo first",
        (obo, "edges.tsv"): "neither a GAF",
        ("cut.obo", gaf): "cut off",
        (obo, "cut.gaf.gz"): "cut off",
        ("page.obo", gaf): "web page",
        (obo, ragged): "ragged.gaf, line 10",
        (obo, write_rows("mouse.gaf", gaf_rows(ANNOTATIONS, 10090))): "organism 9606",
        (obo, gaf, "--evidence", "XYZ"): "not an evidence code",
    }.items():
        assert cause in cli.refuses("ingest", "go", *arguments, "--name", "go")
    assert graph_content(project) == before
    cli("ingest", "go", obo, gaf, "--name", "go")
    cli("drop", "go")
    assert graph_content(project) == before


@pytest.mark.slow
def test_propagation_equals_igraphs_reachability_on_the_whole_ontology(project):
    project.ingest_go(shipped.GO_TERMS, shipped.GO_ANNOTATIONS, name="go", evidence="experimental")
    ontology = read_obo(shipped.GO_TERMS)
    listed = read_annotations(shipped.GO_ANNOTATIONS, ontology, 9606, ["experimental"])
    graph = igraph.Graph(len(ontology.terms), ontology.links[["parent", "child"]].to_numpy(), directed=True)
    with Workspace(project.folder).open() as opened:
        inputs = Inputs(opened)
        sets = pull_sets(inputs, list_sets(inputs))
    for row in sets.table[sets.members.sizes > 3].sample(60, random_state=0).index:
        [vertex] = ontology.terms.index[ontology.terms["id"] == sets.table["id"][row]]
        genes = listed.rows["gene"][listed.rows["term"].isin(graph.subcomponent(vertex, "out"))]
        assert sets.members.symbols(row) == sorted({listed.names[listed.identifiers[gene]] for gene in genes})


@pytest.mark.parametrize("obo", ["go-basic.2022-07-01.export.obo.gz", "goslim_generic.obo.gz"])
def test_real_files_are_read(real_data, obo):
    ontology = read_obo(real_data / "ontology" / obo)
    assert len(ontology.terms) + len(ontology.obsolete) in (47_468, 149)
    for path in (real_data / "ontology").glob("*"):
        if "obo" not in path.name:
            with gzip.open(path, "rt") as lines:
                rows = sum(not line.startswith("!") for line in lines)
            assert read_annotations(path, ontology, 9606).counts["rows read"] == rows


def damaged(text):
    edits = st.tuples(st.integers(0, len(text)), st.integers(0, 40), st.text('\t\n":![] GO0', max_size=5))
    return edits.map(lambda edit: text[: edit[0]] + edit[2] + text[edit[0] + edit[1] :])


GAF = "".join("\t".join(row) + "\n" for row in gaf_rows(ANNOTATIONS))


@given(damaged(OBO) | st.text(), damaged(GAF) | st.text())
def test_any_text_loads_or_is_refused(tmp_path_factory, obo, gaf):
    folder = tmp_path_factory.getbasetemp()
    for obo_text, gaf_text in ((obo, GAF), (OBO, gaf)):
        (folder / "any.obo").write_bytes(obo_text.encode())
        (folder / "any.gaf").write_bytes(gaf_text.encode())
        try:
            ontology = read_obo(folder / "any.obo")
            rows = read_annotations(folder / "any.gaf", ontology, 9606).rows
        except FileError as error:
            assert "any." in str(error)
        else:
            assert rows["term"].between(0, len(ontology.terms) - 1).all()


def test_gene2go_is_read_across_blocks_and_blames_a_bad_taxon(tmp_path, monkeypatch):
    monkeypatch.setattr("genetrellis.loaders.text.files.MAX_LINE_BYTES", 200)
    (tmp_path / "go.obo").write_text(OBO)
    ontology, path = read_obo(tmp_path / "go.obo"), tmp_path / "gene2go"
    taxa = [*["3702"] * 30, "9606", "9606.0", *["10090"] * 30]
    text = "".join(f"{taxon}\t{gene}\tGO:0000002\tIDA\tenables\n" for gene, taxon in enumerate(taxa))
    path.write_text(text)
    assert read_annotations(path, ontology, 9606).identifiers == ["30", "31"]
    path.write_text(text.replace("9606.0", "9,606"))
    with pytest.raises(FileError, match=r"line 32: .*'9,606', not a taxon number"):
        read_annotations(path, ontology, 9606)
