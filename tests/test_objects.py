"""Objects from Python go wherever files go."""

import json

import anndata
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from examples import read_ranks
from scipy import sparse

from genetrellis.errors import InputError
from genetrellis.loaders.expression.probes import read_probes
from genetrellis.loaders.genes.lists import read_gene_list
from genetrellis.loaders.genome.tracks import read_tracks
from genetrellis.loaders.text.files import checksum
from genetrellis.options.expression import ExpressionOptions
from genetrellis.options.genesets import GeneSetOptions
from genetrellis.options.go import GoOptions
from genetrellis.options.network import NetworkOptions
from genetrellis.options.objects import as_term, in_memory
from genetrellis.workflows.ingest.checked_expression import checked_expression
from genetrellis.workflows.ingest.checked_network import checked_network
from genetrellis.workflows.ingest.checked_sets import checked_sets
from genetrellis.workflows.selection.gene_tables import listed_genes

GENES = sorted(["#1", "NA", 'A"B', "C,D", *(f"G{number:02}" for number in range(56))])
SAMPLES = [f"s{number}" for number in range(6)]


@pytest.fixture
def values():
    random = np.random.default_rng(0)
    return pd.DataFrame(random.normal(8, 2, (60, 1)) + random.normal(0, 0.3, (60, 6)), GENES, SAMPLES)


@pytest.fixture
def sheet():
    return pd.DataFrame({"group": list("aaabbb"), "age": [30.5, 41, 52, 33, 44, None]}, SAMPLES)


def expression(files, **options):
    return checked_expression(ExpressionOptions.checked(name="x", files=files, **options))


def edges(file, **options):
    network = checked_network(NetworkOptions.checked(name="x", file=file, **options))
    found, genes = network.edges, network.genes
    scores = [None] * len(found.first) if found.scores is None else found.scores
    return {(genes[a], genes[b]): score for a, b, score in zip(found.first, found.second, scores, strict=True)}, genes


def sets(files, **options):
    found = checked_sets(GeneSetOptions.checked(name="x", files=files, **options))
    return {name: list(found.genes[rows]) for name, rows in zip(found.sets["name"], found.members, strict=True)}


@pytest.mark.parametrize(
    "shaped",
    [
        lambda frame: frame,
        lambda frame: frame.reset_index(names="gene"),
        lambda frame: frame.reset_index(names="gene").sample(frac=1, random_state=0),
        lambda frame: frame.reset_index(names="gene").set_axis(np.arange(60) * 3 + 5),
        lambda frame: frame.assign(gene=frame.index).set_index("gene", drop=False),
        lambda frame: frame.set_axis(pd.CategoricalIndex(frame.index)),
        lambda frame: frame.assign(chromosome="chr1").rename_axis("gene").set_index("chromosome", append=True),
        lambda frame: frame.astype("Float64"),
        lambda frame: frame.astype(object),
        lambda frame: frame.astype(pd.SparseDtype(float)),
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: [frame.iloc[:, :2], frame.iloc[::-1, 2:]],
        lambda frame: anndata.AnnData(frame.T),
        lambda frame: anndata.AnnData(sparse.csr_matrix(frame.T), frame.T[[]], frame[[]]),
    ],
)
def test_expression_keeps_every_gene_and_bit(values, shaped):
    before = values.copy()
    data = expression(shaped(values))
    assert (list(data.genes), list(data.traits.index)) == (GENES, SAMPLES)
    assert np.array_equal(data.values, before)
    assert not np.shares_memory(data.values, values.to_numpy())
    pd.testing.assert_frame_equal(values, before)


@pytest.mark.parametrize("kind", [int, float, "Int64"])
def test_entrez_identifiers_in_the_index(values, kind):
    entrez = np.arange(60) ** 2 + 1000
    assert list(expression(values.set_axis(pd.Index(entrez, dtype=kind))).genes) == list(map(str, entrez))


def test_levels_of_columns_are_joined(values):
    columns = pd.MultiIndex.from_product([["wt", "ko"], [1, 2, 3]])
    assert list(expression(values.set_axis(columns, axis=1)).traits.index[2:4]) == ["wt_3", "ko_1"]


