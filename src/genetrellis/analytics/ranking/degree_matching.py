"""Random genes with about the same degrees as given ones, so that hubs are compared with hubs."""

import numpy as np

_WIDTH = 1.15
_LEAST_GENES = 25


def degree_bins(degrees: np.ndarray) -> np.ndarray:
    """Each gene's bin, from 0 for the hubs. A bin spans 15% in degree, or more until it holds 25 genes."""
    levels, level_of, counts = np.unique(-degrees, return_inverse=True, return_counts=True)
    bins = np.zeros(len(levels), int)
    current, held, top, left = 0, 0, -levels[0], len(degrees)
    for index, (degree, count) in enumerate(zip(-levels, counts, strict=True)):
        if min(held, left) >= _LEAST_GENES and degree * _WIDTH < top:
            current, held, top = current + 1, 0, degree
        bins[index] = current
        held, left = held + count, left - count
    return bins[level_of]


def draw_without_replacement(size: int, count: int, draws: int, random: np.random.Generator) -> np.ndarray:
    """`count` rows by `draws` columns: each column starts a random permutation of `range(size)`."""
    shuffled = np.empty((size, draws), np.min_scalar_type(size))
    shuffled[:] = np.arange(size)[:, None]
    flat, columns = shuffled.ravel(), np.arange(draws)
    for row in range(count):
        picks = random.integers(row, size, draws) * draws + columns
        picked = flat[picks]
        flat[picks] = shuffled[row]
        shuffled[row] = picked
    return shuffled[:count]


def matched_sets(bins: np.ndarray, genes: np.ndarray, draws: int, random: np.random.Generator) -> np.ndarray:
    """A row for each draw: as many genes from each bin as `genes` has there."""
    parts = []
    for level, count in zip(*np.unique(bins[genes], return_counts=True), strict=True):
        pool = np.flatnonzero(bins == level)
        parts.append(pool[draw_without_replacement(len(pool), count, draws, random)])
    return np.sort(np.vstack(parts).T, axis=1)
