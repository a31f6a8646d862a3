"""Find a file's separator and split its lines into cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from genetrellis.errors import FileError
from genetrellis.loaders.text.files import MAX_BYTES, MAX_LINES_IN_CELL, MEGABYTE, Block, read_blocks

SAMPLE_ROWS = 200
MAX_HEAD_BYTES = 16 * MEGABYTE
MAX_COLUMNS = 200_000
SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!)")
FORMULA_GUARD = r"^'('*\s*[=@+-])"
"""The apostrophe that our own tables, like many others, put before text that a spreadsheet would run."""

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\t,; ]*$', re.IGNORECASE)
# A Markdown fence, or a genome browser's settings.
_MARKUP = re.compile(r'```|"?(track\s+\w+=|browser (position|hide|dense|pack|squish|full) )')
_SPACED_BED = re.compile(r"[^\s,]+ +\d+ +\d+ +[^\s,]+ ")
_QUOTED = re.compile(r'"[^"]*"')
_CONTENT = re.compile(r'[^\s,;"]')


class Row(NamedTuple):
    """The cells of one row, without quotes or padding, and the line on which it starts."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def extent(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        end = len(self.cells)
        while end and not self.cells[end - 1]:
            end -= 1
        return end


@dataclass(frozen=True)
class Dialect:
    """How one file's lines are split. A line that starts with a character of `comments` is no row."""

    path: Path
    separator: str
    comments: str

    def split(self, block: Block) -> Iterator[Row]:
        """Yield the rows of a block, but for empty ones and comments."""
        lines = block.data.decode().split("\n")
        following = 0
        for index, text in enumerate(lines):
            if index < following or not _is_row(text, self.comments):
                continue
            if text.count(self.separator) > MAX_COLUMNS:
                problem = f"the row has more than the limit of {MAX_COLUMNS:,} cells"
                raise FileError(self.path, problem, "Write one row a line.", block.line + index)
            if '"' in text:
                cells, used = self._split_quoted(lines[index : index + MAX_LINES_IN_CELL], block.line + index)
                following = index + used
            else:
                cells = text.split() if self.separator == " " else text.split(self.separator)
            if "'" in text:
                cells = [re.sub(FORMULA_GUARD, r"\1", cell) for cell in cells]
            yield Row(block.line + index, [cell.strip() for cell in cells])

    def _split_quoted(self, lines: list[str], line: int) -> tuple[list[str], int]:
        """Return the cells of the row that starts `lines`, and how many lines it takes."""
        padding = " " if self.separator == " " else ""
        ended = (text.strip(padding) + "\n" for text in lines)
        reader = csv.reader(ended, delimiter=self.separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            # A cell of several lines that holds tabs is rows between two stray quotes.
            if self.separator == "\t" and reader.line_num > 1 and any("\t" in cell for cell in cells):
                return lines[0].split("\t"), 1
            return cells, reader.line_num
        except csv.Error as error:
            if lines[0].count('"') % 2 == 0 and len(lines[0]) < csv.field_size_limit():
                return next(csv.reader(lines[:1], delimiter=self.separator, skipinitialspace=True)), 1
            # Publishers' tab-separated files do not quote, so a stray quote in them is text.
            if self.separator == "\t":
                return lines[0].split("\t"), 1
            raise FileError(self.path, "a quote is never closed", "Close or remove it.", line) from error


def read_head(path: Path, comments: str = "#") -> tuple[Dialect, Block]:
    """Return the file's dialect and its first lines, which hold at least one row."""
    data, sample = b"", list[str]()
    with closing(read_blocks(path, small=True)) as blocks:  # type: ignore[type-var]
        # Twice the sample, as a row may take several lines.
        while len(sample) < 2 * SAMPLE_ROWS and len(data) < MAX_HEAD_BYTES and (block := next(blocks, None)):
            data += block.data
            lines = map(bytes.decode, io.BytesIO(block.data))
            sample += islice((text for text in lines if _is_row(text, comments)), 2 * SAMPLE_ROWS)
    hint = _EXCEL_HINT.match(io.BytesIO(data).readline().decode().rstrip("\n"))
    if not sample:
        problem = "the file holds only comments" if _CONTENT.search(data.decode()) else "the file is empty"
        raise FileError(path, problem, "Export or download it again.")
    separator = hint[1] if hint and hint[1] in "\t,;| " else _find_separator(sample[:SAMPLE_ROWS])
    return Dialect(path, separator, comments), Block(1, data)


def read_rows(dialect: Dialect, max_bytes: int = MAX_BYTES) -> Iterator[Row]:
    """Yield every row. For files whose rows differ in length; `read_columns` is much faster for tables."""
    for block in read_blocks(dialect.path, max_bytes):
        yield from dialect.split(block)


def _is_row(text: str, comments: str) -> bool:
    start = _CONTENT.search(text)
    if start is None:
        return False
    if start[0] in comments and not text[: start.start()].strip(' "'):
        return SPREADSHEET_ERROR.match(text, start.start()) is not None
    return not (_MARKUP.match(text) or _EXCEL_HINT.match(text))


def _find_separator(sample: list[str]) -> str:
    lines = [_QUOTED.sub("q", text).strip(" \n") for text in sample]
    body = lines[len(lines) // 2 :]  # clear of any title
    usual = [mark for mark in "\t;, " if 2 * sum(mark in text for text in body) >= len(body)]
    if not usual or usual[0] == "\t":
        return "\t"
    if usual == [",", " "] and all(_SPACED_BED.match(text) for text in body):
        return " "
    only_decimal_commas = not any(re.search(r"(?<!\d),|,(?!\d)", text) for text in body)
    if usual == [",", " "] and only_decimal_commas and all(re.search(r" -?\d+,\d|^[^,]*$", t) for t in body):
        return " "
    if usual[:2] == [";", ","] and not only_decimal_commas:
        return max(";,", key=lambda mark: (sum(mark in text for text in lines), "".join(body).count(mark)))
    return usual[0]
