import pandas as pd

from genetrellis.loaders.text.columns import read_text
from genetrellis.loaders.text.tables import open_table
from genetrellis.reports.delimited import from_tsv, inert, to_tsv


def test_formulas_become_text_and_all_else_stays():
    formulas = ["=SUM(A1)", "@cmd", "+A1", "-2+3", " =1", "-1e1+A1", "- 5+A1", "-cmd|' /C calc'!A0"]
    harmless = ["-", "+", "+/+", "-/-", "-1.5", "-1e-5", "TP53", "a=b", "3',5'"]
    table = inert(pd.DataFrame({"=name": formulas + harmless, "value": -1.5}))
    assert table["'=name"].tolist() == [f"'{text}" for text in formulas] + harmless
    assert (table["value"] == -1.5).all()


def test_a_written_table_reads_back_as_it_was(tmp_path):
    levels = ["+/+", "+/fl", "-dox", "=A1", "'=A1", "'-5", "'quoted'", "-1.5"]
    table, path = pd.DataFrame({"sample": list("abcdefgh"), "+dox": levels}), tmp_path / "samples.tsv"
    path.write_bytes(to_tsv(table))
    assert from_tsv(path).to_dict("list") == table.to_dict("list")
    opened = open_table(path)
    assert opened.header == ["sample", "+dox"]
    assert read_text(opened, {"level": 1})["level"].tolist() == opened.peek(1) == levels
