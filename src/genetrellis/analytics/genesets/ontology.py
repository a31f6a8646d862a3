"""The true-path rule: a gene annotated to a term belongs to every term above it, over is_a and part_of."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from genetrellis.analytics.genesets.memberships import Memberships


@dataclass(frozen=True)
class Hierarchy:
    """Links between terms, which are numbered from 0."""

    size: int
    children: np.ndarray
    parents: np.ndarray

    def descendants(self) -> sparse.csr_array:
        """Terms by terms: true where the column is the row's term or lies below it."""
        ones = np.ones(len(self.children), dtype=bool)
        below = sparse.csr_array((ones, (self.parents, self.children)), shape=(self.size, self.size))
        reached = sparse.eye_array(self.size, dtype=bool, format="csr")
        newest = reached
        # Only what is new goes on, so a cycle that an edit made still ends.
        while newest.nnz:
            newest = (newest @ below) > reached
            reached = reached + newest
        return reached


def propagate(hierarchy: Hierarchy, direct: Memberships, terms: np.ndarray) -> Memberships:
    """The genes of each of `terms`, given each term's direct annotations."""
    genes = hierarchy.descendants()[terms].astype(np.float32) @ direct.matrix()
    return Memberships.from_sizes(direct.genes, np.diff(genes.indptr), genes.indices)
