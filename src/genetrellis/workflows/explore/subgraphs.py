"""Some genes with the edges among them, for NetworkX, for `export` and for reports."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.queries.entries import Entry
from genetrellis.queries.genes import describe_genes
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import pull_edges, pull_genes
from genetrellis.queries.runs import pull_gene_lists, pull_pairs, pull_scores
from genetrellis.workflows.selection.gene_notation import resolve_genes
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing


@dataclass(frozen=True)
class Subgraph:
    genes: pd.DataFrame
    """gene, and its attributes."""
    edges: pd.DataFrame
    """gene, partner, and the edge's attributes. Each pair once."""


def edges_among(graph: Graph, network: Entry, symbols: Sequence[str]) -> pd.DataFrame:
    """gene, partner and, if the network has them, score."""
    genes = describe_genes(graph, symbols).assign(relationships=100)
    edges = pull_edges(graph, network, genes, with_scores=True)
    ends = {"gene": genes["gene"].array[edges.first], "partner": genes["gene"].array[edges.second]}
    table = _ordered(pd.DataFrame(ends | {"score": edges.scores}))
    # Edges without a score are pulled as 1, so any other value was set by a user.
    return table if network.properties["scored"] or (table["score"] != 1).any() else table.drop(columns="score")


def pull_subgraph(inputs: Inputs, name: str | None, terms: Sequence[str], network_name: str | None) -> Subgraph:
    """A run's hits and seeds with its scores, or a network's genes. `terms` name other genes instead."""
    entry = inputs.find(name, "Run", "Network") if name else None
    run = entry if entry and entry.kind == "Run" else None
    network = _network(inputs, run, entry.name if entry and not run else network_name)
    lists = pull_gene_lists(inputs.graph, run) if run else {}
    if terms:
        symbols = resolve_genes(inputs, "genes", terms)
    elif network and not run:
        symbols = pull_genes(inputs.graph, network)["gene"].tolist()
    else:
        symbols = list(dict.fromkeys([*lists.get("hits", ()), *lists.get("seeds", ())]))
    if not symbols:
        raise InputError(f"{listing(terms) or name} holds no genes. Name some with --genes.")
    genes = describe_genes(inputs.graph, symbols).drop(columns="node").rename(columns={"name": "description"})
    edges = pd.DataFrame(columns=["gene", "partner"], dtype="str")
    if network:
        edges = edges_among(inputs.graph, network, symbols).assign(interaction=network.name)
    if run:
        roles = dict.fromkeys(lists.get("hits", ()), "hit") | dict.fromkeys(lists.get("seeds", ()), "seed")
        genes = genes.assign(role=genes["gene"].map(roles).fillna("other")).join(_scores(inputs, run), on="gene")
        pairs = _ordered(pull_pairs(inputs.graph, run))
        if len(pairs := pairs[pairs["gene"].isin(symbols) & pairs["partner"].isin(symbols)]):
            edges = edges.merge(pairs, how="outer", on=["gene", "partner"])
    return Subgraph(genes.dropna(axis=1, how="all"), edges)


def _network(inputs: Inputs, run: Entry | None, name: str | None) -> Entry | None:
    if run and not inputs.of_kind("Network") and not name:
        return None
    used = [network.name for network in inputs.of_kind("Network") if run and network.name in run.uses]
    return inputs.source("Network", name or next(iter(used), None))


def _scores(inputs: Inputs, run: Entry) -> pd.DataFrame:
    if run.properties["columns"][0] != "gene":
        return pd.DataFrame(index=pd.Index([], dtype="str"))
    scores = pull_scores(inputs.graph, run)
    if "series" in scores:
        return scores.pivot(index="gene", columns="series", values="signal").add_prefix("signal_")
    return scores.drop_duplicates("gene").set_index("gene")


def _ordered(edges: pd.DataFrame) -> pd.DataFrame:
    """The lower symbol first, since direction means nothing."""
    gene, partner = (edges[end].astype("str") for end in ("gene", "partner"))
    edges = edges.assign(gene=gene.where(gene < partner, partner), partner=partner.where(gene < partner, gene))
    return edges.drop_duplicates(["gene", "partner"]).sort_values(["gene", "partner"], ignore_index=True)
