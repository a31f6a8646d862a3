"""Folds, and the measures of a classifier. Classes count from 0, and probabilities are samples by classes."""

import numpy as np
from sklearn import metrics
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from genetrellis.errors import InputError

_RESAMPLES = 500


def split_samples(
    classes: np.ndarray, subjects: np.ndarray | None, folds: int, random_seed: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Training and test samples, with the classes spread evenly and each subject in one fold."""
    units = np.arange(len(classes)) if subjects is None else subjects
    folds = min(folds, *(len(np.unique(units[classes == label])) for label in np.unique(classes)))
    if folds >= 2:
        kind = StratifiedKFold if subjects is None else StratifiedGroupKFold
        splits = kind(folds, shuffle=True, random_state=random_seed).split(classes, classes, subjects)
        splits = [(train, test) for train, test in splits if len(test)]
        if all(np.bincount(classes[train], minlength=classes.max() + 1).min() >= 2 for train, _ in splits):
            return splits
    raise InputError(
        "Too few subjects have some outcome for it to stay in every training fold. Add samples, or raise --folds."
    )


def auc(probabilities: np.ndarray, classes: np.ndarray, counts: np.ndarray | None = None) -> np.ndarray:
    """The area under the ROC curve, averaged over each class against the rest, for each row of sample `counts`."""
    counts = np.ones((1, len(classes))) if counts is None else counts
    areas = []
    for label in [1] if probabilities.shape[1] == 2 else np.unique(classes):
        scores = probabilities[:, label].round(12)
        order = np.argsort(scores)
        ties = np.flatnonzero(np.diff(scores[order], prepend=-1))
        is_member = classes[order] == label
        inside, outside = (np.add.reduceat(counts[:, order] * side, ties, axis=1) for side in (is_member, ~is_member))
        won, met = (
            (inside * (outside.cumsum(axis=1) - outside / 2)).sum(axis=1),
            inside.sum(axis=1) * outside.sum(axis=1),
        )
        areas.append(np.divide(won, met, out=np.full(len(won), np.nan), where=met > 0))
    return np.mean(areas, axis=0)


def resampled_counts(subjects: np.ndarray, random_seed: int) -> np.ndarray:
    """Resamples by samples: how often the bootstrap draws each sample's subject."""
    _, subject = np.unique(subjects, return_inverse=True)
    size = subject.max() + 1
    return np.random.default_rng(random_seed).multinomial(size, np.full(size, 1 / size), _RESAMPLES)[:, subject]


def interval(draws: np.ndarray) -> tuple[float, float]:
    """The middle 95% of a measure's resampled values."""
    low, high = np.nanquantile(draws, [0.025, 0.975])
    return float(low), float(high)


def error_rates(probabilities: np.ndarray, classes: np.ndarray) -> dict[str, float]:
    """Sensitivity and specificity are for class 1 of two, and else averaged over each class against the rest."""
    predicted = probabilities.argmax(axis=1)
    labels = [1] if probabilities.shape[1] == 2 else np.unique(classes)
    return {
        "sensitivity": float(np.mean([(predicted[classes == label] == label).mean() for label in labels])),
        "specificity": float(np.mean([(predicted[classes != label] != label).mean() for label in labels])),
        "accuracy": float((predicted == classes).mean()),
    }


def roc_curve(probabilities: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """False and true positive rates. With more than two classes, every decision of one against the rest counts."""
    labels = [1] if probabilities.shape[1] == 2 else np.arange(probabilities.shape[1])
    return metrics.roc_curve((classes[:, None] == labels).ravel(), probabilities[:, labels].ravel())[:2]
