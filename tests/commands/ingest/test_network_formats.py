import gzip
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import graph_content, read_result, write_edges, write_rows

from genetrellis import Project
from genetrellis.loaders.genes.catalogue import shipped_catalogue

PAIRS = "MATCH (a)-[e:INTERACTS_NET]->(b) RETURN a.symbol, b.symbol, e.score ORDER BY a.symbol, b.symbol"
P53, MDM2, EGFR = "9606.ENSP00000269305", "9606.ENSP00000258149", "9606.ENSP00000275493"
BIOGRID = [
    "#BioGRID Interaction ID",
    *(f"{column} Interactor {side}" for column in ("Entrez Gene", "Official Symbol", "Organism ID") for side in "AB"),
    "Experimental System Type",
]
BIOGRID_ROWS = [
    (1, 7157, 4193, "P53", "MDM2", 9606, 9606, "physical"),
    (2, 4193, 7157, "MDM2", "P53", 9606, 9606, "physical"),
    (3, 7157, 7157, "P53", "P53", 9606, 9606, "physical"),
    (4, 7157, 11920, "P53", "Atm", 9606, 10090, "physical"),
    (5, 7157, 4609, "P53", "MYC", 9606, 9606, "genetic"),
    (6, 999999999, "-", "ATM", "CHEK2", 9606, 9606, "physical"),
]


@pytest.fixture
def load(cli):
    """Loads a file as `net` and returns its pairs as text, with their scores."""

    def run(path, *options):
        if "net" in Project().list()["name"].tolist():
            cli("drop", "net")
        cli("ingest", "network", path, "--name", "net", *options)
        return {f"{first} {second}": score for first, second, score in Project().query(PAIRS).to_numpy()}

    return run


def printed(cli, what):
    return int(next(line for line in cli.out.splitlines() if what in line).split()[0])


def write_text(text, name="network.txt"):
    Path(name).write_bytes(text.encode())
    return name


def record(first, second, width, **cells):
    row = ["-"] * 46
    row[:2], row[9:12] = (first, second), ("taxid:9606(human)", "taxid:9606", 'psi-mi:"MI:0915"(physical association)')
    row[14] = "author score:high|intact-miscore:0.56"
    for column, cell in cells.items():
        row[int(column[1:])] = cell
    return row[:width]


def test_biogrid_keeps_physical_pairs_of_the_organism(human, cli, load):
    path = write_rows("biogrid.txt", [BIOGRID, *BIOGRID_ROWS])
    assert list(load(path)) == ["ATM CHEK2", "MDM2 TP53"]
    for what in ("another organism", "genetic interactions", "self-loops", "repeated pairs"):
        assert printed(cli, what) == 1
    assert list(load(path, "--genetic")) == ["ATM CHEK2", "MDM2 TP53", "MYC TP53"]


def test_biogrid_by_symbol_without_a_catalogue(project, load):
    assert list(load(write_rows("biogrid.txt", [BIOGRID, *BIOGRID_ROWS]))) == ["ATM CHEK2", "MDM2 P53"]


@pytest.mark.parametrize("width", [15, 36, 42, 46])
def test_mitab(human, cli, load, width):
    p53 = "uniprotkb:P04637-2"
    rows = [
        record(p53, "entrez gene/locuslink:4193|biogrid:1", width),
        record(p53, "uniprotkb:A0A999ZZZ9", width, c5="uniprotkb:ATM(gene name)", c14="intact-miscore:0.9"),
        record(p53, 'chebi:"CHEBI:15422"', width, c10="taxid:-2(chemical synthesis)", c14="-"),
        record(p53, "uniprotkb:P01106", width, c11='psi-mi:"MI:2373"(negative genetic interaction (sensu BioGRID))'),
        record(p53, "uniprotkb:P23804", width, c10="taxid:10090(mouse)"),
        record(p53, "intact:EBI-1", width),
    ]
    rows += [record(p53, "uniprotkb:P00533", width, c35="true")] * (width > 35)
    assert load(write_rows("intact.txt", rows)) == {"ATM TP53": 0.9, "MDM2 TP53": 0.56}
    assert printed(cli, "small molecule") == printed(cli, "no gene") == 1
    rows.append(record(p53, "uniprotkb:P38398", width, c14="-"))
    assert load(write_rows("intact.txt", rows)) == dict.fromkeys(["ATM TP53", "BRCA1 TP53", "MDM2 TP53"])


