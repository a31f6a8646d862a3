import gzip
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genetrellis.errors import FileError
from genetrellis.loaders.expression.geo import is_geo, read_geo
from genetrellis.loaders.expression.probes import read_probes
from genetrellis.loaders.text import files

SERIES = """!Series_geo_accession\t"GSE1"
!Series_supplementary_file\t"ftp://example.org/GSE1_counts.txt.gz"

!Sample_title\t"one"\t"5" two"\t"three"
!Sample_geo_accession\t"GSM1"\t"GSM2"\t"GSM3"
!Sample_taxid_ch1\t"10090"\t"10090"\t"10090"
!Sample_characteristics_ch1\t"Age (years): 50"\t"disease state: AD"\t"age (years): 61; Sex: F"
!Sample_characteristics_ch1\t"disease state: control"\t""\t"Disease State: AD"
!Sample_platform_id\t"GPL9"\t"GPL9"\t"GPL9"
!series_matrix_table_begin
"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"
"1_at"\t1.5\t2\tnull
"2_at"\t4\t\t6
!series_matrix_table_end
"""
PLATFORM = "^PLATFORM = GPL9\n!platform_table_begin\nID\tSymbol\tNote\n1\tTP53\n2\tMYC\tx\n!platform_table_end\n"


def sample(name, rows, platform="GPL9"):
    table = f"!sample_table_begin\nID_REF\tCALL\tVALUE\n{rows}!sample_table_end\n" if rows else ""
    count = rows.count("\n")
    return f"^SAMPLE = {name}\n!Sample_platform_id = {platform}\n!Sample_data_row_count = {count}\n{table}"


FIRST = "^SERIES = GSE1\n!Series_sample_id = GSM1\n!Series_sample_id = GSM2\n" + PLATFORM
FIRST += sample("GSM1", "1\tP\t10\n2\tP\t20\n")
FAMILY = FIRST + sample("GSM2", "3\tP\t31\n1\tA\t11\n")


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "geo.txt").write_text(text)
        return tmp_path / "geo.txt"

    return save


@pytest.mark.parametrize("separator", "\t,;")
def test_series_traits_are_read_by_key(saved, separator):
    matrix = read_geo(saved(SERIES.replace('5" ', "").replace("\t", separator)))
    assert (matrix.format, matrix.organism, matrix.probes) == ("GEO series matrix, GPL9", 10090, True)
    assert matrix.identifiers == ["1_at", "2_at"]
    np.testing.assert_array_equal(matrix.values, [[1.5, 2, np.nan], [4, np.nan, 6]])
    assert list(matrix.traits) == ["title", "age_years", "disease_state", "sex"]
    assert matrix.traits["disease_state"].tolist() == ["control", "AD", "AD"]
    assert matrix.traits["age_years"].tolist() == [50, pd.NA, 61]


def test_traits_follow_their_accession_when_columns_move(saved):
    matrix = read_geo(saved(SERIES.replace('"ID_REF"\t"GSM1"\t"GSM2"', '"ID_REF"\t"GSM2"\t"GSM1"')))
    assert list(matrix.traits["title"].items()) == [("GSM2", '5" two'), ("GSM1", "one"), ("GSM3", "three")]


@pytest.mark.parametrize("block", [128, 150, 2**20])
def test_family_tables_are_joined_by_probe(saved, monkeypatch, block):
    monkeypatch.setattr(files, "MAX_LINE_BYTES", block)
    matrix = read_geo(saved(FAMILY + sample("GSM3", "")))
    assert (matrix.identifiers, matrix.samples) == (["1", "2", "3"], ["GSM1", "GSM2"])
    np.testing.assert_array_equal(matrix.values, [[10, 11], [20, np.nan], [np.nan, 31]])
    assert matrix.names == {"1": "TP53", "2": "MYC"}
    assert matrix.counts == {"samples without values, left out": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SERIES.split('"1_at"')[0] + "!series_matrix_table_end\n", "no table.*GSE1_counts.txt.gz"),
        ("^SERIES = GSE1\n" + sample("GSM1", ""), "no table.*supplementary files of GSE1"),
        (SERIES.split('"2_at"')[0], "line 10: the file is cut off"),
        (SERIES.split("!Sample_platform")[0], "cut off"),
        (FIRST, "cut off.*GSM2"),
        (FIRST + "^SAMPLE = GSM2\n", "cut off.*GSM2"),
        (FIRST + sample("GSM2", "1\tP\t1\n", "GPL8"), r"several platforms \(GPL8, GPL9\)"),
        (PLATFORM, "--probes"),
        ("#ID = Probe\nID\tSymbol\n1\tTP53\n", "--probes"),
        (SERIES.replace("\t4\t", "\tfour\t"), "geo.txt, line 13: 'four'"),
        (SERIES.replace("\t\t6", ""), "geo.txt, line 13: the table has 4 columns"),
    ],
)
def test_refusals(saved, text, message):
    assert is_geo(saved(text))
    with pytest.raises(FileError, match=message):
        read_geo(saved(text))


