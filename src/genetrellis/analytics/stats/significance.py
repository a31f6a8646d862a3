"""p-values from draws, and their adjustment for many tests."""

import numpy as np


def permutation_p(as_high: np.ndarray, draws: int | np.ndarray) -> np.ndarray:
    """The observed value counts as one draw, so p is never 0."""
    return (1 + as_high) / (1 + draws)


def benjamini_hochberg(p: np.ndarray, families: np.ndarray | None = None) -> np.ndarray:
    """Adjusts each family of tests apart. A missing p is no test, and stays missing."""
    adjusted = np.full(len(p), np.nan)
    families = np.zeros(len(p), int) if families is None else families
    for family in np.unique(families):
        rows = np.flatnonzero((families == family) & ~np.isnan(p))
        rows = rows[np.argsort(-p[rows])]
        adjusted[rows] = np.minimum.accumulate(p[rows] * len(rows) / np.arange(len(rows), 0, -1)).clip(max=1)
    return adjusted
