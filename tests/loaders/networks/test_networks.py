import gzip
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from genetrellis.errors import FileError
from genetrellis.loaders.networks.read import read_network

BODY = "TP53\tMDM2\t0.9\nNA\tnan\t0.75\nMYC\tMYC\t0.5\n"
EDGES = [("TP53", "MDM2"), ("NA", "nan"), ("MYC", "MYC")]
PAIRS = "".join(f"{first}\t{second}\n" for first, second in EDGES)
LINKS = "protein1 protein2 combined_score\n9606.P1 9606.P2 700\n9606.P2 9606.P1 700\n9606.P1 9606.P3 699\n"
INFO = "#string_protein_id\tpreferred_name\tprotein_size\n9606.P1\tTP53\t393\n9606.P2\tNA\t491\n"


def read(folder, text, name="network.txt", **options):
    (folder / name).write_text(text)
    return read_network(folder / name, **options)


def edges(network):
    ends = zip(network.first, network.second, strict=True)
    return [(network.identifiers[first], network.identifiers[second]) for first, second in ends]


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "gene_a\tgene_b\tscore\n" + BODY,
        "TF\tTarget\tweight\n" + BODY,
        "left\tright\tEdge weight\n" + BODY,
        "#node1\tnode2\tcombined_score\n" + BODY,
        "A network\n\n" + BODY,
        BODY.replace("\t", " ").replace(".", ","),
        BODY.replace("\t", ";").replace(".", ","),
        "Weight,source,Gene 2,Gene 1\n0.9,db,MDM2,TP53\n0.75,db,nan,NA\n0.5,db,MYC,MYC\n",
        ",a,b,score\n0,TP53,MDM2,0.9\n4,NA,nan,0.75\n7,MYC,MYC,0.5\n",
        '"from" "to" "weight"\n"1" "TP53" "MDM2" 0.9\n"2" "NA" "nan" 0.75\n"3" "MYC" "MYC" 0.5\n',
        "0,TP53,MDM2,0.9\n1,NA,nan,0.75\n2,MYC,MYC,0.5\n",
    ],
)
def test_scored_edge_lists(tmp_path, text):
    network = read(tmp_path, text)
    assert edges(network) == EDGES
    assert network.scores.tolist() == [0.9, 0.75, 0.5]
    assert network.first.dtype == network.second.dtype == np.int32


@pytest.mark.parametrize("header", ["", "protein1\tprotein2\n", "SOURCE\tTARGET\n", "Bait\tPrey\n", "V1\tV2\n"])
def test_a_header_is_not_an_edge(tmp_path, header):
    network = read(tmp_path, header + PAIRS)
    assert (edges(network), network.scores) == (EDGES, None)


@pytest.mark.parametrize("separator", "\t ,")
@pytest.mark.parametrize(
    "rows",
    ["TF TFRC|A B", "ID1 ID2|A B", "SRC EGFR|A B", "A B|C D", "gene1 gene2|gene3 gene4", "0 1|1 2", "tp53 myc|A B"],
)
def test_a_first_edge_is_not_a_header(tmp_path, rows, separator):
    network = read(tmp_path, rows.replace("|", "\n").replace(" ", separator))
    assert edges(network) == [tuple(row.split()) for row in rows.split("|")]


@pytest.mark.parametrize("min_score", [0.7, 700])
def test_string_links_with_their_names_beside_them(tmp_path, min_score):
    info = tmp_path / "9606.protein.info.v12.0.txt.gz"
    info.write_bytes(gzip.compress(INFO.encode()))
    (tmp_path / "9606.protein.info.v11.5.txt").write_text(INFO.replace("TP53", "OLD"))
    network = read(tmp_path, LINKS, "9606.protein.links.v12.0.txt", min_score=min_score)
    assert (network.format, network.organism, network.files[1]) == ("STRING links", 9606, info)
    assert network.identifiers == ["9606.P1", "9606.P2"]
    assert network.names == {"9606.P1": "TP53", "9606.P2": "NA"}
    assert network.scores.tolist() == [0.7, 0.7]
    assert network.counts == {"rows read": 3, "rows below the threshold": 1}


