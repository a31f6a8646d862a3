"""The usual ways to pick a panel of genes. Each takes standardised samples by genes, and predicts for `test`."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from genetrellis.analytics.biomarkers.features import genes_and_pairs
from genetrellis.analytics.biomarkers.lasso import lasso_path
from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.outcomes import Amounts, Classes, Outcome

_FOREST_GENES = 1000
_TREES = 100


@dataclass(frozen=True)
class Prediction:
    values: np.ndarray
    """Test samples by the outcome's columns: the classes' probabilities, a risk or a number."""
    features: int
    genes: int


def by_separation(train: np.ndarray, outcome: Outcome) -> np.ndarray:
    """Standardised genes in falling order of their |t|, F or score test."""
    rest = 1 - np.bincount(outcome.strata) / len(outcome) if outcome.directions > 1 else np.ones(1)
    return np.argsort(-rest @ (outcome.residuals @ train) ** 2, kind="stable")


def regression(train: np.ndarray, outcome: Outcome, test: np.ndarray, sums: np.ndarray | None = None) -> Prediction:
    """Ridge regression on all the given columns, or on `sums` of them."""
    width = train.shape[1]
    model = PanelModel.fit(genes_and_pairs(train.T, np.arange(width), np.empty((0, 2))), outcome, sums)
    return Prediction(outcome.predictions(model.scores(test.T)), width, width)


def t_test_filter(train: np.ndarray, outcome: Outcome, test: np.ndarray, size: int) -> Prediction:
    genes = by_separation(train, outcome)[:size]
    return regression(train[:, genes], outcome, test[:, genes])


def signed_sum(train: np.ndarray, outcome: Outcome, test: np.ndarray, size: int) -> Prediction:
    """The best single genes, each added or subtracted."""
    genes = by_separation(train, outcome)[:size]
    return regression(train[:, genes], outcome, test[:, genes], np.sign(outcome.residuals @ train[:, genes]))


def random_forest(train: np.ndarray, outcome: Outcome, test: np.ndarray, size: int, random_seed: int) -> Prediction:
    """One forest ranks the 1,000 best-separating genes by importance, and a second is grown on the top ones."""
    if isinstance(outcome, Classes):
        forest, target = RandomForestClassifier(_TREES, class_weight="balanced"), outcome.labels
    else:
        forest = RandomForestRegressor(_TREES, max_features="sqrt", min_samples_leaf=5)
        target = outcome.values if isinstance(outcome, Amounts) else outcome.residuals[0]
    forest.set_params(random_state=random_seed)
    genes = by_separation(train, outcome)[:_FOREST_GENES]
    genes = genes[np.argsort(-forest.fit(train[:, genes], target).feature_importances_, kind="stable")[:size]]
    forest.fit(train[:, genes], target)
    predict = forest.predict_proba if isinstance(outcome, Classes) else forest.predict
    return Prediction(predict(test[:, genes]).reshape(len(test), -1), len(genes), len(genes))


def lasso(train: np.ndarray, outcome: Outcome, test: np.ndarray, size: int) -> Prediction:
    coefficients, intercepts, _ = lasso_path(train, outcome, size)
    values = test @ coefficients.T
    if isinstance(outcome, Classes):
        chances = expit(values + intercepts)
        values = np.hstack([1 - chances, chances]) if outcome.count == 2 else chances / chances.sum(axis=1)[:, None]
    elif isinstance(outcome, Amounts):
        values += intercepts
    genes = int(coefficients.any(axis=0).sum())
    return Prediction(values, genes, genes)
