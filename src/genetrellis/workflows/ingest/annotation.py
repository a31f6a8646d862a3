"""`ingest annotation`."""

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.expression.probes import read_probes
from genetrellis.loaders.genes.matching import UNMATCHED
from genetrellis.loaders.genome.chromosomes import Layout
from genetrellis.loaders.genome.gene_positions import one_place_each, read_positions
from genetrellis.options.epigenome import AnnotationOptions
from genetrellis.options.init import HUMAN
from genetrellis.queries.genome import load_positions
from genetrellis.workflows.store.sources import Source, project_catalogue
from genetrellis.workflows.store.workspace import Workspace


def prepare(workspace: Workspace, options: AnnotationOptions) -> Source:
    positions = read_positions(options.file, options.attribute)
    rows, catalogue = positions.rows, project_catalogue(workspace)
    # An accession outlasts a symbol, so it comes first wherever the catalogue knows it.
    by_name = np.ones(len(rows), bool)
    if not catalogue.genes.empty and not rows["id"].equals(rows["name"]):
        by_name = catalogue.resolve(rows["id"].tolist()).table["how"].isin(UNMATCHED).to_numpy()
    identifiers = rows["name"].where(by_name, rows["id"]).tolist()
    resolution = catalogue.resolve(identifiers, read_probes(options.names) if options.names else None)
    mapped = pd.notna(resolution.symbols)
    if not mapped.any():
        problem = f"none of its names, such as {identifiers[0]!r}, is a gene of the project's catalogue"
        remedy = "Give a GTF, or a table from transcripts to genes with --names, or use `init --genes none`."
        raise FileError(options.file, problem, remedy)
    places, further = one_place_each(rows.assign(gene=resolution.symbols, by_name=by_name)[mapped])
    layout = Layout.of_rows(options.file.name, rows, options.build or positions.build)
    builds = layout.human_builds() if catalogue.organism == HUMAN else set()
    build = builds.pop() if len(builds) == 1 else None
    return Source(
        kind="Annotation",
        format=positions.format,
        files=[options.file, *filter(None, [options.names])],
        summary=f"{len(places):,} genes on {len(layout.ends):,} chromosomes" + (f" of {build}" if build else ""),
        counts={
            "rows with an unmapped name, left out": (~mapped).sum(),
            "further rows of a gene, joined": mapped.sum() - len(places) - further,
            "further places of a gene, left out": further,
            "genes kept": len(places),
            "genes without a strand, and so without a TSS": (places["strand"] == "").sum(),
        },
        resolution=resolution,
        genes=places["gene"].tolist(),
        load=lambda graph, entry, nodes: load_positions(graph, entry, places.assign(gene=nodes)),
        facts=lambda graph, entry: {"places": places.set_index("gene")[["chrom", "start", "end", "strand"]]},
        properties={"genes": len(places), "build": build},
    )
