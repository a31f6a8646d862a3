"""Read a sheet of tracks, and recognise each file from its content."""

import gzip
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import has_suffix
from genetrellis.loaders.genome.bed import open_intervals, read_intervals, stream_bedgraph
from genetrellis.loaders.genome.chromosomes import Layout, chromosome_key
from genetrellis.loaders.text.column_names import FILE, GROUP, MARK, is_named
from genetrellis.loaders.text.columns import read_text
from genetrellis.loaders.text.files import BINARY_TRACKS, open_stored
from genetrellis.loaders.text.tables import FileTable, open_table

SIGNAL_FORMATS = ("BAM", "bigWig", "bedGraph")
_MAGIC = BINARY_TRACKS | {b"CRAM": "CRAM"}
_COLUMNS = {"file": FILE, "mark": MARK, "group": GROUP}


@dataclass(frozen=True)
class Track:
    path: Path
    mark: str
    group: str
    format: str
    layout: Layout


def read_tracks(sheet: Path) -> list[Track]:
    """Paths count from the sheet's folder. Marks and groups take the spelling of their first row."""
    table = open_table(sheet)
    fields = {field: at for field, names in _COLUMNS.items() if (at := table.find(*names)) is not None}
    if missing := [field for field in _COLUMNS if field not in fields]:
        raise FileError(sheet, f"there is no column {missing[0]}", "Name the columns file, mark and group.")
    groupings = [name for name in table.header if is_named(name, GROUP)]
    if len(groupings) > 1 and table.find("group", "condition") is None:
        raise FileError(
            sheet, f"the groups may be in {' or '.join(groupings)}", "Rename one of these columns to 'group'."
        )
    rows = read_text(table, fields)
    paths = [_find(sheet, line, row) for line, row in rows.iterrows()]
    if (again := pd.Series([path.resolve() for path in paths], rows.index).duplicated()).any():
        raise FileError(sheet, f"{rows['file'][again.idxmax()]} is listed twice", "Keep one row.", again.idxmax())
    labels = (rows["mark"], rows["group"])
    marks, groups = (cells.groupby(cells.str.normalize("NFKC").str.casefold()).transform("first") for cells in labels)
    return [Track(path, mark, group, *_inspect(path)) for path, mark, group in zip(paths, marks, groups, strict=True)]


def read_peaks(path: Path, file_format: str) -> pd.DataFrame:
    if file_format != "bigBed":
        return read_intervals(open_intervals(path))
    with open_big(path) as big:
        rows = [(chrom, *record[:2]) for chrom in big.chroms() for record in big.records(chrom)]
    return pd.DataFrame(rows, columns=["chrom", "start", "end"])


@contextmanager
def open_big(path: Path) -> Iterator[Any]:
    import pybigtools

    # Given a path, the library would take the format from its ending.
    with open_stored(path) as stored:
        try:
            yield pybigtools.open(stored)
        except BaseException as error:
            if not isinstance(error, pybigtools.BBIReadError) and type(error).__name__ != "PanicException":
                raise
            raise FileError(path, "the file is cut off or damaged", "Download or copy it again.") from error


@contextmanager
def open_bam(path: Path) -> Iterator[Any]:
    import pysam

    pysam.set_verbosity(0)
    try:
        with pysam.AlignmentFile(str(path)) as bam:
            if not bam.has_index():
                raise FileError(path, "the BAM file has no index", "Sort it and run `samtools index` on it.")
            yield bam
    except OSError as error:
        raise FileError(path, f"the BAM file cannot be read ({error})", "Copy it and index it again.") from error


def _find(sheet: Path, line: int, row: pd.Series) -> Path:
    if (row == "").any():
        raise FileError(sheet, f"the row has no {(row == '').idxmax()}", "Fill it in.", line)
    written = Path(row["file"]).expanduser()
    found = next((path for path in (sheet.parent / written, written) if path.is_file()), None)
    if found is None:
        raise FileError(sheet, f"there is no file {written}", "Give its path relative to the sheet's folder.", line)
    return found.absolute()


def _inspect(path: Path) -> tuple[str, Layout]:
    binary = _binary_format(path)
    if binary == "CRAM":
        raise FileError(path, "CRAM is not read", "Convert it with `samtools view -b`.")
    if binary == "BAM":
        with open_bam(path) as bam:
            used = [chromosome.contig for chromosome in bam.get_index_statistics() if chromosome.mapped]
            return binary, _exact(path, {name: bam.get_reference_length(name) for name in used})
    if binary:
        with open_big(path) as big:
            chromosomes = big.chroms()
            # The index comes last, so a file that is cut off fails here.
            next(big.records(next(iter(chromosomes))), None) if chromosomes else None
            return binary, _exact(path, chromosomes)
    table = open_intervals(path)
    if _is_bedgraph(table):
        ends = pd.concat(part.groupby("chrom", as_index=False)["end"].max() for part in stream_bedgraph(table))
        return "bedGraph", Layout.of_rows(path.name, ends.reset_index())
    peak_format = {9: "broadPeak", 10: "narrowPeak"}.get(table.width) if table.is_numeric(6) else None
    return peak_format or "BED", Layout.of_rows(path.name, read_intervals(table))


def _binary_format(path: Path) -> str | None:
    with open_stored(path) as stored:
        magic = stored.read(4)
    if magic.startswith(b"\x1f\x8b"):
        with suppress(OSError, EOFError), gzip.open(path) as unpacked:  # the text reader names the damage
            return "BAM" if unpacked.read(4) == b"BAM\x01" else None
    return _MAGIC.get(magic)


def _exact(path: Path, lengths: dict[str, int]) -> Layout:
    if not lengths:
        raise FileError(path, "the file holds no data", "Leave it out of the sheet.")
    return Layout(path.name, {chromosome_key(name): length for name, length in lengths.items()}, exact=True)


def _is_bedgraph(table: FileTable) -> bool:
    """Four columns with numbers in the last may also be peaks with a score or a number for a name."""
    if table.width != 4 or not table.is_numeric(3):
        return False
    stated = re.search(r"\bbedgraph\b", " ".join(table.above), re.IGNORECASE)
    if stated or any(has_suffix(table.path, suffix) for suffix in (".bedgraph", ".bdg", ".bg")):
        return True
    rows = [row.cells for row in table.sample]
    if 2 * sum(before[2] == after[1] for before, after in pairwise(rows)) >= len(rows):
        return True
    if any(has_suffix(table.path, suffix) for suffix in (".bed", ".narrowpeak", ".broadpeak")):
        return False
    raise FileError(table.path, "this may be signal or peaks", "End its name in .bedGraph or in .bed.")
