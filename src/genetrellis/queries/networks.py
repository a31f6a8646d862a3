"""Loads, pulls and deletes the edges of a network."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
import pandas as pd

from genetrellis.errors import InputError, ServerError
from genetrellis.progress import progress_bar
from genetrellis.queries.edges import Edges
from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.statements import stored
from genetrellis.queries.transfer import THREADS, Lists, in_threads

_EDGES_IN_A_TILE = 4_000
_EDGES_IN_A_WRITE = 40_000
_EDGES_IN_A_PULL = 200_000


def edge_type(name: str) -> str:
    return f"INTERACTS_{name.upper()}"


def count_edges(graph: Graph, name: str) -> int:
    return graph.read(stored("networks/count_edges", edges=edge_type(name)))[0]["edges"]


def load_edges(graph: Graph, network: Entry, nodes: np.ndarray, edges: Edges) -> None:
    """Writes tiles of the adjacency matrix, several at once: tiles that share no gene seldom share a lock."""

    def write(rows: np.ndarray) -> int:
        for start in range(0, len(rows), _EDGES_IN_A_WRITE):
            _create_edges(graph, network, nodes, edges, rows[start : start + _EDGES_IN_A_WRITE])
        return len(rows)

    with (
        progress_bar("Storing edges", len(edges.first), "edges") as bar,
        ThreadPoolExecutor(THREADS) as pool,
    ):
        for tiles in _rounds_of_tiles(edges):
            for written in pool.map(write, tiles):
                bar.update(written)
    isolated = np.ones(len(nodes), dtype=bool)
    isolated[edges.first] = isolated[edges.second] = False
    graph.write(stored("networks/create_isolated", node=network.node, genes=nodes[isolated].tolist()))
    if count_edges(graph, network.name) != len(edges.first):
        raise ServerError(f"The edges of {network.name} changed while they were loaded. Run the command again.")


def _rounds_of_tiles(edges: Edges) -> Iterator[list[np.ndarray]]:
    """Row numbers by tile. Genes fall into blocks, and tile (i, j) into round i + j, so no block repeats."""
    blocks = int(np.clip(np.sqrt(2 * len(edges.first) / _EDGES_IN_A_TILE), 1, 255))
    first, second = edges.first % blocks, edges.second % blocks
    tile = ((first + second) % blocks * blocks + np.minimum(first, second)).astype(np.uint16)
    ends = np.cumsum(np.bincount(tile, minlength=blocks * blocks))
    tiles = np.split(np.argsort(tile, kind="stable"), ends[:-1])
    for start in range(0, len(tiles), blocks):
        yield [rows for rows in tiles[start : start + blocks] if len(rows)]


def _create_edges(graph: Graph, network: Entry, nodes: np.ndarray, edges: Edges, rows: np.ndarray) -> None:
    ends, genes = pd.factorize(np.concatenate([edges.first[rows], edges.second[rows]]))
    graph.write(
        stored(
            "networks/create_edges",
            edges=edge_type(network.name),
            genes=nodes[genes].tolist(),
            first=ends[: len(rows)].tolist(),
            second=ends[len(rows) :].tolist(),
            scores=None if edges.scores is None else edges.scores[rows].tolist(),
        )
    )


def delete_edges(graph: Graph, network: Entry) -> None:
    _until_no_edge_is_left(graph, network.name, "networks/delete_edges", f"Deleting {network.name}")


def move_edges(graph: Graph, network: str, to: str) -> None:
    _until_no_edge_is_left(graph, network, "shelf/move_edges", "Moving edges", type=edge_type(to))


def _until_no_edge_is_left(graph: Graph, network: str, file: str, description: str, **parameters: str) -> None:
    batch = stored(file, edges=edge_type(network), batch=_EDGES_IN_A_WRITE, **parameters)
    with progress_bar(description, count_edges(graph, network), "edges") as bar:
        while done := graph.write(batch)[0]["done"]:
            bar.update(done)


def pull_genes(graph: Graph, network: Entry) -> pd.DataFrame:
    """The network's genes in order of symbol: gene, node, relationships.

    The count of relationships is no degree, since a user may have added self-loops and second edges.
    """
    [row] = graph.read(stored("networks/genes", edges=edge_type(network.name), name=network.name))
    genes = pd.DataFrame({"gene": row["symbols"], "node": row["ids"], "relationships": row["relationships"]})
    return genes.sort_values("gene", ignore_index=True)


def pull_edges(graph: Graph, network: Entry, genes: pd.DataFrame, *, with_scores: bool = False) -> Edges:
    """The edges among `genes`, which are rows of `pull_genes`, simplified whatever a user has edited."""
    file = "networks/scored_neighbours" if with_scores else "networks/neighbours"
    nodes = genes["node"].to_numpy()
    position = pd.Index(nodes)

    def pull(part: np.ndarray) -> tuple[Edges, bool]:
        rows = graph.read(stored(file, edges=edge_type(network.name), genes=part.tolist()))
        owners, second, kept = Lists.of([row[1] for row in rows]).pairs(nodes)
        first = position.get_indexer([row[0] for row in rows]).astype(np.int32)[owners]
        scores = np.fromiter(chain.from_iterable(row[2] for row in rows), float)[kept] if with_scores else None
        edges = Edges(first, second, scores)
        _check_scores(network, genes, edges)
        return edges.simplified(len(genes)), bool((first < second).all())

    parts = np.array_split(nodes, 1 + genes["relationships"].sum() // (2 * _EDGES_IN_A_PULL))
    pulled, ascending = zip(*in_threads(pull, parts, f"Reading {network.name}"), strict=True)
    edges = Edges(
        np.concatenate([edges.first for edges in pulled]),
        np.concatenate([edges.second for edges in pulled]),
        np.concatenate([edges.scores for edges in pulled if edges.scores is not None]) if with_scores else None,
    )
    # As they were loaded, edges run from the lower gene to the higher, so the parts are in order and share no pair.
    return edges if all(ascending) else edges.simplified(len(genes))


def _check_scores(network: Entry, genes: pd.DataFrame, edges: Edges) -> None:
    if edges.scores is not None and len(faulty := np.flatnonzero(~np.isfinite(edges.scores))):
        gene, partner = genes["gene"].iloc[[edges.first[faulty[0]], edges.second[faulty[0]]]]
        raise InputError(
            f"In the network {network.name}, the score of the edge between {gene} and {partner} is not a number. "
            "Set it to a number with `genetrellis query --write`."
        )
