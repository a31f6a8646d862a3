"""Reads the gene page in Chromium."""

from pathlib import Path
from urllib.parse import quote

import pandas as pd
import pytest

_TABLES = """() => [...document.querySelectorAll("main section")].map((section) => [
  section.id.replace("topic-", ""), dataOf(section.querySelector(".table")).columns.map((column) => column.cells),
])"""


def wait_for_gene(page, title):
    is_shown = "(title) => document.querySelector('main')?.ariaBusy === 'false' && document.title === title"
    page.wait_for_function(is_shown, arg=title)


def shown_tables(page, gene, folder=Path("results")):
    """The columns of each table, whole and as text."""
    page.goto("about:blank")
    page.goto(f"{folder.absolute().as_uri()}/genes.html#{quote(gene, safe='')}")
    wait_for_gene(page, gene)
    return dict(page.evaluate(_TABLES))


def assert_page_agrees(page, result):
    """With the tables of `project.gene`."""
    shown = shown_tables(page, result.symbol, result.page.parents[1])
    assert list(shown) == list(result.tables)
    for name, table in result.tables.items():
        if name == "expression":
            table = table.assign(**table.select_dtypes("float").where(table["samples"] > 2, axis=0))
        filled = [column for _, column in table.items() if (column.notna() & (column != "")).any()]
        for cells, column in zip(shown[name], filled, strict=True):
            if pd.api.types.is_numeric_dtype(column):
                numbers = [float(cell or "nan") for cell in cells]
                assert numbers == pytest.approx(column.tolist(), rel=0.006, abs=0, nan_ok=True), (name, column.name)
            else:
                assert cells == column.fillna("").tolist(), (name, column.name)
    assert page.errors == page.blocked == []
