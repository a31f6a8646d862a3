import gzip

import pandas as pd

from genetrellis.loaders import shipped
from genetrellis.loaders.genes.catalogue import shipped_catalogue
from genetrellis.loaders.genes.identifiers import Catalogue


def lines(path):
    return gzip.decompress(path.read_bytes()).decode().splitlines()


def test_the_files_are_credited_and_within_budget():
    files = [path for path in shipped.FOLDER.iterdir() if path.name != "CREDITS.md"]
    credits = (shipped.FOLDER / "CREDITS.md").read_text(encoding="utf-8")
    assert all(path.name in credits for path in files)
    assert sum(path.stat().st_size for path in files) < 12e6


def test_network_and_expression_use_approved_symbols():
    symbols = shipped_catalogue()["symbol"]
    edges = pd.read_csv(shipped.NETWORKS[9606], sep="\t")
    values = pd.read_csv(shipped.EXPRESSION, sep="\t", index_col=0)
    samples = pd.read_csv(shipped.SAMPLES, sep="\t")
    assert symbols.is_unique
    assert {*edges["gene1"], *edges["gene2"], *values.index} <= set(symbols)
    assert list(values) == samples["sample"].tolist()
    assert samples["group"].value_counts().to_dict() == {"Cancer": 40, "Biopsy": 9, "Normal": 8}


def test_well_known_genes_are_in_the_network():
    edges = pd.read_csv(shipped.NETWORKS[9606], sep="\t")
    assert {"ATM", "JAK1", "BTK", "CDC42", "BRCA2", "NOTCH1", "APC", "KMT2A"} <= {*edges["gene1"], *edges["gene2"]}


def test_a_protein_goes_to_its_own_gene_among_genes_with_one_sequence():
    assert list(Catalogue(shipped_catalogue(), 9606).resolve(["9606.ENSP00000291295"]).symbols) == ["CALM3"]


def test_string_proteins_reach_the_genes_that_string_names(real_data):
    info = pd.read_csv(real_data / "networks/9606.protein.info.v12.0.txt.gz", sep="\t", keep_default_na=False)
    catalogue = Catalogue(shipped_catalogue(), 9606)
    by_protein, by_name = (
        resolution.table["gene"].drop(resolution.unmatched().index)
        for resolution in (catalogue.resolve(info[column].tolist()) for column in info.columns[:2])
    )
    assert len(by_protein) / len(info) > 0.955
    both = by_protein.index.intersection(by_name.index)
    assert (by_protein[both] == by_name[both]).mean() > 0.999


def test_annotations_name_terms_of_the_ontology():
    terms = {line[4:] for line in lines(shipped.GO_TERMS) if line.startswith("id: ")}
    annotated = {line.split("\t", 5)[4] for line in lines(shipped.GO_ANNOTATIONS) if line[0] != "!"}
    assert annotated <= terms


def test_the_mouse_catalogue_joins_a_genes_identifiers():
    mouse = Catalogue(shipped_catalogue(10090), 10090)
    written = {
        "Trp53": ["Trp53", "22059", "ENSMUSG00000059552.13", "MGI:98834", "p53"],
        "Malat1": ["72289", "ENSMUSG00000092341"],
        "Septin2": ["Sept2", "2-Sep"],
        "Tafazzin": ["Taz"],  # also a synonym of Wwtr1
        "Pgm1": ["72157"],  # Pgm1 and Pgm2 swapped their symbols
    }
    assert mouse.genes["symbol"].is_unique
    assert mouse.genes["entrez"].dropna().is_unique
    for gene, identifiers in written.items():
        assert set(mouse.resolve(identifiers).symbols) == {gene}


def test_real_mouse_counts_reach_the_catalogue(real_data):
    reads = pd.read_csv(real_data / "expression/GSE96870_counts.csv.gz", index_col=0).sum(axis=1)
    missed = Catalogue(shipped_catalogue(10090), 10090).resolve(reads.index.tolist()).unmatched()
    assert reads.iloc[missed.index].sum() < 0.01 * reads.sum()


def test_reactome_does_not_take_viral_proteins_for_human_genes():
    members = pd.read_csv(shipped.REACTOME, sep="\t").groupby("set")["gene"].agg(set)
    assert "TAT" not in members["HIV Infection"]
    assert not {"PNP", "BLOC1S6", "PBRM1"} & members["Influenza Infection"]
    assert "TAT" in members["Tyrosine catabolism"]
