"""From the programme to a panel of a wanted size."""

from contextlib import suppress

import numpy as np

from genetrellis.analytics.biomarkers.ellipsoid_lp import Programme, Solution, TooDenseError, solve
from genetrellis.analytics.biomarkers.features import (
    Features,
    gene_count,
    within_size,
)

_MOST_STEPS = 8
_SPARE_COLUMNS = 50
_LEAST_GROWTH = 1.15
# Class means closer than this, squared and in deviations, differ by rounding alone.
_NO_GAIN = 1e-12


def slack_costs(programme: Programme, alpha: float, nu: float, fixed: float | None) -> np.ndarray:
    """The paper's one cost C, or else costs that let a share nu of each group use slack, which balances the classes."""
    # The margin keeps nu = 1, where the programme is only just bounded, on the right side of rounding.
    return np.full(programme.signs.shape, fixed) if fixed else alpha * programme.shares / (nu * (1 - 1e-9))


def search_alpha(programme: Programme, size: int, nu: float, fixed_cost: float | None) -> tuple[Solution, float]:
    """The solution at the first alpha that gives `size` genes, and that alpha.

    Where classes overlap much, the panel stays empty and then jumps to hundreds of features that fit the noise. Then
    nu is raised, at last to 1, where only the class means count and a short panel always exists.
    """
    gains = programme.gains(programme.shares)
    if not (gains > _NO_GAIN).any():
        return Solution(np.zeros(len(gains)), gains, 0), 0
    for share in (nu, (1 + nu) / 2):
        with suppress(TooDenseError):
            return _raise_alpha(programme, gains, size, share, fixed_cost, _SPARE_COLUMNS + 3 * size)
    return _raise_alpha(programme, gains, size, 1, fixed_cost, np.inf)


def _raise_alpha(
    programme: Programme, gains: np.ndarray, size: int, nu: float, fixed_cost: float | None, most_columns: float
) -> tuple[Solution, float]:
    """The rows' prices tell at which alpha each feature would enter, so few steps are needed."""
    features, start = programme.features, None
    alpha, wanted = _alpha_for(features, gains, size), min(size, gene_count(features.take(gains > _NO_GAIN)))
    for _ in range(_MOST_STEPS):
        start = solution = solve(programme, alpha, slack_costs(programme, alpha, nu, fixed_cost), start, most_columns)
        found = solution, alpha
        if gene_count(features.take(solution.weights > 0)) >= wanted:
            return found
        alpha *= np.clip(_alpha_for(features, solution.gains, size), _LEAST_GROWTH, 4)
    if np.isfinite(most_columns):
        raise TooDenseError
    return found


def best_features(features: Features, solution: Solution, size: int | None) -> np.ndarray:
    """Those with weight, best first, as long as their genes number at most `size`."""
    weighted = np.flatnonzero(solution.weights > 0)
    order = weighted[np.lexsort((-solution.gains[weighted], -solution.weights[weighted].round(9)))]
    return order[within_size(features.take(order), size)]


def _alpha_for(features: Features, gains: np.ndarray, size: int) -> float:
    """The factor on alpha at which, with these gains, features of a few more genes than `size` would pay."""
    order = np.argsort(-gains)[: 10 * size]
    order = order[gains[order] > _NO_GAIN]
    if not len(order):
        return np.inf
    taken = within_size(features.take(order), size + 2)
    return 1.001 / gains[order[taken.argmin() if not taken.all() else -1]]