@pytest.mark.parametrize("data", [b"", b"gene\ta\nTP53\t1\n", b"\x89HDF\r\n\x1a\n\0\0", b"\x1f\x8bx", b"#1.2\n1\t1\n"])
def test_other_files_are_not_geo(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert not is_geo(tmp_path / "file")
    assert not is_geo(tmp_path)


def test_real_series_matrix_equals_pandas(real_data):
    path = real_data / "expression/GSE14520-GPL571_series_matrix.txt.gz"
    matrix = read_geo(path)
    with gzip.open(path, "rt", encoding="utf-8") as text:
        expected = pd.read_csv(text, sep="\t", skiprows=78, nrows=22268, index_col=0)
    assert (matrix.identifiers, matrix.samples) == (list(expected.index), list(expected.columns))
    np.testing.assert_allclose(matrix.values, expected)
    assert (matrix.traits["tissue"] == "Liver Tumor Tissue").sum() == 22


def test_real_family_equals_its_series_matrix(real_data):
    family = read_geo(real_data / "expression/native/GSE51280_family.soft.gz")
    series = read_geo(real_data / "expression/native/GSE51280_series_matrix.txt.gz")
    frames = [pd.DataFrame(each.values, each.identifiers, each.samples).sort_index() for each in (family, series)]
    pd.testing.assert_frame_equal(*frames)
    pd.testing.assert_frame_equal(family.traits, series.traits)
    assert family.traits["pam50_call"].value_counts().to_dict() == {"Basal": 19, "Normal": 3, "Her2": 2}
    assert set(family.identifiers) <= set(family.names)


def test_real_dataset(real_data):
    matrix = read_geo(real_data / "expression/native/GDS507.soft.gz")
    assert (matrix.format, matrix.organism, matrix.values.shape) == ("GEO DataSet, GPL97", 9606, (22645, 17))
    assert matrix.traits["disease_state"].value_counts().to_dict() == {"RCC": 9, "normal": 8}
    assert matrix.traits.loc[["GSM12069", "GSM12269"], "individual"].tolist() == ["001", "1"]
    assert matrix.names["200000_s_at"] == "PRPF8"
    assert not pd.Series(matrix.names).str.fullmatch(r"A[AIW]\d{6}|NM_\d+|--Control").any()


LINES = st.sampled_from([*(SERIES + FAMILY).split("\n"), "!dataset_table_begin", "^SUBSET", '"', '!a,"', "#GSM1 ="])
EDITS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 2), LINES | st.text()), max_size=4)


@settings(max_examples=300)
@given(st.sampled_from([SERIES, FAMILY, SERIES.replace("series_matrix", "dataset"), ""]), EDITS)
def test_any_text_loads_or_is_refused(tmp_path_factory, text, edits):
    lines = text.split("\n")
    for place, removed, line in edits:
        lines[place : place + removed] = [line]
    path = tmp_path_factory.getbasetemp() / "any.soft"
    path.write_bytes("\n".join(lines).encode())
    with suppress(FileError):
        matrix = read_geo(path)
        assert matrix.values.shape == (len(matrix.identifiers), len(set(matrix.samples)))
        assert np.isfinite(matrix.values).any()
        assert list(matrix.traits.index) == matrix.samples
    with suppress(FileError):
        names = read_probes(path)
        assert names and all(names) and all(names.values())
