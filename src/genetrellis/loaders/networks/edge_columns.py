"""Tell an edge list's header from its first edge, and find its two gene columns and its score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import has_suffix, mostly_genes
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named, name_key
from genetrellis.loaders.text.rows import Row
from genetrellis.loaders.text.tables import FileTable, is_number, tops_numbers

_HEADINGS = (*(name for pair in known.GENE_PAIRS for name in pair), *known.GENE, *known.EDGE_SCORE, *known.RELATION)
_ALSO_GENES = ("TF", "TO", "SRC", "DST", "ID1", "ID2")


@dataclass(frozen=True)
class ColumnChoice:
    """The columns that the user named. The score `none` stands for no column."""

    genes: Sequence[str] = ()
    score: str | None = None


def is_edge_header(rows: list[Row]) -> bool:
    """A header has words that name columns, or is unlike the rows below it."""
    cells, below = rows[0].cells[:100], [row.cells[:100] for row in rows[1:]]
    if not cells[0] and len(rows[0].filled) > 1 and below and all(row[0].isdigit() for row in below):
        return True
    # `gene1` above `gene7` is a gene, and so is a word that comes again in its column.
    shapes = {(column, _shape(cell)) for row in below if row != cells for column, cell in enumerate(row)}
    novel = [cell for column, cell in enumerate(cells) if (column, _shape(cell)) not in shapes]
    if any(is_named(cell, _HEADINGS) and not is_named(cell, _ALSO_GENES) for cell in novel):
        return True
    pair, others = cells[:2], [cell for row in below for cell in row[:2]]
    if not others or any(cell in others or cell not in novel for cell in pair):
        return False
    if tuple(map(name_key, pair)) in known.UNNAMED_PAIRS:
        return True
    if tops_numbers(rows):
        return all(map(is_number, others)) or not all(re.fullmatch(r"[A-Z]{2,}\d[A-Z\d]*", cell) for cell in pair)
    in_capitals = sum(cell == cell.upper() for cell in others) >= 0.9 * len(others)
    return in_capitals and all(re.fullmatch(r"[A-Za-z _.]*[a-z][A-Za-z _.]*", cell) for cell in pair)


def find_edge_columns(table: FileTable, choice: ColumnChoice, joined: int | None) -> tuple[list[int], int | None]:
    """The two columns of genes, or the one in which they are `joined`, and the score's."""
    _refuse_other_formats(table)
    score = score_column(table, choice.score)
    if joined is not None:
        return [joined], score
    taken = (score, table.find(*known.RELATION))
    free = [column for column in range(_has_row_numbers(table), table.width) if column not in taken]
    free = [column for column in free if table.header or any(row.cells[column:][:1] != [""] for row in table.sample)]
    chosen = [table.pick(text, "--gene-column") for text in choice.genes]
    pair = chosen or _named_pair(table) or _only_pair(table, free)
    if len(pair) != 2 or len({*pair, score}) < 3:
        raise FileError(table.path, "an edge needs two different columns of genes", "Give --gene-column twice.")
    # Two genes and a weight, without a header, are a format of their own: ABC, or NCOL.
    if not table.header and not choice.score and free[:-1] == pair and table.is_numeric(free[-1]):
        score = free[-1]
    return pair, score


def score_column(table: FileTable, chosen: str | None) -> int | None:
    if chosen is None:
        named = (column for column in map(table.find, known.EDGE_SCORE) if column is not None)
        return next((column for column in named if any(map(is_number, table.peek(column)))), None)
    column = None if chosen.lower() == "none" else table.pick(chosen, "--score-column")
    if column is not None and table.header and is_named(table.header[column], known.P_VALUE):
        problem = f"{table.label(column)} holds p-values, but a higher score must mean a stronger edge"
        raise FileError(table.path, problem, "Add a column of -log10(p), and name it with --score-column.")
    return column


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def _named_pair(table: FileTable) -> list[int] | None:
    keys = list(map(name_key, table.header))
    pairs = (list(map(name_key, pair)) for pair in known.GENE_PAIRS)
    return next((list(map(keys.index, pair)) for pair in pairs if all(key in keys for key in pair)), None)


def _only_pair(table: FileTable, free: list[int]) -> list[int]:
    """The two columns that can hold genes, if there are no others and the table starts with one of them."""
    others = {table.find(name) for name in (*known.SAMPLE, *known.SET_NAME, *known.GROUP, *known.DESCRIPTION)}
    words = [column for column in free if not table.is_numeric(column)]
    whole = [column for column in free if column not in words and all(map(str.isdigit, table.peek(column)))]
    genes = [column for column in words if mostly_genes(table.peek(column))]
    if len(genes) == len(free) == 3 and 2 * len(set(table.peek(free[2]))) <= len(set(table.peek(free[1]))):
        genes.pop()  # a few labels, such as Y2H
    one_row_each = len(set(table.peek(0))) > 0.8 * len(table.sample)
    pair = words if len(words) == 2 else genes
    if free[:1] == whole[:1] and not genes:
        pair = whole[:2] if len(free) == 3 and not table.header else whole
    elif len(pair) == 2 and any(column < pair[1] for column in whole):
        pair = []
    is_matrix = len(free) - len(words) > 3 and one_row_each
    if len(pair) == 2 and pair[0] == free[0] and not is_matrix and others.isdisjoint(pair):
        return pair
    problem = "it is not clear which two columns hold the genes" if len(free) > 1 else "there are not two columns"
    if is_matrix or len(words) < 2 <= len(free) - len(words):
        problem = "this looks like an expression matrix or another table of values, not a network"
    raise table.unsettled(problem, "--gene-column twice, and --score-column for a score,")


def _has_row_numbers(table: FileTable) -> bool:
    numbers = table.peek(0)
    if table.width < 3 or not numbers or not all(map(str.isdecimal, numbers)) or len(set(numbers)) < len(numbers):
        return False
    counts_up = numbers[-1] in (str(len(numbers)), str(len(numbers) - 1)) and not (
        table.is_numeric(1) or table.is_numeric(2)
    )
    return counts_up or (bool(table.header) and is_named(table.header[0], known.ROW_NUMBER))


def _refuse_other_formats(table: FileTable) -> None:
    """These would load as edge lists, but as the wrong network."""
    if has_suffix(table.path, ".gmt"):
        raise FileError(table.path, "this is a GMT file of gene sets, not a network", "Ingest it as gene sets.")
    if any(cell.startswith("psi-mi:") for row in table.sample[:2] for cell in row.cells):
        problem = "this is PSI-MITAB with columns moved or missing"
        raise FileError(table.path, problem, "Give the file as it was published.", table.sample[0].line)
    if table.find("string_protein_id", "protein_external_id") is not None:
        problem = "this is STRING's protein.info or protein.aliases, a table of protein names and not a network"
        remedy = "Give a protein.links file as the network, and this one with --names."
        raise FileError(table.path, problem, remedy, len(table.above) + 1)
    if table.short_header and not all(cell.isdigit() for cell in table.peek(0)):
        problem = f"the header has {table.width - 1} names, but this row has {table.width} cells"
        remedy = "Name every column, and quote numbers that have a decimal comma."
        raise FileError(table.path, problem, remedy, table.sample[0].line)
