"""`overlap`: the genes that share neighbours with a gene."""

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.queries.networks import pull_edges, pull_genes
from genetrellis.queries.overlap import pull_overlaps, shared_neighbours
from genetrellis.workflows.selection.gene_notation import resolve_gene
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import OpenProject, Workspace


def overlap(workspace: Workspace, gene: str, other: str | None, network_name: str | None) -> pd.DataFrame:
    def pull(project: OpenProject) -> pd.DataFrame:
        inputs = Inputs(project)
        network = inputs.source("Network", network_name)
        genes = [resolve_gene(inputs, str(identifier)) for identifier in (gene, other) if identifier is not None]
        members = pull_genes(project.graph, network)
        if absent := set(genes).difference(members["gene"].tolist()):
            raise InputError(f"The network {network.name} lacks {' and '.join(sorted(absent))}. Try another.")
        if len(set(genes)) < len(genes):
            raise InputError(f"Both names stand for {genes[0]}. Give two different genes, or one.")
        edges = pull_edges(project.graph, network, members)
        table = pull_overlaps(project.graph, network, members, edges, genes[:1])
        if other is None:
            return table.sort_values(["similarity", "other"], ascending=[False, True], ignore_index=True)
        pair = table.set_index(["gene", "other"]).reindex([tuple(genes)], fill_value=0).reset_index()
        return pair.assign(neighbours=", ".join(shared_neighbours(project.graph, network, *genes)))

    return workspace.read(pull)
