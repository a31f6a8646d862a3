"""The overlap of `overlap.py` from a list of pairs. For few seeds or a small network, that needs no compiled loops."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from genetrellis.analytics.ranking.ranks import SeedWeights


@dataclass
class PairOverlap:
    """Each pair of a seed and a gene that share a neighbour, as positions among `size` genes."""

    size: int
    seeds: np.ndarray
    genes: np.ndarray
    similarity: np.ndarray
    batch: int = 500

    @classmethod
    def walked(cls, size: int, first: np.ndarray, second: np.ndarray, seeds: np.ndarray) -> Self:
        """Counts the paths of two steps from each seed. The edges hold each pair once."""
        ends, other_ends = np.concatenate([first, second]), np.concatenate([second, first])
        from_seed = np.isin(ends, seeds)
        onward = np.isin(ends, other_ends[from_seed])
        paths = pd.merge(
            pd.DataFrame({"seed": ends[from_seed], "middle": other_ends[from_seed]}),
            pd.DataFrame({"middle": ends[onward], "gene": other_ends[onward]}),
        )
        paths = paths[paths["seed"] != paths["gene"]]
        pairs, shared = np.unique(paths["seed"].astype(np.int64) * size + paths["gene"], return_counts=True)
        starts, genes = np.divmod(pairs, size)
        degrees = np.bincount(ends, minlength=size)
        total = degrees[starts] + degrees[genes]
        return cls(size, starts, genes, (shared / (total - shared) + 2 * shared / total) / 2)

    def scores(self, seed_sets: Sequence[np.ndarray], weights: SeedWeights = None) -> np.ndarray:
        columns = np.zeros((self.size, len(seed_sets)))
        for place, seeds in enumerate(seed_sets):
            of_genes = np.bincount(seeds, None if weights is None else weights[place], self.size)
            columns[:, place] = np.bincount(self.genes, self.similarity * of_genes[self.seeds], self.size)
        return columns

    def lift(self, genes: np.ndarray, seeds: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        rows, columns = pd.Index(genes).get_indexer(self.genes), pd.Index(seeds).get_indexer(self.seeds)
        wanted = (rows >= 0) & (columns >= 0)
        matrix = np.zeros((len(genes), len(seeds)))
        matrix[rows[wanted], columns[wanted]] = self.similarity[wanted]
        return matrix * weights