@pytest.mark.parametrize(
    ("shaped", "message"),
    [
        (lambda frame: frame.reset_index(drop=True), "the DataFrame: it is not clear which column holds the genes"),
        (lambda frame: frame.set_axis([f"ENSG{n:011}" for n in range(60)]).T, "samples are in rows"),
        (lambda frame: frame.mask(frame == frame.loc["G07", "s2"], np.inf), "the DataFrame, row G07: 'inf' in column"),
        (lambda frame: frame.astype(object).mask(frame == frame.loc["G07", "s2"], "x"), "row G07: 'x' in column 's2'"),
        (lambda frame: frame.rename(columns={"s1": "s0"}), "the DataFrame: several samples have the same name"),
        (lambda frame: frame.iloc[:0], "it is empty"),
        (lambda frame: frame.to_numpy(), "a path, DataFrame, AnnData"),
        (lambda frame: frame.to_dict(), "a path, DataFrame, AnnData"),
    ],
)
def test_bad_expression_is_refused(values, shaped, message):
    with pytest.raises(InputError, match=message):
        expression(shaped(values))


@pytest.mark.parametrize(
    "shaped",
    [
        lambda frame: frame,
        lambda frame: frame.reset_index(names="sample").iloc[::-1],
        lambda frame: frame.convert_dtypes(),
        lambda frame: anndata.AnnData(obs=frame),
    ],
)
def test_samples(values, sheet, shaped):
    pd.testing.assert_frame_equal(expression(values, samples=shaped(sheet)).traits, sheet)


def test_groups_alone_and_categories(values, sheet):
    for groups in (sheet["group"], sheet["group"].to_dict()):
        assert expression(values, samples=groups).traits["group"].tolist() == list("aaabbb")
    batches = sheet.assign(batch=pd.Categorical([1, 2, 3, 1, 2, None]))
    assert expression(values, samples=batches).traits["batch"].dropna().tolist() == list("12312")


def test_anndata_gives_its_traits(values, sheet):
    traits = expression(anndata.AnnData(values.T, sheet.assign(batch=pd.Categorical([1, 2, 3] * 2)))).traits
    pd.testing.assert_frame_equal(traits, sheet.assign(batch=list("123123")))


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.DiGraph, nx.MultiDiGraph])
def test_graphs(kind):
    graph = kind()
    graph.add_weighted_edges_from([("NA", "#1", 0.1 + 0.2), ("#1", "NA", 0.2), (7157, "NA", 1), ("B", "B", 1)])
    graph.add_node("LONE")
    assert edges(graph) == ({("#1", "NA"): 0.1 + 0.2, ("7157", "NA"): 1}, ["#1", "7157", "B", "LONE", "NA"])


def test_numbered_nodes_need_their_attribute():
    graph = nx.convert_node_labels_to_integers(nx.path_graph("ABC"), label_attribute="symbol")
    with pytest.raises(InputError, match="They have: symbol"):
        edges(graph)
    assert edges(graph, gene_column="symbol")[0] == {("A", "B"): None, ("B", "C"): None}


def test_frames_of_edges():
    rows, expected = [("A", "B", 0.5), ("C", "B", 0.1 + 0.2)], {("A", "B"): 0.5, ("B", "C"): 0.1 + 0.2}
    frame = pd.DataFrame(rows, [4, 9], ["source", "target", "weight"])
    categories = frame.astype({"source": "category", "target": "category"})
    for shaped in (pd.DataFrame(rows), frame, categories, frame.set_index(["source", "target"])):
        assert edges(shaped)[0] == expected
    with pytest.raises(InputError, match="row 9: column 'target' is empty"):
        edges(frame.assign(target=["B", None]))


def test_gene_sets():
    expected = {"one": ["#1", "NA"], "two": ["7157", "B"]}
    long = pd.Series(expected).explode().rename_axis("set").reset_index(name="gene")
    mixed = {"one": {"NA", "#1"}, "two": (7157.0, " B", None), "empty": []}
    for given in (expected, mixed, pd.Series(expected), long, [{"one": np.array(["NA", "#1"])}, long[2:]]):
        assert sets(given) == expected
    with pytest.raises(InputError, match="not a list of genes"):
        sets({"one": "TP53"})


