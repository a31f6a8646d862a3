"""Puts entries aside while a study rebuilds them, so that they come back if it fails.

A shelved entry keeps its nodes. It gives up only what its successor needs: its name, its copies on the genes and its
type of edges. Every step can be repeated, so the next command takes the entries back after a study was killed.
"""

from genetrellis.progress import working
from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import move_edges
from genetrellis.queries.runs import remove_from_genes
from genetrellis.queries.statements import stored

_PREFIX = "_earlier_"  # no user's name starts so


@working("Putting the earlier results aside")
def shelve(graph: Graph, entries: list[Entry]) -> None:
    graph.write(stored("shelf/put", ids=[entry.id for entry in entries]))
    for entry in entries:
        remove_from_genes(graph, entry)
        if entry.kind == "Network":
            move_edges(graph, entry.name, _PREFIX + entry.name)


@working("Bringing the earlier results back")
def take_back(graph: Graph, shelved: list[Entry]) -> None:
    """Their successors must be gone."""
    for entry in shelved:
        if entry.kind == "Network":
            move_edges(graph, _PREFIX + entry.name, entry.name)
    graph.write(stored("shelf/take_back"))


def give_up_shelved(graph: Graph) -> None:
    """From here on they are cleared like dropped entries."""
    graph.write(stored("shelf/give_up", prefix=_PREFIX))
