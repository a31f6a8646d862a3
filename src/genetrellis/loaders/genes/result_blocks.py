"""Refuse a table of results that stacks several tests of the same genes, such as one for each cluster."""

from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.text.column_names import BLOCK, is_named
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.tables import MISSING, FileTable


def read_cells(table: FileTable, genes: int) -> tuple[pd.Series, pd.DataFrame]:
    """The column of genes, and the others, as text."""
    others = [column for column in range(min(table.width, 200)) if column != genes]
    first, *rest = (column.to_pandas().astype(str) for column in read_columns(table, text=[genes, *others]).text)
    names = [table.header[column] if table.header else str(column + 1) for column in others]
    return first, pd.DataFrame(dict(enumerate(rest)), first.index).set_axis(names, axis=1)


def check_one_block(source: Path | str, genes: pd.Series, cells: pd.DataFrame) -> None:
    """Probes and transcripts also repeat a gene, but no column with a few values accounts for all their repeats."""
    genes, cells = genes[~genes.isin(MISSING)], cells[~genes.isin(MISSING)]
    repeats = genes.duplicated()
    remedy = "Keep only the rows of the one that you mean."
    for name, labels in cells.items():
        left = pd.concat([genes, labels], axis=1).duplicated().sum()
        is_label = is_named(str(name), BLOCK) and left < repeats.sum()
        is_sorted = (labels != labels.shift()).sum() == labels.nunique() and repeats.mean() > 0.1
        separates = (is_sorted or repeats.mean() > 0.4) and left < 0.2 * repeats.sum()
        if is_label or (separates and labels.nunique() <= min(100, len(genes) / 5)):
            problem = f"the same genes are listed for {labels.nunique()} values of column '{name}'"
            raise FileError(source, problem, remedy)
    if repeats.sum() > max(20, 0.4 * len(genes)) and repeats.iloc[: genes.nunique()].mean() < 0.05:
        raise FileError(source, "the same genes are listed in several blocks, one below the other", remedy)
