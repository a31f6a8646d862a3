"""`ingest network`."""

from genetrellis.loaders.genes.identifiers import Catalogue
from genetrellis.options.network import NetworkOptions
from genetrellis.queries.networks import load_edges
from genetrellis.workflows.ingest.checked_network import checked_network
from genetrellis.workflows.store.gene_facts import network_facts
from genetrellis.workflows.store.sources import Source, project_catalogue
from genetrellis.workflows.store.workspace import Workspace


def prepare(workspace: Workspace, options: NetworkOptions) -> Source:
    return network_source(options, project_catalogue(workspace))


def network_source(options: NetworkOptions, catalogue: Catalogue) -> Source:
    network = checked_network(options, catalogue)
    listed, symbols, edges = network.listed, network.genes, network.edges
    return Source(
        kind="Network",
        format=listed.format,
        files=listed.files,
        summary=f"{len(symbols):,} genes, {len(edges.first):,} edges"
        + (f"; {listed.columns}" if listed.columns else ""),
        counts=network.counts,
        resolution=network.resolution,
        genes=symbols,
        load=lambda graph, entry, nodes: load_edges(graph, entry, nodes, edges),
        facts=lambda graph, entry: network_facts(symbols, edges),
        properties={"genes": len(symbols), "edges": len(edges.first), "scored": edges.scores is not None},
    )
