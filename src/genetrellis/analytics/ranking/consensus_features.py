"""What the consensus knows of each gene, given seeds. Nothing here names a gene or a network.

The evidence is the overlap with the seeds and the paths of one, two and three edges from them, kept apart by seed;
diffusion; the supervised model; and degree. Each seed is also scored without itself, which shows what evidence
works for these very seeds. A seed's weight multiplies all that comes from it.
"""

import numpy as np
from scipy.special import expit

from genetrellis.analytics.ranking.diffusion import Diffusion
from genetrellis.analytics.ranking.overlap import overlap_scores
from genetrellis.analytics.ranking.propagation import Spreader, indicator_columns
from genetrellis.analytics.ranking.supervised import Supervised

# Beyond this many seeds, several share a column, so that the cost does not grow with their number.
_COLUMNS = 64
_PRIOR_STRENGTH = 15.0

Features = dict[str, np.ndarray | float]


class Evidence:
    def __init__(self, spread: Spreader) -> None:
        self._spread, self._scale = spread, spread.scale(1)
        self._methods = {"diffusion": Diffusion(spread).scores, "supervised": Supervised(spread).predictions}
        strengths = spread.strengths
        self._log_strength = np.log(strengths[:, 0] / np.median(strengths))
        self._of_network: Features = {
            "degree": self._log_strength,
            "degree_rank": _log_rank(strengths[:, 0]),
            "edges": np.log1p(spread.network.degrees),
            "hub_neighbours": np.log(spread(strengths) / strengths * strengths.sum() / (strengths**2).sum() + 0.01)[
                :, 0
            ],
            "leaf_neighbours": np.log(spread(1 / strengths) / strengths * np.median(strengths) + 0.01)[:, 0],
            "density": np.log1p(spread.network.degrees.mean()),
        }

    def matrix(self, seeds: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """Genes by features."""
        features = self.features(seeds, weights)
        matrix = np.empty((len(self._scale), len(features)), np.float32, order="F")
        for column, values in enumerate(features.values()):
            matrix[:, column] = values
        return matrix

    def features(self, seeds: np.ndarray, weights: np.ndarray | None = None) -> Features:
        weights = np.ones(len(seeds)) if weights is None else weights
        column = np.arange(len(seeds)) % _COLUMNS
        channels = self._channels(seeds, weights, column)
        features = self._of_network | self._of_seeds(seeds, weights)
        of_columns = (np.bincount(column, weights) / np.bincount(column)).astype(np.float32)
        for name, by_seed in channels.items():
            features |= _of_channel(name, by_seed, seeds, weights, of_columns)
        for name, method in self._methods.items():
            scores = method([seeds], [weights])[:, 0]
            scores -= np.median(scores)
            scores[seeds] = 0
            features |= _levels(name, scores)
        odds = _fit_to_seeds(features, seeds, weights)
        features |= {"fitted": odds - np.log(len(seeds) / len(odds)), "fitted_rank": _log_rank(odds)}
        # Typical seeds count for more, and likely candidates act as further seeds.
        belief = expit(odds)
        typical = np.sqrt(np.bincount(column, belief[seeds]) / np.bincount(column)).astype(np.float32)
        belief[seeds] = 0
        heat = belief[:, None]
        for name in ("one_step", "two_steps"):
            heat = self._step(heat)
            features |= _levels(f"{name}_from_likely", heat[:, 0])
            features |= _levels(f"{name}_from_typical", channels[name] @ typical)
        return features

    def _channels(self, seeds: np.ndarray, weights: np.ndarray, column: np.ndarray) -> dict[str, np.ndarray]:
        """Genes by columns of seeds. A seed gets nothing from its own column."""
        groups = [seeds[column == group] for group in range(column.max() + 1)]
        of_groups = [weights[column == group] for group in range(len(groups))]
        channels = {"overlap": overlap_scores(self._spread.network, groups, weights=of_groups).astype(np.float32)}
        heat = indicator_columns(len(self._scale), groups, of_groups)
        for name in ("one_step", "two_steps", "three_steps"):
            channels[name] = heat = self._step(heat)
        for by_seed in channels.values():
            by_seed[seeds, column] = 0
        return channels

    def _of_seeds(self, seeds: np.ndarray, weights: np.ndarray) -> Features:
        typical = np.average(self._log_strength[seeds], weights=weights.astype(np.float32))
        share = self._spread(indicator_columns(len(self._scale), [seeds], [weights])) / self._spread.strengths
        return {
            "seeds": np.log(len(seeds)),
            "seed_degree": typical - self._log_strength.mean(),
            "degree_over_seeds": self._log_strength - typical,
            "seed_share_of_edges": np.log(share[:, 0] + 0.01),
        }

    def _step(self, heat: np.ndarray) -> np.ndarray:
        return self._scale * self._spread(self._scale * heat)


def _of_channel(
    name: str, by_seed: np.ndarray, seeds: np.ndarray, weights: np.ndarray, of_columns: np.ndarray
) -> Features:
    levels = _levels(name, by_seed.sum(axis=1))
    rank = np.asarray(levels[f"{name}_rank"])
    # How much richer in seeds than chance the genes are that rank about as high or higher.
    reach = np.minimum(rank + 0.7, 0)
    order = np.argsort(rank[seeds])
    seeds_above = np.append(0, np.cumsum(weights[order]))[np.searchsorted(rank[seeds][order], reach, side="right")]
    return {
        **levels,
        f"{name}_lift": np.log((seeds_above + 0.5) / (np.exp(reach) * len(seeds) + 0.5)),
        f"{name}_recovery": -(rank[seeds] * weights.astype(np.float32)).sum() / (len(seeds) + 3),
        f"{name}_nearest": np.log(by_seed.max(axis=1) + 1e-3 * by_seed.max() + 1e-6),
        **_levels(f"{name}_few_strong", np.sqrt(np.einsum("ij,ij->i", by_seed, by_seed))),
        **_levels(f"{name}_many_weak", np.sqrt(by_seed).sum(axis=1)),
        **_levels(f"{name}_of_best", by_seed @ (of_columns / (by_seed.max(axis=0) + 1e-9))),
    }


def _levels(name: str, scores: np.ndarray) -> Features:
    """A score free of its units: by rank, and as a multiple of its mean."""
    relative = np.maximum(scores, 0) / (np.abs(scores).mean() + 1e-12)
    return {f"{name}_rank": _log_rank(scores), f"{name}_level": np.log(relative + 0.1)}


def _log_rank(scores: np.ndarray) -> np.ndarray:
    """The log of the share of genes that score as high."""
    _, level, counts = np.unique(scores, return_inverse=True, return_counts=True)
    return np.log(np.cumsum(counts[::-1])[::-1] / len(scores)).astype(np.float32)[level]


def _fit_to_seeds(features: Features, seeds: np.ndarray, seed_weights: np.ndarray) -> np.ndarray:
    """Log odds of being a seed, by logistic regression that starts from, and shrinks to, the short paths."""
    names = ["one_step_rank", "two_steps_rank", "three_steps_rank", "overlap_rank"]
    names += ["one_step_level", "two_steps_level", "overlap_level", "degree", "degree_rank"]
    design = np.column_stack([features[name] for name in names]).astype(float)
    design = np.column_stack([design - design.mean(axis=0), np.ones(len(design))])
    prior = np.array([-0.3, -0.3, *np.zeros(len(names) - 2), np.log(len(seeds) / len(design))])
    penalty = np.array([*np.full(len(names), _PRIOR_STRENGTH), 1e-3])
    weights, observed = prior.copy(), (design[seeds] * seed_weights[:, None]).sum(axis=0)
    for _ in range(6):
        chance = expit(design @ weights)
        curvature = (design.T * (chance * (1 - chance))) @ design + np.diag(penalty)
        step = np.linalg.solve(curvature, observed - chance @ design - penalty * (weights - prior))
        weights += step / max(1, np.abs(step).max())
    return design @ weights