def test_orthologs_and_probes():
    pairs = {"Trp53": "TP53", "Ins1": ["INS", "INS2"]}
    assert sets({"one": ["Trp53", "Ins1"]}, orthologs=pairs) == {"one": ["INS", "INS2", "TP53"]}
    probes = pd.Series({"1_at": "A", "2_at": "B"})
    for given in (probes, probes.to_dict(), probes.rename("symbol"), probes.rename("x"), probes.to_frame("symbol")):
        assert read_probes(in_memory(given)) == probes.to_dict()


def test_ranks_and_lists(values):
    scores = values["s0"] - 8
    for given in (scores, scores.rename(None), scores.to_dict(), pd.DataFrame({"t": scores, "pvalue": 0.5})):
        assert read_ranks(given).to_dict() == scores.to_dict()
    assert read_ranks(pd.Series({7157: 1.5, 4193: -2})).to_dict() == {"7157": 1.5, "4193": -2}
    assert read_gene_list(in_memory(pd.DataFrame({"gene": GENES}))) == GENES


def test_numbers_are_genes_only_under_a_fitting_name():
    assert listed_genes(as_term(pd.DataFrame({"entrez": [7157, None, 4193]})), "seeds", None).genes == ["7157", "4193"]
    with pytest.raises(InputError, match="no column named gene among count"):
        listed_genes(as_term(pd.DataFrame({"count": [7157, 4193]})), "seeds", None)


def test_a_sheet_of_tracks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.bed").write_text("chr1\t10\t20\nchr1\t30\t40\n")
    [track] = read_tracks(in_memory(pd.DataFrame({"file": ["a.bed"], "mark": "H3K27ac", "group": "wt"})))
    assert track.path == tmp_path / "a.bed"


def test_an_option_that_needs_a_file_says_so(sheet):
    with pytest.raises(InputError, match="cannot be this DataFrame: give the path of a file"):
        GoOptions.checked(name="go", obo="go.obo", gaf=sheet)


def test_content_alone_gives_the_checksum(values):
    def of(content):
        return checksum(in_memory(content))

    assert of(values) == of(values.astype("Float64"))
    nudged = values.copy()
    nudged.iloc[5, 5] = np.nextafter(nudged.iloc[5, 5], 0)
    others = [nudged, values.rename(index={"NA": "X"}), values.rename(columns={"s0": "x"})]
    for shaped in (lambda frame: frame, lambda frame: anndata.AnnData(frame.T)):
        assert len({of(shaped(frame)) for frame in (values, values.copy(), *others)}) == 4
    assert of({"a": {"X", "Y"}}) == of({"a": ["X", "Y"]}) != of({"a": ["X"], "b": ["Y"]})


def test_objects_identify_their_sources(project, values, sheet):
    for again in (False, True):
        graph = nx.path_graph(GENES[::-1] if again else GENES)
        assert project.ingest_expression(values.copy(), name="data", samples=sheet).unchanged == again
        assert project.ingest_network(graph, name="net").unchanged == again
        assert project.ingest_genesets({"first": set(GENES[:20])}, name="sets").unchanged == again
    with pytest.raises(InputError, match="differs from what was read from the DataFrame"):
        project.ingest_expression(values + 1e-9, name="data", samples=sheet)
    graph.add_node("LONE")
    with pytest.raises(InputError, match="differs from what was read from the Graph"):
        project.ingest_network(graph, name="net")
    assert project.ingest_samples(pd.Series(range(6), SAMPLES, name="day"))["day"].tolist() == list(range(6))
    assert np.array_equal(project.expression().loc[GENES], values)
    shown = dict(project.show("data").to_numpy())
    assert shown["added"].startswith("the Series (SHA-256")
    record = json.loads((project.folder / "results/data/source.json").read_text())
    assert [read["path"] for read in record["provenance"]["inputs"]] == ["the DataFrame", "the DataFrame of samples"]
