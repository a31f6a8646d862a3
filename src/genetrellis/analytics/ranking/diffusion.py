"""Diffusion from the seeds along the edges, weighted by their scores.

With strengths d (summed edge scores) and S = diag(d + 4 median(d))^-1/2, heat spreads by W = S A S. Adding to the
strengths keeps a gene with one or two edges from taking all of a neighbour's heat. The scores are
sum over k = 1..8 of (W / 2)^k y, where y is d^-1/4 on the seeds, times their weights: a hub says less about its
neighbours.
"""

from collections.abc import Sequence

import numpy as np

from genetrellis.analytics.ranking.propagation import Spreader, indicator_columns
from genetrellis.analytics.ranking.ranks import SeedWeights

_SMOOTHING = 4
_DECAY = 0.5
_STEPS = 8
_SEED_POWER = -0.25


class Diffusion:
    batch = 64

    def __init__(self, spread: Spreader) -> None:
        self._spread = spread
        self._scale = spread.scale(_SMOOTHING)
        self._seed_heat = spread.strengths**_SEED_POWER

    def scores(self, seed_sets: Sequence[np.ndarray], weights: SeedWeights = None) -> np.ndarray:
        return self._diffuse(self._seed_heat * indicator_columns(len(self._scale), seed_sets, weights)).astype(float)

    def lift(self, genes: np.ndarray, seeds: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        return self.terms(genes)[:, seeds] * weights

    def terms(self, genes: np.ndarray) -> np.ndarray:
        # W is symmetric, so what a seed sends to a gene is what the gene would send to the seed.
        return (self._seed_heat * self._diffuse(indicator_columns(len(self._scale), genes[:, None]))).T

    def _diffuse(self, heat: np.ndarray) -> np.ndarray:
        total = np.zeros_like(heat)
        for _ in range(_STEPS):
            heat = _DECAY * self._scale * self._spread(self._scale * heat)
            total += heat
        return total
