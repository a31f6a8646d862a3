"""Open a user's file, whatever it is packed in, as blocks of whole UTF-8 lines."""

import codecs
import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from isal import igzip, isal_zlib

from genetrellis.errors import FileError
from genetrellis.loaders.text import spreadsheets
from genetrellis.loaders.text.encodings import in_utf8
from genetrellis.options.objects import InMemory

MEGABYTE = 2**20
MAX_BYTES = 2048 * MEGABYTE
MAX_LINE_BYTES = 8 * MEGABYTE
# Real tables shrink 3 to 50 times. Past this many bytes, one that shrank far more is refused at once.
MAX_PACKING, ANY_PACKING_BYTES = 250, 32 * MEGABYTE
MAX_LINES_IN_CELL = 50
BINARY_TRACKS = {b"\x26\xfc\x8f\x88": "bigWig", b"\xeb\xf2\x89\x87": "bigBed", b"BAM\x01": "BAM"}
"""By their first four bytes."""

_NOT_TEXT = (
    "the file is binary, or its text is not in UTF-8, UTF-16 or Windows-1252",
    "Save it as UTF-8 text (in Excel, 'CSV UTF-8') or as xlsx; gzip and zip are read too.",
)
_WEB_PAGE = re.compile(rb"\s*(<!doctype|<html|<head|<body|<\?xml|<!--)", re.IGNORECASE)
_DAMAGE: Any = (EOFError, igzip.BadGzipFile, isal_zlib.error, zlib.error, zipfile.BadZipFile)


@dataclass(frozen=True)
class Block:
    """Whole lines of valid UTF-8, with line feeds between them. `line` is the number of the first."""

    line: int
    data: bytes


def checksum(path: Path) -> str:
    """Return the SHA-256 of the file as it is stored, or of an object's content."""
    if isinstance(path, InMemory):
        from genetrellis.loaders.text.object_checksum import object_checksum

        return object_checksum(path)
    with open_stored(path) as stored:
        return hashlib.file_digest(stored, "sha256").hexdigest()  # type: ignore[call-overload]


def read_blocks(path: Path, max_bytes: int = MAX_BYTES, *, small: bool = False) -> Iterator[Block]:
    """Yield the text of a plain, gzip, zip or spreadsheet file, refusing more than `max_bytes` of it.

    `small` blocks are for callers that want only the start.
    """
    if isinstance(path, InMemory):
        return
    line, size, rest = 1, 0, b""
    chunk_size = MAX_LINE_BYTES // (16 if small else 1)
    with _opened(path) as (stored, stream):
        if spreadsheets.sheet_of(path) is not None and not isinstance(stream, BytesIO):
            raise FileError(path, "this is not a workbook, so it has no sheets", "Leave out --sheet.")
        if stream is stored and not small:
            _check_size(path, path.stat().st_size, max_bytes)
        start = stream.read(chunk_size)
        if start[:4] in BINARY_TRACKS:
            problem = "this is a binary bigWig, bigBed or BAM file"
            raise FileError(path, problem, "Only `ingest tracks` takes those. Give text.")
        for chunk in in_utf8(chain([start], iter(partial(stream.read, chunk_size), b""))):
            size += len(chunk)
            data, rest = _cut_at_line_end(path, line, rest, chunk)
            _check_size(path, size, max_bytes)
            _check_ratio(path, size, stored, stream)
            if data:
                block = _checked_block(path, line, data)
                line += count_byte(block.data, b"\n")
                yield block
    if rest:
        yield _checked_block(path, line, rest)


def read_start(path: Path) -> bytes:
    """Return the first lines of the text, enough to tell its format."""
    with closing(read_blocks(path, small=True)) as blocks:  # type: ignore[type-var]
        return next(blocks, Block(1, b"")).data


def read_bytes(path: Path, most: int) -> bytes:
    """Return the unpacked start of a file that has no rows, such as JSON or XML. A workbook gives nothing."""
    if isinstance(path, InMemory):
        return b""
    with _opened(path, workbooks=False) as (stored, stream):
        data = stream.read(min(most, ANY_PACKING_BYTES + MEGABYTE))
        _check_ratio(path, len(data), stored, stream)
        return data + stream.read(most - len(data))


def check_packing(path: Path) -> None:
    """For a file that a library unpacks itself: looks at how far its start has shrunk."""
    with open_stored(path) as stored, suppress(*_DAMAGE), _unpack(path, stored) as stream:
        _check_ratio(path, len(stream.read(ANY_PACKING_BYTES + MEGABYTE)), stored, stream)


