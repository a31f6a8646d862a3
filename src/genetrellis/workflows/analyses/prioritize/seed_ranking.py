"""The ranking for one set of seeds, with its reasons and its checks. `prioritize` makes one or many."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.ranking.ranks import Ranker, rank_genes, shares, strongest_seeds
from genetrellis.analytics.ranking.validation import degree_matched_p, validate
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.options.prioritize import PrioritizeOptions
from genetrellis.queries.entries import Entry
from genetrellis.workflows.analyses.prioritize.engines import Methods, all_methods, overlap_alone
from genetrellis.workflows.store.findings import HITS
from genetrellis.workflows.store.inputs import Inputs

LEAST_SEEDS_TO_VALIDATE = 3


@dataclass(frozen=True)
class SeedRanking:
    genes: pd.DataFrame
    candidates: pd.DataFrame
    """The candidates that the seeds reach, best first. The first are the hits."""
    support: pd.DataFrame
    weights: pd.Series
    """Each seed's share of what lifts the hits, heaviest first."""
    validation: pd.DataFrame | None


@dataclass(frozen=True)
class RankingJob:
    options: PrioritizeOptions
    network: Entry
    genes: pd.DataFrame
    allowed: np.ndarray
    """The genes that may be candidates."""

    def read(self, inputs: Inputs, seeds: np.ndarray) -> Methods:
        """Reads the network for the methods that the job needs."""
        options = self.options
        if options.overlap_alone:
            return overlap_alone(inputs, self.network, self.genes, seeds, options.engine)
        weighted = options.edge_scores and (options.method != "overlap" or options.validation)
        return all_methods(inputs, self.network, self.genes, with_scores=weighted)

    def rank(
        self, rankers: Mapping[str, Ranker], degrees: np.ndarray, seeds: np.ndarray, scores: np.ndarray
    ) -> SeedRanking:
        options, symbols = self.options, self.genes["gene"].array
        ranker = rankers[options.method]
        is_seed = np.zeros(len(symbols), dtype=bool)
        is_seed[seeds] = True
        is_candidate = self.allowed & ~is_seed
        table = rank_genes(scores, is_seed, is_candidate)
        order = table.index.to_numpy()
        table.insert(0, "gene", symbols[order])
        table["degree"] = degrees[order]
        if options.draws:
            p = degree_matched_p(ranker, degrees, seeds, scores, options.draws, options.random_seed)
            table["p"] = np.where(is_candidate, p, np.nan)[order]
            table["padj"] = benjamini_hochberg(table["p"].to_numpy())
        candidates = table[is_candidate[order] & (table["score"] > 0)]
        hits = candidates.index[:HITS].to_numpy()
        lift = ranker.lift(hits, seeds)
        weights = pd.Series(shares(lift).sum(axis=0) / max(len(hits), 1), symbols[seeds])
        validated = options.validation and len(seeds) >= LEAST_SEEDS_TO_VALIDATE
        return SeedRanking(
            table.reset_index(drop=True),
            candidates,
            strongest_seeds(symbols[hits], symbols[seeds], lift),
            weights.round(12).sort_values(ascending=False, kind="stable"),
            validate(rankers, degrees, seeds, options.folds, options.random_seed) if validated else None,
        )
