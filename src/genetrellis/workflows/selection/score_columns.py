"""Columns of scores: finding one by its name, and giving one value to a gene that has several rows."""

from collections.abc import Sequence

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.text.column_names import is_p_value, name_key
from genetrellis.workflows.wording import listing


def find_column(columns: Sequence[str], wanted: str, owner: str, kind: str = "column") -> str:
    """The name as written, or else the one that differs from it only in letter case and punctuation."""
    fitting = [name for name in columns if name == wanted]
    fitting = fitting or [name for name in columns if name_key(name) == name_key(wanted)]
    if not fitting:
        raise InputError(f"{owner} has no {kind} {wanted!r}. It has: {listing(columns, 40) or 'none'}.")
    if len(fitting) > 1:
        raise InputError(f"In {owner}, several columns are named {wanted!r}. Keep the one that you mean.")
    return fitting[0]


def combined(rows: pd.Series, column: str) -> pd.Series:
    """One number for each gene, by `rule_for` that column. Missing values are left out."""
    # Sorted, so that the order of the rows cannot change the last bits of a mean.
    by_gene = rows.dropna().astype(float).sort_values().groupby(level=0)
    if not rows.index.has_duplicates:
        return by_gene.min()
    different = by_gene.nunique()
    several = (by_gene.min() * different).clip(upper=1) if is_p_value(column) else by_gene.mean()
    return several.where(different > 1, by_gene.min())


def combined_table(rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each gene. Its different texts are joined by semicolons."""
    columns = {}
    for name, cells in rows.items():
        if pd.api.types.is_numeric_dtype(cells):
            numbers = combined(cells, str(name))
            stays_whole = pd.api.types.is_integer_dtype(cells) and (numbers % 1 == 0).all()
            columns[name] = numbers.astype("Int64") if stays_whole else numbers
        else:
            columns[name] = cells.dropna().groupby(level=0).agg(lambda texts: "; ".join(sorted(set(texts))))
    return pd.DataFrame(columns, rows.index.unique().sort_values())


def rule_for(column: str) -> str:
    if is_p_value(column):
        return "the lowest of its p-values, multiplied by their number"
    return "the mean of its scores"
