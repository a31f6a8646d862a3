"""Read gene sets from a dict of their genes, or from a DataFrame with a row for each member."""

from collections.abc import Mapping
from typing import Any

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import ListedSet, SetColumns, SetFile
from genetrellis.loaders.genesets.set_tables import read_set_table
from genetrellis.loaders.text.frames import cell_text, members
from genetrellis.options.objects import InMemory


def read_object_sets(path: InMemory, chosen: SetColumns) -> SetFile:
    if path.kind == "DataFrame":
        return read_set_table(path, chosen)
    if chosen.sets or chosen.genes:
        raise FileError(path, "it has no columns", "Leave out --set-column and --gene-column.")
    return SetFile(path, path.kind, [_listed(path, name, genes) for name, genes in path.content.items()])


def _listed(path: InMemory, name: Any, genes: Any) -> ListedSet:
    if isinstance(genes, str | Mapping) or not hasattr(genes, "__len__") or getattr(genes, "ndim", 1) != 1:
        problem = f"the value of {name!r} is of type {type(genes).__name__}, not a list of genes"
        raise FileError(path, problem, "Give each set's genes as a list, as in {'repair': ['TP53', 'ATM']}.")
    listed = members(genes)
    try:
        return ListedSet(1, cell_text(name), list(map(str.strip, listed)))
    except TypeError:  # Entrez identifiers, or missing values
        return ListedSet(1, cell_text(name), list(map(cell_text, listed)))
