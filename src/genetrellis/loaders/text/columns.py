"""Read chosen columns of a table in bulk.

Arrow parses each block of lines. A block that it cannot take as it stands (empty rows, comments, aligned
spaces, a fault) is split row by row instead, which also finds the line to blame.
"""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from genetrellis.errors import FileError
from genetrellis.loaders.text.files import Block, count_byte, read_blocks
from genetrellis.loaders.text.rows import FORMULA_GUARD, Row
from genetrellis.loaders.text.tables import INFINITY, MISSING, THOUSANDS, FileTable, is_number
from genetrellis.options.objects import InMemory

MAX_CELLS = 100_000_000

_TEXT = pa.dictionary(pa.int32(), pa.string())
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+([eE][-+]?\d+)?")
_THREADS = min(os.cpu_count() or 1, 4)


@dataclass(frozen=True)
class Columns:
    text: list[pa.DictionaryArray]  # trimmed and never null; a dictionary holds each value once
    numbers: np.ndarray  # float64, rows by columns; NaN where a value is missing; finite unless the table keeps Inf
    lines: np.ndarray  # each row's line in the file, for messages


def read_columns(
    table: FileTable, *, text: Sequence[int] = (), numbers: Sequence[int] = (), blocks: Iterable[Block] | None = None
) -> Columns:
    """Read the columns at these positions, at least one and none twice, from every row.

    The rows are the rest of the file, unless `blocks` gives only a part of it.
    """
    if isinstance(table.path, InMemory):
        from genetrellis.loaders.text.frames import frame_columns

        return frame_columns(table, text, numbers)
    parts, cells = [], 0
    for part in parse_blocks(table, text, numbers, read_blocks(table.path) if blocks is None else blocks):
        parts.append(part)
        cells += len(part.lines) * (len(text) + len(numbers))
        if cells > MAX_CELLS:
            problem = f"the table has more than the limit of {MAX_CELLS:,} values"
            raise FileError(table.path, problem, "Keep only the rows and columns you need.")
    return Columns(
        [pa.chunked_array([part.text[i] for part in parts]).combine_chunks() for i in range(len(text))],
        np.concatenate([part.numbers for part in parts]),
        np.concatenate([part.lines for part in parts]),
    )


