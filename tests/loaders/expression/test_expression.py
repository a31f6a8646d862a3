import gzip
import sys
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genetrellis.errors import FileError, InputError
from genetrellis.extras import explained_extras
from genetrellis.loaders.expression.read import Choices, read_expression

CLEAN = "gene\ta\tb\nTP53\t1.5\t2\nNA\tNA\t4.25\nTP53\t5\t-6\n"
GCT = "#1.2\n2\t2\nName\tDescription\ta\tb\nENSG00000141510.1\tTP53\t1\t2\nENSG00000136997.2\tMYC\t3\t4\n"
COUNTED = "# Program:featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tLength\t{}\nTP53\t17\t1\t9\t-\t9\t{}\n"


@pytest.fixture
def read(tmp_path):
    def read(text=None, choices=None, **named):
        paths = []
        for name, content in (named or {"m.txt": text}).items():
            paths.append(tmp_path / name)
            paths[-1].parent.mkdir(exist_ok=True, parents=True)
            paths[-1].write_bytes(content.encode())
        return read_expression(paths, choices)

    return read


def assert_clean(matrix):
    assert (matrix.identifiers, matrix.samples) == (["TP53", "NA", "TP53"], ["a", "b"])
    np.testing.assert_array_equal(matrix.values, [[1.5, 2], [np.nan, 4.25], [5, -6]])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\t", ";").replace(".", ","),
        "\ufeff" + CLEAN.replace("\t", ",").replace("\n", "\r\n"),
        "My study\n\n" + CLEAN.replace("\nNA", "\n\t\t\nNA"),
        CLEAN.removeprefix("gene\t"),
        CLEAN + "\t1\t1\nTotal\t6.5\t0.25\n__no_feature\t1\t1\n",
        ",gene,a,b\n0,TP53,1.5,2\n1,NA,,4.25\n2,TP53,5,-6\n",
        "gene,Entrez_Gene_Id,Length,a,b,note,mean\nTP53,1,9,1.5,2,x,1\nNA,2,9,,4.25,y,1\nTP53,1,9,5,-6,z,1\n",
        "a,b,gene\n1.5,2,TP53\n,4.25,NA\n5,-6,TP53\n",
        ",gene,a,b\n14,TP53,1.5,2\n3,NA,,4.25\n70,TP53,5,-6\n",
        "pathway,symbol,a,b\nx,TP53,1.5,2\nx,NA,,4.25\ny,TP53,5,-6\n",
        "a,b,what\n1.5,2,TP53\n,4.25,NA\n5,-6,TP53\n",
        CLEAN.replace("\tNA", "\t-Inf"),
        "Chr,Start,End,gene_name,a,b\n17,1,9,TP53,1.5,2\nX,1,9,NA,,4.25\n17,1,9,TP53,5,-6\n",
    ],
)
def test_a_matrix_as_people_save_it(read, text):
    assert_clean(read(text))


def test_packed_matrices(tmp_path):
    (tmp_path / "gzip").write_bytes(gzip.compress(CLEAN.encode()))
    with zipfile.ZipFile(tmp_path / "zip", "w") as archive:
        archive.writestr("m.txt", CLEAN)
    book = openpyxl.Workbook()
    for row in [["gene", "a", "b"], ["TP53", 1.5, 2], ["NA", None, 4.25], ["TP53", 5, -6]]:
        book.active.append(row)
    book.save(tmp_path / "xlsx")
    for name in ("gzip", "zip", "xlsx"):
        assert_clean(read_expression([tmp_path / name]))


