"""A frozen panel: its features, their scaling and the logistic model on them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from genetrellis.analytics.biomarkers.features import Features

_PENALTY = 10


@dataclass(frozen=True)
class PanelModel:
    first: np.ndarray
    second: np.ndarray
    multiply: bool
    centres: np.ndarray
    scales: np.ndarray
    coefficients: np.ndarray
    """Classes by features, for standardised features."""
    intercepts: np.ndarray

    @classmethod
    def fit(cls, features: Features, classes: np.ndarray) -> "PanelModel":
        """Ridge logistic regression with the classes weighted equally. With no features, all are equally likely."""
        values, count = features.values().T, classes.max() + 1
        centres, scales = values.mean(axis=0), np.maximum(values.std(axis=0), 1e-9)
        coefficients, intercepts = np.zeros((count, len(features))), np.zeros(count)
        if len(features):
            # Lighter samples are a heavier penalty, whose parameter scikit-learn renames in 1.10.
            model = LogisticRegression(class_weight="balanced", solver="newton-cholesky")
            model.fit((values - centres) / scales, classes, np.full(len(classes), 1 / _PENALTY))
            coefficients[-len(model.coef_) :], intercepts[-len(model.coef_) :] = model.coef_, model.intercept_
        return cls(features.first, features.second, features.multiply, centres, scales, coefficients, intercepts)

    @classmethod
    def thawed(cls, stored: dict[str, Any]) -> "PanelModel":
        """From its fields as JSON holds them."""
        fields: dict[str, Any] = {name: np.array(value) for name, value in stored.items()}
        return cls(**{**fields, "multiply": stored["multiply"]})

    def features(self, expression: np.ndarray) -> Features:
        return Features(expression, self.first, self.second, self.multiply)

    def standardised(self, expression: np.ndarray) -> np.ndarray:
        """Samples by features, from genes by samples."""
        return (self.features(expression).values().T - self.centres) / self.scales

    def scores(self, expression: np.ndarray) -> np.ndarray:
        """Samples by classes. The difference between two columns is the log odds between those classes."""
        return self.standardised(expression) @ self.coefficients.T + self.intercepts

    def probabilities(self, expression: np.ndarray) -> np.ndarray:
        """Samples by classes."""
        return softmax(self.scores(expression), axis=1)
