"""Scores to ranks."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import numpy as np
import pandas as pd

HITS = 50
"""How many genes of a ranking are its hits."""

# Equal sums taken in another order differ in their last bits, which must not break a tie.
_SIGNIFICANT_BITS = 36

SeedWeights = Sequence[np.ndarray] | None
"""For each set, how much each of its seeds counts: 1 on average. None counts all alike."""


class Ranker(Protocol):
    """A method of scoring genes, which are positions in the network, by their closeness to seeds."""

    batch: int
    """How many sets of seeds it best takes at once."""

    def scores(self, seed_sets: Sequence[np.ndarray], weights: SeedWeights = None) -> np.ndarray:
        """Genes by sets."""

    def lift(self, genes: np.ndarray, seeds: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        """What each seed (columns) adds to the score of each of a few genes (rows)."""


@runtime_checkable
class Additive(Protocol):
    """A ranker whose score is a sum over the seeds."""

    def terms(self, genes: np.ndarray) -> np.ndarray:
        """What any gene of the network (columns) would add as a seed to the score of each of a few genes (rows)."""


def rank_genes(scores: np.ndarray, is_seed: np.ndarray, is_candidate: np.ndarray) -> pd.DataFrame:
    """score, rank, seed and candidate_rank, best first, indexed by gene. Ties share a rank and keep their order."""
    fraction, exponent = np.frexp(-scores)
    level = np.ldexp(np.rint(np.ldexp(fraction, _SIGNIFICANT_BITS)), exponent - _SIGNIFICANT_BITS)
    order = np.argsort(level, kind="stable")
    first_tied, is_candidate = np.searchsorted(level[order], level[order]), is_candidate[order]
    candidate_rank = (np.cumsum(is_candidate) - is_candidate)[first_tied] + 1
    columns = {
        "score": scores[order][first_tied],
        "rank": first_tied + 1,
        "seed": is_seed[order],
        "candidate_rank": pd.arrays.IntegerArray(candidate_rank, ~is_candidate),
    }
    return pd.DataFrame(columns, index=order)


def strongest_seeds(genes: np.ndarray, seeds: np.ndarray, lift: np.ndarray, most: int = 5) -> pd.DataFrame:
    """For each gene, the seeds that lift it most, with their share of all its lift. `lift` is genes by seeds."""
    columns = np.argsort(-lift.round(12), axis=1, kind="stable")[:, :most]
    rows, columns = np.repeat(np.arange(len(genes)), columns.shape[1]), columns.ravel()
    lifting = lift[rows, columns] > 0
    rows, columns = rows[lifting], columns[lifting]
    share = shares(lift)[rows, columns]
    return pd.DataFrame({"gene": genes[rows], "seed": seeds[columns], "lift": lift[rows, columns], "share": share})


def shares(lift: np.ndarray) -> np.ndarray:
    """Each row's positive values as parts of 1."""
    positive = np.maximum(lift, 0).astype(float)
    totals = positive.sum(axis=1, keepdims=True)
    return np.divide(positive, totals, out=positive, where=totals > 0)