def test_the_boundary_is_included_on_both_scales(tmp_path):
    text = "a b combined_score\n" + "".join(f"G{score} H {score}\n" for score in range(1, 1001))
    for score in range(2, 1001, 37):
        for min_score in (score, float(f"{score}e-3")):
            assert len(read(tmp_path, text, min_score=min_score).first) == 1001 - score


def test_other_scores_stay_as_given(tmp_path):
    assert read(tmp_path, "A B 900\nB C 5\n", min_score=700).scores.tolist() == [900]


@pytest.mark.parametrize(
    ("text", "min_score", "message"),
    [
        (PAIRS, 0.5, "no score column"),
        (LINKS, 900, "the highest is 700"),
        (BODY + "Total\t\t2.15\n", None, "line 4: column 2 is empty"),
        (BODY + "#N/A\tMAX\t1\n", None, "line 4: column 1 holds '#N/A'"),
        (BODY + "MYC\tMAX\tNA\n", None, "line 4: the score in column 3 is missing"),
        (("gene1\tgene2\n" + PAIRS) * 2, None, "line 5: column 'gene1' holds 'gene1'"),
        ("gene1,gene2,score\nA,B,0,9\nC,D,0,8\n", None, "line 2: the header has 3 names"),
        ("TP53\nMDM2\n", None, "not two columns"),
        ("gene\ts1\ts2\nTP53\t1\t2\nMYC\t3\t4\n", None, "expression matrix"),
        (",s1,s2,s3\n7157,1,2,3\n4609,3,4,5\n", None, "expression matrix"),
        ("S1\thttp://a\tTP53\tMYC\nS2\thttp://b\tMAX\tATM\n", None, "not clear which two columns"),
    ],
)
def test_refusals(tmp_path, text, min_score, message):
    with pytest.raises(FileError, match=message):
        read(tmp_path, text, min_score=min_score)


@pytest.mark.parametrize(
    "header",
    [
        *(f"gene1 gene2 {name}" for name in ("p.adjust", "adj.P.Val", "FDR", "is_directed", "pubmed_id", "z_score")),
        *("left right w", "V1 V2 V3", "0 1 2"),
    ],
)
def test_a_column_of_unknown_name_is_no_score(tmp_path, header):
    network = read(tmp_path, header.replace(" ", "\t") + "\n" + BODY)
    assert (edges(network), network.scores) == (EDGES, None)
    assert "no score" in network.columns


def test_columns_are_chosen_by_name_or_number(tmp_path):
    rows = "P53_HUMAN 7157 MDM2_HUMAN 4193 0.9 0.01\nMYC_HUMAN 4609 MAX_HUMAN 4149 0.8 0.02\n"
    with pytest.raises(FileError, match=r"2 \(7157\), 3 \(MDM2_HUMAN\).*--gene-column"):
        read(tmp_path, rows)
    named = "one left other right strength padj\n" + rows
    for text, genes, score in ((rows, ["2", "4"], "5"), (named, ["left", "Right"], "strength")):
        network = read(tmp_path, text, gene_columns=genes, score_column=score)
        assert (edges(network), network.scores.tolist()) == ([("7157", "4193"), ("4609", "4149")], [0.9, 0.8])
    assert network.columns == "genes from column 'left' and column 'right'; score from column 'strength'"
    assert read(tmp_path, BODY, score_column="none").scores is None
    for genes, score, message in (
        (["left"], None, "twice"),
        (["left", "2"], None, "twice"),
        (["left", "top"], None, "The columns are 1 \\(one\\), 2 \\(left\\)"),
        (["left", "right"], "padj", "p-values"),
    ):
        with pytest.raises(FileError, match=message):
            read(tmp_path, named, gene_columns=genes, score_column=score)


