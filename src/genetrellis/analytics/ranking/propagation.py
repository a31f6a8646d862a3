"""Products of a network's scaled adjacency matrix with columns of values, on which the ranking methods stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from genetrellis.analytics.compute.kernels import kernel
from genetrellis.analytics.compute.threads import in_ranges
from genetrellis.analytics.ranking.network import Network
from genetrellis.analytics.ranking.ranks import SeedWeights

# Below this many products, starting threads costs more than it saves.
_WORTH_THREADS = 20_000_000


@dataclass(frozen=True)
class Spreader:
    """The adjacency matrix A, with edge scores scaled to at most 1 where there are any."""

    network: Network
    weights: np.ndarray
    strengths: np.ndarray
    """Each gene's summed weights, as a column; 1 for a gene without edges, so that it can divide."""

    @classmethod
    def of(cls, network: Network) -> "Spreader":
        weights = np.ones(len(network.neighbours), np.float32)
        if network.weights is not None and network.weights.any():
            weights = (network.weights / network.weights.max()).astype(np.float32)
        # Transposing sorts each list, so that sums do not depend on the order in which edges were stored.
        ordered = sparse.csr_array((weights, network.neighbours, network.starts), (network.size,) * 2).tocsc()
        network, weights = Network(network.starts, ordered.indices.astype(np.uint32)), ordered.data
        strengths = cls(network, weights, np.empty(0))(np.ones((network.size, 1)))
        return cls(network, weights, np.where(strengths > 0, strengths, np.float32(1)))

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """A @ values, for values of shape genes by columns."""
        values = np.ascontiguousarray(values, np.float32)
        result = np.zeros_like(values)
        work = partial(_multiply, self.network.starts, self.network.neighbours, self.weights, values, result)
        if len(self.weights) * max(values.shape[1], 8) < _WORTH_THREADS:
            work(0, len(values))
        else:
            in_ranges(work, len(values))
        return result

    def scale(self, smoothing: float) -> np.ndarray:
        """(d + smoothing * median(d))^-1/2 as a column, for strengths d."""
        return (self.strengths + np.float32(smoothing) * np.median(self.strengths)) ** -0.5


def indicator_columns(
    size: int, gene_sets: Sequence[np.ndarray] | np.ndarray, weights: SeedWeights = None
) -> np.ndarray:
    """Genes by sets: 1, or its weight, where the gene is in the set."""
    columns = np.zeros((size, len(gene_sets)), np.float32)
    for column, genes in enumerate(gene_sets):
        columns[genes, column] = 1 if weights is None else weights[column]
    return columns


@kernel
def _multiply(
    starts: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    values: np.ndarray,
    result: np.ndarray,
    first_gene: int,
    last_gene: int,
) -> None:
    width, flat = values.shape[1], values.ravel()
    for gene in range(first_gene, last_gene):
        near, near_weights = neighbours[starts[gene] : starts[gene + 1]], weights[starts[gene] : starts[gene + 1]]
        if width == 1:
            total = np.float32(0)
            for slot in range(len(near)):
                total += near_weights[slot] * flat[near[slot]]
            result[gene, 0] = total
        else:
            row = result[gene]
            for slot in range(len(near)):
                weight, other = near_weights[slot], values[near[slot]]
                for column in range(width):
                    row[column] += weight * other[column]
