"""Walk through GEO's text formats, which set tables between lines of metadata."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from genetrellis.errors import FileError
from genetrellis.loaders.text.columns import Columns, read_columns
from genetrellis.loaders.text.files import Block, count_byte, read_blocks, read_start
from genetrellis.loaders.text.rows import Dialect
from genetrellis.loaders.text.tables import FileTable

DOWNLOAD_AGAIN = "Download it from GEO again."
_PEEK_BYTES, _PEEK_LINES = 2**16, 50

_SIGNATURE = re.compile(
    rb'(?mi)^[ \t,;"]*(!(series|sample|platform|dataset)_\w|\^(database|dataset|series|platform|sample|annotation)\b)'
)
_FIELD = re.compile(r'[\s,;"]*([!^#]\w+)[" ]*([=\t,;]?)(.*)')
_QUOTED = re.compile(r'^"(.*)"$')
_TABLE_END = re.compile(rb'[ \t,;"]*!\w+_table_end', re.IGNORECASE)


@dataclass(frozen=True)
class Field:
    """A line of metadata: one value in SOFT, and one for each sample in a series matrix."""

    line: int
    key: str  # in lower case, with its leading !, ^ or #
    values: list[str]


@dataclass(frozen=True)
class SoftTable:
    """One table of a GEO file."""

    path: Path
    kind: str  # series_matrix, dataset, platform or sample
    line: int  # of the marker above it
    blocks: list[Block] = field(default_factory=list)

    def layout(self) -> FileTable | None:
        """Return the header and first rows, or None if the table has no rows."""
        top = b""
        for block in self.blocks[:2]:
            lines = io.BytesIO(block.data)
            top += b"".join(islice(lines, _PEEK_LINES - top.count(b"\n")))
        first = top.lstrip(b"\n").partition(b"\n")[0].decode()
        dialect = Dialect(self.path, next((mark for mark in "\t;," if mark in first), "\t"), "")
        rows = list(dialect.split(Block(self.line + 1, top)))
        if len(rows) < 2 or not rows[0].extent:
            return None
        names = rows[0].cells[: rows[0].extent]
        # Platform tables often leave out the empty cells at the end of a row.
        width = 1 if self.kind == "platform" else len(names)
        return FileTable(dialect, [], names, False, rows[1:], width, len(rows[0].cells))

    def read(self, table: FileTable, *, text: Sequence[int] = (), numbers: Sequence[int] = ()) -> Columns:
        return read_columns(table, text=text, numbers=numbers, blocks=(block for block in self.blocks if block.data))


def peek(path: Path) -> bytes:
    """Return the start of a text file, and nothing for any other file."""
    with suppress(FileError):
        return read_start(path)[:_PEEK_BYTES]
    return b""


def has_metadata(start: bytes) -> bool:
    return _SIGNATURE.search(start) is not None


def walk(path: Path) -> Iterator[Field | SoftTable]:
    """Yield the metadata and the tables in the order of the file."""
    section = None
    for block in read_blocks(path):
        data, start, line = block.data, 0, block.line
        while start < len(data):
            if section:
                end = _table_end(data, start)
                section.blocks.append(Block(line, data[start:end]))
                if end == len(data):
                    break
                yield section
                start, line, section = end, line + count_byte(data[start:end], b"\n"), None
            end = data.find(b"\n", start) + 1 or len(data)
            found = _field(path, line, data[start:end].decode())
            if found and found.key.endswith("_table_begin"):
                section = SoftTable(path, found.key[1:].removesuffix("_table_begin"), line)
            elif found:
                yield found
            start, line = end, line + 1
    if section:
        problem = f"the file is cut off: the table that starts here has no !{section.kind}_table_end"
        raise FileError(path, problem, DOWNLOAD_AGAIN, section.line)


def _table_end(data: bytes, start: int) -> int:
    """Return where the line with the end marker starts, or the length of the data."""
    while (mark := data.find(b"!", start)) >= 0:
        line_start = data.rfind(b"\n", 0, mark) + 1
        if _TABLE_END.match(data, line_start):
            return line_start
        start = data.find(b"\n", mark) + 1 or len(data)
    return len(data)


def _field(path: Path, line: int, text: str) -> Field | None:
    parts = _FIELD.match(text)
    if parts is None:
        return None
    key, separator, rest = parts.groups()
    if separator in ("=", ""):
        return Field(line, key.lower(), [rest.strip(' \t"')])
    if separator == "\t":  # GEO does not escape the quotes within a value
        return Field(line, key.lower(), [_QUOTED.sub(r"\1", cell.strip()) for cell in rest.split("\t")])
    # A filled first cell keeps the row even if all its values are empty.
    row = next(Dialect(path, separator, "").split(Block(line, f"key{separator}{rest}".encode())))
    return Field(line, key.lower(), row.cells[1:])