@pytest.mark.parametrize("separator", " \t")
@pytest.mark.parametrize("relation", ["pp", "1", "controls-state-change-of"])
def test_sif_with_several_targets_and_lone_genes(project, cli, load, separator, relation):
    rows = [["X"], ["A", relation, "B", "C"], ["C", relation, "D"], ["Y"], ["Z"]]
    assert list(load(write_rows("network.txt", rows, separator))) == ["A B", "A C", "C D"]
    assert "7 genes, 3 edges" in cli.out


def test_a_numeric_relation_is_told_from_a_gene(project, cli, load):
    assert load(write_text("5 1 310\n5 1 7157\n")) == {"310 5": None, "5 7157": None}
    star = "".join(f"{gene} 1 900\n" for gene in range(2, 300))
    assert len(load(write_text(star + "2 3 700\n"))) == 299
    assert load(write_text("5 6 1\n5 7 1\n")) == {"5 6": 1, "5 7": 1}
    assert "may be SIF's relation" in cli.refuses("ingest", "network", write_text(star), "--name", "other")


def test_channels_are_combined_with_the_prior(human, cli, load):
    header = ("protein1", "protein2", "experiments", "experiments_transferred", "database", "textmining")
    rows = [(*header, "combined_score"), (P53, MDM2, 621, 0, 700, 585, 948), (P53, EGFR, 0, 300, 0, 0, 300)]
    links = write_rows("links.txt", rows, " ")
    expected = {"EGFR TP53": 0.3, "MDM2 TP53": 0.835}  # 1 - 0.379 * 0.415 / 0.959
    assert load(links, "--channel", "experimental,textmining") == expected
    assert load(links, "--channel", "textmining", "--channel", "Experiments") == expected
    assert load(links, "--channel", "database", "--min-score", 700) == {"MDM2 TP53": 0.7}
    assert "Choose from" in cli.refuses("ingest", "network", links, "--name", "other", "--channel", "gossip")
    assert "no column" in cli.refuses("ingest", "network", links, "--name", "other", "--channel", "fusion")


def test_top_share_counts_distinct_edges_and_keeps_ties(project, cli, load):
    edges = [("A", f"G{number}", score) for number, score in enumerate([9, 8, 7, 5, 5, 4, 3, 2, 1, 0])]
    edges += [("G0", "A", 9), ("B", "B", 99)]
    for rows in (edges, edges[::-1]):
        path = write_edges("edges.tsv", rows)
        assert list(load(path, "--top-share", 0.3).values()) == [9, 8, 7]
        assert list(load(path, "--top-share", 0.4).values()) == [9, 8, 7, 5, 5]
        assert "6 genes" in cli.out
    assert "no score" in cli.refuses("ingest", "network", write_text("A B\n"), "--name", "b", "--top-share", 0.1)


def test_thousandths_without_a_header_take_either_threshold(project, cli, load):
    path = write_text("A B 700\nB C 699\n")
    assert load(path, "--min-score", 0.7) == load(path, "--min-score", 700) == {"A B": 700}
    assert "unclear" in cli.refuses("ingest", "network", write_text("A B 70\n"), "--name", "b", "--min-score", 0.7)


def test_identifiers_reach_their_genes(human, load):
    partners = [" tp53 ", "6-Sep", "1-Mar", "QARS", "HBM", "C9ORF72", "ENSG00000149311.12", "P01106", "4193", "NA"]
    pairs = load(write_edges("edges.tsv", [("ZYX", partner) for partner in partners]))
    genes = {"TP53", "SEPTIN6", "1-Mar", "QARS", "HBM", "C9orf72", "ATM", "MYC", "MDM2", "NA"}
    assert set(pairs) == {f"{gene} ZYX" for gene in genes}
    assert "EPRS1, QARS1" in Path("results/net/unmatched.tsv").read_text()


def test_names_stay_text(project, load):
    names = ["3',5'", "`x`", "<script>", "=1+1", "nan"]
    assert set(load(write_edges("edges.tsv", [(name, "zz") for name in names]))) == {f"{name} zz" for name in names}


