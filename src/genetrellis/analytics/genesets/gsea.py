"""Gene set enrichment analysis of a ranked list. The p-value is among random sets whose score has the same sign."""

import numpy as np
import pandas as pd

from genetrellis.analytics.compute.kernels import kernel
from genetrellis.analytics.genesets.gsea_null import LOWEST_P, plain_scores, tail_probabilities
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.genesets.running_sum import enrichment_score, whole_weights
from genetrellis.analytics.stats.significance import permutation_p

# With fewer plain draws as extreme as this, the multilevel estimate is the more precise.
_RESOLVED = 30


def ranked(scores: pd.Series, random_seed: int) -> pd.Series:
    """Highest first. Ties fall in a random order that the order of the rows cannot change.

    The alphabet would not do: it keeps gene families together, which looks like enrichment.
    """
    shuffled = scores.sort_index().take(np.random.default_rng(random_seed).permutation(len(scores)))
    return shuffled.sort_values(ascending=False, kind="stable")


def preranked(
    scores: np.ndarray, sets: Memberships, *, power: float = 1, draws: int = 2000, random_seed: int = 0
) -> tuple[pd.DataFrame, Memberships]:
    """size, es, nes and p for each set, and its leading edge. `sets.genes` are in the falling order of `scores`."""
    weights = whole_weights(scores, power)
    sets = sets.ordered()
    es, leading = _observe(sets.starts, sets.members.astype(np.int64), weights)
    sizes, size_of = np.unique(sets.sizes, return_inverse=True)
    null = plain_scores(weights, sizes, draws, random_seed)
    nes, p = np.empty((2, len(sets)))
    for sign in (1, -1):
        rows = np.flatnonzero((es > 0) == (sign > 0))
        ordered = np.sort(sign * null.T, axis=1)
        same_sign, sums = (ordered > 0).sum(axis=1)[size_of[rows]], np.maximum(ordered, 0).sum(axis=1)[size_of[rows]]
        as_high = draws - np.array([ordered[size_of[row]].searchsorted(sign * es[row] - 1e-12) for row in rows])
        # Among scores without a sign, no random set may lean to the bottom. The others then give the scale.
        usual = np.divide(sums, same_sign, out=np.abs(null).mean(axis=0)[size_of[rows]], where=same_sign > 0)
        nes[rows] = es[rows] / usual
        p[rows] = permutation_p(as_high, same_sign)
        if (far := as_high < _RESOLVED).any():
            tail = tail_probabilities(weights[::sign].copy(), sets.sizes[rows[far]], sign * es[rows[far]], random_seed)
            p[rows[far]] = tail / permutation_p(same_sign[far], draws)
    table = pd.DataFrame({"size": sets.sizes, "es": es, "nes": nes, "p": p.clip(LOWEST_P, 1)})
    slots = np.flatnonzero(leading)
    return table, Memberships(sets.genes, slots.searchsorted(sets.starts), sets.members[slots])


@kernel
def _observe(starts: np.ndarray, members: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each set's score, and a mask of the members up to its peak, or from its trough on."""
    scores, leading = np.empty(len(starts) - 1), np.zeros(len(members), np.bool_)
    for row in range(len(scores)):
        positions = members[starts[row] : starts[row + 1]]
        own = weights[positions]
        scores[row] = enrichment_score(positions, own, len(weights))
        scale, fall, risen = 1 / own.sum(), 1 / (len(weights) - len(positions)), 0
        for member in range(len(positions)):
            before, risen = risen, risen + own[member]
            height = (risen if scores[row] > 0 else before) * scale - (positions[member] - member) * fall
            if abs(height - scores[row]) < 1e-12:
                first, last = (0, member + 1) if scores[row] > 0 else (member, len(positions))
                leading[starts[row] + first : starts[row] + last] = True
                break
    return scores, leading
