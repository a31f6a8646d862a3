"""Keeps a run or a source of scores from overwriting what others put on the genes."""

from collections.abc import Iterable, Sequence

from genetrellis.errors import InputError
from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.runs import taken_gene_keys


def check_gene_keys(graph: Graph, entries: Iterable[Entry], new: Entry, replaced: Sequence[Entry]) -> None:
    freed = {key for entry in replaced for key in entry.parsed("copies").values()}
    wanted = [key for key in new.parsed("copies").values() if key not in freed]
    what = "run" if new.kind == "Run" else "source"
    for entry in entries:
        if taken := ", ".join(sorted(set(wanted).intersection(entry.parsed("copies").values()))):
            other = "Another run" if entry.kind == new.kind == "Run" else entry.name
            raise InputError(f"{other} puts {taken} on the genes. Choose another name for this {what}.")
    if keys := taken_gene_keys(graph, wanted):
        removal = f"MATCH (g:Gene) REMOVE {', '.join(f'g.{key}' for key in keys)}"
        raise InputError(
            f"Genes already have the property {', '.join(keys)}. Choose another name for the {what}. If this is left "
            f'from a {what} whose node was deleted in Cypher, remove it with: genetrellis query --write "{removal}"'
        )
