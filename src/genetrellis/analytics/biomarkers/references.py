"""Stable reference genes, by which a sample's level is known from its own values, as in quantitative PCR."""

import numpy as np

from genetrellis.analytics.biomarkers.features import genes_of
from genetrellis.analytics.biomarkers.model import PanelModel, single_scores

_COUNTS = (10, 20, 50, 100)
_MOST_ADDED_VARIANCE = 0.02


def choose_references(expression: np.ndarray, usable: np.ndarray, model: PanelModel, *, needed: bool) -> np.ndarray:
    """The fewest genes whose own noise hardly changes the scores: the steadiest of the stronger half.

    Where even the most would change them, there are none, unless they are `needed` because the values have no unit.
    """
    means, deviations = expression.mean(axis=1), expression.std(axis=1)
    members = genes_of(model.features(expression))
    others = np.setdiff1d(np.flatnonzero(usable & (deviations > 1e-9)), members)
    # An assay of hardly more genes than the panel has only their common level.
    if needed and len(others) < _COUNTS[0]:
        return np.union1d(others, members)
    if not len(members) or not len(others):
        return others[:0]
    strong = others[means[others] >= np.median(means[others])]
    steadiest = strong[np.argsort(deviations[strong], kind="stable")]
    own, model = expression[members], model.renumbered(members.searchsorted(np.arange(len(expression))))
    scores = single_scores(model.scores(own))
    for count in _COUNTS:
        genes = steadiest[:count]
        moved = single_scores(model.scores(own - levels(expression[genes], means[genes]))) - scores
        if moved.var(axis=0).sum() <= _MOST_ADDED_VARIANCE * scores.var(axis=0).sum():
            return genes
    return genes if needed else genes[:0]


def levels(references: np.ndarray, usual: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """How far each sample's reference genes lie above their usual values. 0 for a sample that has none."""
    weights = np.ones(len(usual)) if weights is None else weights
    return weights @ np.nan_to_num(references - usual[:, None]) / np.maximum(weights @ ~np.isnan(references), 1e-300)
