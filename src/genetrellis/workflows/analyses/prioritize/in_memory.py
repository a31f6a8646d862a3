"""`methods.prioritize`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.options.network import NetworkOptions
from genetrellis.options.prioritize import PrioritizeInMemoryOptions
from genetrellis.workflows.analyses.origin import with_origin
from genetrellis.workflows.analyses.prioritize.core import RankingJob, every_method, native_overlap, stacked
from genetrellis.workflows.ingest.checked_network import checked_network
from genetrellis.workflows.selection.given import given_genes, given_sets, spelt_as


def run(network: Any, seeds: Any, options: PrioritizeInMemoryOptions, notes: list[str]) -> pd.DataFrame:
    reading = {"gene_column": options.gene_column, "score_column": options.score_column}
    checked = checked_network(NetworkOptions.checked(name="network", file=network, **reading))
    symbols = pd.Index(checked.genes)
    allowed = np.ones(len(symbols), dtype=bool)
    if options.candidates:
        allowed = symbols.isin(spelt_as(symbols, given_genes(options.candidates, "candidates", notes).genes))
    job = RankingJob(options, "`network`", symbols, allowed)
    edges = checked.edges if options.weighs_edges else replace(checked.edges, scores=None)
    methods = (
        native_overlap(len(symbols), edges) if options.overlap_alone else every_method(job.network, len(symbols), edges)
    )
    rankers, degrees = methods.make_rankers(), methods.degrees
    ranker = rankers[options.method]
    if options.each_set:
        sets = job.seeded(given_sets(seeds), notes)
        hits = job.rank_each(ranker, degrees, sets, lambda _, hits: hits)
        return stacked(dict(enumerate(hits)), sets).reset_index(drop=True)
    given = given_sets(seeds).symbols() if isinstance(seeds, Mapping) else given_genes(seeds, "seeds", notes).genes
    found = job.find_seeds(spelt_as(symbols, given).tolist(), notes)
    ranking = job.rank_one(ranker, degrees, found, notes)
    if (validation := job.validation(rankers, degrees, found)) is not None:
        notes.append(f"How well each method finds hidden seeds:\n{validation.to_string(index=False)}")
    return with_origin(ranking.genes.reset_index(drop=True), "prioritize", "score")
