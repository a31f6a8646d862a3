import json
from pathlib import Path

import pandas as pd
import pytest

from genetrellis import Project
from genetrellis.errors import InputError
from genetrellis.loaders import shipped
from genetrellis.loaders.genes.catalogue import shipped_catalogue
from genetrellis.loaders.genes.identifiers import Catalogue
from genetrellis.options.init import BuiltinOptions
from genetrellis.workflows.ingest.builtin import shipped_source

MEMBERS = "MATCH (g:Gene)-[:MEMBER_OF]->({name: 'HALLMARK_PANCREAS_BETA_CELLS'}) RETURN g.symbol AS gene"


@pytest.fixture(scope="module")
def mouse():
    return Catalogue(shipped_catalogue(10090), 10090)


def source(resource, catalogue, **options):
    return shipped_source(BuiltinOptions.checked(resource=resource, **options), catalogue)


def test_a_mouse_project_gets_its_own_network_and_carried_sets(mouse):
    network, pathways = source("string", mouse), source("reactome", mouse)
    assert {"Atm", "Jak1", "Trp53", "Ccl2", "Ins1"} <= set(network.genes) & set(pathways.genes)
    assert {*network.genes, *pathways.genes} <= set(mouse.genes["symbol"])
    assert "orthologs" in pathways.summary
    assert "orthologs" not in network.summary


def test_carried_annotations_claim_no_experiment_in_the_mouse(empty_server):
    project = Project().init(uri=empty_server.bolt_uri, organism=10090, genes="none")
    Path("binding.obo").write_text(
        "[Term]\nid: GO:0005158\nname: insulin receptor binding\nnamespace: molecular_function\n"
    )
    with pytest.MonkeyPatch.context() as patch:  # one term loads much sooner than all
        patch.setattr(shipped, "GO_TERMS", Path("binding.obo"))
        project.ingest_builtin("go", evidence="experimental")
    rows = project.query("MATCH (g:Gene)-[a:ANNOTATED_WITH]->() RETURN g.symbol AS gene, a.evidence AS evidence")
    assert set(rows["evidence"]) == {"ISO"}
    assert {"Ins1", "Ins2", "Irs1"} <= set(rows["gene"])


def test_a_gene_keeps_one_node_under_an_older_catalogue():
    older = shipped_catalogue().replace({"symbol": {"H2AX": "H2AFX", "ATM": "JAK1", "JAK1": "ATM"}})
    table = source("hallmark", Catalogue(older, 9606)).resolution.table
    now = source("hallmark", Catalogue(shipped_catalogue(), 9606)).resolution.table
    assert table["gene"].isin(older["symbol"]).all()
    assert table["gene"][now["gene"] == "JAK1"].tolist() == ["ATM"]


@pytest.mark.parametrize("resource", ["string", "go", "reactome", "hallmark"])
def test_another_organism_is_sent_to_fetch(resource):
    with pytest.raises(InputError, match=r"organism is 10116.*genetrellis fetch"):
        source(resource, Catalogue(pd.DataFrame(), 10116))


def test_wrong_options_are_refused(cli, tmp_path):
    assert "'reactome', 'hallmark'" in cli.refuses("ingest", "builtin", "kegg", "--project", tmp_path)
    assert "Only go" in cli.refuses("ingest", "builtin", "string", "--evidence", "IDA", "--project", tmp_path)
    with pytest.raises(InputError, match=r"(?i)resource"):
        Project(tmp_path).ingest("builtin", name="pathways")
    assert not list(tmp_path.iterdir())


def test_a_mouse_project_without_a_catalogue_keeps_that_and_gets_symbols(empty_server, cli):
    project = Project().init(uri=empty_server.bolt_uri, organism=10090, genes="none")
    project.init(organism=10090)
    project.ingest_genesets({"mine": ["ENSMUSG00000059552", "ENSMUSG00000035804"]}, name="mine")
    assert "fetch genes" in cli.refuses("ingest", "builtin", "hallmark")
    project.drop("mine")
    assert "mouse orthologs" in cli("ingest", "builtin", "hallmark")
    assert {"Ins1", "Ins2", "Pdx1"} <= set(project.query(MEMBERS)["gene"])


def test_a_study_and_python_load_the_same_source_with_its_credit(human):
    Path("study.toml").write_text('[sources.hallmark]\ningest = "builtin"\n')
    human.run("study.toml")
    assert human.ingest_builtin("hallmark").unchanged
    assert {"INS", "PDX1"} <= set(human.query(MEMBERS)["gene"])
    [manifest] = [json.loads(path.read_text()) for path in Path().rglob("source.json")]
    assert "MSigDB 7.5.1 (Broad Institute, CC BY 4.0)" in manifest["summary"]
    assert Path(manifest["provenance"]["inputs"][0]["path"]) == shipped.HALLMARKS
