"""A gene's tie to each pathway: its mean similarity to the pathway's other members, against random sets.

A random set has as many genes from each bin as the pathway has. One shuffle of a bin serves all pathways, each
taking its first few genes, so a pathway's null sum is one running sum from each bin. Where too few
matched draws are as high to give a p-value, it is computed without draws.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np
import pandas as pd

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.ranking.degree_matching import draw_without_replacement
from genetrellis.analytics.stats.significance import permutation_p, refined_p

_VALUES_IN_A_BATCH = 40_000_000
_TAILS_IN_A_TASK = 50
# A sum that fewer genes carry moves in steps, which the saddlepoint formula would miss.
_LEAST_CARRIERS = 8
# Sums in single precision that are equal by right must count as equal.
_ROUNDING = 1 - 1e-5


@dataclass(frozen=True)
class Null:
    """`similarity` and `bins` cover every gene but the one under test. `quotas` is sets by bins."""

    similarity: np.ndarray
    bins: np.ndarray
    quotas: np.ndarray
    is_matched: bool = False

    @classmethod
    def matched(cls, similarity: np.ndarray, bins: np.ndarray, sets: Memberships) -> "Null":
        width = bins.max() + 1
        cells = np.repeat(np.arange(len(sets)), sets.sizes) * width + bins[sets.members]
        return cls(
            similarity, bins, np.bincount(cells, minlength=len(sets) * width).reshape(-1, width), is_matched=True
        )

    @classmethod
    def uniform(cls, similarity: np.ndarray, sizes: np.ndarray) -> "Null":
        return cls(similarity, np.zeros(len(similarity), int), sizes[:, None])

    def of_sets(self, rows: np.ndarray) -> "Null":
        return Null(self.similarity, self.bins, self.quotas[rows], self.is_matched)

    @property
    def batch(self) -> int:
        return max(1, _VALUES_IN_A_BATCH // max(self.quotas.max(axis=0).sum(), np.bincount(self.bins).max()))

    def means(self, draws: int, *random_seed: int) -> Iterator[np.ndarray]:
        """For each set, the mean similarities of its random sets."""
        deepest = self.quotas.max(axis=0)
        running = self._running_sums(deepest, draws, np.random.default_rng(random_seed))
        for positions, quota in zip(self.quotas + (np.cumsum(deepest) - deepest - 1), self.quotas, strict=True):
            yield running[positions[quota > 0]].sum(axis=0) / np.float32(quota.sum())

    def _running_sums(self, deepest: np.ndarray, draws: int, random: np.random.Generator) -> np.ndarray:
        running = np.empty((deepest.sum(), draws), np.float32)
        for level, sums in enumerate(np.split(running, np.cumsum(deepest)[:-1])):
            pool = self.similarity[self.bins == level].astype(np.float32)
            for row, picks in enumerate(draw_without_replacement(len(pool), len(sums), draws, random)):
                np.add(pool[picks], sums[row - 1] if row else 0, out=sums[row])
        return running


def association(sets: Memberships, null: Null, draws: int, random_seed: int) -> pd.DataFrame:
    """size, similarity, p, expected (the null's mean) and z, for each set."""
    observed = sets.sums(null.similarity) / sets.sizes
    limits, batch = (observed * _ROUNDING).astype(np.float32), null.batch

    def count(start: int) -> np.ndarray:
        drawn = zip(null.means(min(batch, draws - start), random_seed, start), limits, strict=True)
        return np.array(
            [(np.count_nonzero(means >= limit), means.sum(), means @ means) for means, limit in drawn], float
        )

    as_high, sums, squares = reduce(np.add, spread(count, range(0, draws, batch), "Drawing random sets")).T
    expected = sums / draws
    deviation = np.sqrt(np.maximum(squares / draws - expected**2, 0))
    z = np.divide(observed - expected, deviation, out=np.zeros(len(sets)), where=deviation > 1e-2 * expected)
    p = refined_p(as_high, draws, partial(_tails, sets, null)) if null.is_matched else permutation_p(as_high, draws)
    return pd.DataFrame({"size": sets.sizes, "similarity": observed, "p": p, "expected": expected, "z": z})


def _tails(sets: Memberships, null: Null, rows: np.ndarray) -> np.ndarray:
    # Imported late, so that a gene without any strong tie never loads Numba.
    from genetrellis.analytics.genesets.saddlepoint import saddlepoint_tails

    sums, squares = (sets.sums(values)[rows] for values in (null.similarity, null.similarity**2))
    p = saddlepoint_tails(null.similarity, null.bins, null.quotas[rows], sums)
    if (is_rough := np.isnan(p) | (sums**2 < _LEAST_CARRIERS * squares)).any():
        p[is_rough] = _exact(sets, null, rows[is_rough])
    return p


def _exact(sets: Memberships, null: Null, rows: np.ndarray) -> np.ndarray:
    from genetrellis.analytics.ranking.exact_tail import exact_tail

    order = np.argsort(null.bins, kind="stable")
    similarity, bins, places = null.similarity[order], null.bins[order], np.argsort(order)

    def tails(some: np.ndarray) -> list[float]:
        return [exact_tail(similarity, bins, places[sets.positions(row)]) for row in some]

    tasks = np.split(rows, range(_TAILS_IN_A_TASK, len(rows), _TAILS_IN_A_TASK))
    return np.concatenate(list(spread(tails, tasks, "Computing small p-values")))


def likely_targets(sets: Memberships, similarity: np.ndarray, most: int) -> pd.DataFrame:
    """Each set's members that are most similar to the gene: row (of the set), gene, similarity, rank."""
    rows = np.repeat(np.arange(len(sets)), sets.sizes)
    members = sets.members[np.lexsort((sets.members, -similarity[sets.members].round(12), rows))]
    rank = np.arange(len(rows)) - sets.starts[rows] + 1
    kept = (rank <= most) & (similarity[members] > 0)
    members = members[kept]
    return pd.DataFrame(
        {"row": rows[kept], "gene": sets.genes[members], "similarity": similarity[members], "rank": rank[kept]}
    )
