"""Read BED, narrowPeak, broadPeak and bedGraph. Intervals start at 0 and exclude their end."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.text import column_names as names
from genetrellis.loaders.text.columns import Columns, parse_blocks, read_columns
from genetrellis.loaders.text.files import MEGABYTE, read_blocks
from genetrellis.loaders.text.rows import Row
from genetrellis.loaders.text.tables import FileTable, is_number, open_table

LONGEST_CHROMOSOME = 2**32
_MAX_BEDGRAPH_BYTES = 64 * 1024 * MEGABYTE
_NAMES = {
    "chrom": names.CHROMOSOME,
    "start": names.START,
    "end": names.END,
    "name": ("gene", *names.SYMBOL, "name2", "name", *names.GENE),  # UCSC's name2 is the symbol of its name
    "strand": names.STRAND,
}
_BED_POSITIONS = {"chrom": 0, "start": 1, "end": 2, "name": 3, "strand": 5}
_NARROW_PEAK_COLUMNS = 10


def open_intervals(path: Path) -> FileTable:
    table = open_table(path, is_header=_is_header)
    if table.width < 3 or not all(table.is_numeric(_column(table, field) or 0) for field in ("start", "end")):
        problem = "this is not BED: its first three columns are not chromosome, start and end"
        raise FileError(path, problem, "Give BED, narrowPeak, broadPeak or bedGraph.", table.sample[0].line)
    return table


def read_intervals(table: FileTable) -> pd.DataFrame:
    """chrom, start and end, indexed by line, with name, strand and summit where the file has them."""
    text = {field: at for field in ("chrom", "name", "strand") if (at := _column(table, field)) is not None}
    has_summit = table.width == _NARROW_PEAK_COLUMNS and table.is_numeric(9) and _may_be_summit(table)
    columns = read_columns(table, text=list(text.values()), numbers=[*_bounds(table), *[9] * has_summit])
    rows = _frame(table, columns, list(text))
    offsets = columns.numbers[:, -1]
    if has_summit and ((offsets >= 0) & (offsets <= rows["end"] - rows["start"]) & (offsets % 1 == 0)).all():
        rows["summit"] = rows["start"] + offsets.astype(np.int64)
    # R's GRanges, MACS's tables and BioMart count from 1, which a width or BioMart's heading gives away.
    first, width = table.sample[0].cells, table.find(*names.LENGTH)
    spans = width is not None and first[width] == str(rows["end"].iloc[0] - rows["start"].iloc[0] + 1)
    if spans or table.find("gene start (bp)", "start_position") is not None:
        rows["start"] -= 1
    return rows


def stream_bedgraph(table: FileTable) -> Iterator[pd.DataFrame]:
    """chrom, start, end and value, a few megabytes at a time."""
    for columns in parse_blocks(table, [0], [1, 2, 3], read_blocks(table.path, _MAX_BEDGRAPH_BYTES)):
        yield _frame(table, columns, ["chrom"]).assign(value=np.nan_to_num(columns.numbers[:, 2]))


def _is_header(rows: list[Row]) -> bool:
    return len(rows[0].cells) >= 3 and not any(map(is_number, rows[0].cells))


def _may_be_summit(table: FileTable) -> bool:
    """Under another name, such as FDR, a tenth column is not narrowPeak's."""
    return not table.header or table.find("peak", "summit", "V10", "X10") == _NARROW_PEAK_COLUMNS - 1


def _column(table: FileTable, field: str) -> int | None:
    if all(table.find(*_NAMES[needed]) is not None for needed in ("chrom", "start", "end")):
        return table.find(*_NAMES[field])
    return _BED_POSITIONS[field] if _BED_POSITIONS[field] < table.width else None


def _bounds(table: FileTable) -> list[int]:
    return [_column(table, "start") or 0, _column(table, "end") or 0]


def _frame(table: FileTable, columns: Columns, fields: list[str]) -> pd.DataFrame:
    starts, ends = columns.numbers[:, 0], columns.numbers[:, 1]
    check_bounds(table.path, starts, ends, columns.lines)
    texts = {field: text.dictionary_decode().to_pandas() for field, text in zip(fields, columns.text, strict=True)}
    rows = pd.DataFrame({**texts, "start": starts.astype(np.int64), "end": ends.astype(np.int64)})
    return rows.set_axis(columns.lines)


def check_bounds(path: Path, starts: np.ndarray, ends: np.ndarray, lines: np.ndarray) -> None:
    sound = (starts >= 0) & (starts <= ends) & (ends < LONGEST_CHROMOSOME) & (starts % 1 == 0) & (ends % 1 == 0)
    if not sound.all():
        row = np.argmin(sound)
        problem = f"{starts[row]:.15g} to {ends[row]:.15g} is not an interval of a chromosome"
        remedy = "Give whole numbers, the lower one first, on either strand."
        raise FileError(path, problem, remedy, int(lines[row]))
