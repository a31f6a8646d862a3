"""PPIA-coExp's linear programme, solved exactly by generating rows and columns.

With D[j,k,f] = b_f (value[j,f] - mean of class k for f)^2:

    minimise   sum_f cost_f w_f + alpha sum_k (Z1_k - Z2_k) + sum_jk C_jk eta_jk
    such that  sum_f w_f D[j,k,f] <= Z1_k + eta_jk    for samples j in class k
               sum_f w_f D[j,k,f] >= Z2_k - eta_jk    for samples j outside class k
               0 <= Z1_k <= Z2_k,  0 <= w_f <= 1,  eta >= 0

GLOP sees only a few features, and only the rows near their boundary. A row that is far inside is left out, and one that
is far outside has its slack written into the objective. Both can only lower the optimum, so once every row lies on its
assumed side and no feature has a negative reduced cost, the solution is that of the whole programme.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from ortools.linear_solver.python import model_builder_helper as glop
from scipy import sparse

from genetrellis.analytics.biomarkers.features import Features
from genetrellis.errors import InputError

_SATISFIED, _EXPLICIT, _VIOLATED = range(3)
_BAND = 12
_NEW_ROWS = 40
_NEW_COLUMNS = 30
_TOLERANCE = 1e-8


@dataclass(frozen=True)
class Programme:
    features: Features
    classes: np.ndarray
    """Each sample's class, from 0."""
    means: np.ndarray
    """Features by classes."""
    factors: np.ndarray
    """Each feature's b, divided by its variance where features are standardised."""
    costs: np.ndarray
    sample_weights: np.ndarray

    @cached_property
    def signs(self) -> np.ndarray:
        """Classes by samples: 1 for a sample inside the class, -1 for one outside."""
        return np.where(self.classes == np.arange(self.means.shape[1])[:, None], 1.0, -1.0)

    @cached_property
    def shares(self) -> np.ndarray:
        """Classes by samples: each row's share of the weight of its group, the rows of the same class and side."""
        inside = (self.signs > 0) @ self.sample_weights[:, None]
        return self.sample_weights / np.where(self.signs > 0, inside, self.sample_weights.sum() - inside)

    def is_bounded(self, alpha: float, slack_costs: np.ndarray) -> bool:
        """Whether slack for a whole group costs more than moving its boundary gains."""
        return all((slack_costs * (self.signs == side)).sum(axis=1).min() >= alpha for side in (1, -1))

    def distances(self, columns: np.ndarray) -> np.ndarray:
        """D for a few features, as classes by samples by features."""
        return self.factors[columns] * (self.features.take(columns).values().T - self.means[columns].T[:, None]) ** 2

    def gains(self, duals: np.ndarray) -> np.ndarray:
        """What a unit of each feature's weight earns at these prices of the rows, over what it costs."""
        signed = duals * self.signs
        sums, squares = self.features.moments(signed, signed.sum(axis=0))
        spread = squares - 2 * np.einsum("fk,fk->f", self.means, sums) + self.means**2 @ signed.sum(axis=1)
        return -self.factors * spread / self.costs


@dataclass(frozen=True)
class Solution:
    weights: np.ndarray
    gains: np.ndarray
    """Above 1 for features at full weight, 1 for those in between, and below for the rest."""
    objective: float


class TooDenseError(Exception):
    """More features are in play than the caller has use for."""


