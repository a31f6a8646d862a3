"""Turn a workbook into tab-separated text, so that it is read like any other table."""

import csv
import io
import re
import zipfile
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any, BinaryIO

from genetrellis.errors import FileError
from genetrellis.options.objects import InMemory

MAX_UNPACKED_MEGABYTES = 400
MAX_CELLS = 20_000_000

_REMEDY = "Save the sheet as 'CSV UTF-8' and give that file."
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')


class SheetPath(type(Path())):  # type: ignore[misc]
    """The path of a file whose command has `--sheet`. It carries that option through every reader."""

    sheet: str | None = None
    usual: str | None = None


def in_sheet(path: Path, sheet: str | None, usual: str | None = None) -> Path:
    """Return the path to give to a reader, so that it reads this sheet, or else the `usual` one if there is one."""
    if isinstance(path, InMemory):
        if sheet is not None:
            raise FileError(path, "this is not a workbook, so it has no sheets", "Leave out --sheet.")
        return path
    chosen = SheetPath(path)
    chosen.sheet, chosen.usual = sheet, usual
    return chosen


def sheet_of(path: Path) -> str | None:
    return path.sheet if isinstance(path, SheetPath) else None


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return not {"xl/workbook.xml", "xl/workbook.bin"}.isdisjoint(archive.namelist())


def check_size(path: Path, archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that would fill the memory, where a sheet is held whole, with its empty cells."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
        problem = f"the workbook unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB"
        raise FileError(path, problem, _REMEDY)
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            with archive.open(name) as sheet:
                corner = _LAST_CELL.search(sheet.read(4096))
            if corner and _column_number(corner[1]) * int(corner[2]) > MAX_CELLS:
                raise FileError(path, f"a sheet spans more than the limit of {MAX_CELLS:,} cells", _REMEDY)


def as_text(path: Path) -> BinaryIO:
    """Return the named sheet or the one visible sheet with data, a line for each row. Dates are in ISO form."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    rows = _sheet_rows(path)
    _restore_numbers(path, rows)
    writer.writerows([_cell_text(cell) for cell in row] for row in rows)
    return io.BytesIO(text.getvalue().encode())


def _sheet_rows(path: Path) -> list[list[Any]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    filled = {}
    try:
        # Opened as a stream, so that the content decides the format and the extension does not.
        with path.open("rb") as stored, CalamineWorkbook.from_filelike(stored) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible == SheetVisibleEnum.Visible:
                    cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                    if cells.height:
                        filled[sheet.name] = cells
    except CalamineError as error:
        raise FileError(path, f"the workbook cannot be read ({error})", _REMEDY) from error
    wanted = sheet_of(path)
    if wanted is None and isinstance(path, SheetPath) and path.usual in {name.casefold() for name in filled}:
        wanted = path.usual
    chosen = [cells for name, cells in filled.items() if wanted is None or name.casefold() == wanted.casefold()]
    names = ", ".join(filled) or "none"
    if wanted is not None and not chosen:
        problem = f"no visible sheet with data is named {wanted!r}. The workbook has: {names}"
        raise FileError(path, problem, "Name one of them with --sheet.")
    if len(chosen) > 1:
        has_option = isinstance(path, SheetPath)
        remedy = "Name one with --sheet." if has_option else "Save the one you mean as a file of its own."
        raise FileError(path, f"the workbook has several sheets with data ({names})", remedy)
    return [row for cells in chosen for row in cells.to_python(skip_empty_area=False)]


def _restore_numbers(path: Path, rows: list[list[Any]]) -> None:
    """In a column of numbers, a cell with a date's format still holds its number: 2803 shows as 1907-09-03."""
    for at, column in enumerate(zip(*rows, strict=True)):
        if {date, datetime, time}.isdisjoint(map(type, column)):
            continue
        filled = [line for line, cell in enumerate(column) if cell != ""][1:]  # the first is a header
        if 2 * sum(type(column[line]) in (int, float) for line in filled) > len(filled) and (zero := _day_zero(path)):
            for line in filled:
                rows[line][at] = _number_behind(column[line], zero)


def _day_zero(path: Path) -> datetime | None:
    """Old Macs count days from 1904. Only xlsx says so in a way that can be read here."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(path) as archive:
        from_1904 = re.search(rb'date1904="(1|true)"', archive.read("xl/workbook.xml"))
        return datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    return None


def _number_behind(cell: object, zero: datetime) -> object:
    if isinstance(cell, time):
        cell = datetime.combine(zero, cell)
    elif not isinstance(cell, date):
        return cell
    elif not isinstance(cell, datetime):
        # A typed 3.5 becomes 3 May of the year of typing, and 3.75 becomes 1 March 1975. Those numbers are lost.
        if cell.day == 1 or 1995 <= cell.year <= date.today().year:
            return cell
        cell = datetime.combine(cell, time())
    days = (cell - zero) / timedelta(days=1)
    # Excel takes 1900 for a leap year.
    return round(days - (zero.year < 1900 and 1 <= days < 61), 7)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return " ".join(str(cell).splitlines())


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
