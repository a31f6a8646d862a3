"""What a KMF analysis finds."""

from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Modules:
    labels: np.ndarray
    """Each gene's main module, counted from 0 in falling order of size, or -1 for none."""
    memberships: np.ndarray
    """Genes by modules: 1 for a module's hub, and 0 for genes outside it."""
    couplings: np.ndarray
    stability: np.ndarray
    """How well each module recurs in halves of the samples, from 0 to 1."""
    chosen: bool
    """Whether the data chose the number of modules."""
    alpha: float
    beta: float
    objectives: list[float]
    """After each step of the factorisation."""
    profiles: np.ndarray
    """Genes by samples, with mean 0 and length 1."""

    @property
    def count(self) -> int:
        return len(self.couplings)

    @property
    def main_memberships(self) -> np.ndarray:
        return np.where(self.labels[:, None] == np.arange(self.count), self.memberships, 0)

    def by_size(self) -> "Modules":
        """With the largest module first, and without any that is no gene's main one."""
        sizes = (self.memberships > 0).sum(axis=0)
        order = np.argsort(-sizes, kind="stable")
        order = order[np.isin(order, self.labels)]
        numbers = np.full(self.count + 1, -1)
        numbers[order] = np.arange(len(order))
        memberships = self.memberships[:, order].astype(float)
        return replace(
            self,
            labels=numbers[self.labels],
            memberships=memberships / memberships.max(axis=0),
            couplings=self.couplings[np.ix_(order, order)],
            stability=self.stability[order],
        )

    def similarity(self, rows: np.ndarray) -> np.ndarray:
        """The correlations of some genes."""
        return self.profiles[rows] @ self.profiles[rows].T
