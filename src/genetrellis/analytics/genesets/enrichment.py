"""Over-representation by the one-sided hypergeometric test.

With N background genes, K of them in the set and n in the query, p is the chance of k hits or more:
the sum over i >= k of C(K, i) C(N - K, n - i) / C(N, n).
"""

import numpy as np
import pandas as pd
from scipy.special import gammaln

from genetrellis.analytics.genesets.memberships import Memberships

_SAME_GROUP = 0.5


def over_representation(sets: Memberships, in_query: np.ndarray) -> pd.DataFrame:
    """size, hits, p, expected and fold for each set. `sets.genes` is the background, which `in_query` masks."""
    background, drawn = len(sets.genes), int(in_query.sum())
    hits = sets.restricted(in_query).sizes
    expected = sets.sizes * drawn / background
    p = hypergeometric_tail(hits, background, sets.sizes, drawn)
    fold = np.divide(hits, expected, out=np.zeros(len(sets)), where=expected > 0)
    return pd.DataFrame({"size": sets.sizes, "hits": hits, "p": p, "expected": expected, "fold": fold})


def hypergeometric_tail(hits: np.ndarray, background: int, sizes: np.ndarray, drawn: int) -> np.ndarray:
    p = np.ones(len(hits))
    uncertain = hits > np.maximum(0, sizes + drawn - background)
    if not uncertain.any():
        return p
    # Many sets share a size and a number of hits.
    pairs, pair_of = np.unique(sizes[uncertain] * (drawn + 1) + hits[uncertain], return_inverse=True)
    size, least = np.divmod(pairs, drawn + 1)
    lengths = np.minimum(size, drawn) - least + 1
    starts = np.cumsum(lengths) - lengths
    count, size = np.arange(lengths.sum()) + np.repeat(least - starts, lengths), np.repeat(size, lengths)
    log_factorial = gammaln(np.arange(1, background + 2))

    def log_choose(whole: np.ndarray | int, part: np.ndarray | int) -> np.ndarray:
        return log_factorial[whole] - log_factorial[part] - log_factorial[whole - part]

    terms = log_choose(size, count) + log_choose(background - size, drawn - count) - log_choose(background, drawn)
    p[uncertain] = np.add.reduceat(np.exp(terms), starts).clip(np.finfo(float).tiny, 1)[pair_of]
    return p


def group_near_duplicates(sets: Memberships) -> np.ndarray:
    """For sets in order of merit, the position of each one's leader: the first leader with Jaccard 0.5 or more."""
    leaders = np.full(len(sets), -1)
    for row in range(len(sets)):
        if leaders[row] < 0:
            holds = np.zeros(len(sets.genes), dtype=bool)
            holds[sets.positions(row)] = True
            shared = sets.restricted(holds).sizes
            leaders[(leaders < 0) & (shared >= _SAME_GROUP * (sets.sizes + holds.sum() - shared))] = row
    return leaders
