"""Puts another data set on a panel's scale, without assuming anything of its mix of classes.

A platform adds its own offset to each gene, and a gene's mean in a cohort is that offset plus the mix. So matching
means to the training data's would impose the training mix. Two kinds of evidence tell offset and mix apart:

- Levels. The genes that do not differ between the classes lie on one line with their training values, so closely
  that offsets of the size that is left could not move a score far.
- Groups. The samples fall into two distinct groups, which differ as the training classes do.

Without either, the samples can be ordered, but the boundary between the classes is unknown.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from sklearn.mixture import GaussianMixture

from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.expression.measurements import row_means
from genetrellis.analytics.expression.pca_and_clustering import centred

_LEAST_ANCHORS = 10
_LEAST_CORRELATION = 0.9
_MOST_MARKERS = 200
_MARKER_T = 3
_MOST_ERROR = 1 / 8
"""The standard error that offsets may give a score, as a share of the distance between two classes."""
_LEAST_GROUP = 5
_LEAST_LIKENESS = 0.7
_LEAST_EFFECT = 0.45
_FLAT_SEPARATION = np.sqrt(12)
"""Between the halves of a uniform distribution, in deviations. Halves of a normal one are 2.7 apart."""
_SEPARATION_MARGIN = 12
_ROUNDS = 20


@dataclass(frozen=True)
class Profile:
    """The classes of a cohort, gene by gene."""

    means: np.ndarray
    """Genes by classes."""
    within: np.ndarray
    """The standard deviation within a class."""
    sizes: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray, classes: np.ndarray) -> "Profile":
        """`values` is genes by samples, with none missing."""
        means = np.column_stack([values[:, classes == label].mean(axis=1) for label in range(classes.max() + 1)])
        return cls(means, np.maximum((values - means[:, classes]).std(axis=1), 1e-9), np.bincount(classes))

    @property
    def middle(self) -> np.ndarray:
        return self.means.mean(axis=1)

    @property
    def difference(self) -> np.ndarray:
        return self.means[:, -1] - self.means[:, 0]

    @property
    def spread(self) -> np.ndarray:
        """The standard deviation, were the classes equally common."""
        return np.sqrt(self.within**2 + self.means.var(axis=1))

    @property
    def noise(self) -> np.ndarray:
        """Raised, so that genes that hardly vary do not count most."""
        return self.within + np.median(self.within) / 2

    def anchors(self) -> np.ndarray:
        """The half of the genes that differ least."""
        return np.argsort(np.ptp(self.means, axis=1) / self.noise, kind="stable")[: len(self.means) // 2]

    def markers(self) -> np.ndarray:
        """The genes that differ most, and beyond chance."""
        extent = np.ptp(self.means, axis=1)
        best = np.argsort(-extent / self.noise, kind="stable")[: min(_MOST_MARKERS, len(extent) // 4)]
        return best[extent[best] > _MARKER_T * self.within[best] * np.sqrt((1 / self.sizes).sum())]


@dataclass(frozen=True)
class Transfer:
    values: np.ndarray
    places_classes: bool
    how: str


def transfer(values: np.ndarray, training: Profile, gradients: np.ndarray) -> Transfer:
    """`values` has the genes of `training`, and `gradients` what a unit of each adds to each class's score."""
    filled = np.where(np.isnan(values), row_means(values)[:, None], values)
    anchors = training.anchors()
    if len(anchors) < _LEAST_ANCHORS:
        return Transfer(values, False, "too few shared genes to calibrate by")
    levels, wanted = filled.mean(axis=1)[anchors], training.middle[anchors]
    lines = [(values - levels.mean()) * slope + wanted.mean() for slope in _slopes(levels, wanted)]
    if _has_levels(levels, filled[anchors].std(axis=1)) and _has_levels(wanted, training.within[anchors]):
        for line in lines:
            if _offset_error(line, training, gradients) <= _MOST_ERROR:
                return Transfer(line, True, "calibrated on genes that do not differ between the classes")
    if len(training.sizes) == 2 and (groups := _two_groups(filled, training)):
        factors = training.spread / groups.spread
        matched = (values - groups.middle[:, None]) * factors[:, None] + training.middle[:, None]
        return Transfer(matched, True, "each gene rescaled by two groups of samples that differ as the classes do")
    return Transfer(lines[0], False, "values shifted to the training data's level")


def score_gradients(model: PanelModel, at: np.ndarray) -> np.ndarray:
    """The panel's genes by classes: the change in score when a gene rises by 1 from these values."""
    return model.scores(at[:, None] + np.eye(len(at))) - model.scores(at[:, None])


