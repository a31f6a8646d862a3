"""Whether modules hold in other samples: are their genes more correlated there than random genes?

A module's score is the weighted mean of its standardised genes, and its density the weighted mean correlation of its
pairs of genes: (variance of the score - sum of w^2) / (1 - sum of w^2), for weights w that sum to 1. Each draw puts a
random gene of like variance in the place of each member, since genes that vary more also correlate more. Trends that
all genes share are in the draws too, so they preserve nothing. z is the density less the draws' mean, in the draws'
deviations, like the density statistics of Langfelder et al. (2011).

Beyond the highest draws, p follows an exponential tail in the score's deviation. The true tail is nearer to a normal
one, so such a p errs on the high side.
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.expression.pca_and_clustering import standardised
from genetrellis.analytics.stats.significance import benjamini_hochberg, permutation_p

LEAST_GENES = 3
_DRAWS_IN_A_TASK = 100
_TAIL_SHARE = 0.04
_LEAST_STRATUM = 50
_STRATUM_TO_MODULE = 3


def module_scores(expression: np.ndarray, memberships: sparse.csr_array) -> np.ndarray:
    """Samples by modules, from genes by samples and modules by genes. A module without genes has no scores."""
    scores = (_weights(memberships) @ standardised(expression)).T
    return np.where(np.diff(memberships.indptr) > 0, scores, np.nan)


def preservation(expression: np.ndarray, memberships: sparse.csr_array, draws: int, random_seed: int) -> pd.DataFrame:
    """z, p, padj, correlation and expected for each row of `memberships`. `expression` has all genes, no gaps."""
    tested = np.flatnonzero(np.diff(memberships.indptr) >= LEAST_GENES)
    by_variance = np.argsort(expression.var(axis=1), kind="stable")
    profiles = standardised(expression[by_variance]).astype(np.float32)
    weights = _weights(memberships[tested][:, by_variance]).astype(np.float32)
    tasks = [(first, min(_DRAWS_IN_A_TASK, draws - first)) for first in range(0, draws, _DRAWS_IN_A_TASK)]
    drawn = np.hstack([*spread(partial(_draw, profiles, weights, random_seed), tasks, "Drawing random genes")])
    observed = _variances(weights, profiles)
    own = weights.power(2).sum(axis=1)
    deviation = drawn.std(axis=1, ddof=1)
    p = np.array([_upper_p(*pair) for pair in zip(np.sqrt(observed), np.sqrt(drawn), strict=True)])
    table = pd.DataFrame(
        {
            "z": (observed - drawn.mean(axis=1)) / np.where(deviation > 1e-6, deviation, np.inf),
            "p": p,
            "padj": benjamini_hochberg(p),
            "correlation": (observed - own) / (1 - own),
            "expected": (drawn.mean(axis=1) - own) / (1 - own),
        },
        tested,
    )
    return table.reindex(range(memberships.shape[0]))


def _weights(memberships: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(memberships.sum(axis=1), 1e-12), format="csr") @ memberships


def _variances(weights: sparse.csr_array, profiles: np.ndarray) -> np.ndarray:
    return np.square(weights @ profiles).mean(axis=1, dtype=float)


def _draw(profiles: np.ndarray, weights: sparse.csr_array, random_seed: int, task: tuple[int, int]) -> np.ndarray:
    """Modules by draws: the variance of the score, with the genes shuffled among their neighbours in variance."""
    first, draws = task
    random, sizes = np.random.default_rng([random_seed, first]), np.diff(weights.indptr)
    # A module that filled its strata would be compared with itself. Doubling lets many modules share their shuffles.
    doublings = np.ceil(np.log2(np.maximum(_STRATUM_TO_MODULE * sizes / _LEAST_STRATUM, 1))).astype(int)
    variances = np.empty((len(sizes), draws))
    for doubling in np.unique(doublings):
        strata = np.array_split(np.arange(len(profiles)), max(1, len(profiles) // (_LEAST_STRATUM << doubling)))
        shuffles = np.hstack([random.permuted(np.tile(stratum, (draws, 1)), axis=1) for stratum in strata])
        rows = np.flatnonzero(doublings == doubling)
        some = weights[rows]
        for draw, shuffle in enumerate(shuffles):
            shuffled = sparse.csr_array((some.data, shuffle[some.indices], some.indptr), some.shape)
            variances[rows, draw] = _variances(shuffled, profiles)
    return variances


def _upper_p(observed: float, drawn: np.ndarray) -> float:
    count = int(_TAIL_SHARE * len(drawn))
    threshold, *highest = np.sort(drawn)[-count - 1 :]
    excess = np.mean(highest) - threshold
    if observed <= threshold + 1e-6 or excess < 1e-6:
        return float(permutation_p(np.array(np.sum(drawn >= observed - 1e-6)), len(drawn)))
    # The exponential tail, averaged over what `count` draws leave unknown of its scale.
    beyond = (1 + (observed - threshold) / (count * excess)) ** -count
    return max(float(permutation_p(np.array(count), len(drawn)) * beyond), float(np.finfo(float).tiny))