def parse_blocks(
    table: FileTable, text: Sequence[int], numbers: Sequence[int], blocks: Iterable[Block]
) -> Iterator[Columns]:
    """Parse blocks on other threads while this one unpacks the next."""
    comma = _has_decimal_commas(table, [cell for column in numbers[:50] for cell in table.peek(column)])

    def parse(block: Block) -> Columns:
        parsed = _parse_with_arrow(table, block, text, numbers, comma)
        return parsed or _parse_by_row(table, block, text, numbers, comma)

    pending: deque[Future[Columns]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for block in _from_line(table.sample[0].line, blocks):
            pending.append(pool.submit(parse, block))
            if len(pending) > _THREADS:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


def _from_line(start: int, blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.line >= start:
            yield block
        elif len(pieces := block.data.split(b"\n", start - block.line)) > start - block.line:
            yield Block(start, pieces[-1])


def _parse_with_arrow(
    table: FileTable, block: Block, text: Sequence[int], numbers: Sequence[int], comma: bool
) -> Columns | None:
    """Return None unless each line of the block is one clean row."""
    data, dialect = block.data, table.dialect
    if count_byte(data, b'"') % 2 or _may_hold_comments(data, dialect.comments):
        return None
    types = {str(column): _TEXT for column in text} | {str(column): pa.float64() for column in numbers}
    try:
        parsed = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=list(map(str, range(table.span))), use_threads=False, block_size=len(data) + 1
            ),
            pyarrow.csv.ParseOptions(delimiter=dialect.separator),
            pyarrow.csv.ConvertOptions(
                column_types=types,
                include_columns=list(types),
                null_values=MISSING,
                decimal_point="," if comma else ".",
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    size = parsed.num_rows
    if not size or size != count_byte(data, b"\n") + (not data.endswith(b"\n")):
        return None
    values = np.empty((size, len(numbers)), order="F")
    for place, column in enumerate(numbers):
        values[:, place] = parsed[str(column)].to_numpy()
    words = [_trimmed(parsed[str(column)].combine_chunks()) for column in text]
    if table.refuses(values).any() or _needs_a_closer_look(words, values, dialect.separator):
        return None
    return Columns(words, values, np.arange(block.line, block.line + size, dtype=np.uint32))


def _may_hold_comments(data: bytes, comments: str) -> bool:
    marks = re.escape(bytes(mark for mark in comments.encode() if mark in data))
    # A pattern that starts with a line feed is found many times faster than one that starts with ^.
    return bool(marks and re.search(rb'\n[ "]*[%b]' % marks, b"\n" + data))


def _trimmed(column: pa.DictionaryArray) -> pa.DictionaryArray:
    trimmed = column.dictionary
    if pc.any(pc.starts_with(trimmed, "'")).as_py():
        trimmed = pc.replace_substring_regex(trimmed, FORMULA_GUARD, r"\1")
    trimmed = pc.utf8_trim_whitespace(trimmed)
    return column if trimmed.equals(column.dictionary) else trimmed.dictionary_encode().take(column.indices)


def _needs_a_closer_look(words: list[pa.DictionaryArray], values: np.ndarray, separator: str) -> bool:
    """Look for empty rows, quotes that came after padding, and cells made by a run of spaces."""
    if any(pc.any(pc.starts_with(column.dictionary, '"')).as_py() for column in words):
        return True
    blanks = [column.dictionary.index("").as_py() for column in words]
    if separator == " " and any(blank >= 0 for blank in blanks):
        return True
    if any(blank < 0 for blank in blanks):
        return False
    empty = np.isnan(values).all(axis=1)
    for column, blank in zip(words, blanks, strict=True):
        empty &= column.indices.to_numpy() == blank
    return bool(empty.any())


def _parse_by_row(table: FileTable, block: Block, text: Sequence[int], numbers: Sequence[int], comma: bool) -> Columns:
    lines: list[int] = []
    cells: dict[int, list[str]] = {column: [] for column in (*text, *numbers)}
    for row in table.dialect.split(block):
        padded = row.cells if len(row.cells) == table.span else _fitted(table, row)
        lines.append(row.line)
        for column, kept in cells.items():
            kept.append(padded[column])
    comma = comma or any(_has_decimal_commas(table, cells[column]) for column in numbers)
    values = np.empty((len(lines), len(numbers)), order="F")
    for place, column in enumerate(numbers):
        values[:, place] = _to_numbers(table, column, cells[column], lines, comma)
    words = [pa.array(cells[column], pa.string()).dictionary_encode() for column in text]
    return Columns(words, values, np.array(lines, np.uint32))


def _fitted(table: FileTable, row: Row) -> list[str]:
    if len(row.cells) < table.width or row.extent > table.span:
        raise table.ragged(row)
    return row.cells + [""] * (table.span - len(row.cells))


def _has_decimal_commas(table: FileTable, cells: list[str]) -> bool:
    """`1,234` alone proves nothing, except between semicolons."""
    return any(
        _DECIMAL_COMMA.fullmatch(cell) and (table.dialect.separator == ";" or not THOUSANDS.fullmatch(cell))
        for cell in cells
        if "," in cell
    )


def _to_numbers(table: FileTable, column: int, cells: list[str], lines: list[int], comma: bool) -> np.ndarray:
    known = dict.fromkeys(MISSING, np.nan)
    for cell, line in zip(cells, lines, strict=True):
        if cell in known:
            continue
        if INFINITY.fullmatch(cell) and not table.refuses(np.array(float(cell))):
            known[cell] = float(cell)
            continue
        place = f"'{cell[:40]}' in {table.label(column)}"
        if not is_number(cell) or np.isinf(value := float(cell.replace(",", "."))):
            raise FileError(table.path, f"{place} is not a finite number", "Correct the value.", line)
        if ("." if comma else ",") in cell:
            problem = f"{place} may hold a decimal mark or a thousands separator"
            remedy = "Write all numbers with a decimal point and no thousands separators."
            raise FileError(table.path, problem, remedy, line)
        known[cell] = value
    return np.array([known[cell] for cell in cells], np.float64)


def read_text(table: FileTable, fields: Mapping[str, int]) -> pd.DataFrame:
    """Return the column at each position under its field's name, indexed by line."""
    distinct = list(dict.fromkeys(fields.values()))
    columns = read_columns(table, text=distinct)
    texts = {field: columns.text[distinct.index(at)].dictionary_decode().to_pandas() for field, at in fields.items()}
    return pd.DataFrame(texts).set_axis(columns.lines)
