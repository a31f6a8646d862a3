from pathlib import Path

import pandas as pd
import pytest
from examples import graph_content, read_result, write_edges, write_rows, write_sets

from genetrellis import Project

SPELLINGS = {
    "6-Sep": "SEPTIN6",
    "HBM": "HBM",
    "MCM2": "MCM2",
    "7157": "TP53",
    "ENSG00000149311.12": "ATM",
    "ENSG00000182378.14_PAR_Y": "PLCXD1",
    "P38398": "BRCA1",
    "9606.ENSP00000258149": "MDM2",
    "myc": "MYC",
    " EGFR ": "EGFR",
    "C9ORF72": "C9orf72",
    "NA": "NA",
}
HEIRS = {"1-Mar": "MARCHF1, MTARC1", "QARS": "EPRS1, QARS1"}


def members(project):
    return dict(project.query("MATCH (g)-[:MEMBER_OF]->(s) RETURN s.name, g.symbol").to_numpy())


def seeds_of(cli, name, seeds):
    cli("analyze", "prioritize", "--name", name, "--seeds", seeds)
    genes = pd.read_csv(f"results/{name}/genes.tsv", sep="\t", keep_default_na=False)
    return set(genes.query("seed")["gene"])


def star(project, genes):
    project.ingest_network(write_edges("edges.tsv", [("ACTB", gene) for gene in genes]), name="net")


def test_every_spelling_reaches_its_gene_in_files(human, cli):
    sets = {f"set {written}.": [written] for written in SPELLINGS}
    assert "date repaired" in cli("ingest", "genesets", write_sets("sets.gmt", sets), "--name", "sets")
    assert members(human) == {f"set {written}.": gene for written, gene in SPELLINGS.items()}
    star(human, SPELLINGS)
    partners = human.query("MATCH (:Gene {symbol: 'ACTB'})-[:INTERACTS_NET]-(g) RETURN g.symbol AS gene")
    assert set(partners["gene"]) == set(SPELLINGS.values())


def test_every_spelling_reaches_its_gene_in_seeds(human, cli):
    star(human, [*SPELLINGS.values(), "LRP5", "MCM7"])
    assert seeds_of(cli, "typed", ",".join(SPELLINGS)) == set(SPELLINGS.values())
    listed = write_rows("seeds.txt", [[written] for written in SPELLINGS])
    assert seeds_of(cli, "listed", listed) == set(SPELLINGS.values())


def test_nan_is_text(human, cli):
    star(human, ["nan", "TP53", "SCN11A"])
    assert seeds_of(cli, "run", "nan") == {"nan"}


def test_unmatched_identifiers_are_written_with_both_heirs(human, cli):
    sets = {written: [written] for written in [*HEIRS, "NOSUCH1", "999999999", "TP53"]}
    assert "unmatched.tsv" in cli("ingest", "genesets", write_sets("sets.gmt", sets), "--name", "sets")
    assert members(human) == {written: written for written in sets if written != "999999999"}
    unmatched = read_result("sets", "unmatched").set_index("identifier")
    hows = {"1-Mar": "ambiguous", "QARS": "ambiguous", "NOSUCH1": "unknown", "999999999": "unmapped"}
    assert unmatched["how"].to_dict() == hows
    assert unmatched["candidates"].dropna().to_dict() == HEIRS


def test_seeds_with_two_heirs_name_both_and_take_neither(human, cli):
    star(human, ["TP53", "MARCHF1", "MTARC1", "EPRS1", "QARS1"])
    assert seeds_of(cli, "run", "TP53,1-Mar,QARS") == {"TP53"}
    for written, heirs in HEIRS.items():
        assert f"{written} (which may be {heirs})" in " ".join((cli.out + cli.err).split())


def test_mouse_symbols_are_refused_with_the_match_rate(human, cli):
    star(human, ["TOP2A", "CYBB", "TP53"])
    mouse = write_sets("mouse.gmt", {"S": ["Top2a", "Cybb", "Trp53"]})
    assert "0 of 3 (0%)" in cli.refuses("ingest", "genesets", mouse, "--name", "mouse")
    assert "not orthology" in cli.refuses("analyze", "prioritize", "--name", "run", "--seeds", "Top2a,Cybb")
    assert human.list()["name"].tolist() == ["net"]


HGNC = (
    "hgnc_id\tsymbol\tstatus\tprev_symbol\talias_symbol\tentrez_id\tensembl_gene_id\n"
    'HGNC:1\tNEW1\tApproved\t"OLD1|OLD2"\tNEW2\t11\tENSG00000000011\nHGNC:2\tNEW2\tApproved\t\t\t12\t\n'
)
GENE_INFO = (
    "#tax_id\tGeneID\tSymbol\tSynonyms\tdbXrefs\n"
    "9606\t11\tNEW1\tOLD2|NEW2\tHGNC:HGNC:1|Ensembl:ENSG00000000011\n9606\t12\tNEW2\t-\t-\n"
)


@pytest.mark.parametrize("catalogue", [HGNC, GENE_INFO], ids=["HGNC", "gene_info"])
def test_init_takes_a_catalogue(empty_server, cli, catalogue):
    Path("genes.txt").write_text(catalogue)
    cli("init", "--uri", empty_server.bolt_uri, "--genes", "genes.txt")
    expected = {"OLD2": "NEW1", "11": "NEW1", "HGNC:1": "NEW1", "ENSG00000000011.2": "NEW1", "NEW2": "NEW2"}
    cli("ingest", "genesets", write_sets("sets.gmt", {written: [written] for written in expected}), "--name", "sets")
    assert members(Project()) == expected
    before = graph_content(Project())
    assert "not a gene catalogue" in cli.refuses("init", "--genes", "sets.gmt")
    assert graph_content(Project()) == before
