"""`ingest go`."""

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.gaf import read_annotations
from genetrellis.loaders.genesets.obo import read_obo
from genetrellis.options.go import GoOptions
from genetrellis.queries.ontology import load_ontology
from genetrellis.workflows.store.sources import Source, project_catalogue
from genetrellis.workflows.store.workspace import Workspace


def prepare(workspace: Workspace, options: GoOptions) -> Source:
    ontology = read_obo(options.obo)
    catalogue = project_catalogue(workspace)
    listed = read_annotations(options.gaf, ontology, catalogue.organism, options.evidence, options.exclude_evidence)
    resolution = catalogue.resolve(listed.identifiers, listed.names)
    position, genes = pd.factorize(resolution.symbols, sort=True)
    if not len(genes):
        problem = f"none of its identifiers, such as {listed.identifiers[0]!r}, is in the project's catalogue"
        raise FileError(options.gaf, problem, "Use a GAF, which also gives symbols.")
    mapped = listed.rows.assign(gene=position[listed.rows["gene"]]).query("gene >= 0")
    rows = mapped.drop_duplicates()
    counts = {
        "rows with an unmapped identifier, left out": len(listed.rows) - len(mapped),
        "repeated annotations, merged": len(mapped) - len(rows),
        "annotations kept": len(rows),
        "obsolete terms, left out": len(ontology.obsolete),
    }
    return Source(
        kind="Ontology",
        format=f"OBO and {listed.format}",
        files=[options.obo, options.gaf],
        summary=f"{len(ontology.terms):,} terms, {len(rows):,} annotations of {len(genes):,} genes",
        counts={**listed.counts, **counts},
        resolution=resolution,
        genes=genes.tolist(),
        load=lambda graph, entry, nodes: load_ontology(
            graph, entry, ontology.terms, ontology.links, rows.assign(gene=nodes[rows["gene"]])
        ),
        properties={"genes": len(genes), "terms": len(ontology.terms), "release": ontology.release},
    )
