"""Which genes make a neighbourhood strong: each gene's probability of being active, and a connected group of them.

A gene's log odds are those of its prior plus the log likelihood ratio of its own z. The first prior is the share of the
overlapping neighbourhoods that hold the gene, each weighed by its likelihood. Then the prior becomes a logistic
function of that share, the gene's degree, and the probabilities of genes one and two steps away. The coefficients are
fitted to this group by expectation maximisation, so a tight complex and a branching pathway each get their own shape.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, logit, softmax

from genetrellis.analytics.subnetworks.scan import SHIFT, evidence, log_ratios

_RIVALS = 300
_CORE = 30
_REGION = 1000
_ROUNDS = 3
_FITTING_STEPS = 8
_USUAL_SIZE = 40
_FLOOR = 0.003
_LEAST_SHIFT = 1.5
_SHIFT_WEIGHT = 10
# Where the fit starts, and to which it is shrunk: the features of `_features`, in order.
_COEFFICIENTS = np.array([0.85, 0, 0.4, 0.2, 2])
_SHRINKAGE = np.diag([3.0, 3.0, 3.0, 3.0, 2.0])


def probabilities(
    adjacency: sparse.csr_array, strengths: np.ndarray, closest: np.ndarray, statistics: np.ndarray, z: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The genes around the best of the neighbourhoods `closest`, and their probabilities, which are 0 without a z."""
    rivals = closest[np.argsort(-statistics, kind="stable")[:_RIVALS]]
    best = rivals[0, : np.cumsum(evidence(z)[rivals[0]]).argmax() + 1]
    rivals = rivals[np.isin(rivals[:, :_CORE], best[best < len(z)]).any(axis=1)]
    sharp, broad = _shares(rivals, z, 0.7, 1), _shares(rivals, z, 0.4, 3)
    active = np.nan_to_num(expit(logit(broad) + log_ratios(z)))
    # The region follows the prior. If the genes' own scores chose it, noise would pass for signal in the fit.
    visits = broad
    for _ in range(3):
        visits = broad + 0.7 * (adjacency @ (visits / strengths).astype(np.float32))
    region = np.sort(np.argsort(-visits / np.sqrt(strengths), kind="stable")[:_REGION])
    local, active, scored = adjacency[region][:, region], active[region], ~np.isnan(z[region])
    for _ in range(_ROUNDS):
        features = _features(local, strengths[region], (sharp[region] + broad[region]) / 2, active)
        active[scored] = _fitted(features[scored], z[region][scored])
    return region, active


def connected_group(local: sparse.csr_array, active: np.ndarray, largest: int) -> np.ndarray:
    """The connected genes with the highest expected F1. A weak gene joins if the genes that it links are worth it."""
    order = np.argsort(-active, kind="stable")
    expected = np.cumsum(active[order])
    f1 = (2 * expected / (np.arange(1, len(order) + 1) + expected[-1]))[:largest]
    chosen = np.zeros(len(active), bool)
    chosen[order[: f1.argmax() + 1]] = True
    # A gene raises the expected F1 if its probability is above half of it.
    gains = active - f1.max() / 2
    while True:
        genes = np.flatnonzero(chosen)
        count, part_of_gene = connected_components(local[genes][:, genes], directed=False)
        parts = np.eye(count)[part_of_gene]
        worth, sizes = gains[genes] @ parts, parts.sum(axis=0)
        main = worth.argmax()
        touches = local[:, genes] @ parts > 0
        fits = ~chosen & touches[:, main] & (touches @ sizes < largest) & (touches.sum(axis=1) > 1)
        linking_gains = np.where(fits, touches @ worth - worth[main] + gains, 0)
        if linking_gains.max() <= 0:
            return genes[part_of_gene == main]
        chosen[linking_gains.argmax()] = True


def _shares(rivals: np.ndarray, z: np.ndarray, share: float, temperature: float) -> np.ndarray:
    """Each gene's prior, averaged over every centre and size. A higher temperature lets more of them count."""
    weights = softmax(np.cumsum(evidence(z, share)[rivals], axis=1, dtype=float) / temperature)
    at_least_so_large = np.cumsum(weights[:, ::-1], axis=1)[:, ::-1]
    return share * np.bincount(rivals.ravel(), at_least_so_large.ravel(), len(z) + 1)[:-1]


def _features(local: sparse.csr_array, strengths: np.ndarray, shares: np.ndarray, active: np.ndarray) -> np.ndarray:
    # Scaled to a fixed total, so that a growing group does not feed its own growth.
    sent = active / strengths * _USUAL_SIZE / active.sum()
    one_step = local @ sent
    # What comes back to a gene from itself is no support.
    two_steps = np.maximum(local @ (one_step / strengths) - sent * (local.power(2) @ (1 / strengths)), 0)
    logs = np.log(np.column_stack([shares, strengths, one_step, two_steps]) + _FLOOR)
    return np.column_stack([logs, np.ones(len(active))])


def _fitted(features: np.ndarray, z: np.ndarray) -> np.ndarray:
    start = features @ _COEFFICIENTS
    centred = features - np.average(features, axis=0, weights=expit(start) * expit(-start))
    centred[:, -1] = 1
    change, shift = np.zeros(len(_COEFFICIENTS)), SHIFT
    for _ in range(_FITTING_STEPS):
        log_odds = start + centred @ change
        prior, active = expit(log_odds), expit(log_odds + log_ratios(z, shift))
        curvature = (centred.T * prior * (1 - prior)) @ centred + _SHRINKAGE
        step = np.linalg.solve(curvature, centred.T @ (active - prior) - _SHRINKAGE @ change)
        change += step / max(1, np.abs(step).max())
        shift = max(_LEAST_SHIFT, (active @ z + _SHIFT_WEIGHT * SHIFT) / (active.sum() + _SHIFT_WEIGHT))
    return np.asarray(expit(start + centred @ change + log_ratios(z, shift)))
