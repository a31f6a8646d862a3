"""Gene sets and annotations as they are published, and edits to them."""

import json
from pathlib import Path

import openpyxl

SETS = {"repair of DNA": ["ATM", "TP53"], "growth": ["MYC"]}
OBO = "format-version: 1.2\n" + "".join(
    f"\n[Term]\nid: GO:000000{number}\nname: process {number}\nnamespace: biological_process\n" for number in (1, 2)
)


def write(name, text):
    Path(name).write_text(text)
    return name


def pairs(project, pattern):
    found = project.query(f"MATCH {pattern} RETURN s.name AS name, collect(g.symbol) AS genes")
    return {name: sorted(genes) for name, genes in found.to_numpy()}


def test_sets_come_from_json_a_sheet_or_chosen_columns(human, cli):
    records = {name: {"pmid": "1", "geneSymbols": genes} for name, genes in SETS.items()}
    rows = [(472, 1, "repair of DNA"), (7157, 1, "repair of DNA"), (4609, 2, "growth")]
    mapping = write("map.txt", "".join(f"{g}\tR-HSA-{n}\thttps://a/{n}\t{s}\tTAS\tHomo sapiens\n" for g, n, s in rows))
    book = openpyxl.Workbook()
    book.active["A1"] = "about"
    sheet = book.create_sheet("sets")
    for row in [("gene", "number", "pathway"), *rows]:
        sheet.append(row)
    book.save("book.xlsx")
    refusal = cli.refuses("ingest", "genesets", mapping, "--name", "sets")
    assert "4 (repair of DNA)" in refusal and "--set-column and --gene-column" in refusal
    assert "--sheet" in cli.refuses("ingest", "genesets", "book.xlsx", "--name", "sets")
    for arguments in (
        [write("sets.json", json.dumps(records))],
        [mapping, "--set-column", "4", "--gene-column", "1"],
        ["book.xlsx", "--sheet", "sets"],
    ):
        cli("ingest", "genesets", *arguments, "--name", "sets")
        assert pairs(human, "(g)-[:MEMBER_OF]->(s)") == SETS
        cli("drop", "sets")


def test_annotations_come_from_a_plain_list_and_name_no_rna(human, cli):
    row = "DB\t{0}\t{1}\tinvolved_in\tGO:0000001\tPMID:1\tIDA\t\tP\t\t\t{2}\ttaxon:9606\t20200101\tDB\n"
    gaf = row.format("P04637", "TP53", "protein") + row.format("URS0000000001_9606", "URS0000000001_9606", "miRNA")
    plain = "gene\tterms\nTP53\tGO:0000001;GO:0000002\nATM\t\nMYC\tGO:0000002\n"
    for text, expected in (
        (gaf, {"process 1": ["TP53"]}),
        (plain, {"process 1": ["TP53"], "process 2": ["MYC", "TP53"]}),
    ):
        cli("ingest", "go", write("go.obo", OBO), write("annotations.txt", text), "--name", "go")
        assert pairs(human, "(g)-[:ANNOTATED_WITH]->(s)") == expected
        cli("drop", "go")


def test_an_edited_set_is_a_difference_and_a_new_gene_elsewhere_is_none(project, cli):
    genes = [f"G{number}" for number in range(40)]
    sets = "".join(f"S{start}\tna\t" + "\t".join(genes[start : start + 20]) + "\n" for start in (0, 10, 20))
    cli("ingest", "genesets", write("sets.gmt", sets), "--name", "sets")
    command = ("analyze", "enrich", "--name", "run", "--genes", ",".join(genes[:12]), "--collection", "sets")
    cli(*command)
    project.query("CREATE (:Gene {symbol: 'A0'})", write=True)
    cli(*command)
    project.query("MATCH (:Gene {symbol: 'G15'})-[m:MEMBER_OF]->({name: 'S0'}) DELETE m", write=True)
    assert "the sets of sets" in cli.refuses(*command)
