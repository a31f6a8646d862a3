"""Intervals of a genome whose chromosomes are laid end to end, so that one pair of arrays holds them all.

bioframe has these operations too, but importing it takes longer than they do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

# Twice the longest chromosome, so that no window reaches the next one.
_SPACING = 2**33


@dataclass(frozen=True)
class Intervals:
    """They start at 0 and exclude their end."""

    starts: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, chromosomes: np.ndarray, starts: pd.Series, ends: pd.Series) -> "Intervals":
        """`chromosomes` are numbers. Rows with -1 are left out."""
        offsets, kept = chromosomes.astype(np.int64) * _SPACING, chromosomes >= 0
        return cls((offsets + starts.to_numpy())[kept], (offsets + ends.to_numpy())[kept])

    @classmethod
    def joined(cls, parts: Sequence["Intervals"]) -> "Intervals":
        return cls(*np.hstack([np.empty((2, 0), np.int64), *([part.starts, part.ends] for part in parts)]))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: np.ndarray) -> "Intervals":
        return Intervals(self.starts[rows], self.ends[rows])

    def table(self, names: np.ndarray) -> pd.DataFrame:
        chromosomes, starts = np.divmod(self.starts, _SPACING)
        return pd.DataFrame({"chrom": names[chromosomes], "start": starts, "end": starts + self.ends - self.starts})

    def distinct(self) -> "Intervals":
        return Intervals(*np.unique([self.starts, self.ends], axis=1))

    def widened(self, bases: int) -> "Intervals":
        return Intervals(self.starts - bases, self.ends + bases)

    def merged(self) -> "Intervals":
        """Those that overlap or touch become one."""
        if not len(self):
            return self
        ordered = self[np.argsort(self.starts)]
        reached = np.maximum.accumulate(ordered.ends)
        is_gap = ordered.starts[1:] > reached[:-1]
        return Intervals(ordered.starts[np.append(True, is_gap)], reached[np.append(is_gap, True)])

    def covered(self, depth: int) -> "Intervals":
        """The bases that lie in at least `depth` intervals."""
        edges, positions = np.unique([self.starts, self.ends], return_inverse=True)
        deep = np.bincount(positions.ravel(), np.repeat([1, -1], len(self))).cumsum()[:-1] >= depth
        return Intervals(edges[:-1], edges[1:])[deep].merged()

    def pairs(self, others: "Intervals") -> tuple[np.ndarray, np.ndarray]:
        """The positions of each two that share a base. An empty interval stands for the base that follows it."""
        holders, held = self._holding(others.starts, "left")
        other_holders, own_held = others._holding(self.starts, "right")
        return np.concatenate([holders, own_held]), np.concatenate([held, other_holders])

    def overlap(self, others: "Intervals") -> np.ndarray:
        return np.bincount(self.pairs(others)[0], minlength=len(self)) > 0

    def _holding(self, bases: np.ndarray, side: Literal["left", "right"]) -> tuple[np.ndarray, np.ndarray]:
        """The positions of each interval and each base in it. With `right`, an interval's first base does not count."""
        order = np.argsort(bases)
        first = bases[order].searchsorted(self.starts, side)
        counts = bases[order].searchsorted(np.maximum(self.ends, self.starts + 1)) - first
        within = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        return np.repeat(np.arange(len(self)), counts), order[np.repeat(first, counts) + within]
