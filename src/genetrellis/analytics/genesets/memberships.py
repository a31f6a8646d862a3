"""Which genes belong to which sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

if TYPE_CHECKING:
    from scipy import sparse


def positions_in(known: pd.Index, genes: pd.Index) -> np.ndarray:
    """As `known.get_indexer`, which would first turn every symbol into a Python object."""
    if known.empty or genes.empty:
        return np.full(len(genes), -1, np.int32)
    return pc.index_in(pa.array(genes.array), pa.array(known.array)).fill_null(-1).to_numpy()


@dataclass(frozen=True)
class Memberships:
    """Set s holds the genes at the positions `members[starts[s]:starts[s + 1]]`, each once."""

    genes: pd.Index
    starts: np.ndarray
    members: np.ndarray

    @classmethod
    def from_sizes(cls, genes: pd.Index, sizes: Sequence[int] | np.ndarray, members: np.ndarray) -> "Memberships":
        return cls(genes, np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64), members.astype(np.int32))

    @classmethod
    def from_pairs(cls, genes: pd.Index, sets: int, owners: np.ndarray, members: np.ndarray) -> "Memberships":
        """From a set and a gene for each membership, in any order and with repeats."""
        pairs = np.sort(owners.astype(np.int64) * len(genes) + members)
        owners, members = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(len(genes), 1))
        return cls.from_sizes(genes, np.bincount(owners, minlength=sets), members)

    @classmethod
    def joined(cls, parts: Sequence["Memberships"]) -> "Memberships":
        """The sets of all parts, which share their `genes`, in order."""
        sizes = np.concatenate([part.sizes for part in parts])
        return cls.from_sizes(parts[0].genes, sizes, np.concatenate([part.members for part in parts]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    def positions(self, row: int) -> np.ndarray:
        return self.members[self.starts[row] : self.starts[row + 1]]

    def symbols(self, row: int) -> list[str]:
        return sorted(self.genes[self.positions(row)])

    def sums(self, values: np.ndarray) -> np.ndarray:
        """For each set, the sum of a value over its genes."""
        sums = np.zeros(len(self), np.result_type(values, np.int64))
        filled = self.sizes > 0
        if filled.any():
            sums[filled] = np.add.reduceat(values[self.members], self.starts[:-1][filled], dtype=sums.dtype)
        return sums

    def take(self, rows: np.ndarray) -> "Memberships":
        """The sets at these positions, or where this mask holds."""
        sizes = self.sizes[rows]
        shifts = np.repeat(self.starts[:-1][rows] - (np.cumsum(sizes) - sizes), sizes)
        return self.from_sizes(self.genes, sizes, self.members[np.arange(len(shifts)) + shifts])

    def restricted(self, kept: np.ndarray) -> "Memberships":
        """The same sets without the genes that this mask over `genes` leaves out."""
        slots = np.flatnonzero(kept.take(self.members))
        return Memberships(self.genes, np.searchsorted(slots, self.starts), self.members[slots])

    def within(self, genes: pd.Index) -> "Memberships":
        """The same sets cut to `genes`, with members as positions in that list."""
        position = positions_in(genes, self.genes)
        cut = self.restricted(position >= 0)
        return Memberships(genes, cut.starts, position[cut.members])

    def ordered(self) -> "Memberships":
        """The same sets, with members in the order of `genes`."""
        owners = np.repeat(np.arange(len(self)), self.sizes)
        members = np.sort(owners * len(self.genes) + self.members) % len(self.genes)
        return Memberships(self.genes, self.starts, members.astype(np.int32))

    def listings(self) -> list[str]:
        """Each set's symbols in the order of `genes`, joined by commas."""
        symbols = self.genes.take(self.ordered().members).tolist()
        return [",".join(symbols[start:stop]) for start, stop in pairwise(self.starts.tolist())]

    def matrix(self) -> "sparse.csr_array":
        """Sets by genes."""
        from scipy import sparse

        ones = np.ones(len(self.members), np.float32)
        return sparse.csr_array((ones, self.members.copy(), self.starts), shape=(len(self), len(self.genes)))
