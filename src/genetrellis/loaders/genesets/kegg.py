"""KEGG's REST tables: `link` pairs pathways with genes, and `list` names the pathways."""

import re
from collections.abc import Iterator, Sequence

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import MAX_SET_BYTES, ListedSet, SetFile
from genetrellis.loaders.text.rows import Dialect, Row, read_rows

_PATHWAY = re.compile(r"(?:path:)?([a-z]{2,4})(\d{5})", re.IGNORECASE)
_GENE = re.compile(r"(?!path:)([a-z]{2,4}):(\S+)", re.IGNORECASE)
_ORGANISM_SUFFIX = re.compile(r" - ([A-Z][a-z]+ [a-z]+)(?:(?! - ).)*$")
_ANY_ORGANISM = ("map", "ko")


def is_kegg_links(rows: list[Row]) -> bool:
    return 2 * sum(_link(row) is not None for row in rows) >= len(rows)


def is_kegg_list(rows: list[Row]) -> bool:
    named = [row.cells[1] for row in rows if row.extent == 2 and _PATHWAY.fullmatch(row.cells[0])]
    return 2 * sum(" " in name or (name.istitle() and name.isalpha() and len(name) > 6) for name in named) >= len(rows)


def read_kegg(links: Sequence[Dialect], lists: Sequence[Dialect]) -> Iterator[SetFile]:
    """Read link tables, with names from the list tables. A pathway that none names goes by its id."""
    names = {key: name for dialect in lists for key, name in _names(dialect)}
    if lists and not links:
        code = next(iter(names))[0]
        remedy = f"Give it with KEGG's link table, link/pathway/{'ORGANISM' if code in _ANY_ORGANISM else code}."
        raise FileError(lists[0].path, "this list of KEGG pathways has their names, but no genes", remedy)
    for dialect in links:
        sets: dict[tuple[str, str], ListedSet] = {}
        for row in read_rows(dialect, MAX_SET_BYTES):
            if not (link := _link(row)):
                if sets or any(map(_PATHWAY.fullmatch, row.cells)):
                    raise _bad_row(dialect, row, "a pathway and a gene")
                continue
            code, number, gene = link
            if (code, number) not in sets:
                name = next((names[key, number] for key in (code, *_ANY_ORGANISM) if (key, number) in names), None)
                sets[code, number] = ListedSet(row.line, name or code + number, [], "", code + number, code)
            sets[code, number].genes.append(gene)
        unnamed = sum(listed.name == listed.id for listed in sets.values())
        if lists and unnamed == len(sets):
            problem = f"this list names none of the pathways in {dialect.path}"
            raise FileError(lists[0].path, problem, "Give the list and link tables of the same organism.")
        yield SetFile(dialect.path, "KEGG", sets.values(), {"pathways named by id, as no list names them": unnamed})


def _link(row: Row) -> tuple[str, str, str] | None:
    if row.extent >= 2:
        for first, second in (row.cells[:2], row.cells[1::-1]):
            if (pathway := _PATHWAY.fullmatch(first)) and (gene := _GENE.fullmatch(second)):
                return gene[1].lower(), pathway[2], gene[2]
    return None


def _names(dialect: Dialect) -> Iterator[tuple[tuple[str, str], str]]:
    started = False
    for row in read_rows(dialect, MAX_SET_BYTES):
        if row.extent >= 2 and (pathway := _PATHWAY.fullmatch(row.cells[0])):
            started, name = True, row.cells[1]
            suffix = _ORGANISM_SUFFIX.search(name)
            if suffix and pathway[1] not in _ANY_ORGANISM:
                name = name[: suffix.start()]
            yield (pathway[1].lower(), pathway[2]), name
        elif started:
            raise _bad_row(dialect, row, "a pathway and its name")


def _bad_row(dialect: Dialect, row: Row, wanted: str) -> FileError:
    remedy = "Correct or remove it. If it is the last one, the file may be cut off."
    return FileError(dialect.path, f"this row of a KEGG table is not {wanted}", remedy, row.line)