def solve(
    programme: Programme,
    alpha: float,
    slack_costs: np.ndarray,
    start: Solution | None = None,
    most_columns: float = np.inf,
) -> Solution:
    """`slack_costs` is classes by samples. `start` only makes it faster."""
    if not programme.is_bounded(alpha, slack_costs):
        raise InputError(
            "The programme is unbounded: the slack cost must be at least alpha over the smallest class's size."
        )
    gains = start.gains if start else programme.gains(alpha * programme.shares)
    columns = _best(gains, _NEW_COLUMNS + (int(np.count_nonzero(start.weights)) if start else 0))
    distances = programme.distances(columns)
    guess = start.weights[columns] if start and start.weights[columns].any() else np.ones(len(columns))
    states = _first_states(programme.signs, distances @ guess, slack_costs / alpha)
    while True:
        weights, excess, duals = _solve_part(programme, programme.costs[columns], distances, states, alpha, slack_costs)
        wrong = np.where(states == _SATISFIED, excess, np.where(states == _VIOLATED, -excess, 0))
        rows = _best(wrong.ravel(), _NEW_ROWS * len(states))
        rows = rows[wrong.flat[rows] > _TOLERANCE * max(1, np.abs(excess).mean())]
        states.flat[rows] = _EXPLICIT
        gains = programme.gains(duals)
        new = np.setdiff1d(np.flatnonzero(gains > 1 + _TOLERANCE), columns)
        if not len(rows) and not len(new):
            break
        if len(new) and len(columns) > most_columns:
            raise TooDenseError
        new = new[_best(gains[new], max(_NEW_COLUMNS, len(columns) // 4))]
        columns, distances = np.append(columns, new), np.dstack([distances, programme.distances(new)])
    every = np.zeros(len(gains))
    every[columns] = np.where(weights > _TOLERANCE * weights.max(initial=0), weights, 0)
    # By strong duality, the optimum is what the bounds w <= 1 hold back.
    return Solution(every, gains, float(programme.costs @ np.minimum(1 - gains, 0)))


def _best(values: np.ndarray, count: int) -> np.ndarray:
    return np.arange(len(values)) if count >= len(values) else np.argpartition(-values, count)[:count]


def _first_states(signs: np.ndarray, distances: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """At the optimum a group's outermost rows use slack, until their costs, in units of alpha, add up to 1.

    Those around that place by a guess are explicit.
    """
    states = np.empty(signs.shape, int)
    for label, sides in enumerate(signs):
        for sign in (1, -1):
            rows = np.flatnonzero(sides == sign)
            rows = rows[np.argsort(-sign * distances[label, rows])]
            place = np.arange(len(rows)) - np.searchsorted(costs[label, rows].cumsum(), 1)
            states[label, rows] = np.select([place < -_BAND, place > _BAND], [_VIOLATED, _SATISFIED], _EXPLICIT)
    return states


def _solve_part(
    programme: Programme,
    costs: np.ndarray,
    distances: np.ndarray,
    states: np.ndarray,
    alpha: float,
    slack_costs: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The weights, by how much each row exceeds its radius, and each row's price. Variables are w, Z1, Z2, eta."""
    signs, width, classes = programme.signs, len(costs), len(states)
    radius = np.arange(classes)[:, None] + classes * (signs < 0)
    duals = np.where(states == _VIOLATED, slack_costs, 0)
    explicit = states == _EXPLICIT
    count, sides = explicit.sum(), signs[explicit, None]
    radii_costs = np.repeat([alpha, -alpha], classes) - np.bincount(
        radius.ravel(), (duals * signs).ravel(), 2 * classes
    )
    objective = np.concatenate([costs + np.tensordot(duals * signs, distances), radii_costs, slack_costs[explicit]])
    matrix = np.zeros((count + classes, len(objective)))
    matrix[:count] = np.hstack(
        [sides * distances[explicit], -sides * np.eye(2 * classes)[radius[explicit]], -np.eye(count)]
    )
    matrix[count:, width : width + 2 * classes] = np.hstack([np.eye(classes), -np.eye(classes)])
    upper = np.concatenate([np.ones(width), np.full(len(objective) - width, np.inf)])
    values, prices = minimise(objective, sparse.csr_matrix(matrix), upper)
    duals[explicit] = -prices[:count]
    return values[:width], signs * (distances @ values[:width] - values[width + radius]), duals


def minimise(objective: np.ndarray, matrix: sparse.csr_matrix, upper: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """GLOP's solution and duals for matrix @ x <= 0 and 0 <= x <= upper."""
    rows = matrix.shape[0]
    model, solver = glop.ModelBuilderHelper(), glop.ModelSolverHelper("glop")
    model.fill_model_from_sparse_data(
        np.zeros(len(upper)), upper, objective, np.full(rows, -np.inf), np.zeros(rows), matrix
    )
    solver.solve(model)
    if solver.status() != glop.SolveStatus.OPTIMAL:
        raise InputError(
            f"The solver failed on this programme ({solver.status().name.lower()}), as it does on values of very "
            "different sizes. Let the features be standardised, by leaving out --literal."
        )
    return solver.variable_values(), solver.dual_values()
