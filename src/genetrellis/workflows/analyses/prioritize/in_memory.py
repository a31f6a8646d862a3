"""`methods.prioritize`."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.network import NetworkOptions
from genetrellis.options.prioritize import PrioritizeInMemoryOptions
from genetrellis.workflows.analyses.origin import with_origin
from genetrellis.workflows.analyses.prioritize.core import RankingJob, every_method, native_overlap, stacked
from genetrellis.workflows.analyses.prioritize.seed_weights import seed_weights
from genetrellis.workflows.ingest.checked_network import checked_network
from genetrellis.workflows.selection.gene_scores import given_scores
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
    job, found = _seeded(job, seeds, options, notes)
    ranking = job.rank_one(ranker, degrees, found, notes)
    if (validation := job.validation(rankers, degrees, found)) is not None:
        notes.append(f"How well each method finds hidden seeds:\n{validation.to_string(index=False)}")
    return with_origin(ranking.genes.reset_index(drop=True), "prioritize", "score")


def _seeded(
    job: RankingJob, seeds: Any, options: PrioritizeInMemoryOptions, notes: list[str]
) -> tuple[RankingJob, np.ndarray]:
    if _are_weights(seeds):
        if options.weights:
            raise InputError("`seeds` already holds weights. Leave out --weights, or give the seeds as a list.")
        weights = seed_weights(given_scores(seeds, job.symbols, notes), options.column, None, notes)
        return job.weighted(weights, [], notes)
    listed = given_sets(seeds).symbols() if isinstance(seeds, Mapping) else given_genes(seeds, "seeds", notes).genes
    given = spelt_as(job.symbols, listed).tolist()
    if not options.weights:
        return job, job.find_seeds(given, notes)
    source = given_scores(options.weights, job.symbols, notes)
    return job.weighted(seed_weights(source, options.column, None if seeds is None else given, notes), given, notes)


def _are_weights(seeds: Any) -> bool:
    """Numbers by gene. A Series of numbers by row holds Entrez identifiers."""
    if isinstance(seeds, pd.Series):
        return seeds.dtype.kind in "iuf" and pd.api.types.is_string_dtype(seeds.index)
    return isinstance(seeds, Mapping) and bool(seeds) and all(isinstance(value, Real) for value in seeds.values())
