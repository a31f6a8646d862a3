"""Read a user's list of genes: one a line, all on one line, or a column of a table."""

import logging
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from genetrellis.errors import FileError
from genetrellis.loaders.genes.forms import NUMBER
from genetrellis.loaders.genesets.set_file import has_suffix
from genetrellis.loaders.networks.edge_columns import is_edge_header
from genetrellis.loaders.text.column_names import GENE, LISTED_GENE, ROW_NAME, STATISTIC, is_named
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.files import MEGABYTE
from genetrellis.loaders.text.rows import Row, read_rows
from genetrellis.loaders.text.tables import FileTable, is_number, names_any, open_table, tops_numbers
from genetrellis.options.objects import InMemory

logger = logging.getLogger(__name__)

MAX_LIST_BYTES = 16 * MEGABYTE

GENE_COLUMNS = (*GENE, *LISTED_GENE, *ROW_NAME)
_ABOUT_FACTORS = re.compile(r"(?<![a-z])tfs?(?![a-z])|transcription", re.IGNORECASE)
_WHAT_FITS = "Write one gene a line, or name the column of genes 'gene'."


def open_gene_list(path: Path) -> FileTable:
    if has_suffix(path, ".gmt"):
        remedy = "Ingest it as gene sets, and name the one you mean as set:NAME."
        raise FileError(path, "this is a GMT file of gene sets, not a list of genes", remedy)
    return open_table(path, is_header=partial(_is_header, path))


def read_gene_list(path: Path, gene_column: str | None = None) -> list[str]:
    """Return the genes as written, each once, in the order of the file."""
    table = open_gene_list(path)
    column = find_gene_column(table, gene_column)
    if column is None:
        cells = list(_loose_cells(table))
    else:
        cells = read_columns(table, text=[column]).text[0].dictionary.to_pylist()
    genes = list(dict.fromkeys(filter(None, cells)))
    if len(genes) > 1 and genes[-1].casefold() in ("total", "grand total", "sum"):
        genes.pop()
    if not genes:
        raise FileError(path, "the file lists no genes", _WHAT_FITS)
    if genes[0] == "TF" and not table.header and len(table.sample) > 1:
        logger.warning("%s starts with TF, read as transferrin. If it is a header, change it to 'gene'.", path)
    return genes


def _is_header(path: Path, rows: list[Row]) -> bool:
    names = rows[0].filled
    if len(rows) == 1:
        known = [is_named(name, GENE_COLUMNS) for name in names]
        return all(known) or (any(known) and not any(name.isupper() or name.isdigit() for name in names))
    if names == ["0"] or names_any(rows[0], GENE_COLUMNS):
        return True
    if names[0] == "TF" and names_any(rows[0], ("family", "dbd", "motif")):
        return True
    if [name.upper() for name in names] == ["TF"]:
        # TF is also transferrin. It is a header if the file is named for factors, or lists it again.
        return bool(_ABOUT_FACTORS.search(path.name)) or any(row.filled == names for row in rows[1:])
    if len(names) == 1 and rows[0].cells[0]:
        return (" " in names[0] and " " not in rows[1].filled[0]) or _is_word_above_identifiers(rows)
    return is_edge_header(rows) or (tops_numbers(rows) and (not rows[0].cells[0] or is_named(names[-1], STATISTIC)))


def _is_word_above_identifiers(rows: list[Row]) -> bool:
    """`up_regulated` above symbols in capitals is no gene. `tp53` and `myc` are."""
    word = rows[0].cells[0]
    is_word = re.fullmatch(r"[A-Za-z]?[a-z]{6,}|[A-Za-z]+(_[A-Za-z]+)+|list|target", word)
    return bool(is_word) and all(row.cells[0] == row.cells[0].upper() for row in rows[1:])


def find_gene_column(table: FileTable, wanted: str | None = None, remedy: str = _WHAT_FITS) -> int | None:
    """Return the column of genes, or None if every cell is one."""
    if wanted:
        return table.pick(wanted, "--gene-column")
    for column in map(table.find, (*GENE, *LISTED_GENE, "tf")):
        if column is not None and table.peek(column) and (table.width > 1 or table.is_numeric(column)):
            return column
    if table.width == 1 and isinstance(table.path, InMemory):
        return 0
    if table.width == 1 or (len(table.sample) == 1 and len(table.header) < 2):
        return None
    if not table.header and len({row.extent for row in table.sample}) > 1 and table.dialect.separator != "\t":
        return None
    words = [column for column in range(min(table.width, 50)) if _could_be_genes(table, column)]
    # Accessions beside their symbols, as in 10x's genes.tsv, and not beside their partners in a network.
    accessions = [column for column in words if all(cell.startswith("ENS") for cell in table.peek(column))]
    row_names = [column for column in map(table.find, ("", *ROW_NAME)) if column in words]
    if words and (len(words) == 1 or row_names or (accessions == [0] and not table.header)):
        return (row_names or words)[0]
    if words:
        raise FileError(
            table.path, f"more than one column could hold the genes: {', '.join(map(table.label, words))}", remedy
        )
    if not table.peek(0) or any(is_number(cell) and not re.fullmatch(NUMBER, cell) for cell in table.peek(0)):
        problem = f"there is no column of genes: {table.label(0)} holds values, not genes"
        raise FileError(table.path, problem, remedy, table.sample[0].line)
    return 0


def _could_be_genes(table: FileTable, column: int) -> bool:
    values = table.peek(column)
    words = [cell for cell in values if " " not in cell and not is_number(cell)]
    if column > 0:  # such as "up" and "down"
        words = [cell for cell in words if not (cell.isalpha() and cell.islower())]
    return 2 * len(words) > len(values)


def _loose_cells(table: FileTable) -> Iterator[str]:
    for row in read_rows(table.dialect, MAX_LIST_BYTES):
        if row.line < table.sample[0].line:
            continue
        for cell in row.filled:
            if cell.startswith("http") or (is_number(cell) and not re.fullmatch(NUMBER, cell)):
                raise FileError(table.path, f"'{cell[:40]}' is not a gene", _WHAT_FITS, row.line)
            if not is_named(cell, GENE_COLUMNS) or len(cell) < 4:
                yield from (gene.strip() for gene in re.split(r"[,;]", cell))
