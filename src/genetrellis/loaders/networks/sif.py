"""Read SIF: on each line a gene alone, or a gene, a relation and one or more targets."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile

import pyarrow as pa

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import has_suffix, looks_like_gene
from genetrellis.loaders.networks.edge_columns import is_edge_header
from genetrellis.loaders.networks.interactions import NO_GENE, Interactions, count_rows, matches
from genetrellis.loaders.text.column_names import RELATION, is_named
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.files import Block, read_blocks
from genetrellis.loaders.text.rows import Dialect, Row, read_rows
from genetrellis.loaders.text.tables import FileTable, is_number

_RELATION = re.compile(
    r"p[pdrm]|ppi|rc|cr|g[li]|mp|(interact|activat|inhibit|bind|regulat|control|cataly|phosphorylat)[a-z _-]*"
    r"|[a-z-]+-(of|with|by|to|affects|precedes)|-+[>|]"
)
_SIGNS = {"1", "+1", "-1", "0"}
_FAULTY = re.compile(rf"{NO_GENE}|^[-+]?\d*[.,]\d*[1-9]\d*$")
_HIGHEST_SCORE = 1000
_LINE = "Write a gene alone, or a gene, a relation and its targets."


def sif_dialect(dialect: Dialect, head: Block) -> Dialect:
    """Lone genes have no separator, and may be most of a file. Without any tab, SIF is split at spaces."""
    if dialect.separator != "\t" or b"\t" in head.data:
        return dialect
    has_tab = any(b"\t" in block.data for block in read_blocks(dialect.path))
    return dialect if has_tab else replace(dialect, separator=" ")


def is_sif(dialect: Dialect, rows: list[Row]) -> bool:
    """Judge by the second column, which in an edge list holds genes and in SIF a few words or signs."""
    body = _below_titles(rows)
    widths = {len(row.cells) for row in body}
    tops = (rows[top:] for top in range(len(rows) - len(body) + 1))
    if any(top[0].extent > 3 and widths == {len(top[0].cells)} and is_edge_header(top) for top in tops):
        return False  # a table, whose further columns are no targets
    rows = body
    linked = [row.cells for row in rows if row.extent > 2]
    if len(rows) > max(1, 2 * len(linked)) and all(row.cells[1:2] in (["pp"], ["pd"]) for row in rows):
        return True  # its targets are lost, which reading it reports
    if not linked or 2 * len(linked) < sum(row.extent > 1 for row in rows) or _has_header(rows):
        return False
    sources, relations, targets = ({cells[column] for cells in linked} for column in range(3))
    named = has_suffix(dialect.path, ".sif")
    # Targets are numbers only where all genes are. Elsewhere a column of numbers holds scores or flags.
    by_number = any(map(str.isdigit, sources)) and all(map(str.isdigit, targets))
    if not by_number and any(all(is_number("".join(cells[at : at + 1])) for cells in linked) for at in (2, 3)):
        return False
    if relations <= _SIGNS:
        return named or not any(map(is_number, targets)) or _has_only_signs(dialect)
    if 2 * sum(bool(_RELATION.fullmatch(cells[1].lower())) for cells in linked) > len(linked):
        # CR, PR and PP are also old symbols.
        return named or not all(map(str.isupper, relations)) or relations <= {"PP", "PD"}
    return named and not relations & (sources | targets) and not any(map(is_number, relations))


def read_sif(dialect: Dialect, rows: list[Row]) -> Interactions:
    body = _below_titles(rows)
    # Some tools head the genes' columns, with a relation between the two names.
    if body[1:] and body[0].extent == 3 and is_edge_header([Row(row.line, row.cells[0:3:2]) for row in body]):
        body = body[1:]
    titles = [" ".join(row.cells) for row in rows[: len(rows) - len(body)]]
    if all(len(row.cells) == 3 for row in body):
        # Most files are three even columns, which are read in bulk. Any other row sends the file the slow way.
        with suppress(FileError):
            ends = read_columns(FileTable(dialect, [], [], False, body, 3, 3), text=[0, 2]).text
            if not any(matches(end, _FAULTY.pattern).any() for end in ends):
                return Interactions("SIF", ends[0], ends[1], count_rows(len(ends[0]), titles))
    sources, targets, lone, count = [], [], [], 0
    for row in dropwhile(lambda row: row.line < body[0].line, read_rows(dialect)):
        source, *others = _genes_of(dialect, row)
        sources += [source] * len(others)
        targets += others
        lone += [] if others else [source]
        count += 1
    first, second = (pa.array(genes, pa.string()).dictionary_encode() for genes in (sources, targets))
    return Interactions("SIF", first, second, count_rows(count, titles), lone=lone)


def _genes_of(dialect: Dialect, row: Row) -> list[str]:
    if row.extent == 2:
        remedy = f"{_LINE} If the row is the last one, the file may be cut off."
        raise FileError(dialect.path, "this SIF row has a relation but no target", remedy, row.line)
    genes = [row.cells[0], *filter(None, row.cells[2:])]
    for gene in genes:
        if _FAULTY.search(gene):
            raise FileError(dialect.path, f"this SIF row holds {gene[:40]!r}, not a gene", _LINE, row.line)
    return genes


def _below_titles(rows: list[Row]) -> list[Row]:
    """A title is several words, of which the second is no relation of this file, and the first and third no nodes."""
    seen = Counter(row.cells[1] for row in rows if row.extent > 2)
    nodes = Counter(cell for row in rows for cell in {row.cells[0], *row.cells[2:]} if cell)

    def is_title(row: Row) -> bool:
        relation = row.cells[1] if row.extent > 1 else ""
        if seen[relation] > 1 or relation in _SIGNS or _RELATION.fullmatch(relation) or _has_header([row]):
            return False
        ends = row.cells[0:3:2]
        if row.extent > 2 and (all(map(looks_like_gene, ends)) or any(nodes[end] > 1 for end in ends)):
            return False
        text = " ".join(row.filled)
        return " " in text and re.search("[a-z]{3}", text) is not None

    return list(dropwhile(is_title, rows)) or rows


def _has_header(rows: list[Row]) -> bool:
    """With a header the file is a table, whose further columns are no targets."""
    name = rows[0].cells[1] if rows[0].extent > 2 else ""
    return is_named(name, RELATION) and not any(row.cells[1:2] == [name] for row in rows[1:])


def _has_only_signs(dialect: Dialect) -> bool:
    """Tell `7157 1 4193` from an edge list that starts with the scored edges of gene 1."""
    could_be_scores, line = True, None
    for row in read_rows(dialect):
        if row.extent > 2 and row.cells[0].isdigit():
            if row.cells[1] not in _SIGNS:
                return False
            line = line or row.line
            if could_be_scores and is_number(row.cells[2]):
                could_be_scores = row.extent == 3 and float(row.cells[2].replace(",", ".")) <= _HIGHEST_SCORE
    if could_be_scores:
        problem = "the second column may be SIF's relation, or a gene that is followed by a score"
        remedy = "End the file's name in .sif, or add --score-column 3."
        raise FileError(dialect.path, problem, remedy, line)
    return True
