"""Neighbour overlap computed by the server. `analytics.ranking.overlap` computes the same on a pulled network."""

from collections.abc import Sequence

import pandas as pd

from genetrellis.queries.edges import Edges
from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import edge_type
from genetrellis.queries.statements import stored

_TYPES = {"gene": "str", "other": "str", "similarity": float, "jaccard": float, "dice": float, "shared": int}


def pull_overlaps(
    graph: Graph, network: Entry, genes: pd.DataFrame, edges: Edges, symbols: Sequence[str]
) -> pd.DataFrame:
    """A row for each of `symbols` and each other gene that shares a neighbour with it.

    `genes` and `edges` are the whole network as it was pulled, which settles the degrees of an edited one.
    """
    surplus = genes.set_index("gene")["relationships"] - edges.degrees(len(genes))
    rows = graph.read(
        stored(
            "networks/overlap", edges=edge_type(network.name), genes=symbols, surplus=surplus[surplus != 0].to_dict()
        )
    )
    columns = {name: [value for row in rows for value in row[name]] for name in _TYPES if name != "gene"}
    return pd.DataFrame({"gene": [row["gene"] for row in rows for _ in row["other"]], **columns}).astype(_TYPES)


def shared_neighbours(graph: Graph, network: Entry, gene: str, other: str) -> list[str]:
    statement = stored("networks/shared_neighbours", edges=edge_type(network.name), gene=gene, other=other)
    return [row["symbol"] for row in graph.read(statement)]
