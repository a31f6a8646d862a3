import math

import pytest
from examples import read_ranks

from genetrellis.errors import FileError
from genetrellis.loaders.genes.score_files import open_score_file


def read(folder, text):
    (folder / "ranks.txt").write_text(text)
    return read_ranks(folder / "ranks.txt")


@pytest.mark.parametrize(
    "text",
    [
        "TP53\t2.5\nMYC\t-1\n",
        "TP53\t2.5\nMYC\t-1\nTotal\t1.5\n",
        "gene\t2024-01\nTP53\t2.5\nMYC\t-1\n",
        "My ranking,\nTP53,2.5\nMYC,-1\n",
        "baseMean,stat,padj\nTP53,10.5,2.5,0.01\nMYC,7.25,-1,NA\n",
        "symbol,gene_id,stat\nNA,TP53,2.5\nNA,MYC,-1\n",
    ],
)
def test_genes_and_scores_are_found(tmp_path, text):
    assert read(tmp_path, text).to_dict() == {"TP53": 2.5, "MYC": -1}


@pytest.mark.parametrize("score", ["Inf", "-inf", "#NUM!", "\u22123.5"])
def test_a_bad_first_score_is_blamed_and_not_taken_for_a_header(tmp_path, score):
    with pytest.raises(FileError, match=r"line 1: .* is not a finite number"):
        read(tmp_path, f"ATM\t{score}\nTP53\t2.5\nMYC\t-1\n")


def test_a_first_gene_without_a_score_is_no_title(tmp_path):
    (tmp_path / "ranks.txt").write_text("ATM\t\nTP53\t2.5\nMYC\t-1\n")
    ranks = open_score_file(tmp_path / "ranks.txt").numbers(1)
    assert list(ranks.index) == ["ATM", "TP53", "MYC"]
    assert math.isnan(ranks["ATM"])


@pytest.mark.parametrize("text", ["baseMean,stat\n10.5,2.5\n7.25,-1\n", "gene,stat\n,2.5\n,-1\n"])
def test_results_without_genes_are_refused(tmp_path, text):
    with pytest.raises(FileError, match="line 2: there is no column of genes"):
        read(tmp_path, text)


@pytest.mark.parametrize("statistic", ["stat", "F", "LR", "chisq", "score", "deviance"])
def test_a_statistic_without_a_sign_is_passed_over(tmp_path, statistic):
    text = f"gene,{statistic},PValue,logFC\nTP53,9,0.1,2.5\nMYC,40,0.1,-1\nATM,-0.001,1,0\n"
    assert read(tmp_path, text).to_dict() == {"TP53": 2.5, "MYC": -1, "ATM": 0}
    with pytest.raises(FileError, match=f"'{statistic}'.*--column"):
        read(tmp_path, f"gene,{statistic},PValue\nTP53,9,0.1\nMYC,40,0.1\n")
    assert read_ranks(tmp_path / "ranks.txt", statistic).to_dict() == {"TP53": 9, "MYC": 40}


@pytest.mark.parametrize("name", ["cluster", "tissue", "Time point"])
@pytest.mark.parametrize("by_gene", [False, True])
def test_several_tests_of_the_same_genes_are_refused(tmp_path, name, by_gene):
    rows = [f"G{gene},{gene - block - 9.5},{block}\n" for block in range(3) for gene in range(30)]
    with pytest.raises(FileError, match=f"3 values of column '{name}'"):
        read(tmp_path, f"gene,t,{name}\n" + "".join(sorted(rows) if by_gene else rows))


def test_stacked_rankings_are_refused_and_probes_are_not(tmp_path):
    with pytest.raises(FileError, match="several blocks"):
        read(tmp_path, "".join(f"G{gene % 30}\t{gene - 9.5}\n" for gene in range(60)))
    rows = [f"{probe}_at,G{probe // 2},{probe - 9.5},chr{probe // 20}\n" for probe in range(60)]
    assert read(tmp_path, "probe,symbol,t,chr\n" + "".join(rows)).to_dict() == {f"G{n}": 2 * n - 9 for n in range(30)}


def test_two_columns_that_could_be_genes_need_the_option(tmp_path):
    with pytest.raises(FileError, match=r"'mouse', column 'human'.*--gene-column"):
        read(tmp_path, "mouse,human,t\nTrp53,TP53,2.5\nMyc,MYC,-1\n")
    assert read_ranks(tmp_path / "ranks.txt", gene_column="human").index.tolist() == ["MYC", "TP53"]
