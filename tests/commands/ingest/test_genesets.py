import gzip
from pathlib import Path

import pytest
from examples import graph_content, read_result, write_edges, write_sets

from genetrellis import Project

SETS = {"DNA repair": ["ATM", "BRCA1", "TP53"], "cell growth": ["MYC", "TP53"]}
PAIRS = [(name, gene) for name, genes in SETS.items() for gene in genes]
LIST = "path:hsa00010\tGlycolysis - Homo sapiens (human)\nhsa04010\tMAPK - two - Homo sapiens (human)\n"
LINKS = "hsa:7157\tpath:hsa00010\nhsa:472\tpath:hsa00010\nhsa:4609\tpath:hsa04010\n"


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def rows(template):
    return "".join(template.format(*pair) + "\n" for pair in PAIRS)


def stored(project):
    found = project.query("MATCH (g)-[:MEMBER_OF]->(s) RETURN s.name AS name, collect(g.symbol) AS genes")
    return {name: sorted(genes) for name, genes in found.to_numpy()}


LAYOUTS = {
    "GMT": "DNA repair\tna\tATM\tBRCA1\tTP53\t\t\n\ncell growth\t\tMYC\t\tTP53\nempty\tna\t\n",
    "Enrichr": "DNA repair\t\tATM,1.0\tBRCA1,1.0\tTP53,1.0\t\ncell growth\t\tMYC,1.0\tTP53,0.5\t\n",
    "Menche": "\tDNA repair\tATM\tBRCA1\tTP53\n\tcell growth\tMYC\tTP53\n",
    "GMX": "DNA repair\tcell growth\nna\tna\nATM\tMYC\nBRCA1\tTP53\nTP53\t\n",
    "columns": "My sets\n\nDNA repair,cell growth\nATM,MYC\nBRCA1,TP53\nTP53,\n",
    "set, gene": rows("{0}\t{1}"),
    "gene, set": rows("{1};{0}"),
    "header": "Gene,Pathway\n" + rows("{1},{0}"),
    "unknown header": "process\tplayer\n" + rows("{0}\t{1}"),
    "joined": "set\tgenes\nDNA repair\tATM, BRCA1, TP53\ncell growth\tMYC;TP53\n",
    "msigdbr": "gs_cat\tgs_name\tgene_symbol\tentrez_gene\thuman_gene_symbol\n" + rows("H\t{0}\t{1}\t1\tX"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_recognised_from_its_content(project, cli, layout):
    cli("ingest", "genesets", write("sets.txt", LAYOUTS[layout]), "--name", "sets")
    assert stored(project) == SETS


def test_each_gene_list_is_a_set_named_after_its_file(project, cli):
    files = write("up.v2.txt", "gene\nMYC\nNA\n"), write("down.csv", '"","x"\n"1","ATM"\n"2","TP53"\n')
    cli("ingest", "genesets", *files, write("row.txt", "ATM, MYC, TP53\n"), "--name", "lists")
    assert stored(project) == {"up.v2": ["MYC", "NA"], "down": ["ATM", "TP53"], "row": ["ATM", "MYC", "TP53"]}


def test_kegg_in_any_order_and_direction(human, cli):
    turned = "".join("\t".join(line.split()[::-1]).removeprefix("path:") + "\n" for line in LINKS.splitlines())
    for files in ([write("list", LIST), write("links", LINKS)], [write("turned", turned), "list"]):
        cli("ingest", "genesets", *files, "--name", "kegg")
        assert stored(human) == {"Glycolysis": ["ATM", "TP53"], "MAPK - two": ["MYC"]}
        cli("drop", "kegg")
    cli("ingest", "genesets", "links", "--name", "kegg")
    assert stored(human) == {"hsa00010": ["ATM", "TP53"], "hsa04010": ["MYC"]}
    assert "same organism" in cli.refuses(
        "ingest", "genesets", "links", write("mmu", LIST.replace("hsa", "mmu")), "--name", "x"
    )


def test_sets_are_found_by_id(human, cli):
    wiki = "Wnt%WikiPathways_2018%WP1%Homo sapiens\thttp://a\t7157\nWnt%WikiPathways_2018%WP2%Homo sapiens\t\t472\n"
    files = write("wiki.gmt", wiki), write("enrichr.txt", "growth (GO:0040007)\t\tMYC\n")
    cli("ingest", "genesets", *files, "--name", "sets")
    assert stored(human) == {"Wnt (WP1)": ["TP53"], "Wnt (WP2)": ["ATM"], "growth (GO:0040007)": ["MYC"]}
    human.ingest_network(write_edges("edges.tsv", [("TP53", "ATM"), ("ATM", "MYC")]), name="net")
    cli("analyze", "prioritize", "--name", "run", "--seeds", "set:WP1", "--seeds", "set:GO:0040007")
    assert set(read_result("run").query("seed")["gene"]) == {"TP53", "MYC"}


def test_awkward_names_come_back_unchanged(project, cli):
    sets = {name: ["A"] for name in ["3',5'-cAMP", 'a "b" c', "`x`}) DELETE", "<script>1</script>", "=1+1", "50%"]}
    cli("ingest", "genesets", write_sets("sets.gmt", sets), "--name", "sets")
    assert stored(project) == sets


def test_bad_files_leave_the_graph_unchanged(project, cli):
    cli("ingest", "genesets", write_sets("good.gmt", SETS), "--name", "good")
    before = graph_content(project)
    for text, message in [
        ("A\tna\tX\n\nA\tna\tY\n", "line 3: the set 'A' is already in bad.txt, line 1"),
        (LIST, "link/pathway/hsa"),
        (LINKS.replace("hsa", "mmu"), "organism 'mmu'"),
        (LINKS + "hsa:1\tpath:hs", "line 4"),
        ("W%WikiPathways_1%WP1%Mus musculus\thttp://a\t22059\n", "--orthologs"),
        ("set\tgene\nA\tX\nA\tY\tZ\nB\tX\nB\tY\n", "line 3"),
        ("set\tgene\nA\tX\n\tY\n", "line 3: this gene has no set"),
        ("TP53\tMDM2\nMYC\tTP53\n", "may be a network"),
        ("TP53\t0.5\nMYC\t-1.5\n", "measurements"),
        ("gene\ts1\ts2\nTP53\t1.5\t2\nMYC\t3\t4.5\n", "measurements"),
        ("<!DOCTYPE html>\n<html><body>Log in</body></html>\n", "web page"),
    ]:
        assert message in cli.refuses("ingest", "genesets", write("bad.txt", text), "--name", "bad")
    Path("cut.gmt.gz").write_bytes(gzip.compress(LAYOUTS["GMT"].encode())[:-12])
    assert "cut.gmt.gz" in cli.refuses("ingest", "genesets", "cut.gmt.gz", "--name", "bad")
    assert graph_content(project) == before


def test_small_published_files(human, cli, real_data):
    files = [*real_data.glob("genesets/kegg_*"), real_data / "genesets/randomSets.gmx"]
    cli("ingest", "genesets", *files, real_data / "genes/TF_names_v_1.01.txt", "--name", "sets")
    sets = stored(human)
    assert (len(sets), len(sets["Glycolysis / Gluconeogenesis"])) == (14, 15)
    assert "OGFOD2" in sets["random1"]
    assert len(sets["TF_names_v_1.01"]) > 1630 and "TF" not in sets["TF_names_v_1.01"]


ORTHOLOGS = [("Trp53", "TP53"), ("Ins2", "INS"), ("Ins1", "INS"), ("Fcgr4", "FCGR3A"), ("Fcgr4", "FCGR3B")]
MOUSE_SETS = {"S": ["Trp53", "Ins1", "Ins2", "Fcgr4", "Gm1"], "LOST": ["Gm1"]}


def orthologs(template):
    return "".join(template.format(*pair, row) + "\n" for row, pair in enumerate(ORTHOLOGS, 1))


TABLES = {
    "mouse, human": orthologs("{0}\t{1}"),
    "human, mouse": "Human,Mouse\n" + orthologs("{1},{0}") + "NA,Gm1\n",
    "BioMart": "Gene stable ID,Gene name,Human gene stable ID,Human gene name,Human homology type\n"
    + orthologs("ENSMUSG0000000000{2},{0},ENSG0000000000{2},{1},ortholog_one2many")
    + "ENSMUSG00000000009,Gm1,,,\n",
    "biomaRt": "external_gene_name\tmmusculus_homolog_associated_gene_name\n" + orthologs("{1}\t{0}"),
    "MGI": "DB Class Key\tCommon Organism Name\tNCBI Taxon ID\tSymbol\tEntrezGene ID\tMouse MGI ID\tHGNC ID\n"
    + orthologs("{2}\tmouse, laboratory\t10090\t{0}\t1{2}\tMGI:{2}\t\n{2}\thuman\t9606\t{1}\t2{2}\t\tHGNC:{2}"),
    "HCOP": "human_entrez_gene\thgnc_id\thuman_name\thuman_symbol\tmouse_entrez_gene\tmgi_id\tmouse_symbol\tsupport\n"
    + orthologs("2{2}\tHGNC:{2}\ta name\t{1}\t-\tMGI:{2}\t{0}\tOMA,NCBI,Ensembl")
    + "8626\tHGNC:9\ta name\tTP63\t-\tMGI:1\tTrp53\tOMA,OMA\n",
}


@pytest.mark.parametrize("layout", TABLES)
def test_orthologs_carry_sets_over(project, layout):
    result = project.ingest_genesets(
        write_sets("m.gmt", MOUSE_SETS), name="m", orthologs=write("o.txt", TABLES[layout])
    )
    assert stored(project) == {"S": ["FCGR3A", "FCGR3B", "INS", "TP53"]}
    counts = dict(result.counts.to_numpy())
    assert counts["genes with several orthologs, replaced by all"] == counts["identifiers: no ortholog"] == 1
    assert counts["members with no ortholog, left out"] == 2
    assert read_result("m", "unmatched")["identifier"].tolist() == ["Gm1"]


def test_orthologs_by_entrez_reach_the_catalogue(human, cli):
    cli(
        "ingest",
        "genesets",
        write("k", "mmu:11\tpath:mmu00010\n"),
        "--name",
        "m",
        "--orthologs",
        write("o", TABLES["MGI"]),
    )
    assert stored(human) == {"mmu00010": ["TP53"]}


def test_a_table_that_does_not_fit_is_refused(project, cli):
    for genes, table, message in [
        (["TP53", "INS"], TABLES["mouse, human"], "Leave out --orthologs"),
        (["TP53", "INS"], TABLES["MGI"], "Leave out --orthologs"),
        (["1", "2"], "1\t2\n2\t1\n", "cannot be told"),
        (["Gm1"], TABLES["HCOP"], "is in this table"),
        (["Trp53"], TABLES["MGI"].replace("9606", "10116"), "these two organisms"),
        (["Trp53"], "Trp53\nIns1\n", "not an ortholog table"),
    ]:
        files = write_sets("s.gmt", {"S": genes}), "--orthologs", write("o.txt", table)
        assert message in cli.refuses("ingest", "genesets", *files, "--name", "s")
    assert project.list().empty


def test_a_mouse_project_takes_mouse_sets_and_carries_human_ones(empty_server, cli):
    genes = (
        "#tax_id\tGeneID\tSymbol\tSynonyms\n10090\t22059\tTrp53\tp53\n10090\t16333\tIns1\t-\n10090\t16334\tIns2\t-\n"
    )
    cli("init", "--uri", empty_server.bolt_uri, "--organism", 10090, "--genes", write("gene_info", genes))
    cli("ingest", "genesets", write_sets("m.gmt", {"M": ["p53", "16333", "Ins2"]}), "--name", "m")
    write_sets("h.gmt", {"H": ["INS"]})
    cli("ingest", "genesets", "h.gmt", "--name", "h", "--orthologs", write("o.txt", TABLES["mouse, human"]))
    assert stored(Project()) == {"M": ["Ins1", "Ins2", "Trp53"], "H": ["Ins1", "Ins2"]}
