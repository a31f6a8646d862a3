"""A simple undirected network, as the methods take it."""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.compute.kernels import kernel


@dataclass(frozen=True)
class Network:
    """Genes are numbered from 0. The neighbours of gene g are `neighbours[starts[g]:starts[g + 1]]`."""

    starts: np.ndarray
    neighbours: np.ndarray
    weights: np.ndarray | None = None
    """Aligned with `neighbours`."""

    @classmethod
    def from_edges(
        cls, size: int, first: np.ndarray, second: np.ndarray, weights: np.ndarray | None = None
    ) -> "Network":
        """Ignores direction and self-loops. A repeated edge counts once, with its highest weight."""
        given = np.empty(0) if weights is None else np.asarray(weights, np.float64)
        starts, neighbours, kept = _both_directions(
            size, np.asarray(first, np.int32), np.asarray(second, np.int32), given
        )
        _drop_repeats(starts, neighbours, kept)
        return cls(starts, neighbours[: starts[-1]], None if weights is None else kept[: starts[-1]])

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @property
    def degrees(self) -> np.ndarray:
        return np.diff(self.starts)


@kernel
def _both_directions(
    size: int, first: np.ndarray, second: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    starts = np.zeros(size + 1, np.int64)
    for edge in range(len(first)):
        starts[first[edge] + 1] += 1
        starts[second[edge] + 1] += 1
    for gene in range(size):
        starts[gene + 1] += starts[gene]
    free = starts.copy()
    neighbours = np.empty(2 * len(first), np.uint32)
    placed = np.empty(2 * len(weights))
    for edge in range(len(first)):
        for gene, other in ((first[edge], second[edge]), (second[edge], first[edge])):
            neighbours[free[gene]] = other
            if len(weights):
                placed[free[gene]] = weights[edge]
            free[gene] += 1
    return starts, neighbours, placed


@kernel
def _drop_repeats(starts: np.ndarray, neighbours: np.ndarray, weights: np.ndarray) -> None:
    """Closes up the lists in place, without repeats and self-loops."""
    last_slot = np.full(len(starts), -1)
    filled = 0
    for gene in range(len(starts) - 1):
        start, starts[gene] = starts[gene], filled
        for slot in range(start, starts[gene + 1]):
            other = neighbours[slot]
            if last_slot[other] >= starts[gene]:
                if len(weights):
                    weights[last_slot[other]] = max(weights[last_slot[other]], weights[slot])
            elif other != gene:
                last_slot[other] = filled
                neighbours[filled] = other
                if len(weights):
                    weights[filled] = weights[slot]
                filled += 1
    starts[-1] = filled
