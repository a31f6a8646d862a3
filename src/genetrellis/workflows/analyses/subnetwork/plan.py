"""`analyze subnetwork`."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from genetrellis.options.subnetwork import SubnetworkOptions
from genetrellis.queries.networks import pull_genes
from genetrellis.queries.subnetworks import subnetwork_creation
from genetrellis.reports.analyses.subnetwork import subnetwork_report
from genetrellis.reports.text import counted
from genetrellis.workflows.analyses.group_names import group_names, naming_sets
from genetrellis.workflows.analyses.subnetwork.core import SubnetworkJob
from genetrellis.workflows.analyses.subnetwork.meaning import searched_scores
from genetrellis.workflows.selection.gene_scores import GeneScores
from genetrellis.workflows.selection.network_edges import pull_while_numba_loads
from genetrellis.workflows.selection.project_scores import gene_scores
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs

_LEVEL = 0.05


def plan(inputs: Inputs, options: SubnetworkOptions) -> Callable[[], Findings]:
    network = inputs.source("Network", options.network)
    source = gene_scores(inputs, options.scores, options)
    scores = searched_scores(source, options, source.entry.properties.get("ranked_by") if source.entry else None)
    inputs.notes += _doubts(source)
    genes = pull_genes(inputs.graph, network)
    edges = pull_while_numba_loads(inputs, network, genes, with_scores=options.edge_scores)
    job = SubnetworkJob(options, network.name, pd.Index(genes["gene"]), edges, scores)
    return partial(_find, inputs, options, job, job.tested(inputs.notes), naming_sets(inputs, options.collection))


def _find(
    inputs: Inputs, options: SubnetworkOptions, job: SubnetworkJob, tested: list[str], sets: GeneSets | None
) -> Findings:
    tables = job.tables(inputs.notes)
    genes, count = tables["genes"], len(tables["subnetworks"])
    background = pd.Index(sorted({*tested, *genes["gene"]}))
    names = group_names(sets and sets.within(background), genes["gene"], genes["subnetwork"], count)
    subnetworks = tables["subnetworks"] = tables["subnetworks"].join(names)
    found = f"{counted(count, 'subnetwork')} of {len(genes):,} genes" if count else "no subnetworks"
    searched = f"{job.scores.written.name} ({job.scores.reading})"
    members = {str(number): rows.tolist() for number, rows in genes.groupby("subnetwork")["gene"]}
    return Findings(
        tables=tables,
        summary=f"{found} among {len(tested):,} scored genes of {job.network}, by {searched}",
        report=subnetwork_report(options, tables, searched, signed=job.scores.written.min() < 0 and job.scores.signed),
        preview=subnetworks[["subnetwork", "size", "padj", "direction", "first_genes", "name"]],
        scored=genes,
        order=["subnetwork", "-probability"],
        headline=["subnetwork", "probability"],
        lists={"hits": genes["gene"].tolist(), "tested": background.tolist(), **members},
        labels={number: f"Subnetwork_{options.name}_{number}" for number in members},
        counts={"scored genes in the network": len(tested), "subnetworks": count},
        statements=lambda run_id: [subnetwork_creation(run_id, subnetworks, genes)],
    )


def _doubts(source: GeneScores) -> list[str]:
    method = source.entry.properties.get("method") if source.entry else None
    if method == "prioritize":
        return [
            f"The scores of {source.name} come from a network, so neighbours have similar scores and the p-values are "
            "too small."
        ]
    if method == "de" and source.table is not None and not (source.table.filter(like="padj") < _LEVEL).any(axis=None):
        return [
            f"No gene is significant in {source.name}. Genes that work together also vary together between samples, so "
            "they can form a subnetwork although the conditions do not differ. Test the samples with `analyze gsea`."
        ]
    return []
