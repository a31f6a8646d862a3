"""PPIA-coExp: a panel of genes and interacting pairs from a linear programme, and a logistic model on it.

`panel_features` defines the features, `ellipsoid_lp` the programme and `panel_search` its scaling and the size.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from genetrellis.analytics.biomarkers.ellipsoid_lp import Programme, solve
from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.search import best_features, build_programme, search_alpha, slack_costs
from genetrellis.analytics.stats.classification import auc, split_samples
from genetrellis.options.biomarkers import USUAL_SIZE, PanelOptions

_PAPERS_CHOICE = (0.1, 100.0)
_PAPERS_GRID = list(product((0.02, 0.1, 0.5, 1.0), (100.0, 10.0, 1.0, 0.1)))
_INNER_FOLDS = 3


@dataclass(frozen=True)
class Panel:
    model: PanelModel
    """Its features are in order of merit."""
    weights: np.ndarray
    alpha: float
    slack_cost: float | None


def fit_panel(
    expression: np.ndarray,
    classes: np.ndarray,
    genes: np.ndarray,
    pairs: np.ndarray,
    options: PanelOptions,
    subjects: np.ndarray | None = None,
) -> Panel:
    """`expression` is logged genes by samples, and `classes` count from 0. `genes` and `pairs` are the candidates."""
    alpha, cost = options.alpha, options.slack_cost
    if options.grid:
        alpha, cost = _search_grid(expression, classes, genes, pairs, options, subjects)
    elif options.literal:
        alpha, cost = alpha or _PAPERS_CHOICE[0], cost or _PAPERS_CHOICE[1]
    return _panel(build_programme(expression, classes, genes, pairs, options), alpha, cost, options)


def _panel(programme: Programme, alpha: float | None, cost: float | None, options: PanelOptions) -> Panel:
    size = options.size
    if alpha:
        solution = solve(programme, alpha, slack_costs(programme, alpha, options.nu, cost))
    else:
        solution, alpha = search_alpha(programme, size := size or USUAL_SIZE, options.nu, cost)
    chosen = best_features(programme.features, solution, size)
    return Panel(
        PanelModel.fit(programme.features.take(chosen), programme.classes), solution.weights[chosen], alpha, cost
    )


def _search_grid(
    expression: np.ndarray,
    classes: np.ndarray,
    genes: np.ndarray,
    pairs: np.ndarray,
    options: PanelOptions,
    subjects: np.ndarray | None,
) -> tuple[float, float]:
    """The best inner AUC. Of equals, the lowest alpha and then the highest C, as the paper prefers."""
    held_out = np.zeros((len(_PAPERS_GRID), len(classes), classes.max() + 1))
    for train, test in split_samples(classes, subjects, _INNER_FOLDS, 0):
        programme = build_programme(expression[:, train], classes[train], genes, pairs, options)
        for row, (alpha, cost) in enumerate(_PAPERS_GRID):
            bounded = cost * programme.group_sizes.min() >= alpha
            held_out[row, test] = (
                _panel(programme, alpha, cost, options).model.probabilities(expression[:, test]) if bounded else np.nan
            )
    scores = [0 if np.isnan(chances).any() else auc(chances, classes)[0].round(3) for chances in held_out]
    return _PAPERS_GRID[int(np.argmax(scores))]
