"""Tables of scores as other tools write them."""

import numpy as np
import pandas as pd
import pytest

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.genes.score_tables import read_score_table
from genetrellis.options.objects import in_memory
from genetrellis.workflows.selection.score_columns import combined_table
from genetrellis.workflows.selection.score_filters import filtered_genes


@pytest.fixture
def read(tmp_path):
    def read(text, gene_column=None, columns=()):
        (tmp_path / "scores.txt").write_text(text)
        return as_lists(read_score_table(tmp_path / "scores.txt", gene_column, list(columns)).rows)

    return read


def as_lists(rows):
    return {"": rows.index.tolist(), **{name: rows[name].to_numpy(object, na_value=None).tolist() for name in rows}}


@pytest.mark.parametrize(
    "text",
    [
        '"","log2FoldChange","padj"\n"TP53",-1.5,1e-300\n"NA",Inf,NA\n',
        "log2FoldChange\tpadj\nTP53\t-1.5\t1e-300\nNA\tInf\tNA\n",
        "My results;;\n\ngene;log2FoldChange;padj\nTP53;-1,5;1e-300\n;;\nNA;inf;\n",
        ",gene,log2FoldChange,padj,note\n0,TP53,-1.5,1e-300,\n1,NA,inf,,\n",
    ],
)
def test_deseq2_results_read_alike_however_they_were_saved(read, text):
    assert read(text) == {"": ["TP53", "NA"], "log2FoldChange": [-1.5, np.inf], "padj": [1e-300, None]}


def test_magma_is_aligned_by_spaces_and_its_chromosomes_are_text(read):
    rows = read("GENE   CHR  NSNPS      P\n7157    17     12   0.01\n367      X      3    0.5\n")
    assert rows == {"": ["7157", "367"], "CHR": ["17", "X"], "NSNPS": [12, 3], "P": [0.01, 0.5]}
    assert type(rows["NSNPS"][0]) is int


def test_headers_become_names_that_cypher_takes_without_quotes(read):
    text = "id\tneg|p-value\tpos|p-value\t-log10(p)\t% `GC`\nMYC\t0.1\t0.9\t1\t40\nKRAS\t0.2\t0.8\t2\t50\n"
    assert list(read(text)) == ["", "neg_p_value", "pos_p_value", "minus_log10_p", "percent_GC"]
    assert list(read(text, columns=["NEG*,4"])) == ["", "neg_p_value", "minus_log10_p"]
    assert list(read("gene\tid\tp\nMYC\tA1\t0.1\nKRAS\tB1\t0.2\n", "id")) == ["", "given_gene", "p"]


def test_a_table_of_text_keeps_its_header_its_dashes_and_its_codes(read):
    assert read("drug\ttarget\tstrand\nimatinib\tABL1\t-\nnone yet\tKIT\t+\n", "target") == {
        "": ["ABL1", "KIT"],
        "drug": ["imatinib", "none yet"],
        "strand": ["-", "+"],
    }
    assert read("gene\tcode\nABL1\t007\nKIT\t120\n")["code"] == ["007", "120"]


def test_unnamed_numbers_are_the_score(read):
    series = read_score_table(in_memory(pd.Series({"MYC": 0.1, "KIT": 2.0})), None, []).rows
    assert read("MYC\t0.1\nKIT\t2\n") == as_lists(series) == {"": ["MYC", "KIT"], "score": [0.1, 2]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene\tp\nA1\t0.1\nB1\t0..2\nC1\t0.3\n", "line 3.*'0..2' in column 'p'"),
        ("gene\tp.value\tp value\nA1\t0.1\t0.2\n", "would both be named p_value"),
        ("gene\nA1\nB1\n", "no column of values"),
        (",a,p\n1,7157,0.1\n2,367,0.2\n3,25,0.3\n", "only numbers the rows"),
    ],
)
def test_what_would_be_misread_is_refused(read, text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)


ROWS = pd.DataFrame(
    {
        "gene": ["A", "A", "B", "C", "C"],
        "drug": ["y", "x, low dose", "y", "z", "z"],
        "P": [0.01, 0.9, np.nan, 0.2, 0.2],
        "neg_lfc": [1.0, -2.0, -3.0, 0.1, 0.1],
    }
)


def test_several_rows_of_a_gene_combine_in_any_order():
    expected = {"": ["A", "B", "C"], "drug": ["x, low dose; y", "y", "z"], "P": [0.02, None, 0.2]}
    for rows in (ROWS, ROWS[::-1]):
        assert as_lists(combined_table(rows.set_index("gene"))) == expected | {"neg_lfc": [-0.5, -3, 0.1]}


@pytest.mark.parametrize(
    ("conditions", "genes"),
    [
        (None, "ABC"),
        ("p<0.2", "A"),
        ("p <= 2e-1", "AC"),
        ("p!=0.2", "A"),
        ("neg|lfc<-1", "AB"),
        ("abs(neg|lfc)>2.5", "B"),
        ("p<0.5,neg_lfc<0", ""),
        ("drug=X, low dose", "A"),
        ("drug!=y,p<0.5", "C"),
    ],
)
def test_one_row_must_meet_all_conditions(conditions, genes):
    assert filtered_genes(ROWS, "mine", conditions)[0] == list(genes)


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ("p", "in quotes"),
        ("q<1", "It has: gene, drug"),
        ("p<0,05", "is not a number"),
        ("drug>1", "text"),
        ("drug=w", "has: y"),
    ],
)
def test_a_faulty_condition_names_its_cause(conditions, cause):
    with pytest.raises(InputError, match=cause):
        filtered_genes(ROWS, "mine", conditions)
