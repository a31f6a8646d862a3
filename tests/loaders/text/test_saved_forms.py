"""Encodings, sheets and identifiers as other programs save them."""

import gzip
from dataclasses import replace
from datetime import date

import numpy as np
import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from genetrellis.errors import FileError
from genetrellis.loaders.genes.catalogue import shipped_catalogue
from genetrellis.loaders.genes.identifiers import Catalogue
from genetrellis.loaders.genesets.read import read_gene_sets
from genetrellis.loaders.genesets.set_file import SetColumns
from genetrellis.loaders.genome.bed import open_intervals, read_intervals
from genetrellis.loaders.genome.gene_positions import read_positions
from genetrellis.loaders.genome.tracks import read_tracks
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.files import MAX_LINE_BYTES, read_blocks
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.loaders.text.tables import open_table


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue(shipped_catalogue(), 9606)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data"


def text_of(path):
    return b"".join(block.data for block in read_blocks(path)).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["sample,group\na,témoin\nb,5 µM\n", "id,group\na,traité", "37°C ± 2\tµg/µl\n" * 9])
def test_each_encoding_gives_the_same_text(path, encoding, text):
    for pack in (bytes, gzip.compress):
        path.write_bytes(pack(text.encode(encoding)))
        assert text_of(path) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("shift", [-1, 5])
def test_the_first_accent_may_come_late_or_between_two_chunks(path, encoding, shift):
    text = ("TP53,1\n" * MAX_LINE_BYTES)[: MAX_LINE_BYTES + shift] + "é,2\n"
    path.write_bytes(text.encode(encoding))
    assert text_of(path)[-20:] == text[-20:]


def test_a_sheet_is_chosen_by_name(path):
    book = openpyxl.Workbook()
    book.active["A1"] = "about"
    book.create_sheet("Counts")["A1"] = "TP53"
    book.save(path)
    assert text_of(in_sheet(path, "counts")) == "TP53\n"
    for sheet in (None, "other"):
        with pytest.raises(FileError, match=r"Sheet, Counts.*--sheet"):
            text_of(in_sheet(path, sheet))
    path.write_text("TP53\n")
    with pytest.raises(FileError, match="Leave out --sheet"):
        text_of(in_sheet(path, "Counts"))


@pytest.mark.parametrize("from_1904", [False, True])
def test_a_number_with_a_dates_format_is_that_number(path, from_1904):
    book, numbers = openpyxl.Workbook(), [2803, 17, 0, 0.25, 7.5, 62, 20_001]
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    for row in [["gene", "a"], *[["MYC", 3]] * 9, *(["TP53", number] for number in numbers)]:
        book.active.append(row)
    for cell in book.active["B"][10:]:
        cell.number_format = "d-mmm"
    book.active.append([date(2020, 9, 6), date(2020, 5, 3)])  # a typed SEPT6 and 3.5
    book.save(path)
    assert text_of(path).splitlines()[10:] == [*(f"TP53\t{number}" for number in numbers), "2020-09-06\t2020-05-03"]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_minus_infinity_is_kept_only_on_request(path, gap):
    path.write_text(f"gene,a\nTP53,-Inf\n{gap}MYC,2\n")
    table = open_table(path)
    assert read_columns(replace(table, keeps_minus_infinity=True), numbers=[1]).numbers[:, 0].tolist() == [-np.inf, 2]
    with pytest.raises(FileError, match="not a finite number"):
        read_columns(table, numbers=[1])


def test_rewritten_and_joined_identifiers_reach_their_gene(catalogue):
    expected = {"HLA.DQB1": "HLA-DQB1", "MT.ND1": "MT-ND1", "X6.Sep": "SEPTIN6", "ATM": "ATM", "ATM.1": "ATM"}
    expected |= {"P42167;P42166": "TMPO", "P01106;P01106-2;": "MYC", "MYC|MYC": "MYC", "MYC|999999999": "MYC"}
    expected |= {"sp|P01106|MYC_HUMAN": "MYC", "MYC_ENSG00000136997": "MYC", "4609.0": "MYC"}
    assert dict(zip(expected, catalogue.resolve(list(expected)).symbols, strict=True)) == expected


def test_junk_and_groups_of_several_genes_become_no_gene(catalogue):
    groups = ["P01106;P04637", "MYC;MAX", "MYC,MAX", "MYC|MAX", "NEW1;NEW2", "ENSG00000136997.2;ENSG00000141510.1"]
    junk = ["URS0000000001_9606", "0.53", "2.31E+19", "#N/A", "GO:0007049", "REV__P01106", "?|999999999"]
    assert not catalogue.resolve(groups + junk).symbols.any()
    assert not catalogue.resolve(["URS0000000001_9606"], {"URS0000000001_9606": "hsa-miR-1-5p"}).symbols.any()


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"a": ["MYC"], "a": ["MAX"]}', "already"), ('{"a": ["MYC"', "damaged"), ('{"a": {"b": 1}}', "not a set")],
)
def test_unusable_json_is_refused(path, text, message):
    path.write_text(text)
    with pytest.raises(FileError, match=message):
        read_gene_sets([path])
    with pytest.raises(FileError, match="JSON"):
        open_table(path)


def test_the_catalogue_and_not_a_count_tells_sets_from_genes(path, catalogue):
    chosen = SetColumns(are_catalogued=catalogue.holds_most)
    path.write_text("".join(f"WP{number}\t{gene}\n" for number in range(901, 909) for gene in ("MYC", "MAX")))
    assert read_gene_sets([path], chosen).identifiers == ["MYC", "MAX"]
    path.write_text("".join(f"MYC\t{gene}\n" for gene in ("TP53", "MAX", "ATM")))
    with pytest.raises(FileError, match=r"1 \(MYC\), 2 \(TP53\).*--set-column"):
        read_gene_sets([path], chosen)
    assert read_gene_sets([path], SetColumns(sets="1")).identifiers == ["TP53", "MAX", "ATM"]


def test_a_tenth_column_of_another_name_is_no_summit(path):
    path.write_text("chr,start,end,a,b,c,d,e,f,called\nchr1,100,900,1,1,1,1,1,1,2\n")
    assert "summit" not in read_intervals(open_intervals(path))


def test_a_gtf_row_with_no_break_spaces_keeps_its_gene(path):
    rows = [f'chr1\tx\tgene\t1\t9\t.\t+\t.\tgene_id "G{n}"; gene_name "N{n}";\n' for n in (1, 2)]
    path.write_bytes((rows[0].replace(" ", "\xa0") + rows[1]).encode())
    assert read_positions(path, None).rows["name"].tolist() == ["N1", "N2"]


def test_an_accent_written_in_two_ways_makes_one_group_or_set(path):
    composed, decomposed = "trait\xe9", "traite\u0301"
    for name in "ab":
        path.with_name(name).write_text("chr1\t1\t9\n")
    path.write_bytes(f"file,mark,group\na,H3,{composed}\nb,H3,{decomposed}\n".encode())
    assert [track.group for track in read_tracks(path)] == [composed, composed]
    path.write_bytes(f"set,gene\n{composed},MYC\n{decomposed},MAX\n".encode())
    assert read_gene_sets([path]).sets["name"].tolist() == [composed]
