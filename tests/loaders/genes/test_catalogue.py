import pandas as pd
import pytest

from genetrellis.errors import FileError
from genetrellis.loaders.genes.catalogue import COLUMNS, read_catalogue, shipped_catalogue
from genetrellis.loaders.genes.identifiers import Catalogue

GENE_INFO = """\
#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tdescription\tSymbol_from_nomenclature_authority
10090\t22059\tTrp53\t-\tp53|Tp53\tMGI:MGI:98834|Ensembl:ENSMUSG00000059552\tprotein 53\tTrp53
10090\t17708\tCOX1\t-\t-\t-\toxidase I\tmt-Co1
10090\t100\tTrp53\t-\t-\t-\tnamesake\t-
10090\t101\tNEWENTRY\t-\t-\t-\t-\t-
559292\t853136\tPET54\tYGR222W\t-\tSGD:S000003454\tPet54p\t-
"""
CUSTOM = """\
HGNC ID\tApproved symbol\tStatus\tPrevious symbols\tNCBI Gene ID(supplied by NCBI)
HGNC:1\tNEW1\tApproved\tOLD1, OLD2\t11
HGNC:2\tOLD1\tSymbol Withdrawn\t\t
HGNC:3\tNEW2\tApproved\t\t
"""


def read(tmp_path, text, organism):
    path = tmp_path / "genes.txt"
    path.write_text(text)
    return read_catalogue(path, organism)


def test_gene_info_gives_one_organism_with_unique_official_symbols(tmp_path):
    genes = read(tmp_path, GENE_INFO, 10090)
    assert list(genes) == COLUMNS
    assert genes["symbol"].tolist() == ["LOC100", "Trp53", "mt-Co1"]
    found = Catalogue(genes, 10090).resolve(["22059", "MGI:98834", "ENSMUSG00000059552.3", "p53", "COX1"])
    assert found.symbols.tolist() == ["Trp53"] * 4 + ["mt-Co1"]


def test_yeast_is_found_under_its_strain_and_reached_from_string(tmp_path):
    yeast = Catalogue(read(tmp_path, GENE_INFO, 4932), 4932)
    assert yeast.resolve(["4932.YGR222W", "YGR222W", "Pet54"]).symbols.tolist() == ["PET54"] * 3


@pytest.mark.parametrize("text", [CUSTOM, "Genes\n\n" + CUSTOM.replace("\t", ";").replace("\n", "\r\n")])
def test_custom_download_drops_withdrawn_symbols(tmp_path, text):
    genes = read(tmp_path, text, 9606)
    assert genes[["symbol", "previous"]].to_numpy().tolist() == [["NEW1", "OLD1|OLD2"], ["NEW2", ""]]
    assert genes["entrez"].isna().tolist() == [False, True]


@pytest.mark.parametrize(
    ("text", "organism", "cause"),
    [
        (GENE_INFO, 9606, "no gene of organism 9606"),
        (CUSTOM, 10090, "HGNC names human genes"),
        (CUSTOM + "HGNC:4\tNEW2\tApproved\t\t\n", 9606, "line 5: the symbol NEW2"),
        ("TP53\tMDM2\nTP53\tATM\n", 9606, "not a gene catalogue"),
    ],
)
def test_refusals_name_the_cause(tmp_path, text, organism, cause):
    with pytest.raises(FileError, match=cause):
        read(tmp_path, text, organism)


@pytest.mark.parametrize("name", ["hgnc_complete_set.txt.gz", "Homo_sapiens.gene_info.gz"])
def test_published_catalogues_agree_with_the_shipped_one(real_data, name):
    genes, ours = read_catalogue(real_data / "genes" / name, 9606), shipped_catalogue()
    assert genes["symbol"].is_unique
    pd.testing.assert_series_equal(genes.dtypes, ours.dtypes)
    both = genes.merge(ours, on="symbol").dropna(subset=["entrez_x", "entrez_y"])
    assert len(both) > 39_000
    assert (both["entrez_x"] == both["entrez_y"]).mean() > 0.995
