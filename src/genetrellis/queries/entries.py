"""Sources and runs, together called entries.

An entry carries the label `Unfinished` instead of its own while it is loaded or dropped, so that no query
takes a half-written one for complete. A study also puts entries aside under that label: see `shelf`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from genetrellis.errors import ServerError
from genetrellis.queries.graph import Graph
from genetrellis.queries.project import format_raising
from genetrellis.queries.statements import Statement, stored

Kind = Literal["Network", "Collection", "Dataset", "Ontology", "Annotation", "Tracks", "Scores", "Run"]


@dataclass(frozen=True)
class Entry:
    properties: dict[str, Any]
    node: int
    unfinished: bool = False
    uses: tuple[str, ...] = ()
    shelved: bool = False
    deleted: bool = False
    """A user deleted the run's node in Cypher, and `node` is its archive."""

    @property
    def id(self) -> str:
        return self.properties["id"]

    @property
    def name(self) -> str:
        return self.properties["name"]

    @property
    def kind(self) -> Kind:
        return self.properties["kind"]

    @property
    def how(self) -> str:
        """A run's analysis, or a source's format."""
        return self.properties["method" if self.kind == "Run" else "format"]

    @property
    def has_copies(self) -> bool:
        """Whether it is of a kind whose scores are copied onto the genes."""
        return self.kind in ("Run", "Scores")

    def parsed(self, key: str) -> Any:
        """A property stored as JSON, since Neo4j has no maps."""
        return json.loads(self.properties.get(key, "{}"))


def entry_table(entries: Iterable[Entry]) -> pd.DataFrame:
    rows = [
        (entry.name, entry.kind.lower(), entry.how, entry.properties["summary"], ", ".join(entry.uses))
        for entry in entries
    ]
    return pd.DataFrame(rows, columns=["name", "kind", "type", "summary", "uses"])


def all_entries(graph: Graph) -> list[Entry]:
    entries = []
    for row in graph.read(stored("entries/list")):
        deleted = isinstance(row["properties"], str)
        properties = json.loads(row["properties"]) if deleted else row["properties"]
        if "provenance" in properties:
            uses = tuple(sorted(row["uses"]))
            entries.append(Entry(properties, row["node"], row["unfinished"], uses, row["shelved"], deleted))
    return entries


def users_of(entries: Mapping[str, Entry], targets: Iterable[Entry]) -> list[Entry]:
    """Every run that builds on the targets, directly or not."""
    reached, users = {target.name for target in targets}, []
    while more := [entry for name, entry in entries.items() if name not in reached and reached & set(entry.uses)]:
        reached |= {entry.name for entry in more}
        users += more
    return users


def finished_entries(graph: Graph) -> dict[str, Entry]:
    return {entry.name: entry for entry in all_entries(graph) if not entry.unfinished}


def begin_entry(graph: Graph, properties: dict[str, Any]) -> Entry:
    # Clearing an interrupted load must leave the copies of the entry that it would have replaced.
    early = {key: value for key, value in properties.items() if key not in ("copies", "labels")}
    [row] = graph.write(format_raising(), stored("entries/begin", properties=early))
    return Entry(properties, row["node"], unfinished=True)


def finish_entry(graph: Graph, entry: Entry, replaced: Sequence[Entry] = ()) -> Entry:
    finishing = stored("entries/finish", id=entry.id, copies=entry.properties.get("copies"))
    if not graph.write(*([retirement(replaced)] if replaced else []), finishing):
        raise ServerError(f"The load of {entry.name} was cleared before it ended. Run the command again.")
    return Entry(entry.properties, entry.node)


def retirement(entries: Sequence[Entry]) -> Statement:
    return stored("entries/retire", ids=[entry.id for entry in entries])
