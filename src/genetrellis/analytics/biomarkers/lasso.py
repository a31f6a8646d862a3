"""The lasso for any outcome, by coordinate descent on successive quadratic approximations (Friedman et al. 2010).

scikit-learn's solvers pass over all genes at each step, and took over a minute for a genome-wide validation.
"""

import numpy as np

from genetrellis.analytics.biomarkers.outcomes import Outcome
from genetrellis.analytics.compute.kernels import kernel

_PENALTY_STEP = 0.93
_LEAST_PENALTY = 1e-3
_MOST_APPROXIMATIONS = 30


def lasso_path(train: np.ndarray, outcome: Outcome, size: int) -> tuple[np.ndarray, np.ndarray, float]:
    """Coefficients and intercepts for each direction, at the last penalty that keeps at most `size` genes."""
    genes, rows = np.ascontiguousarray(train.T), range(outcome.directions)
    coefficients, intercepts = np.zeros((len(rows), len(genes))), np.zeros(len(rows))
    slopes = np.abs([genes @ _fit(genes, np.empty(0, int), outcome, row, 1, coefficients, intercepts) for row in rows])
    highest = penalty = slopes.max()
    kept = coefficients.copy(), intercepts.copy(), penalty
    while highest > 1e-9 and (penalty := penalty * _PENALTY_STEP) > _LEAST_PENALTY * highest:
        for row in rows:
            active = np.empty(0, int)
            while not np.isin(np.flatnonzero(slopes[row] > penalty * 1.001), active).all():
                active = np.union1d(active, np.flatnonzero(slopes[row] > penalty * _PENALTY_STEP))
                slopes[row] = np.abs(genes @ _fit(genes, active, outcome, row, penalty, coefficients, intercepts))
        if coefficients.any(axis=0).sum() > size:
            break
        kept = coefficients.copy(), intercepts.copy(), penalty
    return kept


def _fit(
    genes: np.ndarray,
    active: np.ndarray,
    outcome: Outcome,
    row: int,
    penalty: float,
    coefficients: np.ndarray,
    intercepts: np.ndarray,
) -> np.ndarray:
    """One direction's active genes, in place. Returns the samples' errors."""
    for _ in range(_MOST_APPROXIMATIONS):
        used = np.flatnonzero(coefficients[row])
        errors, curvature = outcome.errors(intercepts[row] + coefficients[row, used] @ genes[used], row)
        if _descend(genes, active, errors, curvature, float(penalty), coefficients[row], intercepts[row:]):
            break
    return errors


@kernel
def _descend(
    genes: np.ndarray,
    active: np.ndarray,
    errors: np.ndarray,
    curvature: np.ndarray,
    penalty: float,
    coefficients: np.ndarray,
    intercept: np.ndarray,
) -> bool:
    """Changes the errors, coefficients and intercept in place. Returns whether they were at the optimum already."""
    bends = np.array([(curvature * genes[gene] ** 2).sum() for gene in active])
    for sweep in range(200):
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
            return sweep == 0
    return False
