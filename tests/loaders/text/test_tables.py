import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genetrellis.errors import FileError
from genetrellis.loaders.text import columns, files
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.tables import open_table

CLEAN = "gene\tleft\tright\nNA\t1.5\t2\nnan\t-3\t0.25\nTP53\t4\t5\n"
COMMAS = CLEAN.replace("\t", ",")
SAVED = {
    "clean": CLEAN,
    "commas": COMMAS,
    "decimal commas": CLEAN.replace("\t", ";").replace(".", ","),
    "spaces": CLEAN.replace("\t", " "),
    "spaces and decimal commas": CLEAN.replace("\t", " ").replace(".", ","),
    "aligned": CLEAN.replace("\t", "   ").replace("\n", " \n  "),
    "padded": CLEAN.replace("\t", " , "),
    "quoted": "".join('"' + line.replace("\t", '", "') + '"\n' for line in CLEAN.splitlines()),
    "excel hint": "sep=,\n" + COMMAS,
    "titles": "My table, 2024\n\n# made today\n" + CLEAN,
    "padded title": "My table,,\n,,\n" + COMMAS,
    "title among spaces": "My own table\n" + CLEAN.replace("\t", " "),
    "group names": "Details\t\tValues\n" + CLEAN,
    "commented header": "# made today\n#" + CLEAN,
    "empty rows": COMMAS.replace("\n", "\n,,\n \n\n"),
    "empty columns": COMMAS.replace("\n", ",,\n"),
    "capitals": CLEAN.replace("left", "LEFT "),
    "short header": CLEAN.removeprefix("gene\t"),
    "no last line end": CLEAN.rstrip(),
}


def read(folder, text):
    path = folder / "table.txt"
    path.write_text(text, encoding="utf-8")
    table = open_table(path)
    return read_columns(table, text=[0], numbers=[table.find("left"), table.find("right")])


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, form):
    result = read(tmp_path, SAVED[form])
    assert result.text[0].to_pylist() == ["NA", "nan", "TP53"]
    assert result.numbers.tolist() == [[1.5, 2], [-3, 0.25], [4, 5]]
    assert "TP53" in SAVED[form].split("\n")[result.lines[-1] - 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n,,\n", "empty"),
        ("gene\tleft\tright\n", "no rows"),
        (CLEAN + "\nMYC\t1\n", "line 6: the table has 3 columns, but this row has 2"),
        (CLEAN + "MYC\t1\t2\t3\n", "line 5: the table has 3 columns, but this row has 4"),
        ("title\n\n" + CLEAN + "MYC\t1\thigh\n", "line 7: 'high' in column 'right' is not a finite number"),
        (CLEAN + "MYC\t1\tinf\n", "line 5: 'inf'"),
        (CLEAN + "MYC\t1,234\t2\n", "line 5: '1,234' .* thousands separator"),
        (COMMAS + '"MYC,1,2\nMAX,1,2\n', "line 5: a quote is never closed"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(FileError, match=message):
        read(tmp_path, text)


def test_only_values_can_be_missing(tmp_path):
    assert np.isnan(read(tmp_path, CLEAN + "MYC\tNA\t\n").numbers[-1]).all()


def test_rows_and_lines_hold_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_BYTES", 101)
    genes = [f"G{row}\nnote" if row % 30 == 0 else f"G{row}" for row in range(900)]
    text = "gene,left,right\n" + "".join(f'"{gene}",{row},1\n' for row, gene in enumerate(genes))
    result = read(tmp_path, text)
    assert result.text[0].to_pylist() == genes
    assert result.numbers[:, 0].tolist() == list(range(900))
    with pytest.raises(FileError, match="line 932:"):
        read(tmp_path, text + "MYC,x,1\n")


def test_too_many_values_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "MAX_CELLS", 8)
    with pytest.raises(FileError, match="limit of 8 values"):
        read(tmp_path, CLEAN)


NAMES = st.text("AB3',;\" é", max_size=6).map(lambda text: f"G{text}1")
VALUES = st.floats(allow_nan=False, allow_infinity=False)


@given(st.lists(st.tuples(NAMES, VALUES, VALUES), min_size=1, max_size=8), st.sampled_from("\t,;"))
def test_what_csv_writes_comes_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream, delimiter=separator).writerows([("gene", "left", "right"), *rows])
    result = read_columns(open_table(path), text=[0], numbers=[1, 2])
    assert list(zip(result.text[0].to_pylist(), *result.numbers.T, strict=True)) == rows
