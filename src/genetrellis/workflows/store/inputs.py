"""Finds the sources and runs that a command names, and remembers which it used."""

from collections.abc import Sequence
from typing import Any

from genetrellis.errors import InputError
from genetrellis.queries.entries import Entry, Kind, finished_entries
from genetrellis.queries.networks import count_edges
from genetrellis.workflows.store.provenance import Provenance
from genetrellis.workflows.store.workspace import OpenProject
from genetrellis.workflows.wording import listing

_COMMANDS: dict[Kind, str] = {
    "Network": "ingest network",
    "Collection": "ingest genesets",
    "Dataset": "ingest expression",
    "Ontology": "ingest go",
    "Annotation": "ingest annotation",
    "Tracks": "ingest tracks",
    "Scores": "ingest scores",
    "Run": "analyze",
}


class Inputs:
    def __init__(self, project: OpenProject, provenance: Provenance | None = None) -> None:
        self.project = project
        self.graph = project.graph
        self.provenance = provenance or Provenance({})
        self.entries = finished_entries(project.graph)
        self.notes: list[str] = []
        """What a user should know about the inputs. They are printed, and shown in the report."""

    @property
    def used(self) -> list[Entry]:
        return [self.entries[name] for name in self.provenance.used]

    def of_kind(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.kind in kinds]

    def find(self, name: str, *kinds: Kind) -> Entry:
        """The entry of that name, which must be of one of `kinds` if any are given."""
        choices = {entry.name: entry for entry in (self.of_kind(*kinds) if kinds else self.entries.values())}
        if name not in choices:
            what = "source or run" if not kinds else "run or scores" if "Scores" in kinds[1:] else kinds[0].lower()
            held = f"It has: {listing(choices)}." if choices else "It has none yet."
            raise InputError(f"The project has no {what} named {name!r}. {held}")
        return choices[name]

    def some(self, names: Sequence[str], *kinds: Kind) -> list[Entry]:
        """The named entries, or else all of these kinds. They do not count as used until `use`."""
        found = [self.find(name, *kinds) for name in dict.fromkeys(names)] or self.of_kind(*kinds)
        if not found:
            raise InputError(
                f"The project has no {kinds[0].lower()}. Add one with `genetrellis {_COMMANDS[kinds[0]]}`."
            )
        return found

    def source(self, kind: Kind, name: str | None) -> Entry:
        """The named source, or the only one of its kind."""
        found = self.some([name] if name else [], kind)
        if len(found) > 1:
            names = listing(entry.name for entry in found)
            raise InputError(f"The project has several of this kind: {names}. Name one with --{kind.lower()}.")
        return self.use(found[0])

    def used_by(self, run: Entry) -> list[Entry]:
        """What a stored run read, in that order. Another entry that has since taken one of the names does not count."""
        names = run.parsed("provenance")["used"]
        if lost := [name for name in names if name not in run.uses or name not in self.entries]:
            raise InputError(
                f"The run {run.name} was made from {listing(lost)}, whose node was deleted in Cypher. "
                "Load it again, and repeat that run with --replace."
            )
        return [self.entries[name] for name in names]

    def use(self, entry: Entry) -> Entry:
        # Users may edit a network in Cypher; a run on the edited one is another run.
        edges = f", {count_edges(self.graph, entry.name)} edges" if entry.kind == "Network" else ""
        self.provenance.used[entry.name] = entry.id + edges
        return entry

    def identify(self, entry: Entry, what: str, *content: Any) -> None:
        """Makes what a run read of an entry part of the run's identity, so that an edit in Cypher is a difference.

        `content` is arrays, frames, series or lists in a fixed order, without node ids. `what` names it in a message.
        """
        self.provenance.add_content(f"{entry.name}: {what}", content)
