import pytest

from genetrellis.errors import FileError
from genetrellis.loaders.genes.lists import read_gene_list


def read(folder, text, name="genes.txt"):
    (folder / name).write_text(text)
    return read_gene_list(folder / name)


@pytest.mark.parametrize(
    "text",
    [
        "TP53\nNA\nMYC",
        " TP53 \n\nNA\nMYC\nTP53\n",
        "TP53, NA, MYC\n",
        "TP53 NA MYC\n",
        "gene,n\nTP53,1\nNA,2\nMYC,3\nTotal,6\n",
        "TP53,\nNA,\nMYC\n",
        "TP53,NA,\nMYC\n",
        "gene\nTP53,NA,MYC\n",
        "Gene Symbol\nTP53\nNA\nMYC\n",
        "My best genes\n\nsymbol\nTP53\nNA\nMYC\n",
        "hits\nTP53\nNA\nMYC\n",
        '"x"\n"1" "TP53"\n"2" "NA"\n"3" "MYC"\n',
        '"","x"\n"1","TP53"\n"2","NA"\n"3","MYC"\n',
        ",0\n0,TP53\n1,NA\n2,MYC\n",
        "rank\tGene\tseed\n1\tTP53\tTrue\n2\tNA\tFalse\n3\tMYC\tFalse\n",
        ",log2FoldChange,padj\nTP53,1.5,0.1\nNA,2,0.2\nMYC,1,NA\n",
        "TP53\t0.5\nNA\t0.4\nMYC\t0.1\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == ["TP53", "NA", "MYC"]


@pytest.mark.parametrize("genes", [["7157", "4609"], ["myc", "TP53"], ["ID1", "ID2"], ["TP53"], ["TF"]])
def test_a_first_gene_is_not_a_header(tmp_path, genes):
    assert read(tmp_path, "\n".join(genes)) == genes


def test_tf_is_transferrin_unless_the_file_says_otherwise(tmp_path, caplog):
    assert read(tmp_path, "TF\nTFRC\n", "iron.txt") == ["TF", "TFRC"]
    assert "read as transferrin" in caplog.text
    assert read(tmp_path, "TF\nMYC\n", "human_TFs.txt") == ["MYC"]
    assert read(tmp_path, "TF\tfamily\nMYC\tbHLH\nTP53\tp53\n") == ["MYC", "TP53"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene\n", "no rows"),
        ("gene,score,rank\n", "no rows"),
        ("score,rank\n0.5,1\n0.4,2\n", "holds values, not genes"),
        ("TP53\tMDM2\nMYC\tMAX\n", "more than one column"),
        ("ENSG01\tENSG02\nENSG03\tENSG04\n", "more than one column"),
        ("0.5\n0.7\n", "line 1: '0.5' is not a gene"),
    ],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(FileError, match=message):
        read(tmp_path, text)


def test_the_published_transcription_factors(real_data):
    path = real_data / "genes" / "TF_names_v_1.01.txt"
    assert read_gene_list(path) == path.read_text().split()[1:]


@pytest.mark.parametrize("text", ["entrez\n7157.0\n4609.0\n", "7157.0\n4609.0\n", ",entrez\n0,7157.0\n1,\n2,4609.0\n"])
def test_entrez_identifiers_that_became_decimals_are_genes(tmp_path, text):
    assert read(tmp_path, text) == ["7157.0", "4609.0"]
