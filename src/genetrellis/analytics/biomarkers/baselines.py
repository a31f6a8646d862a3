"""The usual ways to pick a panel of genes. Each takes standardised samples by genes, and predicts for `test`."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier

from genetrellis.analytics.biomarkers.features import genes_and_pairs
from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.compute.kernels import kernel

_FOREST_GENES = 1000
_TREES = 100
_PENALTY_STEP = 0.93
_LEAST_PENALTY = 1e-3


@dataclass(frozen=True)
class Prediction:
    probabilities: np.ndarray
    """Test samples by classes."""
    features: int
    genes: int


def by_separation(train: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Standardised genes in falling order of their F statistic, which for two classes is that of |t|."""
    members = classes == np.arange(classes.max() + 1)[:, None]
    return np.argsort(-((members @ train) ** 2 / members.sum(axis=1, keepdims=True)).sum(axis=0), kind="stable")


def logistic(train: np.ndarray, classes: np.ndarray, test: np.ndarray) -> Prediction:
    """On all the given columns, as PPIA-coExp's own classifier is."""
    width = train.shape[1]
    model = PanelModel.fit(genes_and_pairs(train.T, np.arange(width), np.empty((0, 2))), classes)
    return Prediction(model.probabilities(test.T), width, width)


def t_test_filter(train: np.ndarray, classes: np.ndarray, test: np.ndarray, size: int) -> Prediction:
    genes = by_separation(train, classes)[:size]
    return logistic(train[:, genes], classes, test[:, genes])


def random_forest(train: np.ndarray, classes: np.ndarray, test: np.ndarray, size: int, random_seed: int) -> Prediction:
    """One forest ranks the 1,000 best-separating genes by importance, and a second is grown on the top ones."""
    forest = RandomForestClassifier(_TREES, class_weight="balanced", random_state=random_seed)
    genes = by_separation(train, classes)[:_FOREST_GENES]
    genes = genes[np.argsort(-forest.fit(train[:, genes], classes).feature_importances_, kind="stable")[:size]]
    return Prediction(forest.fit(train[:, genes], classes).predict_proba(test[:, genes]), len(genes), len(genes))


def lasso(train: np.ndarray, classes: np.ndarray, test: np.ndarray, size: int) -> Prediction:
    coefficients, intercepts, _ = lasso_path(train, classes, size)
    chances = expit(test @ coefficients.T + intercepts)
    chances = (
        np.hstack([1 - chances, chances]) if len(intercepts) == 1 else chances / chances.sum(axis=1, keepdims=True)
    )
    genes = int(coefficients.any(axis=0).sum())
    return Prediction(chances, genes, genes)


def lasso_path(train: np.ndarray, classes: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray, float]:
    """L1 logistic regression of each class against the rest, at the last penalty that keeps at most `size` genes.

    scikit-learn's solvers pass over all genes at each step, and took over a minute for a genome-wide validation.
    """
    count = classes.max() + 1
    targets = (classes == np.arange(count if count > 2 else 1)[:, None] + (count == 2)).astype(float)
    shares = targets.mean(axis=1, keepdims=True)
    weights = np.where(targets > 0, 1 / shares, 1 / (1 - shares)) / (2 * len(classes))
    genes = np.ascontiguousarray(train.T)
    coefficients, intercepts = np.zeros((len(targets), len(genes))), np.zeros(len(targets))
    slopes = np.abs((weights * (targets - 0.5)) @ train)
    highest = penalty = slopes.max()
    kept = coefficients.copy(), intercepts.copy(), penalty
    while highest > 1e-9 and (penalty := penalty * _PENALTY_STEP) > _LEAST_PENALTY * highest:
        for row in range(len(targets)):
            active = np.empty(0, int)
            while not np.isin(np.flatnonzero(slopes[row] > penalty * 1.001), active).all():
                active = np.union1d(active, np.flatnonzero(slopes[row] > penalty * _PENALTY_STEP))
                errors = _descend(
                    genes, active, targets[row], weights[row], penalty, coefficients[row], intercepts[row:]
                )
                slopes[row] = np.abs(genes @ errors)
        if coefficients.any(axis=0).sum() > size:
            break
        kept = coefficients.copy(), intercepts.copy(), penalty
    return kept


@kernel
def _descend(
    genes: np.ndarray,
    active: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    penalty: float,
    coefficients: np.ndarray,
    intercept: np.ndarray,
) -> np.ndarray:
    """Coordinate descent on successive quadratic approximations, in place. Returns the weighted errors."""
    for _ in range(30):
        odds = np.full(len(targets), intercept[0])
        for gene in np.flatnonzero(coefficients):
            odds += coefficients[gene] * genes[gene]
        chances = 1 / (1 + np.exp(-odds))
        errors, curvature = weights * (targets - chances), weights * np.maximum(chances * (1 - chances), 1e-4)
        bends = np.array([(curvature * genes[gene] ** 2).sum() for gene in active])
        for sweep in range(200):  # noqa: B007
            step = errors.sum() / curvature.sum()
            intercept[0] += step
            errors -= step * curvature
            moved = abs(step) * curvature.sum()
            for place, gene in enumerate(active):
                values, slope = genes[gene], bends[place] * coefficients[gene]
                for sample in range(len(errors)):
                    slope += errors[sample] * values[sample]
                step = np.sign(slope) * max(abs(slope) - penalty, 0) / (bends[place] + 1e-300) - coefficients[gene]
                if step:
                    coefficients[gene] += step
                    for sample in range(len(errors)):
                        errors[sample] -= step * curvature[sample] * values[sample]
                    moved = max(moved, abs(step) * bends[place])
            if moved < 1e-4 * penalty:
                break
        if not sweep:
            break
    return errors