def count_byte(data: bytes, byte: bytes) -> int:
    """Count as `bytes.count` does, several times faster."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == byte[0])) if byte in data else 0


@contextmanager
def open_stored(path: Path) -> Iterator[BinaryIO]:
    if isinstance(path, InMemory):
        yield BytesIO()  # so no test for a file format fits it
        return
    try:
        if path.is_dir():
            raise FileError(path, "this is a folder", "Give the file inside it.")
        if not path.exists():
            raise FileError(path, "there is no such file", "Check the path and its spelling.")
        if not path.is_file():
            raise FileError(path, "this is a pipe or a device", "Save the data to a file and give that.")
        with path.open("rb") as stored:
            yield stored
    except OSError as error:
        problem = f"the file cannot be read ({error.strerror or error})"
        raise FileError(path, problem, "Check the file and its permissions.") from error


@contextmanager
def _opened(path: Path, *, workbooks: bool = True) -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """The file as it is stored, and unpacked."""
    with open_stored(path) as stored:
        try:
            with _unpack(path, stored, workbooks=workbooks) as stream:
                yield stored, stream
        except _DAMAGE as error:
            raise FileError(path, "the compressed file is cut off or damaged", "Download or copy it again.") from error
        except UnicodeError as error:
            raise FileError(path, *_NOT_TEXT) from error


@contextmanager
def _unpack(path: Path, stored: BinaryIO, *, workbooks: bool = True) -> Iterator[BinaryIO]:
    magic = stored.read(4)
    stored.seek(0)
    if magic.startswith(b"\x1f\x8b"):
        with igzip.open(stored) as stream:
            yield stream
    elif magic == b"\xd0\xcf\x11\xe0":
        yield spreadsheets.as_text(path) if workbooks else BytesIO()
    elif magic in (b"PK\x03\x04", b"PK\x05\x06"):
        with zipfile.ZipFile(stored) as archive, _open_zipped(path, archive, workbooks) as stream:
            yield stream
    else:
        yield stored


def _open_zipped(path: Path, archive: zipfile.ZipFile, workbooks: bool) -> BinaryIO:
    if spreadsheets.is_workbook(archive):
        spreadsheets.check_size(path, archive)
        return spreadsheets.as_text(path) if workbooks else BytesIO()
    # macOS adds hidden files to every archive that it makes.
    names = [name for name in archive.namelist() if not re.search(r"/$|(^|/)(\._|\.DS_Store)", name)]
    if len(names) != 1:
        raise FileError(path, f"the archive holds {len(names)} files", "Unzip it and give the one to read.")
    try:
        return archive.open(names[0])  # type: ignore[return-value]
    except RuntimeError as error:
        problem = "the archive has a password or an unusual compression"
        raise FileError(path, problem, "Unzip it and give the file inside.") from error


def _check_size(path: Path, size: int, max_bytes: int) -> None:
    if size > max_bytes:
        problem = f"the text is larger than the limit of {max_bytes // MEGABYTE:,} MB"
        raise FileError(path, problem, "Check that this is the right file, or keep only the rows you need.")


def _check_ratio(path: Path, size: int, stored: BinaryIO, stream: BinaryIO) -> None:
    packed = path.stat().st_size if isinstance(stream, BytesIO) else stored.tell()
    if size > max(ANY_PACKING_BYTES, MAX_PACKING * packed):
        problem = f"the file unpacks to more than the limit of {MAX_PACKING} times its size"
        raise FileError(path, problem, "If it really holds your data, unpack it first.")


def _cut_at_line_end(path: Path, line: int, before: bytes, chunk: bytes) -> tuple[bytes, bytes]:
    """Split into whole lines and the rest, keeping a CRLF and a quoted cell of several lines together."""
    if b"\n" not in chunk:
        before, chunk = b"", before + chunk
    cut = chunk.rfind(b"\n") + 1
    cut = max(cut, chunk.rfind(b"\r", cut, -1) + 1)
    data, rest = before + memoryview(chunk)[:cut], chunk[cut:]  # the view saves a copy
    first = data or rest
    if len(first) > MAX_LINE_BYTES and all(first.find(end, 0, MAX_LINE_BYTES + 1) < 0 for end in b"\n\r"):
        problem = f"the line is longer than the limit of {MAX_LINE_BYTES // MEGABYTE} MB"
        raise FileError(path, problem, "Check that this is a text file with one row a line.", line)
    if count_byte(data, b'"') % 2:
        start, quotes = len(data), 1
        for _ in range(MAX_LINES_IN_CELL):
            end, start = start, data.rfind(b"\n", 0, max(start - 1, 0)) + 1
            quotes += data.count(b'"', start, end)
            if quotes % 2 == 0 and len(data) + len(rest) - start < MEGABYTE and start:
                return data[:start], data[start:] + rest
    return data, rest


def _checked_block(path: Path, line: int, data: bytes) -> Block:
    if line < 5:  # a page may start with empty lines
        data = data.removeprefix(codecs.BOM_UTF8)
        if _WEB_PAGE.match(data):
            remedy = "Download the file itself (the raw or download link), not the page about it."
            raise FileError(path, "this is a web page or XML, not a table of data", remedy)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (fault := data.find(b"\0")) >= 0:
        raise FileError(path, *_NOT_TEXT, line + data.count(b"\n", 0, fault))
    return Block(line, data)
