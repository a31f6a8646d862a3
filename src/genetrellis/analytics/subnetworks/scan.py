"""The scan statistic of neighbourhoods, and its p-value against shuffled scores.

Suppose that a share f of a neighbourhood's genes is active, with z drawn from N(m, 1) in place of N(0, 1). The log
likelihood ratio of the neighbourhood is then the sum over its genes of log(1 - f + f exp(m z - m^2 / 2)). A search
takes the highest sum over every centre and size. Each shuffle moves the scores among genes of nearly the same degree,
and repeats that whole search.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.compute.kernels import kernel

SHIFT = 2.2
ACTIVE_SHARE = 0.3
_SHUFFLES_IN_A_TASK = 64
_TAIL = 0.2


def log_ratios(z: np.ndarray, shift: float = SHIFT) -> np.ndarray:
    """How much likelier each z is for an active gene."""
    return shift * z - shift**2 / 2


def evidence(z: np.ndarray, share: float = ACTIVE_SHARE) -> np.ndarray:
    """Each gene's term of the sum. A gene whose z is NaN adds 0, as does the filling of a short neighbourhood."""
    terms = np.log1p(share * np.expm1(log_ratios(z)))
    return np.append(np.nan_to_num(terms), 0).astype(np.float32)


def shuffled_maxima(
    closest: np.ndarray, directions: Sequence[np.ndarray], strata: np.ndarray, shuffles: int, seed: int
) -> np.ndarray:
    """Directions by kinds of neighbourhood by shuffles. `directions` holds z, which is NaN outside the `strata`."""
    scored = np.flatnonzero(~np.isnan(directions[0]))
    by_stratum = np.split(scored[np.argsort(strata, kind="stable")], np.cumsum(np.bincount(strata))[:-1])

    def search(task: tuple[int, int]) -> np.ndarray:
        direction, start = task
        random = np.random.default_rng([seed, start])
        terms = np.repeat(evidence(directions[direction])[:, None], min(_SHUFFLES_IN_A_TASK, shuffles - start), axis=1)
        for genes in by_stratum:
            terms[genes] = random.permuted(terms[genes], axis=0)
        return np.array([_highest_in_each_column(kind, terms) for kind in closest])

    tasks = product(range(len(directions)), range(0, shuffles, _SHUFFLES_IN_A_TASK))
    maxima = np.hstack(list(spread(search, tasks, "Shuffling")))
    return maxima.reshape(len(closest), len(directions), shuffles).swapaxes(0, 1)


def p_value(statistic: float, maxima: np.ndarray) -> float:
    """The chance that a search of shuffled scores reaches the statistic.

    Above the highest fifth of the shuffles an exponential tail is fitted, so that their number sets no floor. It falls
    no faster than exp(-statistic), as that of a likelihood ratio does.
    """
    # Sums of the same terms in another order differ by rounding.
    reached = int(np.count_nonzero(maxima >= statistic - 1e-3))
    counted = (reached + 1) / (len(maxima) + 1)
    if counted >= _TAIL:
        return counted
    start = float(np.quantile(maxima, 1 - _TAIL))
    scale = max(float(np.mean(maxima[maxima >= start])) - start, 1)
    fitted = _TAIL * np.exp((start - statistic) / scale)
    # Tied scores make the tail rise in steps, which the fit would smooth away.
    return float(max(fitted, counted if reached > 1 else np.finfo(float).tiny))


@kernel
def highest_at_each_centre(closest: np.ndarray, terms: np.ndarray) -> np.ndarray:
    highest = np.zeros(len(closest), np.float32)
    for centre in range(len(closest)):
        total = best = np.float32(0)
        for gene in closest[centre]:
            total += terms[gene]
            best = max(best, total)
        highest[centre] = best
    return highest


@kernel
def _highest_in_each_column(closest: np.ndarray, terms: np.ndarray) -> np.ndarray:
    width = terms.shape[1]
    highest, totals = np.zeros(width, np.float32), np.zeros(width, np.float32)
    for centre in range(len(closest)):
        totals[:] = 0
        for gene in closest[centre]:
            row = terms[gene]
            for column in range(width):
                total = totals[column] + row[column]
                totals[column] = total
                highest[column] = total if total > highest[column] else highest[column]
    return highest
