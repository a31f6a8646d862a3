import numpy as np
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


def test_the_text_is_that_of_pandas():
    random = np.random.default_rng(0)
    edges = [0.0, -0.0, 1.0, 1e-4, 9.99e-5, 1e9, 1e9 - 0.5, 1e15, 1e16, 5e-324, np.inf, -np.inf, np.nan]
    numbers = np.concatenate([edges, random.normal(size=3000) * 10.0 ** random.integers(-20, 20, 3000)])
    texts = ["a\tb", 'say "x"', "two\nlines", "", None, "Müller", " padded ", "=1"]

    def repeated(values, kind):
        return pd.Series(np.resize(np.array(values, object), len(numbers)), dtype=kind)

    table = pd.DataFrame(
        {
            "float": numbers,
            "single": numbers.astype(np.float32),
            "whole": random.integers(-(2**62), 2**62, len(numbers)),
            "whole with gaps": repeated([1, None], "Int64"),
            "float with gaps": repeated([1.0, None, 2.5e-7], "Float64"),
            "truth": numbers > 0,
            "truth with gaps": repeated([True, None], "boolean"),
            'a "name"\twith a tab': repeated(texts, "str"),
            "levels": repeated(["x", None, "y\tz"], "category"),
            "mixed": repeated([1, "a", 2.5, None, True], object),
            "dates": pd.to_datetime(repeated(["2020-01-02", None], object)),
        }
    )
    joined = pd.concat([table.iloc[5:9], table.iloc[:3]])
    for part in (table, joined, table.iloc[:0], table.iloc[:, [0, 0]], *(table[[name]].head(20) for name in table)):
        assert to_tsv(part) == inert(part).to_csv(sep="\t", index=False, lineterminator="\n").encode()
