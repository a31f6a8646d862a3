"""Puts the scores of another platform on a panel's scale, by a few samples whose outcome is known.

A platform adds its own offset to each gene. In a linear score these add up to one offset, the same for all samples.
"""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.biomarkers.model import single_scores
from genetrellis.analytics.biomarkers.trained_panel import TrainedPanel
from genetrellis.analytics.expression.pca_and_clustering import centred
from genetrellis.errors import InputError

_MOST_FACTOR = 3
_MOST_ERROR = 1 / 4
"""The standard error that the boundary may have, as a share of the distance between two classes."""


@dataclass(frozen=True)
class Calibration:
    factor: float
    offsets: np.ndarray

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        return self.factor * scores + self.offsets


def by_classes(panel: TrainedPanel, logs: np.ndarray, classes: np.ndarray) -> Calibration:
    """Moves the known samples' classes as far apart as in training, with the boundary midway between them.

    `logs` is the panel's genes by those samples. Two or more classes show how much the platform shrinks differences.
    """
    labels, scores = np.unique(classes), panel.scores(logs)
    is_missing = np.isnan(logs[: panel.size]).all(axis=1, keepdims=True)
    trained = _with_midway_boundaries(panel.scores(np.where(is_missing, np.nan, panel.class_means)))
    _require_enough(panel, single_scores(panel.scores(panel.class_means)), np.bincount(classes)[labels])
    seen, wanted = np.array([scores[classes == label].mean(axis=0) for label in labels]), trained[labels]
    factor = 1.0
    if len(labels) > 1:
        seen_steps, wanted_steps = (centred(centred(rows).T) for rows in (seen, wanted))
        share = (seen_steps * wanted_steps).sum() / (wanted_steps**2).sum()
        if share < 1 / _MOST_FACTOR**2:
            raise InputError(
                "The panel does not tell the known samples' classes apart as it does in its training data, so they "
                "cannot calibrate it. Check their classes, or give more of them."
            )
        factor = 1 / share
    return Calibration(factor, (wanted - factor * seen).mean(axis=0))


def by_amounts(panel: TrainedPanel, logs: np.ndarray, amounts: np.ndarray) -> Calibration:
    """Gives the known samples their true mean."""
    return Calibration(1, amounts.mean() - panel.scores(logs).mean(axis=0))


def _with_midway_boundaries(class_scores: np.ndarray) -> np.ndarray:
    """The scores of each class's mean, offset as in a linear discriminant, whose classes vary equally.

    In training the boundary lies nearer to the steadier class, but another platform adds its own noise to all classes.
    """
    scores = centred(class_scores)
    return scores - (scores.mean(axis=0) + scores.diagonal()) / 2


def _require_enough(panel: TrainedPanel, class_scores: np.ndarray, sizes: np.ndarray) -> None:
    distance = np.ptp(class_scores, axis=0).min()
    error = panel.score_deviation * np.sqrt((1 / sizes).sum()) / len(sizes)
    if error > _MOST_ERROR * distance:
        needed = int(np.ceil(min(panel.score_deviation / max(_MOST_ERROR * distance, 1e-9), 100) ** 2))
        raise InputError(
            f"{sizes.sum()} known samples are too few to place the boundary, because the panel's classes overlap. "
            f"Give about {max(needed, sizes.sum() + 1):,}, equally many of each class, or leave out --calibrate to get "
            "only scores."
        )
