import pandas as pd

from genetrellis.reports.delimited import inert


def test_formulas_become_text_and_all_else_stays():
    formulas = ["=SUM(A1)", "@cmd", "+A1", "-2+3", " =1", "-1e1+A1", "- 5+A1", "-cmd|' /C calc'!A0"]
    harmless = ["-", "+", "-1.5", "-1e-5", "TP53", "a=b", "3',5'"]
    table = inert(pd.DataFrame({"=name": formulas + harmless, "value": -1.5}))
    assert table["'=name"].tolist() == [f"'{text}" for text in formulas] + harmless
    assert (table["value"] == -1.5).all()
