"""Gene nodes, which also hold the project's catalogue."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.project import index_genes
from genetrellis.queries.statements import stored
from genetrellis.queries.transfer import write_rows

_BATCH = 10_000
_LIST_COLUMNS = ("previous", "aliases", "accessions")
_COLUMNS = ("symbol", "name", "entrez", "ensembl", *_LIST_COLUMNS)


def replace_catalogue(graph: Graph, genes: pd.DataFrame) -> None:
    """Only for a project that is not ready yet: it deletes the genes of an interrupted attempt."""
    graph.write_in_batches(stored("genes/delete_all"))
    table = genes.reindex(columns=_COLUMNS).astype(object)
    table = table.where(table.notna() & (table != ""), None)
    write_rows(graph, "genes/create", table, "Storing the gene catalogue")
    index_genes(graph)  # faster afterwards than row by row


def pull_catalogue(graph: Graph) -> pd.DataFrame:
    genes = pd.DataFrame(graph.read(stored("genes/catalogue"))[0]["genes"], columns=_COLUMNS)
    return genes.assign(**{column: ["|".join(cell or ()) for cell in genes[column]] for column in _LIST_COLUMNS})


def ensure_genes(graph: Graph, symbols: Sequence[str]) -> np.ndarray:
    """The node of each symbol, created where the catalogue has none."""
    nodes: dict[str, int] = {}
    for start in range(0, len(symbols), _BATCH):
        [row] = graph.write(stored("genes/ensure", symbols=symbols[start : start + _BATCH]))
        nodes.update(zip(row["symbols"], row["ids"], strict=True))
    return np.array([nodes[symbol] for symbol in symbols], dtype=np.int64)


def existing_genes(graph: Graph, symbols: Sequence[str]) -> set[str]:
    return set(graph.read(stored("genes/existing", symbols=symbols))[0]["symbols"])


def uncatalogued_genes(graph: Graph) -> list[str]:
    return graph.read(stored("genes/uncatalogued"))[0]["symbols"]


def pull_symbols(graph: Graph) -> pd.Series:
    """The node of every gene, by symbol."""
    [row] = graph.read(stored("genes/symbols"))
    return pd.Series(row["nodes"], pd.Index(row["symbols"], dtype="str"), dtype=np.int64)


def save_identifiers(graph: Graph, source: Entry, identifiers: list[str], symbols: list[str]) -> None:
    graph.write(stored("genes/save_identifiers", node=source.node, identifiers=identifiers, symbols=symbols))


def pull_identifiers(graph: Graph) -> dict[str, set[str]]:
    """The genes that the sources' own tables give for each probe or protein."""
    genes: dict[str, set[str]] = {}
    for row in graph.read(stored("genes/identifiers")):
        for identifier, symbol in zip(row["identifiers"], row["symbols"], strict=True):
            genes.setdefault(identifier, set()).add(symbol)
    return genes


def describe_genes(graph: Graph, symbols: Sequence[str]) -> pd.DataFrame:
    """gene, node, name, entrez and ensembl, in the order given."""
    rows = graph.read(stored("genes/described", genes=symbols))
    return pd.DataFrame(rows, columns=["gene", "node", "name", "entrez", "ensembl"])


def pull_identity(graph: Graph, symbol: str) -> dict[str, Any]:
    return graph.read(stored("genes/identity", gene=symbol))[0]["identity"]
