"""Recognises a list of genes that was chosen by the labels that it is to predict, and chooses it again without some.

Such a list is all but the top of these labels' own t or fold change. An independent list may lie high in those
rankings too, but among many other genes. Should it be the top all the same, choosing it again costs nothing:
where the classes truly differ, each fold finds much the same genes.
"""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from genetrellis.analytics.biomarkers.outcomes import Classes, Outcome
from genetrellis.analytics.expression.adjustment import Adjustment

_LEAST_SHARE = 0.6
_CHANCE = 1e-4
_VERY_TOP = 10
_PRIOR_SAMPLES = 4
_MOST_PAIRED_CLASSES = 5


@dataclass(frozen=True)
class Rankings:
    """The usual ways to rank genes by the labels."""

    expression: np.ndarray
    outcome: Outcome
    covariates: np.ndarray
    subjects: np.ndarray | None

    def statistics(self, samples: np.ndarray) -> list[np.ndarray]:
        """t and the fold change: unadjusted, adjusted, and within subjects."""
        values, outcome = self.expression[:, samples], self.outcome.take(samples)
        designs = [np.empty((len(samples), 0)), *([self.covariates[samples]] if self.covariates.shape[1] else [])]
        if self.subjects is not None:
            designs.append(pd.get_dummies(self.subjects[samples]).to_numpy(float))
        found = []
        for design in designs:
            changes, within = _changes(Adjustment.fit(values, design).apply(values, design), outcome)
            variances = len(samples) * within**2 + _PRIOR_SAMPLES * np.median(within) ** 2 + 1e-18
            for change in changes:
                found += [change / np.sqrt(variances), change]
        return found


@dataclass(frozen=True)
class Places:
    """A list of genes as places in one ranking."""

    rankings: Rankings
    statistic: int
    direction: int
    """1 for up, -1 for down, 0 for either."""
    places: np.ndarray

    def mask(self, samples: np.ndarray) -> np.ndarray:
        """The genes that take these places among these samples."""
        return np.isin(_places(self.rankings.statistics(samples)[self.statistic], self.direction), self.places)


def places_at_the_top(listed: np.ndarray, rankings: Rankings) -> Places | None:
    """The list's places in the ranking whose top it is, if there is one. `listed` marks its genes."""
    size, total = listed.sum(), len(listed)
    if not 0 < size <= total / 2:
        return None
    # The top itself, a pick from near the top, or the very top among other genes.
    tops = [size, *([3 * size] if 3 * size <= total / 4 else []), *([_VERY_TOP] if size <= total / 10 else [])]
    best, least_chance = None, np.log(_CHANCE)
    statistics = rankings.statistics(np.arange(len(rankings.outcome)))
    for (number, statistic), direction in product(enumerate(statistics), (0, 1, -1)):
        places = _places(statistic, direction)[listed]
        for top in tops:
            inside = (places < top).sum()
            chance = hypergeom.logsf(inside - 1, total, top, size) if inside >= _LEAST_SHARE * min(top, size) else 0
            if chance < least_chance:
                best, least_chance = Places(rankings, number, direction, places), chance
    return best


def _changes(values: np.ndarray, outcome: Outcome) -> tuple[list[np.ndarray], np.ndarray]:
    """The genes' changes, and their deviations beside those.

    A change is a slope, or lies between two classes, or if these are many, between one and their mean.
    """
    if not isinstance(outcome, Classes):
        slopes = values @ outcome.residuals[0] / len(outcome)
        return [slopes], (values - np.outer(slopes, outcome.residuals[0])).std(axis=1)
    means = outcome.means(values)
    within = (values - means[:, outcome.labels]).std(axis=1)
    if outcome.count > _MOST_PAIRED_CLASSES:
        return list(means.T - means.mean(axis=1)), within
    return [second - first for first, second in combinations(means.T, 2)], within


def _places(statistic: np.ndarray, direction: int) -> np.ndarray:
    return np.argsort(-(statistic * direction if direction else np.abs(statistic)), kind="stable").argsort()
