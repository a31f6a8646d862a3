"""`ingest expression`."""

import logging

import numpy as np

from genetrellis.analytics.expression.normalisation import normalises
from genetrellis.loaders.expression.matrix import Matrix
from genetrellis.options.expression import ExpressionOptions
from genetrellis.queries.datasets import load_dataset
from genetrellis.workflows.ingest.checked_expression import checked_expression
from genetrellis.workflows.store.gene_facts import expression_facts
from genetrellis.workflows.store.sources import Source, project_catalogue
from genetrellis.workflows.store.workspace import Workspace
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)


def prepare(workspace: Workspace, options: ExpressionOptions) -> Source:
    data = checked_expression(options, project_catalogue(workspace))
    matrix, genes, traits, scale = data.matrix, data.genes, data.traits, data.scale
    log.info("Traits of the samples: %s.", listing(traits.columns) or "none yet; `ingest samples` adds them")
    normalised = ", normalised between samples" if normalises(scale, options.normalise) else ""
    return Source(
        kind="Dataset",
        format=matrix.format,
        files=[*matrix.files, *filter(None, (options.samples, options.probes))],
        summary=f"{len(genes):,} genes, {len(traits):,} samples, {scale} scale{normalised}",
        counts=data.counts,
        resolution=data.resolution,
        genes=genes.tolist(),
        identify=lambda provenance: provenance.add_content("the samples", _by_name(matrix)),
        load=lambda graph, entry, nodes: load_dataset(graph, entry, nodes, data.values, data.is_expressed, traits),
        facts=lambda graph, entry: expression_facts(graph, entry, genes.tolist(), data.values),
        properties={
            "genes": len(genes),
            "samples": len(traits),
            "scale": scale,
            "normalise": options.normalise,
            "traits": traits.columns.tolist(),
        },
    )


def _by_name(matrix: Matrix) -> tuple[list[str], np.ndarray]:
    """Samples may be named by their files, so the same files under swapped names are another data set."""
    order = np.argsort(matrix.samples)
    return sorted(matrix.samples), matrix.values[:, order]
