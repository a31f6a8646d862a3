"""Samples that belong together, such as those of one subject."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Blocks:
    codes: np.ndarray
    """The block of each sample."""
    members: "csr_array"
    """Blocks by samples."""

    @classmethod
    def of(cls, labels: pd.Series | np.ndarray) -> "Blocks":
        from scipy.sparse import csr_array

        codes = pd.factorize(labels)[0]
        return cls(codes, csr_array((np.ones(len(codes)), (codes, np.arange(len(codes))))))

    def __len__(self) -> int:
        return int(self.members.shape[0])

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.codes)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Over the last axis, which is the samples'."""
        return (self.members @ values.reshape(-1, len(self.codes)).T).T.reshape(*values.shape[:-1], len(self))

    def merged(self, values: np.ndarray, *, are_counts: bool = False) -> np.ndarray:
        """One column for each block: the sum of its counts, or else the mean of the values that it has."""
        if are_counts:
            return self.sums(values)
        present = self.sums((~np.isnan(values)).astype(float))
        return self.sums(np.nan_to_num(values)) / np.where(present > 0, present, np.nan)

    def sums_with(self, weights: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Genes by columns by blocks: the sums of each column under each gene's weights."""
        return np.stack([self.sums(weights * column) for column in columns.T], axis=1)

    def means(self, values: np.ndarray) -> np.ndarray:
        """Each value replaced by the mean of its block."""
        return (self.sums(values) / self.sizes)[..., self.codes]
