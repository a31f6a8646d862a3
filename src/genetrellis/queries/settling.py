"""Finishes what commands leave to be done in batches, or left undone when they were interrupted."""

from collections.abc import Callable
from typing import TypeVar

from genetrellis.progress import working
from genetrellis.queries.entries import Entry, all_entries, retirement, users_of
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import delete_edges
from genetrellis.queries.runs import copy_to_genes, remove_from_genes
from genetrellis.queries.shelf import take_back
from genetrellis.queries.statements import stored

_Result = TypeVar("_Result")


def settle(graph: Graph) -> None:
    """Clears unfinished entries, then copies runs onto their genes. The caller holds the writers' lock."""
    entries = all_entries(graph)
    if not graph.in_step and any(entry.shelved for entry in entries):
        _undo_rebuild(graph, entries)
        entries = all_entries(graph)
    _clear_unfinished(graph, entries)
    for entry in entries:
        if _awaits_copy(entry):
            copy_to_genes(graph, entry)


def _undo_rebuild(graph: Graph, entries: list[Entry]) -> None:
    """Of a study that failed or was killed."""
    shelved = [entry for entry in entries if entry.shelved]
    finished = {entry.name: entry for entry in entries if not entry.unfinished}
    successors = [finished[entry.name] for entry in shelved if entry.name in finished]
    graph.write(retirement([*successors, *users_of(finished, successors)]))
    _clear_unfinished(graph, all_entries(graph))
    take_back(graph, shelved)


def _clear_unfinished(graph: Graph, entries: list[Entry]) -> None:
    # Runs before their sources, so that no score keeps a gene that only a dropped source had.
    for entry in reversed(entries):
        if entry.unfinished and not entry.shelved:
            _clear(graph, entry)


def settle_runs(graph: Graph) -> None:
    """For readers: takes the lock only if the genes show part of a run, or a study is rebuilding."""
    if any(map(_readers_must_wait, all_entries(graph))):
        with graph.writers_lock():
            settle(graph)


def read_whole(graph: Graph, read: Callable[[], _Result]) -> _Result:
    """Reads again if a run landed or an entry went meanwhile. Neo4j gives no snapshots, so that read may be partial."""
    while True:
        before = all_entries(graph)
        if any(map(_readers_must_wait, before)):
            settle_runs(graph)
            continue
        try:
            result = read()
        except (ValueError, LookupError):
            if still_holds(graph, before):
                raise
        else:
            if still_holds(graph, before):
                return result


def still_holds(graph: Graph, before: list[Entry]) -> bool:
    now = all_entries(graph)
    runs_before, runs_now = ([entry for entry in entries if entry.has_copies] for entries in (before, now))
    whole_before, whole_now = ({entry.id for entry in entries if not entry.unfinished} for entries in (before, now))
    return runs_before == runs_now and whole_before <= whole_now


def _readers_must_wait(entry: Entry) -> bool:
    return entry.shelved or (entry.has_copies and (entry.unfinished or _awaits_copy(entry)))


def _awaits_copy(entry: Entry) -> bool:
    return entry.has_copies and not entry.unfinished and not entry.properties["copied"]


@working("Clearing")
def _clear(graph: Graph, entry: Entry) -> None:
    if entry.deleted:
        graph.write(stored("entries/gather_remains", node=entry.node, properties=entry.properties))
    if entry.kind == "Run":
        graph.write(stored("runs/delete_pairs", id=entry.id))
    remove_from_genes(graph, entry)
    if entry.kind == "Network":
        delete_edges(graph, entry)
    for file in ("delete_links_to_parts", "delete_links_from_parts", "delete_parts", "delete_relationships"):
        graph.write_in_batches(stored(f"entries/{file}", id=entry.id))
    if entry.kind != "Run":
        graph.write_in_batches(stored("genes/delete_unused"))
    graph.write(stored("entries/delete", id=entry.id))
