"""Read GraphML and CX2, as Cytoscape, NDEx, igraph, NetworkX and `export` write them."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from genetrellis.errors import FileError
from genetrellis.loaders.networks.edge_columns import ColumnChoice, score_column
from genetrellis.loaders.networks.interactions import Interactions, describe_columns
from genetrellis.loaders.text.files import MEGABYTE, read_bytes
from genetrellis.loaders.text.rows import SAMPLE_ROWS, Dialect, Row
from genetrellis.loaders.text.tables import FileTable

MAX_MEGABYTES = 256  # a parsed document takes twenty times its size in memory
_Graph = tuple[dict[Any, dict[str, Any]], list[tuple[Any, Any, dict[str, Any]]]]


def graph_format(path: Path) -> str | None:
    start = read_bytes(path, 2**16)
    return "GraphML" if b"<graphml" in start else "CX2" if b'"CXVersion"' in start else None


def read_graph(path: Path, kind: str, choice: ColumnChoice) -> Interactions:
    data, remedy = read_bytes(path, MAX_MEGABYTES * MEGABYTE + 1), "Export the network again, or as an edge list."
    if len(data) > MAX_MEGABYTES * MEGABYTE:
        raise FileError(path, f"the {kind} file is larger than the limit of {MAX_MEGABYTES} MB", remedy)
    try:
        nodes, edges = _graphml(data) if kind == "GraphML" else _cx2(data)
        position = {node: number for number, node in enumerate(nodes)}
        ends = [np.array([position[edge[side]] for edge in edges], np.int32) for side in (0, 1)]
        values = pd.DataFrame([edge[2] for edge in edges])
    except (ValueError, LookupError, TypeError, AttributeError, SyntaxError, RecursionError) as error:
        raise FileError(path, f"the {kind} file is damaged or cannot be read ({error!r:.200})", remedy) from error
    attribute, genes = _genes(path, list(nodes.values()), choice)
    first, second = (pa.array(genes, pa.string()).take(end).dictionary_encode() for end in ends)
    column = score_column(_as_table(path, values), choice.score)
    scores = None if column is None else pd.to_numeric(values.iloc[:, column], errors="coerce").to_numpy(float)
    counts = {"rows read": len(edges)}
    if scores is not None and (unscored := int((~np.isfinite(scores)).sum())):
        counts[f"edges without a number in {values.columns[column]!r}, so no score is stored"], scores = unscored, None
    taken = describe_columns([f"the nodes' {attribute!r}"], None if scores is None else repr(values.columns[column]))
    return Interactions(kind, first, second, counts, scores, lone=genes, columns=taken)


def _as_table(path: Path, values: pd.DataFrame) -> FileTable:
    """Attributes are chosen as a table's columns are."""
    sample = [Row(1, list(map(str, cells))) for cells in values.dropna(how="all")[:SAMPLE_ROWS].to_numpy()]
    return FileTable(Dialect(path, "\t", ""), [], list(values), False, sample or [Row(1, [])], *[values.shape[1]] * 2)


def _genes(path: Path, nodes: list[dict[str, Any]], choice: ColumnChoice) -> tuple[str, list[str]]:
    if not any(nodes):
        raise FileError(path, "there are no nodes with names", "Export the network again, with its genes' names.")
    table = _as_table(path, pd.DataFrame(nodes))
    usual = next((name for name in ("display name", "name", "label", "id") if name in table.header), "name")
    attribute = table.header[table.pick(choice.genes[0] if choice.genes else usual, "--gene-column")]
    genes = [str(values.get(attribute) or "").strip() for values in nodes]
    if len(choice.genes) > 1 or not all(genes):
        raise table.unsettled(f"{attribute!r} alone does not give the gene of every node", "--gene-column once")
    return attribute, genes


def _graphml(data: bytes) -> _Graph:
    import networkx as nx

    # Entities can grow without bound, and only a DOCTYPE declares them. UTF-16, with its zero bytes, would hide one.
    if re.search(rb"<!DOCTYPE[^>]*\[|<!ENTITY|\0", data):
        raise ValueError("it declares XML entities, or is not UTF-8")
    try:
        graph = nx.parse_graphml(data.decode("utf-8-sig"), force_multigraph=True)
    except nx.NetworkXError as error:
        raise ValueError(str(error)) from error
    nodes = {node: {"id": node} | graph.graph["node_default"] | values for node, values in graph.nodes(data=True)}
    return nodes, [(*ends, graph.graph["edge_default"] | values) for *ends, values in graph.edges(data=True)]


def _cx2(data: bytes) -> _Graph:
    parts = json.loads(data)

    def aspect(name: str) -> list[dict[str, Any]]:
        declarations = [found.get(name, {}) for part in parts for found in part.get("attributeDeclarations", ())]
        declared = [item for found in declarations for item in found.items()]
        full_names = {about["a"]: key for key, about in declared if "a" in about}
        defaults = {key: about["v"] for key, about in declared if "v" in about}
        elements = [element for part in parts for element in part.get(name, ())]
        for element in elements:
            element["v"] = defaults | {full_names.get(key, key): value for key, value in element.get("v", {}).items()}
        return elements

    nodes = {node["id"]: node["v"] for node in aspect("nodes")}
    return nodes, [(edge["s"], edge["t"], edge["v"]) for edge in aspect("edges")]
