"""GMT: on each line a set's name, a description and its genes."""

import re
from collections.abc import Iterator
from pathlib import Path

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import MAX_SET_BYTES, WHAT_FITS, ListedSet, SetFile, has_suffix
from genetrellis.loaders.genesets.set_tables import SET_OPTIONS
from genetrellis.loaders.text import column_names as names
from genetrellis.loaders.text.column_names import is_named
from genetrellis.loaders.text.rows import Dialect, Row, read_rows
from genetrellis.loaders.text.tables import MISSING, is_number, open_table, tops_numbers

_WIKIPATHWAYS = re.compile(r"(.+)%WikiPathways_\d+%(WP\d+)%(.+)")
_TRAILING_ID = re.compile(r"[ _(](GO:\d{7}|R-[A-Z]{3}-\d+|WP\d+|[a-z]{3}\d{5}|[HM]P:\d{7})\)?$")
_ENRICHR_WEIGHT = re.compile(r"(?<=\w),\d\.\d+$")


def read_gmt(dialect: Dialect, first_rows: list[Row]) -> SetFile:
    sample = [row for row in first_rows if row.extent > 2]
    header = sample.pop(0) if sample and _is_header(sample[0]) else None
    # The disease genes of Menche et al. have an empty first field, then the name, and no description.
    shifted = all(not row.cells[0] and row.cells[1] not in MISSING for row in sample)
    weighted = any(_ENRICHR_WEIGHT.search(row.cells[2]) for row in sample)

    def usual(row: Row) -> Row:
        cells = [row.cells[1], "", *row.cells[2:]] if shifted and row.extent > 2 and not row.cells[0] else row.cells
        return Row(row.line, cells[:2] + [_ENRICHR_WEIGHT.sub("", cell) for cell in cells[2:]] if weighted else cells)

    spaced = dialect.separator == " "
    problem = "its cells are separated by spaces" if spaced else _other_kind(dialect.path, list(map(usual, sample)))
    if problem and len({len(row.cells) for row in sample}) == 1:
        table = open_table(dialect.path, is_header=lambda rows: False)
        raise table.unsettled(f"this is not a file of gene sets in GMT format: {problem}", SET_OPTIONS)
    if problem:
        raise FileError(dialect.path, f"this is not a file of gene sets: {problem}", WHAT_FITS)
    rows = (usual(row) for row in read_rows(dialect, MAX_SET_BYTES) if row != header)
    return SetFile(dialect.path, "GMT", _sets(dialect.path, rows, sample[0].line))


def _is_header(row: Row) -> bool:
    note, gene = row.cells[1], row.cells[2].removesuffix("1")
    return is_named(note, names.DESCRIPTION, ("url",)) and is_named(gene, names.GENE, names.LISTED_GENE)


def _sets(path: Path, rows: Iterator[Row], first_line: int) -> Iterator[ListedSet]:
    for line, cells in rows:
        # A line typed with spaces would otherwise pass for a set without genes.
        if line > first_line and len(cells) == 1 and len(cells[0].split()) > 2:
            raise FileError(path, "the cells of this line are not separated as the others", WHAT_FITS, line)
        name, description, genes = cells[0], "".join(cells[1:2]), [gene.rstrip(",;") for gene in cells[2:]]
        if parts := _WIKIPATHWAYS.fullmatch(name):
            yield ListedSet(line, parts[1], genes, description, parts[2], parts[3])
        else:
            identifier = _TRAILING_ID.search(name)
            yield ListedSet(line, name, genes, description, identifier[1] if identifier else "")


def _other_kind(path: Path, rows: list[Row]) -> str | None:
    """Say what shows that these first rows are not gene sets."""
    if not rows:
        return "no line has a name, a description and a gene"
    genes = [cell for row in rows for cell in row.cells[2:500] if cell]
    notes = [row.cells[1] for row in rows]
    values = sum(is_number(cell) and not (cell.isdigit() and cell != "0") for cell in genes)
    if 10 * values > len(genes) or (
        len(rows) > 1 and 2 * sum(map(is_number, notes)) >= len(rows) and tops_numbers(rows)
    ):
        return "it holds measurements, as an expression matrix or a scored network does"
    if 2 * sum(re.search(r"[\s,;|]", cell) is not None for cell in genes) > len(genes):
        return "most cells that should be one gene hold several words"
    described = all(note in MISSING or note.startswith("http") for note in notes)
    # A set that is described by one of its own genes loses nothing.
    strays = {row.cells[1] for row in rows if row.cells[1] not in row.cells[2:]}
    if not described and 2 * len(strays & set(genes)) > len(set(notes)):
        return "its second column holds genes, where the descriptions should be"
    even = len(rows) > 1 and len({row.extent for row in rows}) == 1
    # In a table, empty cells lie between filled ones; in a GMT they only pad the end.
    if not has_suffix(path, ".gmt") and 2 * sum("" in row.cells[2 : row.extent] for row in rows) > len(rows):
        return "its lines have gaps, as a table's do"
    named = has_suffix(path, ".gmt") or (len(set(notes)) == 1 and not is_number(notes[0]))
    if even and not described and (not named or (rows[0].extent == 3 and tops_numbers(rows))):
        return "all its lines have the same length, as in a table (if it is a GMT, end its name in .gmt)"
    return None
