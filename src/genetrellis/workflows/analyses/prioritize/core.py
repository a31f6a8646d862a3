"""Rankings by closeness to seeds, on a network in memory. `prioritize` makes one or many.

The compiled methods are imported late, so that a run in Cypher never loads Numba.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pandas as pd

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.ranking.ranks import HITS, Ranker, rank_genes, shares, strongest_seeds
from genetrellis.analytics.ranking.validation import degree_matched_p, validate
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.options.prioritize import RankingOptions
from genetrellis.reports.text import Bookkeeping
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.wording import listing

if TYPE_CHECKING:
    from genetrellis.analytics.ranking.network import Network
    from genetrellis.queries.edges import Edges

_Result = TypeVar("_Result")
_LEAST_SEEDS_TO_VALIDATE = 3
_MOST_IMPLIED_SEEDS = 1000
_SETS_IN_A_TASK = 250


@dataclass(frozen=True)
class Methods:
    """All that was read of a network. Making the rankers does not touch the graph."""

    engine: str
    degrees: np.ndarray
    edges: "Edges"
    make_rankers: Callable[[], Mapping[str, Ranker]]

    def are_neighbours(self, genes: np.ndarray, others: np.ndarray) -> np.ndarray:
        """For each pair of positions. The edges run from the lower gene to the higher."""
        size, near = len(self.degrees), np.isin(self.edges.first, np.minimum(genes, others))
        edges = self.edges.first[near].astype(np.int64) * size + self.edges.second[near]
        return np.isin(np.minimum(genes, others) * size + np.maximum(genes, others), edges)


def native_overlap(size: int, edges: "Edges") -> Methods:
    return Methods("native", edges.degrees(size), edges, partial(_native_overlap, size, edges))


def every_method(name: str, size: int, edges: "Edges") -> Methods:
    """The edges' scores, if they have any, are weights."""
    if edges.scores is not None and (edges.scores < 0).any():
        raise InputError(f"{name} has negative edge scores, which cannot be weights. Add --no-edge-scores.")
    return Methods("native", edges.degrees(size), edges, partial(_all_rankers, size, edges))


@dataclass(frozen=True)
class SeedRanking:
    genes: pd.DataFrame
    """Best first. The index is each gene's position in the network."""
    candidates: pd.DataFrame
    """The candidates that the seeds reach, best first. The first are the hits."""


@dataclass(frozen=True)
class Reasons:
    support: pd.DataFrame
    weights: pd.Series
    """Each seed's share of what lifts the hits, heaviest first."""