def test_numbers_as_sample_names_and_probes(read):
    matrix = read("ID_REF\t1\t2\tGene Symbol\n7\t0.5\t2\tTP53\n8\t3\t4\t---\n9\t3\t4\tA1 /// B1\n")
    assert (matrix.samples, matrix.probes, matrix.names) == (["1", "2"], True, {"7": "TP53", "9": "A1 /// B1"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("4.25", "low"), "line 3: 'low' in column 'b'"),
        ("gene\ta\tb\nX1\t1\t5%\nX2\t2\t6%\n", "line 2: '5%'"),
        (CLEAN.replace("\tb", "\ta"), r"line 1: several samples have the same name \(a\)"),
        (CLEAN + "MYC\t1\n", "line 5: the table has 3 columns"),
        ("gene;a;b\nTP53;679;448\nMYC;873;1.138\n", "line 3: '1.138' .* thousands"),
        ("TP53\t713\nMYC\t2.139\n__no_feature\t9\n", "line 2: '2.139' .* thousands"),
        ("a,gene,b\n1,TP53,2\n3,MYC,4\n", r"not of one kind \(a; b\).*--columns"),
        ("gene,s1,s2,t,B\nTP53,1,2,3,4\n", r"\(s1, s2; t; B\).*--columns"),
        ("gene,s1,s2,logFC_s2_vs_s1\nTP53,1,2,3\n", "logFC_s2_vs_s1.*--columns"),
        ("gene,s1.tpm,s2.tpm,s1.fpkm,s2.fpkm\nTP53,1,2,3,4\n", r"s2.tpm; s1.fpkm.*--columns"),
        ("gene,s1,s2,exons\n" + "".join(f"G{n},1.5,2.5,{n}\n" for n in range(9)), r"s2; exons.*--columns"),
        ("gene,arm,value\nTP53,a,1\nTP53,b,2\nMYC,a,3\nMYC,b,4\n", "several rows, which arm.* call it sample"),
        ("gene,sample,count\nTP53,a,1\nTP53,a,2\n", "one value for each gene and sample"),
        ("s1,s2,left,right\n1.5,2,TP53,x\n", r"3 \(left\), 4 \(right\). Give --gene-column"),
        ("%%MatrixMarket matrix coordinate integer general\n%\n3 2 1\n1 1 5\n", "Matrix Market.*h5ad"),
        ("ENSG00000141510\tlow\nENSG00000136997\t2\n", "line 1: 'low'"),
        ("TP53\t1\t2\nMYC\t3\t4\n", "no header of sample names"),
        ("id,TP53,MYC,ACTB\na,1,2,3\nb,4,5,6\n", "samples are in rows"),
        ("sample,group,age\na,x,50\nb,y,60\n", "sample sheet.*--samples"),
        ("4 2 1\n# A B\nA A B B\n", "CLS.*--samples"),
        ("ID\tGene Symbol\n1007_s_at\tDDR1\n1053_at\tRFC2\n", "--probes"),
        ("gene,baseMean,log2FoldChange,padj\nTP53,1,2,0.1\nMYC,1,2,0.1\n", r"none of the columns \(gene, baseMean"),
        ("Name\tLength\tTPM\tNumReads\nENST00000269305\t9\t1\t2\n", "transcripts"),
        (GCT.replace("2\t2\n", "3\t2\n"), "line 2: the GCT states 3 rows, but holds 2"),
        (GCT.replace("2\t2\n", "2\t3\n"), "line 2: the GCT states 3 samples"),
    ],
)
def test_refusals_name_the_cause(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("header", "columns", "samples"),
    [
        ("s1,s2,logFC,t,B", [], ["s1", "s2"]),
        ("A,B,C,F,T", [], ["A", "B", "C", "F", "T"]),
        ("V1,V2,V3,X,NO", [], ["V1", "V2", "V3", "X", "NO"]),
        ("s1,s2,s3,t,B", ["s?"], ["s1", "s2", "s3"]),
        ("s1,s2,s3,age,Length", ["!age"], ["s1", "s2", "s3"]),
        ("x[1],x1,Total,y_count,y_tpm", ["x[1]", "Total", "*_count"], ["x[1]", "Total", "y_count"]),
    ],
)
def test_which_columns_are_samples(read, header, columns, samples):
    assert read(f"gene,{header}\nTP53,1,2,3,4,5\n", Choices(columns=columns)).samples == samples


def test_options_that_fit_nothing_list_the_columns(read):
    for choices in (Choices(columns=["z*"]), Choices(gene_column="z"), Choices(columns=["!*"])):
        with pytest.raises(FileError, match=r"columns are(: gene, a, b| 1 \(gene\), 2 \(a\), 3 \(b\))"):
            read(CLEAN, choices)
    assert read(GCT, Choices(columns=["!a"])).values.tolist() == [[2], [4]]
    assert read("gene,other,a\nTP53,MYC,1\n", Choices(gene_column="Other")).identifiers == ["MYC"]


def test_a_long_table_is_widened(read):
    matrix = read("sample,gene,count\nb,TP53,1\na,MYC,4\na,TP53,2\n")
    assert (matrix.identifiers, matrix.samples) == (["TP53", "MYC"], ["b", "a"])
    np.testing.assert_array_equal(matrix.values, [[1, 2], [np.nan, 4]])


