"""PPIA-coExp: a panel of genes and interacting pairs from a linear programme, and a logistic model on it.

`features` defines the features, `ellipsoid_lp` solves the programme and `search` finds the alpha for a size.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from genetrellis.analytics.biomarkers.ellipsoid_lp import Programme, solve
from genetrellis.analytics.biomarkers.features import ALONE, Features, entropy, genes_and_pairs, spearman
from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.search import best_features, search_alpha, slack_costs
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


def build_programme(
    expression: np.ndarray, classes: np.ndarray, genes: np.ndarray, pairs: np.ndarray, options: PanelOptions
) -> Programme:
    """`genes` may stand alone, and `pairs` has two columns. Both are rows of `expression`."""
    informative = entropy(expression) > options.min_entropy
    genes, pairs = genes[informative[genes]], pairs[informative[pairs].all(axis=1)]
    correlation = spearman(expression, pairs)
    # The affinity of two genes that move against each other is what neither shows alone.
    kept = (correlation if options.literal else np.abs(correlation)) >= options.min_correlation
    features = genes_and_pairs(expression, genes, pairs[kept], multiply=options.literal)
    means, variances = features.class_means(classes)
    costs = np.where(features.second == ALONE, options.gene_cost, 1.0)
    if options.literal:
        return Programme(features, classes, means, np.append(np.ones(len(genes)), correlation[kept]), costs)
    factors = np.divide(1, variances, out=np.zeros(len(features)), where=variances > 1e-12)
    useful = _beats_its_genes(features, classes, means.var(axis=1) * factors)
    return Programme(features.take(useful), classes, means[useful], factors[useful], costs[useful])


def _beats_its_genes(features: Features, classes: np.ndarray, separations: np.ndarray) -> np.ndarray:
    """Otherwise one strong gene fills the panel with its many partners, which only dilute it."""
    genes = genes_and_pairs(features.expression, np.arange(len(features.expression)), np.empty((0, 2)))
    means, variances = genes.class_means(classes)
    alone = means.var(axis=1) / np.maximum(variances, 1e-12)
    return (features.second == ALONE) | (separations > np.maximum(alone[features.first], alone[features.second]))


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