def neutral_values(model: PanelModel, training: Profile) -> np.ndarray:
    """For the panel's genes: the point between the classes' means at which all classes are equally likely."""
    middle, directions = training.middle, centred(training.means)
    slopes = centred(directions.T @ score_gradients(model, middle)).T
    mix = np.linalg.lstsq(slopes, -centred(model.scores(middle[:, None]))[0], rcond=1e-9)[0]
    return middle + directions @ mix


def _has_levels(means: np.ndarray, deviations: np.ndarray) -> bool:
    """Centring each gene, as log ratios to a pool do, erases them."""
    return bool(np.median(np.abs(means)) > np.median(deviations) / 2)


def _slopes(levels: np.ndarray, wanted: np.ndarray) -> list[float]:
    """A slope through unrelated levels would only shrink the offsets, and the classes' difference with them."""
    is_line = min(levels.std(), wanted.std()) > 1e-9 and np.corrcoef(levels, wanted)[0, 1] >= _LEAST_CORRELATION
    return [1, wanted.std() / levels.std()] if is_line else [1]


def _offset_error(values: np.ndarray, training: Profile, gradients: np.ndarray) -> float:
    """The offsets are what no mix of the classes explains, among the anchors or the markers, whichever is more."""
    residuals = row_means(values) - training.middle
    directions = centred(training.means)
    # What the luck of the two cohorts' samples alone would leave.
    luck = training.within**2 * (1 / values.shape[1] + 1 / training.sizes.sum())
    variance = 0.0
    for genes in (training.anchors(), np.union1d(training.markers(), np.flatnonzero(gradients.any(axis=1)))):
        mix = np.linalg.lstsq(directions[genes], residuals[genes], rcond=1e-9)[0]
        variance = max(variance, np.mean((residuals[genes] - directions[genes] @ mix) ** 2 - luck[genes]))
    errors = []
    for first, second in combinations(range(len(training.sizes)), 2):
        weights = gradients[:, second] - gradients[:, first]
        distance = abs(weights @ (training.means[:, second] - training.means[:, first]))
        errors.append(np.sqrt(variance) * np.linalg.norm(weights) / distance if distance else np.inf)
    return float(max(errors))


def _two_groups(values: np.ndarray, training: Profile) -> Profile | None:
    """Two-means on a score of the markers, whose weights then follow the groups."""
    markers, anchors, count = training.markers(), training.anchors(), values.shape[1]
    if len(markers) < 2 or count < 2 * _LEAST_GROUP:
        return None
    expected, marked = training.difference[markers], centred(values[markers])
    first_scores = (expected / training.noise[markers] ** 2) @ marked
    groups = _halves(first_scores)
    for _ in range(_ROUNDS):
        if np.bincount(groups, minlength=2).min() < _LEAST_GROUP:
            return None
        found = Profile.of(marked, groups)
        scores = np.where(found.difference * expected > 0, found.difference / found.noise**2, 0) @ marked
        groups, before = _halves(scores), groups
        if (groups == before).all():
            break
    found, split = Profile.of(values, before), Profile.of(scores[None], before)
    seen = found.difference[markers]
    likeness = seen @ expected / max(np.linalg.norm(seen) * np.linalg.norm(expected), 1e-12)
    unit = np.median(found.within[anchors] / training.within[anchors])
    effect = seen @ expected / (expected @ expected) / unit
    is_distinct = split.difference[0] / split.within[0] > _FLAT_SEPARATION + _SEPARATION_MARGIN / np.sqrt(count)
    if not is_distinct or likeness < _LEAST_LIKENESS or effect < _LEAST_EFFECT:
        return None
    # Two-means cuts into the larger group, which would let the mix back in. A mixture allows for unequal sizes.
    points = (first_scores / first_scores.std())[:, None]
    starts = Profile.of(points.T, before).means.T
    mixture = GaussianMixture(2, covariance_type="tied", means_init=starts, tol=1e-6, max_iter=1000, random_state=0)
    groups = mixture.fit_predict(points)
    return Profile.of(values, groups) if np.bincount(groups, minlength=2).min() >= _LEAST_GROUP else None


def _halves(scores: np.ndarray) -> np.ndarray:
    """0 below and 1 above the cut that leaves the least variance within the two parts."""
    ordered, below = np.sort(scores), np.arange(1, len(scores))
    sums = np.cumsum(ordered - ordered.mean())[:-1]
    return (scores > ordered[np.argmax(sums**2 / (below * below[::-1]))]).astype(int)
