"""`methods.subnetwork`."""

from dataclasses import replace
from typing import Any

import pandas as pd

from genetrellis.options.network import NetworkOptions
from genetrellis.options.subnetwork import SubnetworkInMemoryOptions
from genetrellis.workflows.analyses.origin import origin_of
from genetrellis.workflows.analyses.subnetwork.core import SubnetworkJob
from genetrellis.workflows.analyses.subnetwork.meaning import searched_scores
from genetrellis.workflows.ingest.checked_network import checked_network
from genetrellis.workflows.selection.gene_scores import given_scores


def run(network: Any, scores: Any, options: SubnetworkInMemoryOptions, notes: list[str]) -> pd.DataFrame:
    reading = {"gene_column": options.network_gene_column, "score_column": options.network_score_column}
    checked = checked_network(NetworkOptions.checked(name="network", file=network, **reading))
    symbols = pd.Index(checked.genes)
    source, origin = given_scores(scores, symbols, notes, options), origin_of(scores)
    ranked_by = origin.ranked_by if origin and origin.ranked_by in source.columns else None
    edges = checked.edges if options.edge_scores else replace(checked.edges, scores=None)
    job = SubnetworkJob(options, "`network`", symbols, edges, searched_scores(source, options, ranked_by))
    job.tested(notes)
    return job.tables(notes)["genes"]
