import pytest

from genetrellis.errors import FileError
from genetrellis.loaders.expression.probes import read_probes

ASSIGNED = "NM_1 // TP53 // p53 // 17p // 7157 /// ENST1 // TP53 // p53 // 17p // 7157"


@pytest.mark.parametrize(
    "text",
    [
        "p1\tTP53\np2\tA1 /// B1\np3\t---\n",
        "Symbol,Probe_Id\nTP53,p1\nA1,p2\nB1,p2\nTP53,p1\nNA,p3\n",
        '"","PROBEID","SYMBOL"\n"1","p1","TP53"\n"2","p2","A1///B1"\n"3","p3",NA\n',
        "#ID = Probe\n#GENE = Entrez\nID\tGENE\tGENE_SYMBOL\np1\t7157\tTP53\np2\t1\tA1, B1\np3\t\t\n",
        f"ID\tgene_assignment\np1\t{ASSIGNED}\np2\tNM_2 // A1 // a /// NM_3 // B1 // b\np3\t---\n",
        "^Annotation\n!platform_table_begin\nID\tGene symbol\np1\tTP53\np2\tA1///B1\np3\n!platform_table_end\n",
    ],
)
def test_layouts_give_the_same_names(tmp_path, text):
    (tmp_path / "probes").write_text(text)
    assert read_probes(tmp_path / "probes") == {"p1": "TP53", "p2": "A1 /// B1"}


def test_a_probe_without_a_symbol_takes_its_entrez_identifier(tmp_path):
    (tmp_path / "probes").write_text("ID\tENTREZ_GENE_ID\tGene Symbol\n1\t7157\t\n2\t856800\tARG5,6\n")
    assert read_probes(tmp_path / "probes") == {"1": "7157", "2": "ARG5,6"}


@pytest.mark.parametrize(
    "text", ["ID\tS1\tS2\np1\t1\t2\n", "p1\t1.5\np2\t2.5\n", "TP53\nMYC\n", "ID\tsymbol\np1\t---\n"]
)
def test_tables_without_genes_are_refused(tmp_path, text):
    (tmp_path / "probes").write_text(text)
    with pytest.raises(FileError, match="GPL annotation"):
        read_probes(tmp_path / "probes")


@pytest.mark.parametrize(
    ("name", "probe", "gene"),
    [
        ("GPL96.probes.tsv.gz", "1007_s_at", "DDR1"),
        ("airway_ensembl_to_symbol.tsv.gz", "ENSG00000000003", "TSPAN6"),
        ("native/GPL97.annot.gz", "200001_at", "CAPNS1"),
        ("native/GSE51280_family.soft.gz", "1", "POS_A(128)"),
    ],
)
def test_real_annotation(real_data, name, probe, gene):
    assert read_probes(real_data / "expression" / name)[probe] == gene
