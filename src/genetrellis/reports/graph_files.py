"""A subgraph for NetworkX, and as GraphML and CX2 for Cytoscape."""

import json
from io import BytesIO
from itertools import pairwise
from typing import Any

import networkx as nx
import pandas as pd

from genetrellis.reports.figures.colours import BLUE, COLOURS, GREY, ORANGE, SKY, VERMILION

_MOST_LAID_OUT = 450
_CX_TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}


def to_networkx(title: str, genes: pd.DataFrame, edges: pd.DataFrame) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph(name=title)
    graph.add_nodes_from(zip(genes["gene"], _attributes(genes.rename(columns={"gene": "name"})), strict=True))
    graph.add_edges_from(zip(edges["gene"], edges["partner"], _attributes(edges.iloc[:, 2:]), strict=True))
    return graph


def to_graphml(graph: "nx.Graph[str]") -> bytes:
    nx.write_graphml(graph, text := BytesIO(), named_key_ids=False)
    return text.getvalue()


def to_cx2(graph: "nx.Graph[str]") -> bytes:
    numbers = {gene: number for number, gene in enumerate(graph)}
    layout = nx.spring_layout(graph, seed=0) if len(graph) <= _MOST_LAID_OUT else nx.random_layout(graph, seed=0)
    scale = 70 * len(graph) ** 0.5
    nodes = [
        {"id": numbers[gene], "x": scale * float(layout[gene][0]), "y": scale * float(layout[gene][1]), "v": values}
        for gene, values in graph.nodes(data=True)
    ]
    edges = [
        {"id": number, "s": numbers[gene], "t": numbers[partner], "v": values}
        for number, (gene, partner, values) in enumerate(graph.edges(data=True))
    ]
    declared = {"networkAttributes": {"name": {"d": "string"}}, "nodes": _declared(nodes), "edges": _declared(edges)}
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [declared],
        "networkAttributes": [{"name": graph.name}],
        "nodes": nodes,
        "edges": edges,
        "visualProperties": [_style(graph)],
        # Without this aspect Cytoscape does not fit the view to the network.
        "visualEditorProperties": [{"properties": {"nodeSizeLocked": False}}],
    }
    parts = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": len(rows)} for name, rows in aspects.items()]},
        *({name: rows} for name, rows in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]
    return json.dumps(parts, ensure_ascii=False, allow_nan=False).encode()


def _attributes(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Neither format has a value for missing or infinite."""
    rows = table.replace([float("inf"), -float("inf")], None).to_dict("records") or [{}] * len(table)
    return [{key: value for key, value in row.items() if not pd.isna(value)} for row in rows]


def _declared(elements: list[dict[str, Any]]) -> dict[str, dict[str, str]]:
    return {key: {"d": _CX_TYPES[type(value)]} for element in elements for key, value in element["v"].items()}


def _style(graph: "nx.Graph[str]") -> dict[str, Any]:
    mappings: dict[str, Any] = {
        "NODE_LABEL": {"type": "PASSTHROUGH", "definition": {"attribute": "name", "type": "string"}}
    }
    modules = sorted(set(nx.get_node_attributes(graph, "module").values()) - {0})
    colours = {module: COLOURS[(module - 1) % len(COLOURS)] for module in modules} or {"hit": ORANGE, "seed": SKY}
    if changes := _changes(graph):
        mappings["NODE_BACKGROUND_COLOR"] = changes
    elif modules or nx.get_node_attributes(graph, "role"):
        attribute = {"attribute": "module", "type": "long"} if modules else {"attribute": "role", "type": "string"}
        pairs = [{"v": value, "vp": colour} for value, colour in colours.items()]
        mappings["NODE_BACKGROUND_COLOR"] = {"type": "DISCRETE", "definition": {**attribute, "map": pairs}}
    node = {"NODE_BACKGROUND_COLOR": GREY, "NODE_SHAPE": "ellipse", "NODE_WIDTH": 45, "NODE_HEIGHT": 45}
    defaults = {"network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"}, "node": node, "edge": {"EDGE_LINE_COLOR": GREY}}
    return {"default": defaults, "nodeMapping": mappings, "edgeMapping": {}}


def _changes(graph: "nx.Graph[str]") -> dict[str, Any] | None:
    """Colours from blue to red for the fold changes of subnetworks, or else for their scores if these have signs."""
    attribute = "log2fc" if nx.get_node_attributes(graph, "log2fc") else "score"
    values = list(nx.get_node_attributes(graph, attribute).values())
    if not (nx.get_node_attributes(graph, "subnetwork") and any(values)) or (attribute == "score" and min(values) >= 0):
        return None
    reach, white = max(map(abs, values)), "#FFFFFF"
    # Cytoscape expects an open interval at each end.
    stops = [(None, None), (-reach, BLUE), (0.0, white), (reach, VERMILION), (None, None)]
    intervals = []
    for (low, low_colour), (high, high_colour) in pairwise(stops):
        ends = {"min": low, "minVPValue": low_colour, "max": high, "maxVPValue": high_colour}
        interval = {key: value for key, value in ends.items() if value is not None}
        intervals.append(interval | {"includeMin": None not in (low, high), "includeMax": None not in (low, high)})
    return {"type": "CONTINUOUS", "definition": {"attribute": attribute, "type": "double", "map": intervals}}
