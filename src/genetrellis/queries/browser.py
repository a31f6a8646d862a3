"""Queries that stand alone, for Neo4j Browser's favourites, and the examples to fill them with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent

from neo4j.graph import Node, Path

from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.library import DEFAULTS
from genetrellis.queries.statements import Statement, stored

_MOST_ROWS_DRAWN = 1000
_NAMED_BY = {"gene": "symbol", "set": "name"}
"""The node's property that fills a table's first column, where it is not named like that column."""


@dataclass(frozen=True)
class Drawing:
    cypher: str
    """Gives every row, with a `path` in those that are drawn."""
    rows: int
    drawn: int


def literal(value: object) -> str:
    """Text, a whole number or a list of these, as Cypher. A page would alter control characters, but not escapes."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, int):
        return str(value)
    quoted = str(value).replace("\\", "\\\\").replace("'", "\\'")
    return f"'{''.join(letter if letter.isprintable() else _escape(letter) for letter in quoted)}'"


def _escape(letter: str) -> str:
    return "".join(f"\\u{unit}" for unit in letter.encode("utf-16-be").hex(" ", 2).split())


def written_out(statement: Statement) -> str:
    """With its parameters written in, since a favourite cannot carry any, and without a limit on its rows."""
    text = statement.text.strip().removesuffix(" LIMIT $limit")
    return re.sub(r"\$(\w+)", lambda found: literal(statement.parameters[found[1]]), text)


def drawing(graph: Graph, file: str, most_nodes: int, edges: str | None = None, **parameters: object) -> Drawing:
    """A stored query that ends with `path` and `LIMIT $limit`, drawn for as many rows as `most_nodes` allows."""
    statement = stored(file, edges=edges, **DEFAULTS | parameters | {"limit": _MOST_ROWS_DRAWN})
    whole, first = written_out(statement), graph.read(statement)
    rows = len(first)
    if rows == _MOST_ROWS_DRAWN:
        rows = graph.read(Statement(f"CALL () {{\n{whole}\n}} RETURN count(*)", {}))[0][0]
    nodes: set[str] = set()
    drawn = 0
    for row in first:
        nodes.update(_node_ids(row["path"]))
        if drawn and len(nodes) > most_nodes:
            break
        drawn += 1
    return Drawing(whole if drawn == rows else _first_drawn(whole, first[0].keys(), drawn), rows, drawn)


def _node_ids(drawn: object) -> Iterator[str]:
    if isinstance(drawn, Node):
        yield drawn.element_id
    elif isinstance(drawn, Path | list):
        for part in drawn.nodes if isinstance(drawn, Path) else drawn:
            yield from _node_ids(part)


def _first_drawn(cypher: str, columns: list[str], drawn: int) -> str:
    description, _, query = cypher.partition("\n")
    wrapped = _filled(
        stored("browser/first_drawn").text,
        query=indent(query, "  "),
        fields=", ".join(f"{column}: {column}" for column in columns),
        columns=", ".join(f"row.{column} AS {column}" for column in columns[:-1]),
        drawn=str(drawn),
    )
    return f"{description} The picture has the first {drawn:,} rows, and Table has all.\n{wrapped}"


def _filled(text: str, **parts: str) -> str:
    return re.sub(r"<(\w+)>", lambda found: parts[found[1]], text).strip()


def table_of(entry: Entry) -> str:
    """The main table of a run or a source of scores, best row first."""
    target, *columns = entry.properties["columns"]
    order = []
    for key in entry.properties["order"]:
        heading = _heading(key.removeprefix("-"))
        # Cypher sorts a missing value last, and so first when it sorts downward.
        order += [f"{heading} IS NULL", f"{heading} DESC"] if key.startswith("-") else [heading]
    values = [f"node[{literal(_NAMED_BY.get(target, target))}] AS {_heading(target)}"]
    values += [f"row[{literal(column)}] AS {_heading(column)}" for column in columns]
    return _filled(
        written_out(stored("browser/table", name=entry.name)),
        columns=",\n       ".join(values),
        order=", ".join([*order, _heading(target)]),
    )


def _heading(column: str) -> str:
    """Between backticks, Cypher would read an escape as the character that it stands for, even as a backtick."""
    shown = (letter if letter.isprintable() and letter not in "\\`" else f"U+{ord(letter):04X}" for letter in column)
    return f"`{''.join(shown)}`"


def first_genes(graph: Graph) -> dict[tuple[str, str], str]:
    """The first gene of each run's `hits` and `seeds`, by run and list."""
    return {(row["run"], row["list"]): row["gene"] for row in graph.read(stored("browser/list_heads"))}


def example_pair(graph: Graph, edges: str) -> tuple[str | None, str | None]:
    rows = graph.read(stored("browser/example_pair", edges=edges))
    return (rows[0]["gene"], rows[0]["other"]) if rows else (None, None)


def example_set(graph: Graph, edges: str) -> str | None:
    return next((row["name"] for row in graph.read(stored("browser/example_set", edges=edges))), None)
