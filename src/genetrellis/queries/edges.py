"""The edges of a network as arrays, which need no database."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Edges:
    """Pairs of positions in a list of genes."""

    first: np.ndarray
    second: np.ndarray
    scores: np.ndarray | None = None

    def simplified(self, size: int) -> "Edges":
        """Each pair of `size` genes once, in sorted order, with its highest score and without self-loops."""
        low, high = np.minimum(self.first, self.second), np.maximum(self.first, self.second)
        # Narrow numbers sort and divide several times faster.
        pairs = low.astype(np.int32 if size**2 < 2**31 else np.int64) * size + high
        if self.scores is None:
            pairs = np.sort(pairs[low != high])
            return Edges(*_ends(pairs[_first_of_each(pairs)], size))
        order = np.argsort(pairs)
        order = order[(low != high)[order]]
        starts = np.flatnonzero(_first_of_each(pairs[order]))
        return Edges(*_ends(pairs[order[starts]], size), np.maximum.reduceat(self.scores[order], starts))

    def degrees(self, size: int) -> np.ndarray:
        return np.bincount(self.first, minlength=size) + np.bincount(self.second, minlength=size)


def _first_of_each(ordered: np.ndarray) -> np.ndarray:
    first = np.ones(len(ordered), dtype=bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first


def _ends(pairs: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    low = pairs // size
    return low.astype(np.int32, copy=False), (pairs - low * size).astype(np.int32, copy=False)
