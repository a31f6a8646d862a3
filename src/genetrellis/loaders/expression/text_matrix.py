"""Read the values of a table whose columns are known."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.expression.matrix import Matrix
from genetrellis.loaders.expression.matrix_columns import MatrixColumns, listed, mostly
from genetrellis.loaders.genes.forms import NUMBER, has_form
from genetrellis.loaders.text.column_names import DECOY, PROBE_ID, is_named
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.tables import MISSING, TOTALS, FileTable

ROWS_READ = "rows read"
SUMMARY_ROWS = "summary rows of the counting program, left out"

# R's make.names puts an X before HTSeq's rows, and its early versions wrote no underscores.
_SUMMARY = (
    r"X?__\w+|N_(?:unmapped|multimapping|noFeature|ambiguous)"
    r"|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique"
)


def read_values(table: FileTable, layout: MatrixColumns, file_format: str, samples: list[str] | None = None) -> Matrix:
    """Read the rows that are genes. The samples are named by the header unless `samples` is given."""
    samples = samples or _sample_names(table, layout.samples)
    _refuse_grouped_digits(table, layout.samples[:50])
    decoys = [column for column, name in enumerate(table.header) if is_named(name, DECOY)]
    text = [c for c in (layout.identifier, layout.symbol, layout.sample_names, *decoys) if c is not None]
    text = [column for column in dict.fromkeys(text) if column not in layout.samples]
    read = read_columns(table, text=text, numbers=layout.samples)
    cells = {column: own.dictionary_decode() for column, own in zip(text, read.text, strict=True)}
    written = cells[layout.identifier]
    dropped = {
        SUMMARY_ROWS: has_form(written, _SUMMARY),
        "rows without an identifier, left out": has_form(written, ""),
        "rows of totals, left out": has_form(written, TOTALS),
        **{f"rows marked as {table.header[c]}, left out": has_form(cells[c], r"\+") for c in decoys if c in cells},
    }
    kept = ~np.logical_or.reduce(list(dropped.values()))
    values = read.numbers if kept.all() else read.numbers[kept]
    if np.isnan(values[:1]).all() and np.isnan(values).all():
        raise FileError(table.path, "no gene has a value", "Export or download the file again.")
    counts = {ROWS_READ: len(kept)} | {why: int(rows.sum()) for why, rows in dropped.items() if rows.any()}
    counts[f"column of genes ({table.label(layout.identifier).removeprefix('column ')})"] = 1
    if table.header:
        counts[f"columns of values ({listed([table.header[c] for c in layout.samples], 6)})"] = len(layout.samples)
    used = {layout.identifier, layout.sample_names, *layout.samples}
    if notes := [name for column, name in enumerate(table.header) if name and column not in used]:
        counts[f"columns that are no samples ({listed(notes, 12)})"] = len(notes)
    texts = {column: list(compress(own.to_pylist(), kept)) for column, own in cells.items()}
    identifiers = texts[layout.identifier]
    pairs = zip(identifiers, [] if layout.symbol is None else texts[layout.symbol], strict=False)
    names = {gene: symbol.replace(";", " /// ") for gene, symbol in pairs if symbol not in (*MISSING, "---", gene)}
    if layout.sample_names is not None:
        identifiers, samples, values = _widened(table, identifiers, texts[layout.sample_names], values)
    are_probes = any(is_named(name, PROBE_ID) for name in table.header[layout.identifier :][:1])
    probes = are_probes and mostly(table.peek(layout.identifier), NUMBER)
    return Matrix(file_format, identifiers, samples, values, [table.path], counts, names, probes=probes)


def check_distinct(path: Path, samples: Sequence[str], line: int | None = None) -> None:
    if repeated := [name for name, count in Counter(samples).items() if count > 1]:
        problem = f"several samples have the same name ({listed(repeated)})"
        raise FileError(path, problem, "Give each sample a name of its own.", line)


def _widened(
    table: FileTable, genes: list[str], samples: list[str], values: np.ndarray
) -> tuple[list[str], list[str], np.ndarray]:
    long = pd.Series(values[:, 0], [genes, samples])
    if values.shape[1] > 1 or long.index.has_duplicates or "" in samples:
        problem = "its rows name their samples, but do not give one value for each gene and sample"
        raise FileError(table.path, problem, "Pick the values with --columns, and keep one row for each pair.")
    wide = long.unstack().reindex(index=list(dict.fromkeys(genes)), columns=list(dict.fromkeys(samples)))
    return wide.index.tolist(), wide.columns.tolist(), wide.to_numpy(copy=True)


def _sample_names(table: FileTable, columns: list[int]) -> list[str]:
    names, line = [table.header[column] for column in columns], len(table.above) + 1
    if "" in names:
        problem = f"column {columns[names.index('')] + 1} has values but no name"
        raise FileError(table.path, problem, "Name the sample in the header, or remove the column.", line)
    check_distinct(table.path, names, line)
    return names


def _refuse_grouped_digits(table: FileTable, columns: list[int]) -> None:
    """Counts saved as 679 and 1.138 would otherwise load with every large one a thousand times too small."""
    grouped, has_hundreds = [], False
    for line, cell in ((row.line, cell) for row in table.sample for at in columns for cell in row.cells[at : at + 1]):
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell):
            grouped.append((line, cell))
        elif cell not in MISSING and not re.fullmatch(r"\d{1,3}", cell):
            return
        has_hundreds |= len(cell) == 3 and cell.isdigit()
    if grouped and has_hundreds:
        line, cell = grouped[0]
        problem = f"'{cell}' stands among whole numbers under 1000, so its point may separate thousands"
        raise FileError(table.path, problem, "Save the numbers without thousands separators.", line)
