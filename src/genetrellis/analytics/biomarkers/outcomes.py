"""What a panel predicts: classes, a censored time or a number. All else about panels is the same for the three."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from genetrellis.analytics.stats.classification import auc, error_rates
from genetrellis.analytics.stats.survival import FollowUp

_LEAST_WEIGHT = 1e-6


class Outcome(ABC):
    """Scores and predictions are samples by columns, with a column for each class, or else one."""

    measure: ClassVar[str]
    chance: ClassVar[float] = 0.5

    @abstractmethod
    def take(self, samples: np.ndarray) -> Self: ...

    @property
    @abstractmethod
    def strata(self) -> np.ndarray:
        """Groups, from 0, that folds share out evenly."""

    @abstractmethod
    def errors(self, scores: np.ndarray, direction: int) -> tuple[np.ndarray, np.ndarray]:
        """The slope of the mean log likelihood in each sample's score, and its curvature."""

    @abstractmethod
    def regress(self, values: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
        """Ridge coefficients, as columns by features, and intercepts, for centred samples by features."""

    @abstractmethod
    def accuracy(self, predictions: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """The `measure`, for each row of `counts`, which say how often each sample counts."""

    def __len__(self) -> int:
        return len(self.strata)

    @property
    def directions(self) -> int:
        """One, or with over two classes one for each class against the rest."""
        return 1

    @cached_property
    def residuals(self) -> np.ndarray:
        """Directions by samples, standardised. A gene's correlation with them is its score test."""
        errors = np.array([self.errors(np.zeros(len(self)), direction)[0] for direction in range(self.directions)])
        errors -= errors.mean(axis=1, keepdims=True)
        return errors / np.maximum(errors.std(axis=1, keepdims=True), 1e-300)

    def sides(self) -> tuple[np.ndarray, np.ndarray]:
        """The classes that the linear programme separates, and each sample's weight there."""
        return sides_of(self.residuals)

    def predictions(self, scores: np.ndarray) -> np.ndarray:
        return scores

    def measures(self, predictions: np.ndarray) -> dict[str, float]:
        return {self.measure: float(self.accuracy(predictions, np.ones((1, len(self))))[0])}


def sides_of(residuals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's direction, or its sign in the only one, and how clear that is.

    With these weights, the difference between the two sides' means is the covariance with the residuals.
    """
    both = np.vstack([-residuals, residuals]) if len(residuals) == 1 else residuals
    second, first = np.sort(both, axis=0)[-2:]
    return both.argmax(axis=0), first - second + _LEAST_WEIGHT


@dataclass(frozen=True)
class Classes(Outcome):
    """All classes count equally, however common they are."""

    labels: np.ndarray
    """From 0."""
    measure = "auc"

    def take(self, samples: np.ndarray) -> Self:
        return type(self)(self.labels[samples])

    @property
    def strata(self) -> np.ndarray:
        return self.labels

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def directions(self) -> int:
        return self.count if self.count > 2 else 1

    def means(self, values: np.ndarray) -> np.ndarray:
        """Rows by classes, from rows by samples."""
        return np.column_stack([values[:, self.labels == label].mean(axis=1) for label in range(self.count)])

    def errors(self, scores: np.ndarray, direction: int) -> tuple[np.ndarray, np.ndarray]:
        inside, chances = self.labels == direction + (self.count == 2), expit(scores)
        weights = 0.5 / np.where(inside, inside.sum(), (~inside).sum())
        return weights * (inside - chances), weights * np.maximum(chances * (1 - chances), 1e-4)

    def regress(self, values: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
        coefficients, intercepts = np.zeros((self.count, values.shape[1])), np.zeros(self.count)
        if values.shape[1]:
            # Lighter samples are a heavier penalty, whose parameter scikit-learn renames in 1.10.
            model = LogisticRegression(class_weight="balanced", solver="newton-cholesky")
            model.fit(values, self.labels, np.full(len(self), 1 / penalty))
            coefficients[-len(model.coef_) :], intercepts[-len(model.coef_) :] = model.coef_, model.intercept_
        return coefficients, intercepts

    def sides(self) -> tuple[np.ndarray, np.ndarray]:
        return self.labels, np.ones(len(self))

    def predictions(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores, axis=1)

    def accuracy(self, predictions: np.ndarray, counts: np.ndarray) -> np.ndarray:
        return auc(predictions, self.labels, counts)

    def measures(self, predictions: np.ndarray) -> dict[str, float]:
        return super().measures(predictions) | error_rates(predictions, self.labels)


@dataclass(frozen=True)
class Survival(FollowUp, Outcome):
    """The score is the log of the hazard, over that of the average training sample."""

    measure = "concordance"

    def take(self, samples: np.ndarray) -> Self:
        return type(self)(self.times[samples], self.events[samples])

    @property
    def strata(self) -> np.ndarray:
        # A few censored samples need not be in every fold.
        return self.events.astype(int) if (~self.events).sum() > len(self.events) / 4 else _halves(self.times)

    def errors(self, scores: np.ndarray, direction: int) -> tuple[np.ndarray, np.ndarray]:
        expected = self.expected_events(scores)
        return (self.events - expected) / len(scores), np.maximum(expected, 1e-4) / len(scores)

    def regress(self, values: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
        return self.cox(values, penalty)[None], np.zeros(1)

    def accuracy(self, predictions: np.ndarray, counts: np.ndarray) -> np.ndarray:
        return self.concordance(predictions[:, 0], counts)


@dataclass(frozen=True)
class Amounts(Outcome):
    """The score is the predicted number."""

    values: np.ndarray
    measure = "r2"
    chance = 0.0

    def take(self, samples: np.ndarray) -> Self:
        return type(self)(self.values[samples])

    @property
    def strata(self) -> np.ndarray:
        return _halves(self.values)

    def errors(self, scores: np.ndarray, direction: int) -> tuple[np.ndarray, np.ndarray]:
        return (self.values - scores) / len(scores), np.full(len(scores), 1 / len(scores))

    def regress(self, values: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
        squares = values.T @ values + penalty * np.eye(values.shape[1])
        return np.linalg.solve(squares, self.values @ values)[None], self.values.mean(keepdims=True)

    def accuracy(self, predictions: np.ndarray, counts: np.ndarray) -> np.ndarray:
        centred = self.values - self.values.mean()
        total = counts @ centred**2 - (counts @ centred) ** 2 / counts.sum(axis=1)
        missed = counts @ (self.values - predictions[:, 0]) ** 2
        return 1 - np.divide(missed, total, out=np.full(len(total), np.nan), where=total > 1e-12 * centred.var())

    def measures(self, predictions: np.ndarray) -> dict[str, float]:
        centred = predictions[:, 0] - predictions.mean()
        correlation = float(self.residuals[0] @ centred / max(len(self) * centred.std(), 1e-300))
        return super().measures(predictions) | {"correlation": correlation}


def _halves(values: np.ndarray) -> np.ndarray:
    return 2 * np.argsort(values, kind="stable").argsort() // len(values)
