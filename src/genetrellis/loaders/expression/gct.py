"""Read GCT 1.2 and 1.3, which state their own size."""

import re
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.expression.matrix import Matrix
from genetrellis.loaders.expression.matrix_columns import MatrixColumns, symbol_column
from genetrellis.loaders.expression.text_matrix import ROWS_READ, read_values
from genetrellis.loaders.text.rows import SAMPLE_ROWS, Row, read_head, read_rows
from genetrellis.loaders.text.tables import FileTable

_VERSION = re.compile(r'^[ "]*#(1\.[23])[ \t,;"]*$', re.MULTILINE)
_MAX_TRAITS = 10_000
_RESTATE = "If the file is cut off, download it again; if you edited it, correct the size."


def gct_version(start: str) -> re.Match[str] | None:
    """Find the line that opens a GCT in the start of a file."""
    return _VERSION.search(start)


def read_gct(path: Path, version: re.Match[str]) -> Matrix:
    dialect, _ = read_head(path)
    opening = version.string.count("\n", 0, version.start()) + 1
    with closing(read_rows(dialect)) as every:  # type: ignore[type-var]
        rows = (row for row in every if row.line > opening)
        size = next(rows, Row(opening + 1, []))
        genes, samples, notes, trait_count = _stated_size(path, size, version[1])
        header = next(rows, None)
        trait_rows = list(islice(rows, min(trait_count, _MAX_TRAITS)))
        first = list(islice(rows, SAMPLE_ROWS))
    if header is None or not first:
        raise FileError(path, "the GCT has no rows of values", "Export or download the file again.")
    width = 1 + notes + samples
    if header.extent != width:
        problem = f"the GCT states {samples:,} samples, but its header names {max(header.extent - 1 - notes, 0):,}"
        raise FileError(path, problem, _RESTATE, size.line)
    span = max(width, len(first[0].cells) if first[0].extent <= width else 0)
    table = FileTable(dialect, [""] * (header.line - 1), header.cells[:width], False, first, width, span)
    layout = MatrixColumns(0, symbol_column(table, 0, range(1, 1 + notes)), list(range(1 + notes, width)))
    matrix = read_values(table, layout, f"GCT {version[1]}")
    if matrix.counts[ROWS_READ] != genes:
        problem = f"the GCT states {genes:,} rows, but holds {matrix.counts[ROWS_READ]:,}"
        raise FileError(path, problem, _RESTATE, size.line)
    return replace(matrix, traits=_traits(table, layout, trait_rows)) if trait_rows else matrix


def _stated_size(path: Path, row: Row, version: str) -> list[int]:
    """The numbers of rows, samples, columns about the rows, and rows about the samples."""
    cells = " ".join(row.cells).split()
    wanted = 2 if version == "1.2" else 4
    if len(cells) not in (2, wanted) or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells):
        problem = f"GCT {version} states its size here, in {wanted} whole numbers"
        raise FileError(path, problem, "Restore the line, or remove it and the one above.", row.line)
    return [*map(int, cells), int(version == "1.2"), 0][:4]


def _traits(table: FileTable, layout: MatrixColumns, rows: list[Row]) -> pd.DataFrame:
    traits = {}
    for row in rows:
        if len(row.cells) < table.width or row.extent > table.width:
            raise table.ragged(row)
        cells = (row.cells[column] for column in layout.samples)
        traits[row.cells[0]] = [None if cell in ("", "na", "NA", "NaN", "nan", "-666") else cell for cell in cells]
    return pd.DataFrame(traits, index=[table.header[column] for column in layout.samples], dtype="str")