@dataclass(frozen=True)
class RankingJob:
    options: RankingOptions
    network: str
    """Its name in messages."""
    symbols: pd.Index
    allowed: np.ndarray
    """The genes that may be candidates."""
    weights: np.ndarray | None = None
    """Of the seeds, in their order, with a mean of 1."""

    def weighted(self, weights: pd.Series, given: Collection[str], notes: list[str]) -> tuple["RankingJob", np.ndarray]:
        """The job for seeds with these weights, and their positions. A seed that was `given` is never a candidate."""
        seeds, size = self.find_seeds(weights.index.tolist(), notes), len(self.symbols)
        if not given and (len(seeds) == size or len(seeds) > max(_MOST_IMPLIED_SEEDS, size / 2)):
            raise InputError(
                f"--weights makes seeds of {len(seeds):,} of the network's {size:,} genes, which leaves few "
                "candidates. Choose the seeds with --seeds."
            )
        found = weights[self.symbols[seeds]].to_numpy()
        is_weightless = self.symbols.isin(set(given).difference(weights.index))
        relative = None if np.ptp(found) == 0 else found / found.mean()
        return replace(self, allowed=self.allowed & ~is_weightless, weights=relative), seeds

    def find_seeds(self, given: Collection[str], notes: list[str]) -> np.ndarray:
        """Their positions in the network."""
        seeds = np.flatnonzero(self.symbols.isin(given))
        absent = sorted(set(given).difference(self.symbols[seeds].tolist()))
        if not len(seeds):
            raise InputError(
                f"No seed is in the network {self.network}: it lacks {listing(absent) or 'an empty list'}. "
                "Choose other seeds or another network."
            )
        if self.options.validation and len(seeds) < _LEAST_SEEDS_TO_VALIDATE:
            raise InputError(
                f"--validate needs {_LEAST_SEEDS_TO_VALIDATE} seeds in the network, and {self.network} has {len(seeds)}"
                f"{f': it lacks {listing(absent)}' if absent else ''}. "
                + "".join(f"{note} " for note in notes)
                + "Add seeds, or leave out --validate."
            )
        if absent:
            notes.append(Bookkeeping(f"{self.network} lacks {len(absent):,} of the seeds: {listing(absent, 30)}."))
        return seeds

    def seeded(self, sets: GeneSets, notes: list[str]) -> GeneSets:
        """The sets that have a gene in the network, cut to it."""
        sets = sets.within(self.symbols)
        seeded = sets.members.sizes > 0
        if not seeded.any():
            raise InputError(f"No set has a gene in the network {self.network}. Choose other sets or another network.")
        if not seeded.all():
            unseeded = listing(sets.table["set"][~seeded])
            notes.append(Bookkeeping(f"These sets have no gene in {self.network}: {unseeded}."))
        return sets.take(seeded)

    def rank(self, ranker: Ranker, degrees: np.ndarray, seeds: np.ndarray, scores: np.ndarray) -> SeedRanking:
        options = self.options
        is_seed = np.zeros(len(self.symbols), dtype=bool)
        is_seed[seeds] = True
        is_candidate = self.allowed & ~is_seed
        table = rank_genes(scores, is_seed, is_candidate)
        order = table.index.to_numpy()
        table.insert(0, "gene", self.symbols.array[order])
        table["degree"] = degrees[order]
        if options.draws:
            p = degree_matched_p(ranker, degrees, seeds, scores, options.draws, options.random_seed, self.weights)
            table["p"] = np.where(is_candidate, p, np.nan)[order]
            table["padj"] = benjamini_hochberg(table["p"].to_numpy())
        return SeedRanking(table, table[is_candidate[order] & (table["score"].to_numpy() > 0)])

    def rank_one(self, ranker: Ranker, degrees: np.ndarray, seeds: np.ndarray, notes: list[str]) -> SeedRanking:
        scores = ranker.scores([seeds], None if self.weights is None else [self.weights])[:, 0]
        ranking = self.rank(ranker, degrees, seeds, scores)
        if not self.allowed.all() and not np.delete(self.allowed, seeds).any():
            notes.append("There are no hits: --candidates holds no gene of the network that is not a seed.")
        elif ranking.candidates.empty:
            notes.append("There are no hits: the seeds reach no candidate in this network.")
        return ranking

    def rank_each(
        self, ranker: Ranker, degrees: np.ndarray, sets: GeneSets, keep: Callable[[np.ndarray, pd.DataFrame], _Result]
    ) -> Iterator[_Result]:
        """For each set, what `keep` makes of its seeds and its hits."""
        seed_sets = [np.sort(sets.members.positions(row)) for row in range(len(sets.members))]
        size = min(ranker.batch, _SETS_IN_A_TASK)

        def rank_batch(start: int) -> list[_Result]:
            batch = seed_sets[start : start + size]
            return [
                keep(seeds, self.rank(ranker, degrees, seeds, scores).candidates.head(HITS).copy())
                for seeds, scores in zip(batch, ranker.scores(batch).T, strict=True)
            ]

        return chain.from_iterable(spread(rank_batch, range(0, len(seed_sets), size), "Ranking"))

    def reasons(self, ranker: Ranker, seeds: np.ndarray, hits: pd.DataFrame) -> Reasons:
        symbols, genes = self.symbols.array, hits.index.to_numpy()
        lift = ranker.lift(genes, seeds, 1 if self.weights is None else self.weights)
        weights = pd.Series(shares(lift).sum(axis=0) / max(len(genes), 1), symbols[seeds])
        support = strongest_seeds(symbols[genes], symbols[seeds], lift)
        return Reasons(support, weights.round(12).sort_values(ascending=False, kind="stable"))

    def validation(self, rankers: Mapping[str, Ranker], degrees: np.ndarray, seeds: np.ndarray) -> pd.DataFrame | None:
        if not self.options.validation or len(seeds) < _LEAST_SEEDS_TO_VALIDATE:
            return None
        return validate(rankers, degrees, seeds, self.options.folds, self.options.random_seed, self.weights)


def stacked(tables: Mapping[int, pd.DataFrame], sets: GeneSets) -> pd.DataFrame:
    """One table from those of the sets at these positions, which become its index."""
    return pd.concat(tables).droplevel(1).join(sets.table[["set", "collection"]])


def _native_overlap(size: int, edges: "Edges") -> dict[str, Ranker]:
    from genetrellis.analytics.ranking.overlap import Overlap

    return {"overlap": Overlap(_network(size, edges))}


def _all_rankers(size: int, edges: "Edges") -> dict[str, Ranker]:
    from genetrellis.analytics.ranking.consensus import ranking_methods

    return ranking_methods(_network(size, edges))


def _network(size: int, edges: "Edges") -> "Network":
    from genetrellis.analytics.ranking.network import Network

    return Network.from_edges(size, edges.first, edges.second, edges.scores)