def test_protein_groups_take_their_genes_and_lose_their_decoys(read):
    header = "Protein IDs\tGene names\tPeptides\tLFQ intensity a\tLFQ intensity b\tReverse\n"
    matrix = read(header + "P1;P2\tTMPO\t5\t10\t20\t\nP3;P4\tA1;B1\t5\t30\t40\t\nREV__P5\tMYC\t5\t50\t60\t+\n")
    assert (matrix.values.tolist(), matrix.names) == ([[10, 20], [30, 40]], {"P1;P2": "TMPO", "P3;P4": "A1 /// B1"})


def test_gct(read):
    matrix = read(GCT)
    assert (matrix.samples, matrix.values.tolist()) == (["a", "b"], [[1, 2], [3, 4]])
    assert list(matrix.names.values()) == ["TP53", "MYC"]
    matrix = read("#1.3\n1\t2\t1\t2\nid\trank\ta\tb\ngroup\tna\tx\ty\ndose\tna\t-666\t5\nTP53\t7\t1\t2\n")
    assert matrix.values.tolist() == [[1, 2]]
    assert matrix.traits.fillna("").to_dict("index") == {
        "a": {"group": "x", "dose": ""},
        "b": {"group": "y", "dose": "5"},
    }


@pytest.mark.parametrize(
    ("written", "samples"),
    [
        ("x/a.bam\tx/b.sorted.bam", ["a", "b"]),
        ("a/Aligned.out.bam\tb/Aligned.out.bam", ["a", "b"]),
        ("a.bam\ta.sorted.bam", ["a.bam", "a.sorted.bam"]),
    ],
)
def test_feature_counts(read, written, samples):
    matrix = read(COUNTED.format(written, "5\t6"))
    assert (matrix.samples, matrix.values.tolist(), matrix.scale) == (samples, [[5, 6]], "counts")


def test_files_of_one_sample_are_joined_by_identifier(read):
    first, second = "A1\t1\nB1\t2\nC1\t3\n__no_feature\t9\n", "B1\t5\nC1\t6\nA1\t4\n__no_feature\t9\n"
    for names in (["a.htseq.counts", "b.htseq.counts"], ["a/counts.txt", "b/counts.txt"]):
        matrix = read(**dict(zip(names, (first, second), strict=True)))
        assert (matrix.identifiers, matrix.samples, matrix.scale) == (["A1", "B1", "C1"], ["a", "b"], "counts")
        assert matrix.values.tolist() == [[1, 4], [2, 5], [3, 6]]
    with pytest.raises(FileError, match=r"genes differ .* \(C1, D1\)"):
        read(c=first, d=second.replace("C1", "D1"))
    with pytest.raises(FileError, match="sample a is also in"):
        read(c=CLEAN, d=CLEAN)


@pytest.mark.parametrize(
    ("other", "column", "values"), [("50\t1\t52", "second-read", [99, 52]), ("50\t26\t27", "unstranded", [100, 50])]
)
def test_star_takes_one_strand_column_for_all_files(read, other, column, values):
    summary = "".join(f"N_{name}\t900\t900\t9\n" for name in ("unmapped", "multimapping", "noFeature", "ambiguous"))
    texts = {"a_ReadsPerGene.out.tab": "100\t3\t99", "bReadsPerGene.out.tab": other}
    matrix = read(**{name: f"{summary}TP53\t{counts}\n" for name, counts in texts.items()})
    assert (matrix.identifiers, matrix.samples, matrix.values.tolist()) == (["TP53"], ["a", "b"], [values])
    assert column in matrix.format


def write_h5ad(anndata, path, counts, obs=None, var=None):
    # The anndata for Python 3.11 reads files under pandas 3, but cannot write its strings.
    with pd.option_context("future.infer_string", False):
        anndata.AnnData(counts, obs and pd.DataFrame(*obs), var and pd.DataFrame(*var)).write_h5ad(path)


