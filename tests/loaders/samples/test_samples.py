from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genetrellis.errors import FileError
from genetrellis.loaders.samples.sheet import read_samples, typed_traits
from genetrellis.reports.delimited import to_tsv

SAMPLES = ["20-1T-AD", "GSM2.CEL", "runs/s3.sorted.bam"]


@pytest.fixture
def read(tmp_path):
    def run(text, samples=("a", "b", "c"), known=None):
        (tmp_path / "sheet").write_text(text)
        return read_samples(tmp_path / "sheet", samples, known)

    return run


def test_rows_are_joined_by_name(read):
    sheet = read("group,name,age\nT,c,3\nN,z,9\nN,a,1\nn,a,1\n")
    assert (sheet.strays, sheet.missing) == (["z"], ["b"])
    assert sheet.traits.to_csv(lineterminator=" ") == ",group,age a,N,1 b,, c,T,3 "


@pytest.mark.parametrize(
    "text",
    [
        "sample\tgroup\n s3 \tC\ngsm2\tB\nX20.1T.AD\tA\n",
        "My study\n\ngroup;file\nC;s3.bam\n\nB;GSM2_liver.CEL.gz\nA;/data/20-1t-ad.bam\n",
        "group\n20-1T-AD\tA\nGSM2\tB\ns3\tC\n",
        '"","id","group"\n"1","20-1T-AD","A"\n"2","GSM2","B"\n"3","s3","C"\n',
        "20-1T-AD,A\nGSM2,B\ns3,C\n",
        "other,B\n20-1T-AD,A\nGSM2,B\ns3,C\n",
        "title,group\nthird,C\nfirst,A\nsecond,B\n",
    ],
)
def test_sheets_as_people_save_them(read, text):
    known = pd.DataFrame({"title": ["First", "Second", "Third"]}, index=SAMPLES)
    assert read(text, SAMPLES, known).traits.to_dict("list") == {"group": ["A", "B", "C"]}


def test_a_row_for_each_lane(read):
    rows = "a,a1.fq,1,x1.bam,T\na,a2.fq,2,x2.bam,T\nb,b1.fq,1,y1.bam,N\nb,b2.fq,2,y2.bam,N\nc,c1.fq,1,z1.bam,N\n"
    header = "sample,fastq_1,Lane,aligned,group\n"
    assert read(header + rows).traits.to_dict("list") == {"group": ["T", "N", "N"]}
    with pytest.raises(FileError, match="line 7: sample 'c' is also on line 6, with another group"):
        read(header + rows + "c,c2.fq,2,z2.bam,T\n")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings(tmp_path, encoding):
    (tmp_path / "sheet").write_text("sample\tgroup\tdose\na\ttémoin\t0 µM\nb\ttraité\t5 µM\n", encoding)
    assert read_samples(tmp_path / "sheet", ["a", "b"]).traits.loc["a"].tolist() == ["témoin", "0 µM"]


def test_a_run_s_own_sheet_is_read_back(read):
    table = pd.DataFrame({"sample": list("abc"), "group": ["+/+", "+/-", "-/-"]})
    assert read(to_tsv(table).decode()).traits["group"].tolist() == ["+/+", "+/-", "-/-"]


def test_a_name_that_fits_two_samples_matches_neither(read):
    sheet = read("id,group\ns1,A\nx/s1.bam,B\n", ["x/s1.bam", "y/s1.bam"])
    assert (sheet.strays, sheet.missing) == (["s1"], ["y/s1.bam"])


