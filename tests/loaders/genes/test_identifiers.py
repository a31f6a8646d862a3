import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genetrellis.errors import InputError
from genetrellis.loaders.genes.catalogue import shipped_catalogue
from genetrellis.loaders.genes.identifiers import Catalogue

HUMAN = Catalogue(shipped_catalogue(), 9606)
NONE = Catalogue(pd.DataFrame(), 9606)


@pytest.mark.parametrize(
    ("how", "gene", "spellings"),
    [
        ("symbol", "TP53", ["TP53", " TP53\u00a0", "TP53 /// TP53"]),
        ("symbol", "HBM", ["HBM"]),
        ("letter case", "TP53", ["tp53", "Tp53"]),
        ("letter case", "C9orf72", ["C9ORF72"]),
        ("previous symbol", "SEPTIN6", ["SEPT6"]),
        ("alias", "TP53", ["p53"]),
        ("date repaired", "SEPTIN6", ["6-Sep", "06-Sep", "Sep-06", "2021-09-06", "2021-09-06 00:00:00"]),
        ("Entrez", "TP53", ["7157", "7157.0", "hsa:7157", "TP53|7157", "TP53 (7157)"]),
        ("Ensembl", "TP53", ["ENSG00000141510", "ENSG00000141510.12", "ENSP00000269305"]),
        ("Ensembl", "PLCXD1", ["ENSG00000182378.14_PAR_Y"]),
        ("UniProt", "TP53", ["P04637", "P04637-2", "uniprotkb:P04637"]),
        ("STRING", "TP53", ["9606.ENSP00000269305"]),
        ("accession", "TP53", ["HGNC:11998"]),
        ("unknown", "TP53.1", ["TP53.1"]),
        ("unknown", "NA", ["NA"]),
        ("unknown", "nan", ["nan"]),
        ("unmapped", None, ["", "---", "1007_s_at", "ENSG99999999999", "999999999", "CHEBI:7157", "LRG_1"]),
    ],
)
def test_each_spelling_reaches_its_gene(how, gene, spellings):
    for spelling in spellings:
        found = HUMAN.resolve([spelling])
        assert (found.symbols[0], found.counts()) == (gene, {how: 1}), spelling


def test_two_fitting_genes_are_named_and_not_merged():
    found = HUMAN.resolve(["QARS", "1-Mar", "P69905", "TP53 /// MDM2", "TP53"])
    assert found.symbols.tolist() == ["QARS", "1-Mar", None, None, "TP53"]
    rivals = ["EPRS1, QARS1", "MARCHF1, MTARC1", "HBA1, HBA2", "MDM2, TP53"]
    assert found.unmatched()["candidates"].tolist() == rivals


def test_spellings_of_an_unknown_symbol_become_one():
    assert HUMAN.resolve(["mygene", " MYGENE"]).symbols.tolist() == ["MYGENE", "MYGENE"]


def test_in_a_whole_file_an_alias_is_not_merged_with_its_approved_symbol():
    others = HUMAN.genes["symbol"][:1000].tolist()
    assert HUMAN.resolve(["RRP4", "EXOSC2"]).symbols[0] == "EXOSC2"
    assert HUMAN.resolve(["RRP4", *others]).symbols[0] == "EXOSC2"
    assert HUMAN.resolve(["RRP4", "EXOSC2", *others]).table.iloc[0, 1:].tolist() == ["RRP4", "ambiguous", "EXOSC2"]


def test_numbered_probes_are_never_read_as_entrez():
    names = {"1": "SEPT6", "2": "", "3": "TP53 /// MDM2"}
    assert HUMAN.resolve(["1", "2", "3", "9"], names).symbols.tolist() == ["SEPTIN6", None, None, None]
    assert NONE.resolve(["1", "2", "3", "9"], names).symbols.tolist() == ["SEPT6", None, None, None]


def test_without_a_catalogue_identifiers_are_only_trimmed():
    assert NONE.resolve([" Top2a", "7157", "6-Sep"]).symbols.tolist() == ["Top2a", "7157", "6-Sep"]


@pytest.mark.parametrize("foreign", [["Top2a", "Cybb"], ["ENSMUSG00000059552"], ["4932.YGR222W"]])
def test_another_organism_is_refused(foreign):
    with pytest.raises(InputError, match=r"0%.*ortholog table"):
        HUMAN.resolve(foreign)


def test_human_symbols_are_refused_in_a_mouse_project_but_lower_case_is_mended():
    mouse = Catalogue(HUMAN.genes.assign(symbol=HUMAN.genes["symbol"].str.capitalize()), 10090)
    with pytest.raises(InputError, match="not orthology"):
        mouse.resolve(["TOP2A", "CYBB"])
    assert mouse.resolve(["top2a", "cybb"]).symbols.tolist() == ["Top2a", "Cybb"]


@given(st.lists(st.text() | st.sampled_from(["TP53", "p53", "1-Mar", "7157", "xy1z", "XY1Z"]), max_size=8))
def test_any_text_resolves_the_same_in_any_order(texts):
    assert HUMAN.resolve(texts).symbols.tolist() == HUMAN.resolve(texts[::-1]).symbols.tolist()[::-1]


def test_string_proteins_reach_the_genes_that_string_names(real_data):
    info = pd.read_csv(real_data / "networks/9606.protein.info.v12.0.txt.gz", sep="\t")
    proteins = info.iloc[:, 0].tolist()
    alone = HUMAN.resolve(proteins).table["gene"].dropna()
    named = HUMAN.resolve(proteins, dict(zip(proteins, info["preferred_name"], strict=True))).table["gene"]
    assert len(alone) > 0.92 * len(proteins)
    assert (alone == named[alone.index]).mean() > 0.999
