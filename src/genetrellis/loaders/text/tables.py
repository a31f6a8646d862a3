"""Find the table in a file: its separator, its header and the line on which its rows start.

A reader calls `open_table`, picks its columns from the header and the first rows, and passes them to
`columns.read_columns`.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from genetrellis.errors import FileError
from genetrellis.loaders.text.column_names import Names, is_named, name_key
from genetrellis.loaders.text.files import Block
from genetrellis.loaders.text.rows import SAMPLE_ROWS, Dialect, Row, read_head
from genetrellis.options.objects import InMemory

MISSING = ("", "NA", "N/A", "n/a", "na", "NaN", "nan", "NAN", "null", "NULL", "None", "#N/A", "-")
MAX_TITLE_ROWS = 30
MAX_LISTED_COLUMNS = 30
TOTALS = "(?i:(?:grand )?totals?:?)"  # what a spreadsheet calls its row of sums
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
INFINITY = re.compile(r"[-+]?inf(inity)?", re.IGNORECASE)

HeaderTest = Callable[[list[Row]], bool]

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


@dataclass(frozen=True)
class FileTable:
    """The layout of a table. Every row has at least `width` cells, and nothing after the first `span`."""

    dialect: Dialect
    above: list[str]  # the lines above the header, such as titles and comments
    header: list[str]  # as written; empty if there is none
    short_header: bool  # the header lacked its first cell, as R writes it; "" stands in for it
    sample: list[Row]  # the first rows below the header; at least one
    width: int
    span: int
    keeps_minus_infinity: bool = False  # for a reader that knows what -Inf means; other tables refuse it
    keeps_infinity: bool = False  # of either sign

    @property
    def path(self) -> Path:
        return self.dialect.path

    def find(self, *names: str) -> int | None:
        """Return the column with the first of these names, ignoring case, spaces and punctuation."""
        keys = [name_key(name) for name in self.header]
        return next((keys.index(key) for key in map(name_key, names) if key in keys), None)

    def peek(self, column: int) -> list[str]:
        """Return the first values of a column, without the missing ones."""
        return _values(self.sample, column)

    def is_numeric(self, column: int) -> bool:
        return _mostly_numbers(self.peek(column))

    def refuses(self, values: np.ndarray) -> np.ndarray:
        """Which of these numbers are infinite in a way that the reader does not keep."""
        if self.keeps_infinity:
            return np.zeros(values.shape, bool)
        return np.isposinf(values) if self.keeps_minus_infinity else np.isinf(values)

    def label(self, column: int) -> str:
        """Name a column in a message."""
        name = self.header[column] if column < len(self.header) else ""
        return f"column '{name}'" if name else f"column {column + 1}"

    def pick(self, wanted: str, option: str) -> int:
        """Return the column that an option gives by its name, or by its number from 1."""
        if wanted in self.header:
            return self.header.index(wanted)
        if (column := self.find(wanted)) is not None:
            return column
        if wanted.isdecimal() and 1 <= int(wanted) <= self.width:
            return int(wanted) - 1
        raise self.unsettled(f"there is no column {wanted!r}", option)

    def unsettled(self, problem: str, options: str) -> FileError:
        """The error that lists the columns, and names the options that pick among them."""
        names = self.header or self.sample[0].cells
        shown = ", ".join(f"{number} ({name[:40]})" for number, name in enumerate(names[:MAX_LISTED_COLUMNS], 1))
        more = f" and {len(names) - MAX_LISTED_COLUMNS:,} more" if len(names) > MAX_LISTED_COLUMNS else ""
        remedy = f"The columns are {shown}{more}. Give {options} with a column's name or number."
        return FileError(self.path, problem, remedy)

    def ragged(self, row: Row) -> FileError:
        """The error for a row with too few or too many cells."""
        problem = f"the table has {self.width} columns, but this row has {row.extent}"
        remedy = "Correct or remove the row. If it is the last one, the file may be cut off."
        return FileError(self.path, problem, remedy, row.line)


def open_table(path: Path, *, is_header: HeaderTest | None = None, comments: str = "#") -> FileTable:
    """Work out a table's layout from its first rows.

    For formats whose header is optional, `is_header` says whether the first of the rows it gets is one.
    Without it there is always a header. One written as a comment (`#node1`) is found either way.
    """
    if isinstance(path, InMemory):
        from genetrellis.loaders.text.frames import frame_table

        return frame_table(path)
    dialect, head = read_head(path, comments)
    if is_json(head.data):
        raise FileError(path, "this is JSON or a program's list, not a table", "Save it with one row a line.")
    rows = list(islice(dialect.split(head), SAMPLE_ROWS))
    span = Counter(len(row.cells) for row in rows[len(rows) // 2 :]).most_common(1)[0][0]
    rows = rows[_count_titles(rows, span, is_header or tops_numbers, dialect.separator) :]
    above = [text.decode() for text in head.data.split(b"\n", rows[0].line - 1)[:-1]]

    header = None if (is_header or tops_numbers)(rows) else _commented_header(dialect, above, rows[0])
    if header is None and (is_header is None or is_header(rows)):
        header, rows = rows[0], rows[1:]
    if not rows:
        raise FileError(path, "there is a header but no rows", "Export or download the file again.")
    width = max((row.extent for row in rows if len(row.cells) <= span), default=span)
    if header is None:
        return FileTable(dialect, above, [], False, rows, width, span)

    names = header.cells[: header.extent]
    numbered = len(rows) > 1 and rows[0].cells[0] == "1" and counts_rows([row.cells[0] for row in rows])
    short = len(names) == width - 1 and (len(header.cells) < width or numbered)
    names = [""] * short + names
    if len(header.cells) + short < width:
        width = span = len(names)
    width = max(width, len(names))
    names += [""] * (width - len(names))
    return FileTable(dialect, above[: header.line - 1], names, short, rows, width, max(span, width))


def is_json(start: bytes) -> bool:
    return re.match(rb"""\s*[\[{]\s*["'\[{]""", start) is not None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def names_any(row: Row, *known: Names) -> bool:
    return any(is_named(cell, *known) for cell in row.filled)


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether these are the row numbers that R writes from 1, and pandas from 0."""
    return any(all(cell == str(number) for number, cell in enumerate(cells, first)) for first in (0, 1))


def tops_numbers(rows: list[Row]) -> bool:
    """Say whether the first row has text above a column of numbers."""
    return any(
        cell not in MISSING and not _mostly_numbers([cell]) and _mostly_numbers(_values(rows[1:20], column))
        for column, cell in enumerate(rows[0].cells[:100])
    )


def _values(rows: list[Row], column: int) -> list[str]:
    return [row.cells[column] for row in rows if column < len(row.cells) and row.cells[column] not in MISSING]


def _mostly_numbers(values: list[str]) -> bool:
    # A few bad cells must not turn a column into text: they are reported when it is read.
    return bool(values) and 2 * sum(is_number(cell) or cell.lower() == "-inf" for cell in values) >= len(values)


def _count_titles(rows: list[Row], span: int, is_header: HeaderTest, separator: str) -> int:
    """Count the rows above the table. A row that could be data is a title only above a sure header."""
    usual = sorted(len(row.filled) for row in rows[len(rows) // 2 :])[len(rows) // 4]
    titles = 0
    for index, row in enumerate(rows[: min(MAX_TITLE_ROWS, len(rows) - 1)]):
        set_apart = rows[index + 1].line > row.line + 1
        lone = row.extent == 1 and usual > 1
        misfit = len(row.cells) < span or row.extent > span
        if lone and not (misfit or set_apart) and _lacks_only_its_value(row, rows[index + 1]):
            break
        if lone or (misfit and set_apart and not span - 1 <= len(row.cells) <= span):
            titles = index + 1
            continue
        gappy = len(row.filled) < rows[index + 1].extent - (not row.cells[0])
        if not (misfit or set_apart or gappy or (separator == " " and index == titles)):
            break
        below = rows[index + 1]
        if len(below.filled) >= max(usual - 1, min(len(row.filled), usual)) and is_header(rows[index + 1 :]):
            titles = index + 1
        elif not misfit:
            break
    return titles


def _lacks_only_its_value(row: Row, below: Row) -> bool:
    """Tell `TP53,` above `MYC,5` from a title that a spreadsheet padded."""
    name, other = row.cells[0], below.cells[0]
    in_same_case = name == name.upper() or other != other.upper()
    return below.extent == 2 and is_number(below.cells[1]) and in_same_case and " " not in name


def _commented_header(dialect: Dialect, above: list[str], first: Row) -> Row | None:
    """Return the comment just above the rows, if it has a name for each column."""
    if not above or not above[-1].lstrip('"').startswith("#") or above[-1].count('"') % 2:
        return None
    text = re.sub(r'^("?)#+ *', r"\1", above[-1])
    row = next(dialect.split(Block(len(above), text.encode())), None)
    is_prose = dialect.separator != "\t" and above[-1].startswith("# ")
    fits = row and not is_prose and first.extent <= len(row.filled) <= len(first.cells)
    return row if fits else None
