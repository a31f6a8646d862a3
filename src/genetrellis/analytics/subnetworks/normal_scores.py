"""Puts any scores on one scale, and takes out what they owe to the genes' degrees.

Only ranks count: the gene of rank r among n gets z = Phi^-1((r - 1/2) / n), and tied genes share their mean z. So a
gene is strong only in comparison with the others, even where half of all genes change. A cubic trend in the
logarithm of the degree is then subtracted.
"""

import numpy as np
from scipy.special import ndtri

_LEAST_SPREAD = 0.5
_GENES_FOR_A_COEFFICIENT = 100
_FULL_STRATUM = 100
_LEAST_STRATUM = 30
_WIDE_STRATUM = 1.2


def directed_scores(scores: np.ndarray, degrees: np.ndarray, *, signed: bool) -> dict[str, np.ndarray]:
    """z for each direction that is searched. Without a sign, large scores are the strong ones."""
    if not signed:
        return {"high": _normal_scores(scores, degrees)}
    rising = _normal_scores(scores, degrees)
    return {
        "up": np.where(scores > 0, rising, np.minimum(rising, 0)),
        "down": np.where(scores < 0, -rising, np.minimum(-rising, 0)),
        "both": _normal_scores(np.abs(scores), degrees),
    }


def degree_strata(degrees: np.ndarray) -> np.ndarray:
    """A number for each gene, which it shares with genes of nearly the same degree. Strata of hubs are small."""
    levels, level_of_gene, counts = np.unique(degrees, return_inverse=True, return_counts=True)
    strata = np.zeros(len(levels), int)
    stratum, filled, highest = 0, 0, levels[-1]
    for level in reversed(range(len(levels))):
        is_wide = highest > _WIDE_STRATUM * levels[level]
        if filled >= (_LEAST_STRATUM if is_wide else _FULL_STRATUM):
            stratum, filled, highest = stratum + 1, 0, levels[level]
        strata[level] = stratum
        filled += counts[level]
    return strata[level_of_gene]


def _normal_scores(scores: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    _, level_of_gene, counts = np.unique(scores, return_inverse=True, return_counts=True)
    quantiles = ndtri((np.arange(len(scores)) + 0.5) / len(scores))
    z = (np.add.reduceat(quantiles, np.cumsum(counts) - counts) / counts)[level_of_gene]
    powers = np.vander(np.log(degrees), min(4, 1 + len(z) // _GENES_FOR_A_COEFFICIENT))
    rest = z - powers @ np.linalg.lstsq(powers, z)[0]
    if len(counts) == 1:
        return rest
    return np.asarray(rest / max(rest.std() / z.std(), _LEAST_SPREAD))
