"""p-values from draws, and their adjustment for many tests."""

from collections.abc import Callable

import numpy as np

_ENOUGH_AS_HIGH = 10


def permutation_p(as_high: np.ndarray, draws: int | np.ndarray) -> np.ndarray:
    """The observed value counts as one draw, so p is never 0."""
    return (1 + as_high) / (1 + draws)


def refined_p(
    as_high: np.ndarray,
    draws: int | np.ndarray,
    exact: Callable[[np.ndarray], np.ndarray],
    is_tested: np.ndarray | bool = True,
) -> np.ndarray:
    """The share of draws, or where under ten and under 1% of them are as high, what `exact` gives for those rows."""
    p = permutation_p(as_high, draws)
    enough = np.broadcast_to(np.minimum(_ENOUGH_AS_HIGH, np.ceil(draws / 100)), p.shape)
    if len(rows := np.flatnonzero((as_high < enough) & is_tested)):
        # These rows stay ahead of those that more draws reached.
        p[rows] = np.minimum(exact(rows), permutation_p(enough - 1, draws)[rows])
    return p


def pooled_record_p(observed: np.ndarray, highest: np.ndarray) -> np.ndarray:
    """For a value above all of its row's draws, the share of rows whose own highest draw stands out as far.

    `highest` has each row's highest draws, in rising order. A record stands out by its height above the lowest of the
    next values, in units of their mean height. Times the chance of a record, this is a p-value on average over rows.
    """
    is_known = np.isfinite(highest).all(axis=1)
    highest = np.where(is_known[:, None], highest, 0)
    spreads = highest[:, :-1].mean(axis=1) - highest[:, 0]
    if not (is_spread := highest[:, -2] > highest[:, 0]).any():
        return np.ones(len(observed))
    # Without it, a row whose draws are nearly all equal would stand out without bound.
    least = np.median(spreads[is_spread])
    drawn = np.sort(((highest[:, -1] - highest[:, 0]) / (spreads + least))[is_known])
    heights = (observed - highest[:, 1]) / (highest[:, 1:].mean(axis=1) - highest[:, 1] + least)
    as_far = len(drawn) - np.searchsorted(drawn, heights)
    return np.where(is_known & (observed > highest[:, -1]), permutation_p(as_far, len(drawn)), 1)


def benjamini_hochberg(p: np.ndarray, families: np.ndarray | None = None) -> np.ndarray:
    """Adjusts each family of tests apart. A missing p is no test, and stays missing."""
    adjusted = np.full(len(p), np.nan)
    families = np.zeros(len(p), int) if families is None else families
    for family in np.unique(families):
        rows = np.flatnonzero((families == family) & ~np.isnan(p))
        rows = rows[np.argsort(-p[rows])]
        adjusted[rows] = np.minimum.accumulate(p[rows] * len(rows) / np.arange(len(rows), 0, -1)).clip(max=1)
    return adjusted
