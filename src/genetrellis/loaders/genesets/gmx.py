"""GMX: a set in each column, under its name and a description. Spreadsheets often leave the descriptions out."""

import re

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import (
    MAX_SET_BYTES,
    ListedSet,
    SetFile,
    has_suffix,
    looks_like_gene,
    mostly_genes,
)
from genetrellis.loaders.text.rows import Dialect, Row, read_rows
from genetrellis.loaders.text.tables import is_number

# Descriptions that look like symbols. GSEA's own example has colours.
_DESCRIPTION = re.compile(r"(GSE|GDS|PMID|GO):?\d{3,}|BLUE|RED|GREEN|YELLOW|BLACK")


def is_gmx(dialect: Dialect, rows: list[Row]) -> bool:
    if len(rows) < 2 or any(is_number(cell) and not cell.isdigit() for row in rows[2:] for cell in row.cells):
        return False
    if has_suffix(dialect.path, ".gmx"):
        return True
    names, second, *body = rows
    if not body or "" in names.cells[: names.extent] or any(row.extent > names.extent for row in rows):
        return False
    columns = [[cell for row in body for cell in row.cells[at : at + 1] if cell] for at in range(names.extent)]
    if not all(mostly_genes(genes) and 2 * len(set(genes)) > len(genes) for genes in columns if genes):
        return False
    if not any(map(looks_like_gene, second.cells)):
        return names.extent > 1 or second.cells[0].lower().startswith(("na", "http")) > mostly_genes(names.filled)
    # Without descriptions, only columns of unequal length tell it from a network.
    return len(set(map(len, columns))) > 1 and not mostly_genes(names.cells[2 : names.extent] or names.filled)


def read_gmx(dialect: Dialect, first_rows: list[Row]) -> SetFile:
    names, second = first_rows[:2]
    described = not mostly_genes([cell for cell in second.filled if not _DESCRIPTION.fullmatch(cell)] or ["na"])
    columns: list[list[str]] = [[] for _ in range(names.extent)]
    for row in read_rows(dialect, MAX_SET_BYTES):
        if row.line < second.line + described:
            continue
        if row.extent > names.extent:
            problem = f"column {row.extent} has a gene, but no set's name above it"
            raise FileError(dialect.path, problem, "Name the set, or remove the cell.", row.line)
        for genes, cell in zip(columns, row.cells, strict=False):
            if cell:
                genes.append(cell)
    notes = second.cells if described else []
    sets = [
        ListedSet(names.line, names.cells[at], genes, "".join(notes[at : at + 1])) for at, genes in enumerate(columns)
    ]
    return SetFile(dialect.path, "GMX", sets)