def test_row_numbers_do_not_beat_the_sample_column(read):
    assert read("n,sample,group\n1,2,B\n2,1,A\n", ["1", "2"]).traits["group"].tolist() == ["A", "B"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sample,group\nx,T\ny,N\nz,N\n", "no column names any"),
        ("sample,group\na,T\nb,N\na,N\n", "line 4: sample 'a' is also on line 2"),
        ("left,right,group\na,b,T\nb,a,N\n", "both fit"),
        ("sample\na\nb\n", "no traits"),
        ("2 2 1\n# T N\nT N\n", "2 samples, but the data has 3"),
        ("4 2 1\n# T N\nT N N\n", "states 4"),
        ("3 2 1\n# T N\n1 0 0\n", "programs differ"),
        ("3 2 1\n# T N\nN X X\n", "do not fit"),
        ("#numeric\n#dose\n1 2\n", "2 samples"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("3 2 1\n# T N\nN T N\n", ["N", "T", "N"]),
        ("3\t2\t1\r\n#T N\r\n0 1 0", ["T", "N", "T"]),
        ("3 2 1\n# T N\ntumor normal normal\n", ["T", "N", "N"]),
        ("#numeric\n#dose\n0.5 2 3\n", [0.5, 2, 3]),
    ],
)
def test_cls(read, text, groups):
    assert read(text).traits.to_dict("list") == {"group": groups}


@pytest.mark.parametrize(
    ("cells", "expected", "dtype"),
    [
        (["1", "NA", " 30"], [1, None, 30], "Int64"),
        (["1,5", "", "2"], [1.5, None, 2], "float64"),
        (["#DIV/0!", "2"], [None, 2], "Int64"),
        (["trait\u00e9", "traite\u0301", "trait\u00e9"], ["trait\u00e9"] * 3, "str"),
        (["01", "11"], ["01", "11"], "str"),
        (["1,234", "5"], ["1,234", "5"], "str"),
        (["None", "-", "10", "n/a"], ["None", "-", "10", None], "str"),
        (["tumor ", "Tumor", "tumor"], ["tumor"] * 3, "str"),
    ],
)
def test_types(cells, expected, dtype):
    pd.testing.assert_series_equal(typed_traits(pd.DataFrame({"x": cells}))["x"], pd.Series(expected, None, dtype, "x"))


def test_columns_get_names_of_their_own():
    frame = pd.DataFrame([list("abcdef")], columns=[" Age ", "Age", "Age_2", "", "sample", "sample_index"])
    assert list(typed_traits(frame)) == ["Age", "Age_3", "Age_2", "column_4", "sample_2", "sample_index_2"]


def test_real_sheets_equal_pandas(real_data):
    folder = real_data / "expression"
    for path in [*folder.glob("*.samples.tsv"), folder / "airway_metadata.csv"]:
        expected = pd.read_csv(path, sep=None, engine="python", index_col=0, dtype={"sample_type": "str"})[::-1]
        sheet = read_samples(path, list(expected.index))
        assert not sheet.strays and not sheet.missing
        assert list(sheet.traits) == list(expected)
        for name, column in expected.items():
            assert sheet.traits[name].dropna().to_dict() == column.dropna().to_dict()


@pytest.mark.parametrize(("name", "sizes"), [("P53", {"MUT": 33, "WT": 17}), ("Leukemia", {"ALL": 24, "AML": 24})])
def test_real_cls(real_data, name, sizes):
    samples = [f"s{number}" for number in range(sum(sizes.values()))]
    assert read_samples(real_data / f"expression/{name}.cls", samples).traits["group"].value_counts().to_dict() == sizes


CELLS = ["", " ", "a", "B", "c.CEL", "sample", "NA", "1", "2", "3", "0,5", "1e999", "٣", '"', "#", "#numeric", ";"]
TABLES = st.builds(
    lambda top, rows, separator: top + "\n".join(map(separator.join, rows)),
    st.sampled_from(["", "", "3 2 1\n# ", "#numeric\n#"]),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5),
    st.sampled_from("\t,; "),
)


@settings(max_examples=400)
@given(TABLES | st.text())
def test_any_text_loads_or_is_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.sheet"
    path.write_bytes(text.encode())
    with suppress(FileError):
        sheet = read_samples(path, ["a", "b", "c"])
        assert list(sheet.traits.index) == ["a", "b", "c"]
        assert sheet.traits.columns.is_unique and "sample" not in sheet.traits
        assert len(sheet.missing) < 3
        assert sheet.traits.loc[sheet.missing].isna().all(axis=None)