def test_a_file_as_saved(project, load):
    text = "\ufeffMy network;;\r\n\r\nGene A;Gene B;Score\r\nA;B;0,9\r\n;;\r\nB;C;0,5\r\n"
    assert load(write_text(text)) == {"A B": 0.9, "B C": 0.5}
    assert list(load(write_text("\ufeffMy own network\r\n\r\nA pp B\r\n\r\nB pp C\r\n"))) == ["A B", "B C"]


def test_every_kind_of_identifier_gives_one_ranking(human, cli):
    genes = shipped_catalogue().dropna(subset=["entrez", "ensembl"])
    genes = genes.drop_duplicates("entrez", keep=False).drop_duplicates("ensembl", keep=False).iloc[::400][:60]
    edges = np.random.default_rng(0).integers(0, len(genes), (300, 2))
    seeds, rankings = ",".join(genes["symbol"][:5]), []
    for kind in ("symbol", "entrez", "ensembl"):
        cli("ingest", "network", write_rows(f"{kind}.tsv", genes[kind].to_numpy()[edges]), "--name", kind)
        cli("analyze", "prioritize", "--network", kind, "--seeds", seeds, "--name", f"by_{kind}")
        rankings.append(read_result(f"by_{kind}"))
    assert rankings[0]["score"].nunique() > 10
    for ranking in rankings[1:]:
        pd.testing.assert_frame_equal(ranking, rankings[0])


@pytest.mark.slow
def test_bad_files_are_explained_and_change_nothing(human, cli, load):
    load(write_text("TP53 MDM2\n"))
    before = graph_content(human)
    biogrid = write_rows("biogrid.txt", [BIOGRID, *BIOGRID_ROWS]).read_bytes()
    mitab = write_rows("mitab.txt", [record("uniprotkb:P04637", "uniprotkb:P01106", 15)] * 4).read_bytes()
    cases = [
        (gzip.compress(biogrid)[:-20], "cut off"),
        (b"<!DOCTYPE html>\n<html><body>Not found</body></html>\n", "web page"),
        (b"gene\ts1\ts2\nTP53\t1\t2\nMYC\t3\t4\n", "this looks like an expression matrix"),
        (b"name\tstate\nS1\ttumour\nS2\ttumour\nS3\tnormal\n", "not look like a network of genes"),
        (b"#string_protein_id\talias\tsource\n9606.P1\tTP53\tKEGG_NAME\n", "with --names"),
        (biogrid + b"7\t7157\t4193\n", "line 8: the table has 8 columns, but this row has 3. Correct"),
        (biogrid.replace(b"9606", b"9913"), "init --organism 9913"),
        (mitab + b"uniprotkb:P04637\tunipr\n", "line 5: the table has 15 columns, but this row has 2. Correct"),
        (b"TP53 pp MDM2\nTP53 pp ATM\nMYC pp\n", "line 3: this SIF row has a relation but no target. Write"),
        (b"TP53 MDM2 0.9\nTP53 ATM 0.8\nMYC MAX 0.7\nMYC\n", "line 4: the table has 3 columns"),
    ]
    for content, message in cases:
        Path("bad.txt").write_bytes(content)
        refusal = cli.refuses("ingest", "network", "bad.txt", "--name", "bad")
        assert "bad.txt" in refusal
        assert message in refusal
    assert "orthology" in cli.refuses("ingest", "network", write_text("Top2a Cybb\nCybb Myc\n"), "--name", "bad")
    assert graph_content(human) == before


def test_small_published_files(human, real_data, load):
    folder = real_data / "networks"
    assert list(load(folder / "intact_10075675.mitab.txt"))[:2] == ["SEC23A SEC24B", "SEC23A SEC24C"]
    assert "FLNC MAP2K4" in load(folder / "biogrid_human.excerpt.tab2.txt")
    assert "NR3C1 SFN" in load(folder / "BIOGRID-GENE-109165-4.4.245.tab3.txt.gz")
    assert load(folder / "string_interactions.tsv")["AKT1 MAPK1"] == 0.988
    assert load(folder / "string_interactions.old_layout.tsv", "--channel", "database")["CCNB2 CDK2"] == 0.9


def test_cow_mitab(empty_server, real_data, load):
    Project().init(uri=empty_server.bolt_uri, organism=9913)
    assert "DNMT1 RB1" in load(real_data / "networks" / "BIOGRID-ORGANISM-Bos_taurus-3.1.74.mitab")
