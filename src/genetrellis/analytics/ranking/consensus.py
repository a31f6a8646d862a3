"""The consensus of all methods: small neural networks that weigh the evidence for each gene.

They were trained once, by `scripts/train_consensus.py`, to put hidden members of gene sets first. They know no gene,
only how to read evidence, so they serve any network and organism.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from genetrellis.analytics.ranking.consensus_features import Evidence
from genetrellis.analytics.ranking.diffusion import Diffusion
from genetrellis.analytics.ranking.network import Network
from genetrellis.analytics.ranking.overlap import Overlap
from genetrellis.analytics.ranking.propagation import Spreader
from genetrellis.analytics.ranking.ranks import Ranker, SeedWeights, shares
from genetrellis.analytics.ranking.supervised import Supervised

LAYERS = 3


def ranking_methods(network: Network) -> dict[str, Ranker]:
    spread = Spreader.of(network)
    singles: dict[str, Ranker] = {
        "overlap": Overlap(network),
        "diffusion": Diffusion(spread),
        "supervised": Supervised(spread),
    }
    return {**singles, "consensus": Consensus(spread, list(singles.values()))}


class Consensus:
    batch = 4

    def __init__(self, spread: Spreader, singles: Sequence[Ranker]) -> None:
        self._evidence, self._singles = Evidence(spread), singles
        self._diffusion = Diffusion(spread)

    def scores(self, seed_sets: Sequence[np.ndarray], weights: SeedWeights = None) -> np.ndarray:
        """Each gene's odds as a multiple of the average gene's. Seeds, being known, get more than any can reach."""
        columns = []
        for place, seeds in enumerate(seed_sets):
            order = np.argsort(seeds)
            columns.append(self._odds(seeds[order], np.ones(len(seeds)) if weights is None else weights[place][order]))
        return np.column_stack(columns)

    def lift(self, genes: np.ndarray, seeds: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        """The model is not additive, so a seed's part is its mean share in the single methods."""
        return np.mean([shares(method.lift(genes, seeds, weights)) for method in self._singles], axis=0)

    def _odds(self, seeds: np.ndarray, weights: np.ndarray) -> np.ndarray:
        model = _model()
        # Evidence far outside what training saw counts as the most extreme that it did see.
        values = np.clip(self._evidence.matrix(seeds, weights), model["lowest"], model["highest"])
        values = (values - model["mean"]) / model["spread"]
        for layer in range(LAYERS):
            values = (np.maximum(values, 0) if layer else values) @ model[f"weights{layer}"] + model[f"bias{layer}"]
        log_odds = values.mean(axis=0)[:, 0].astype(float)
        # No evidence travels further than diffusion. Beyond it, the odds would rest on degree alone.
        reached = self._diffusion.scores([seeds])[:, 0] > 0
        odds = np.exp(log_odds - log_odds.max()) * reached
        odds[seeds] = 0
        odds *= (len(odds) - len(seeds)) / (odds.sum() or 1)
        odds[seeds] = len(odds)
        return odds


@cache
def _model() -> dict[str, np.ndarray]:
    """Weights and biases have the members of the ensemble on their first axis."""
    with files(__package__).joinpath("consensus.npz").open("rb") as stored, np.load(stored) as arrays:
        return dict(arrays)
