"""`ingest genesets`."""

import numpy as np

from genetrellis.loaders.genes.identifiers import Catalogue
from genetrellis.options.genesets import GeneSetOptions
from genetrellis.queries.genesets import load_sets
from genetrellis.workflows.ingest.checked_sets import checked_sets
from genetrellis.workflows.store.gene_facts import set_facts
from genetrellis.workflows.store.sources import Source, project_catalogue
from genetrellis.workflows.store.workspace import Workspace


def prepare(workspace: Workspace, options: GeneSetOptions) -> Source:
    return collection_source(options, project_catalogue(workspace))


def collection_source(options: GeneSetOptions, catalogue: Catalogue) -> Source:
    checked = checked_sets(options, catalogue)
    listed, genes, sets, members = checked.listed, checked.genes, checked.sets, checked.members
    owners = np.repeat(np.arange(len(sets)), [len(rows) for rows in members])
    return Source(
        kind="Collection",
        format=listed.format,
        files=listed.files,
        summary=f"{len(sets):,} sets, {len(genes):,} genes" + (f" ({listed.columns})" if listed.columns else ""),
        counts=checked.counts,
        resolution=checked.resolution,
        genes=genes.tolist(),
        load=lambda graph, entry, nodes: load_sets(graph, entry, sets, [nodes[rows] for rows in members]),
        facts=lambda graph, entry: set_facts(sets["name"], owners, genes.tolist(), np.concatenate(members)),
        properties={"genes": len(genes), "sets": len(sets)},
    )