@pytest.mark.parametrize(
    "text",
    [
        "ID_interactor_A ppi ID_interactor_B\nTP53 ppi MDM2\nMYC ppi MAX\n",
        "left pp right\nTP53 pp MDM2\nMYC pp MAX\n",
        "TP53 touches MDM2\nMYC touches MAX\n",
        "TP53 MDM2 physical 12\nMYC MAX genetic 3\n",
        "TP53 pp MDM2 0.9\nMYC pp MAX 0.8\n",
        "is_directed is_inhibition source target\n1 0 TP53 MDM2\n0 1 MYC MAX\n",
        "My edges\n\nsource,effect,target,db\nTP53,activates,MDM2,\nMYC,binds,MAX,KEGG\n",
        "TP53 MDM2 Y2H\nMYC MAX Y2H\n",
        "interaction,name,selected\npp,TP53 (interacts with) MDM2,false\npp,MYC (pp) MAX,false\n",
    ],
)
def test_only_genes_become_genes(tmp_path, text):
    network = read(tmp_path, text)
    assert (edges(network), network.scores) == ([("TP53", "MDM2"), ("MYC", "MAX")], None)


def test_graphml_and_cx2_of_other_programs(tmp_path):
    graph = nx.MultiDiGraph([("n0", "n1", {"weight": 0.5, "pvalue": 0.1})])
    graph.add_node("n2")
    nx.set_node_attributes(graph, {"n0": "TP53", "n1": "MDM2", "n2": "MYC"}, "name")
    declared = {"nodes": {"name": {"a": "n"}}, "edges": {"weight": {"v": 0.5}}}
    nodes = [{"id": number, "v": {"n": gene}} for number, gene in enumerate(["TP53", "MDM2", "MYC"])]
    aspects = [{"attributeDeclarations": [declared]}, {"nodes": nodes}, {"edges": [{"id": 0, "s": 0, "t": 1}]}]
    for text in ("\n".join(nx.generate_graphml(graph)), json.dumps([{"CXVersion": "2.0"}, *aspects])):
        network = read(tmp_path, text)
        assert (edges(network), network.scores.tolist()) == ([("TP53", "MDM2")], [0.5])
        assert "MYC" in network.identifiers
        with pytest.raises(FileError, match=r"txt: there is no column 'symbol'.*\(name\)"):
            read(tmp_path, text, gene_columns=["symbol"])
        with pytest.raises(FileError, match="damaged"):
            read(tmp_path, text[:-20])


def test_graphml_with_entities_or_above_the_limit_is_refused(tmp_path, monkeypatch):
    with pytest.raises(FileError, match="entities"):
        read(tmp_path, '<!DOCTYPE graphml [<!ENTITY a "TP53">]><graphml><graph><node id="&a;"/></graph></graphml>')
    monkeypatch.setattr("genetrellis.loaders.networks.graph_formats.MAX_MEGABYTES", 1)
    with pytest.raises(FileError, match="limit of 1 MB"):
        read(tmp_path, "<graphml>" + " " * 2**20)


def test_names_of_another_organism_are_refused(tmp_path):
    (tmp_path / "info.txt").write_text(INFO.replace("9606", "4932"))
    with pytest.raises(FileError, match="names none"):
        read(tmp_path, LINKS, names=tmp_path / "info.txt")


def test_yeast_links_equal_pandas(real_data):
    path = real_data / "networks" / "4932.protein.physical.links.v12.0.txt.gz"
    expected = pd.read_csv(path, sep=" ").query("combined_score >= 700")
    network = read_network(path, min_score=0.7)
    assert edges(network) == list(zip(expected.protein1, expected.protein2, strict=True))
    assert np.array_equal(network.scores, expected.combined_score / 1000)
    assert set(network.names) == set(network.identifiers)


@pytest.mark.parametrize("name", ["Leukemia_symbols.txt.gz", "Leukemia_hgu95av2.gct.gz", "airway_rawcounts.csv.gz"])
def test_real_matrices_are_refused(real_data, name):
    with pytest.raises(FileError, match="expression matrix"):
        read_network(real_data / "expression" / name)