@pytest.mark.filterwarnings("ignore:The .future.infer_string. option")
def test_h5ad(tmp_path, monkeypatch):
    anndata = pytest.importorskip("anndata")
    from scipy import sparse

    obs = {"group": pd.Categorical(["x", None], pd.Index(["x"], dtype=object))}, ["a", "b"]
    var = {"feature_name": ["TP53", "MYC", "E3"]}, ["E1", "E2", "E3"]
    write_h5ad(anndata, path := tmp_path / "cells", sparse.csr_matrix([[1, 0, 2], [0, 3, 0]]), obs, var)
    matrix = read_expression([path])
    assert (matrix.values.tolist(), matrix.names) == ([[1, 0], [0, 3], [2, 0]], {"E1": "TP53", "E2": "MYC"})
    assert matrix.traits["group"].fillna("").to_dict() == {"a": "x", "b": ""}
    write_h5ad(anndata, path, sparse.csr_matrix((10_001, 10_000)))
    with pytest.raises(FileError, match="more than the limit"):
        read_expression([path])
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(FileError, match="cut off"):
        read_expression([path])
    monkeypatch.setitem(sys.modules, "anndata", None)
    with pytest.raises(InputError, match="extra h5ad"), explained_extras():
        read_expression([path])


@pytest.mark.parametrize(
    ("name", "skipped", "notes"),
    [
        ("GSE153873_summary_count.star.txt.gz", 0, 0),
        ("tcga_brca_array.tsv.gz", 0, 0),
        ("Leukemia_hgu95av2.gct.gz", 2, 1),
        ("Leukemia_symbols.txt.gz", 0, 1),
        ("P53.txt.gz", 0, 1),
        ("native/airway_subset.featureCounts.txt", 1, 5),
    ],
)
def test_real_matrices_agree_with_pandas(real_data, name, skipped, notes):
    path = real_data / "expression" / name
    expected = pd.read_csv(path, sep="\t", skiprows=skipped, converters={0: str})
    matrix = read_expression([path])
    assert matrix.identifiers == expected.iloc[:, 0].str.strip().tolist()
    np.testing.assert_allclose(matrix.values, expected.iloc[:, 1 + notes :].to_numpy(float))


def test_real_files_of_one_sample(real_data):
    htseq = read_expression([real_data / "expression/native/example.htseq.counts.gz"])
    assert (htseq.samples, htseq.values.shape, htseq.values[0, 0]) == (["example"], (50, 1), 3039)
    star = read_expression([real_data / "expression/native/gdc_star_gene_counts.excerpt.tsv.gz"])
    assert (star.values.shape, star.names["ENSG00000000003.15"]) == ((96, 1), "TSPAN6")


def test_real_companions_are_sent_to_their_option(real_data):
    options = {"*.samples.tsv": "--samples", "*.cls": "--samples", "airway_metadata.csv": "sample sheet.*--samples"}
    options |= {"GPL96.probes*": "--probes", "airway_ensembl*": "--probes", "native/*.summary": "summary"}
    for pattern, option in options.items():
        paths = list((real_data / "expression").glob(pattern))
        assert paths
        for path in paths:
            with pytest.raises(FileError, match=option):
                read_expression([path])


CELLS = ["", " ", "TP53", "NA", "gene", "symbol", "Length", "a", "b", "1", "2", "0.5", "0,5", "-3", "1e999", "²"]
CELLS += ['"', '"a b"', "#", "__no_feature", "N_noFeature", "NumReads", "sample", "é", "\ufeff", ",", ";", "\r"]
TABLES = st.builds(
    lambda start, rows, separator: start + "\n".join(map(separator.join, rows)),
    st.sampled_from(["", "", "gene\ta\tb\n", "#1.2\n", "#1.2\n1\t1\n", "#1.3\n1\t1\t0\t1\n"]),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5),
    st.sampled_from("\t\t,; "),
)


@settings(max_examples=400)
@given(TABLES | st.text())
def test_any_text_loads_or_is_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any-matrix.txt"
    path.write_bytes(text.encode())
    with suppress(FileError):
        matrix = read_expression([path])
        assert matrix.values.shape == (len(matrix.identifiers), len(set(matrix.samples)))
        assert all(matrix.identifiers) and all(matrix.samples)
        assert np.isfinite(matrix.values).any() and not np.isinf(matrix.values).any()


@pytest.mark.parametrize(("top", "genes"), [("ATM\t\n", ["ATM"]), ("Counts\t\n", []), ("MY COUNTS\t\n", [])])
def test_a_first_gene_without_a_count_is_told_from_a_title(read, top, genes):
    matrix = read(top + "TP53\t5\nMYC\t7\nEGFR\t0\n")
    assert matrix.identifiers == [*genes, "TP53", "MYC", "EGFR"]
    np.testing.assert_array_equal(matrix.values[:, 0], [np.nan] * len(genes) + [5, 7, 0])
