"""Read a network from a networkx graph, or from a DataFrame with one edge a row."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.networks.biogrid import is_biogrid, read_biogrid
from genetrellis.loaders.networks.edge_columns import ColumnChoice
from genetrellis.loaders.networks.edge_tables import read_edge_table
from genetrellis.loaders.networks.interactions import Interactions, RecordFilter
from genetrellis.loaders.text.frames import cell_text, frame_table
from genetrellis.options.objects import InMemory

_ENDS = ["source node", "target node"]


def read_object(path: InMemory, channels: Sequence[str], selection: RecordFilter, choice: ColumnChoice) -> Interactions:
    if path.kind != "Graph":
        table = frame_table(path)
        if list(path.content) == list(range(table.width)) and not (choice.genes or choice.score):
            table = replace(table, header=[])  # pandas has only numbered the columns
        return read_biogrid(table, selection) if is_biogrid(table) else read_edge_table(table, channels, choice)
    genes = node_genes(path, choice.genes)
    edges = list(path.content.edges(data=True))
    if not edges:
        raise FileError(path, "it has no edges", "Check the steps that made it.")
    ends = pd.DataFrame({name: [genes[edge[side]] for edge in edges] for side, name in enumerate(_ENDS)})
    attributes = pd.DataFrame([edge[2] for edge in edges]).rename(columns=str)
    path.frame = pd.concat([ends, attributes], axis=1).set_axis(ends[_ENDS[0]] + " to " + ends[_ENDS[1]])
    rows = read_edge_table(frame_table(path), channels, replace(choice, genes=_ENDS))
    taken = f"genes from the nodes;{rows.columns.partition(';')[2]}"
    return replace(rows, format="networkx graph", lone=list(genes.values()), columns=taken)


def node_genes(path: InMemory, attributes: Sequence[str] = ()) -> dict[object, str]:
    """A node is its gene, unless an attribute is named. Nodes that are only numbered from 0 need one."""
    nodes = path.content.nodes
    offered = ", ".join(dict.fromkeys(str(name) for values in nodes.values() for name in values))
    remedy = f"Name one attribute of the nodes with --gene-column. They have: {offered or 'none'}."
    if not attributes:
        if offered and set(nodes) == set(range(len(nodes))):
            raise FileError(path, "its nodes are numbered from 0, so they are not genes", remedy)
        return {node: cell_text(node) for node in nodes}
    genes = {node: cell_text(gene) for node, gene in nodes(data=attributes[0])}
    if len(attributes) > 1 or not all(genes.values()):
        raise FileError(path, f"{attributes[0]!r} alone does not give the gene of every node", remedy)
    return genes
