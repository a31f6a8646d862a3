"""The genes that a file or DataFrame stands for. A whole table of results lists the misses as well as the hits."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import FileError
from genetrellis.loaders.genes.lists import GENE_COLUMNS, find_gene_column, open_gene_list, read_gene_list
from genetrellis.loaders.genes.result_blocks import check_one_block, read_cells
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import Names, is_named
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.loaders.text.tables import MISSING, FileTable
from genetrellis.options.base import GeneTableOptions
from genetrellis.options.objects import InMemory, path_of
from genetrellis.workflows.wording import listing

SIGNIFICANT = 0.05
# Among all tested genes, some have a p-value this high, and some a log fold change below that.
HIGH_P = 0.5
_SMALL_CHANGE = 0.5
_LONGEST_CHOICE = 1000
_LONGEST_EXCERPT = 100
_KEEP_ROWS = "Keep only the rows that you mean, give the genes alone, or test the whole ranking with `analyze gsea`."


@dataclass(frozen=True)
class Listed:
    genes: list[str]
    tested: list[str] = field(default_factory=list)
    rule: str = ""
    """For a whole table of results, which rows were taken."""


def listed_genes(term: str, option: str, layout: GeneTableOptions | None) -> Listed:
    """`layout` is given by a command that has such options."""
    wanted = layout.gene_column if layout else None
    path = in_sheet(path_of(term), layout.sheet) if layout else path_of(term)
    table = open_gene_list(path)
    column = find_gene_column(table, wanted, *(["Name the column of genes with --gene-column."] if layout else []))
    if isinstance(path, InMemory) and not wanted and column is not None:
        _refuse_unnamed_numbers(table, column)
    listed = read_gene_list(path, wanted)
    if column is None or not any(map(table.is_numeric, set(range(table.width)) - {column})):
        return Listed(listed)
    genes, cells = read_cells(table, column)
    genes, cells = genes[genes.isin(listed)], cells[genes.isin(listed)]
    adjusted, raw = _numbers(cells, known.ADJUSTED_P), _numbers(cells, known.RAW_P)
    if option == "background":
        return Listed(listed if adjusted.empty else genes[adjusted.notna().any(axis=1)].unique().tolist())
    if adjusted.empty and raw.empty:
        _check_chosen(term, listed, cells)
        return Listed(listed)
    check_one_block(term, genes, cells)
    passing = not adjusted.empty and (adjusted.min(axis=1) < SIGNIFICANT).all()
    if passing or (adjusted if raw.empty else raw).iloc[:, 0].max() < HIGH_P or _is_cut_by_change(cells):
        return Listed(listed)
    for name, p in (raw if adjusted.empty else adjusted).items():
        written = cells.loc[p.isna(), [name]].iloc[:, 0].dropna()
        if len(unread := written[~written.isin(MISSING)]):
            raise FileError(term, f"'{unread.iloc[0][:40]}' in column '{name}' is not a number", "Correct the value.")
    if _is_excerpt(adjusted, raw):
        problem = f"its {len(raw)} rows come from a larger table of results, and not all of them are significant"
        raise FileError(term, problem, "To take every row, give the genes alone. Otherwise give the whole table.")
    return _significant(term, genes, adjusted, raw)


def _refuse_unnamed_numbers(table: FileTable, column: int) -> None:
    """A DataFrame's numbers are Entrez identifiers only in its index or under a name that says so."""
    if table.is_numeric(column) and table.header and not is_named(table.header[column], ("", *GENE_COLUMNS)):
        problem = f"there is no column named gene among {listing(table.header)}"
        raise FileError(table.path, problem, "Rename the column that holds the genes, or pass it alone.")


def _numbers(cells: pd.DataFrame, names: Names) -> pd.DataFrame:
    """The column with the first of these names, and its like for later contrasts, such as padj_2."""
    for name in names:
        columns = cells.loc[:, [is_named(re.sub(r"_\d+$", "", column), (name,)) for column in cells]]
        numbers = columns.apply(_as_numbers)
        if numbers.notna().any(axis=None):
            return numbers
    return pd.DataFrame()


def _as_numbers(text: pd.Series) -> pd.Series:
    # Papers write <0.001.
    return pd.to_numeric(text.str.lstrip("< ").str.replace(",", "."), "coerce")


def _is_excerpt(adjusted: pd.DataFrame, raw: pd.DataFrame) -> bool:
    """Whether a short table's p-values were adjusted among other rows than its own. A small panel's were not."""
    if adjusted.empty or raw.empty or len(raw) > _LONGEST_EXCERPT:
        return False
    tested = adjusted.iloc[:, 0].notna()
    p, written = raw.iloc[:, 0][tested].to_numpy(float), adjusted.iloc[:, 0][tested].to_numpy(float)
    own = (benjamini_hochberg(p), np.minimum(p * len(p), 1))
    return not any(np.allclose(written, values, rtol=0.1, atol=1e-3, equal_nan=True) for values in own)


def _is_cut_by_change(cells: pd.DataFrame) -> bool:
    changes = _numbers(cells, known.LOG_FOLD_CHANGE)
    return not changes.empty and bool(changes.iloc[:, 0].abs().min() >= _SMALL_CHANGE)


def _check_chosen(term: str, genes: list[str], cells: pd.DataFrame) -> None:
    """Refuses a whole table of results in which no known column says which rows are significant."""
    tests = [name for name in cells if any(is_named(word, known.P_VALUE) for word in re.split(r"[\W_]+", name))]
    has_misses = bool(tests) and all(HIGH_P <= _as_numbers(cells[name]).max() <= 1 for name in tests)
    if (len(genes) <= _LONGEST_CHOICE and not has_misses) or _is_cut_by_change(cells):
        return
    kinds = (known.RANK, known.LOG_FOLD_CHANGE, known.FOLD_CHANGE, known.UNSIGNED_STATISTIC, ("t", "stat"))
    results = [name for name in cells if is_named(name, *kinds) or name in tests]
    if results or term.lower().endswith(".rnk"):
        problem = f"it gives {listing(results, 3) or 'a score'} for {len(genes):,} genes, and no column named padj"
        raise FileError(term, f"{problem} says which of them are hits", _KEEP_ROWS)


def _significant(term: str, genes: pd.Series, adjusted: pd.DataFrame, raw: pd.DataFrame) -> Listed:
    name = " or ".join(adjusted.columns)
    if adjusted.empty:
        name = f"{' or '.join(raw.columns)}, adjusted by Benjamini and Hochberg's method,"
        adjusted = raw.apply(lambda p: benjamini_hochberg(p.to_numpy(float)))
    lowest = adjusted.min(axis=1)
    hits, tested = lowest < SIGNIFICANT, lowest.notna()
    if not hits.any():
        raise FileError(term, f"no row of this table of results has {name} below {SIGNIFICANT}", _KEEP_ROWS)
    rule = f"the {hits.sum():,} significant rows of {Path(term).name}, with {name} below {SIGNIFICANT}"
    return Listed(genes[hits].unique().tolist(), genes[tested].unique().tolist(), rule)
