import gzip
import hashlib
import zipfile

import openpyxl
import pytest

from genetrellis.errors import FileError
from genetrellis.loaders.text import files
from genetrellis.loaders.text.files import MEGABYTE, checksum, read_blocks

TEXT = "gene\tcount\nTP53\t7\nNoë\t0.5\n".encode()


def text_of(path, **options):
    return b"".join(block.data for block in read_blocks(path, **options))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data"


@pytest.mark.parametrize(
    "stored",
    [TEXT, gzip.compress(TEXT), b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n"), TEXT.replace(b"\n", b"\r")],
    ids=["plain", "gzip", "windows", "old mac"],
)
def test_packing_and_line_ends_do_not_matter(path, stored):
    path.write_bytes(stored)
    assert text_of(path) == TEXT
    assert checksum(path) == hashlib.sha256(stored).hexdigest()


def test_a_zip_must_hold_one_file(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("folder/data.tsv", TEXT)
        archive.writestr("__MACOSX/folder/._data.tsv", b"\0")
    assert text_of(path) == TEXT
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("other.tsv", TEXT)
    with pytest.raises(FileError, match="holds 2 files"):
        text_of(path)


def test_a_workbook_is_read_unless_it_is_ambiguous_or_vast(path):
    book = openpyxl.Workbook()
    for row in (["gene", "count"], ["TP53", 7], ["Noë", 0.5]):
        book.active.append(row)
    book.save(path)
    assert text_of(path) == TEXT
    notes = book.create_sheet("Notes")
    book.save(path)
    assert text_of(path) == TEXT
    notes["A1"] = "made today"
    book.save(path)
    with pytest.raises(FileError, match=r"several sheets with data \(Sheet, Notes\)"):
        text_of(path)
    book.active["ZZ100000"] = "stray"
    book.save(path)
    with pytest.raises(FileError, match="spans more than the limit"):
        text_of(path)


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        (gzip.compress(TEXT)[:-12], "cut off"),
        (b"PK\x03\x04 and no more", "cut off"),
        (b"\xd0\xcf\x11\xe0 and no more", "workbook cannot be read"),
        (b"\n<!DOCTYPE html><html>", "web page"),
        (b"BAM\x01\x00\x00", "binary"),
        (bytes(range(1, 256)) * 9, "Save it as UTF-8"),
        (TEXT + b"\0", "line 4: the file is binary"),
        ("témoin\n".encode() + "5 µM\n".encode("cp1252"), "Save it as UTF-8"),
    ],
    ids=["gzip", "zip", "xls", "page", "binary", "bytes", "nul", "mixed"],
)
def test_unusable_content_is_refused(path, stored, message):
    path.write_bytes(stored)
    with pytest.raises(FileError, match=message):
        text_of(path)


@pytest.mark.parametrize("read", [text_of, checksum])
def test_a_missing_file_and_a_folder_are_refused(path, read):
    with pytest.raises(FileError, match="no such file"):
        read(path)
    with pytest.raises(FileError, match="folder"):
        read(path.parent)


def test_limits(path):
    path.write_bytes(gzip.compress(b"A\tB\n" * MEGABYTE) * 100)
    with pytest.raises(FileError, match="250 times its size"):
        text_of(path)
    with pytest.raises(FileError, match="limit of 1 MB"):
        text_of(path, max_bytes=MEGABYTE)
    path.write_bytes(b"A\n" + b"B" * 9 * MEGABYTE)
    with pytest.raises(FileError, match="line 2: the line is longer"):
        text_of(path)


@pytest.mark.parametrize("size", range(14, 20))
def test_blocks_are_whole_lines_with_true_numbers(path, monkeypatch, size):
    monkeypatch.setattr(files, "MAX_LINE_BYTES", size)
    path.write_bytes("".join(f"é{number}\r\n" for number in range(1, 40)).encode())
    assert text_of(path).count(b"\n") == 39
    assert all(block.data.startswith(f"é{block.line}\n".encode()) for block in read_blocks(path))
