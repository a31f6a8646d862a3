"""PPIA-coExp: a panel of genes and interacting pairs from a linear programme, and a linear model on it.

`features` defines the features, `ellipsoid_lp` solves the programme and `search` finds the alpha for a size. The paper
solves it once. By default it is solved a second time as `averaging` describes, and the two fill the panel in turns.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import product, zip_longest

import numpy as np

from genetrellis.analytics.biomarkers.averaging import (
    Spread,
    averaged_model,
    noise_of,
    smoothed_residuals,
    with_held_out_slope,
)
from genetrellis.analytics.biomarkers.ellipsoid_lp import Programme, solve
from genetrellis.analytics.biomarkers.features import ALONE, Features, entropy, genes_and_pairs, spearman, within_size
from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.outcomes import Amounts, Outcome, sides_of
from genetrellis.analytics.biomarkers.search import best_features, search_alpha, slack_costs
from genetrellis.analytics.stats.classification import split_samples
from genetrellis.options.biomarkers import USUAL_SIZE, PanelOptions

_PAPERS_CHOICE = (0.1, 100.0)
_PAPERS_GRID = list(product((0.02, 0.1, 0.5, 1.0), (100.0, 10.0, 1.0, 0.1)))
_INNER_FOLDS = 3
_SHORT_LIST = 15 * USUAL_SIZE

Sides = tuple[np.ndarray, np.ndarray]
"""Each sample's class in the programme, and its weight."""


@dataclass(frozen=True)
class Panel:
    model: PanelModel
    """Its features are in order of merit."""
    weights: np.ndarray
    alpha: float
    refit: Callable[[Features], PanelModel]
    """The same kind of model on other features of the training samples."""


@dataclass(frozen=True)
class _Pick:
    features: Features
    weights: np.ndarray
    alpha: float


def fit_panel(
    expression: np.ndarray,
    outcome: Outcome,
    genes: np.ndarray,
    pairs: np.ndarray,
    options: PanelOptions,
    subjects: np.ndarray | None = None,
) -> Panel:
    """`expression` is logged genes by samples. `genes` and `pairs` are the candidates."""
    if not options.solves_once:
        return _averaged_panel(expression, outcome, genes, pairs, options)
    alpha, cost = options.alpha, options.slack_cost
    if options.grid:
        alpha, cost = _search_grid(expression, outcome, genes, pairs, options, subjects)
    elif options.literal:
        alpha, cost = alpha or _PAPERS_CHOICE[0], cost or _PAPERS_CHOICE[1]
    pick = _pick(build_programme(expression, outcome.sides(), genes, pairs, options), alpha, cost, options)
    refit = partial(PanelModel.fit, outcome=outcome)
    return Panel(refit(pick.features), pick.weights, pick.alpha, refit)


def build_programme(
    expression: np.ndarray, sides: Sides, genes: np.ndarray, pairs: np.ndarray, options: PanelOptions, noise: float = 0
) -> Programme:
    """`genes` may stand alone, and `pairs` has two columns. Both are rows of `expression`."""
    genes, pairs = _informative(expression, genes, pairs, options)
    correlation = spearman(expression, pairs)
    # The affinity of two genes that move against each other is what neither shows alone.
    kept = (correlation if options.literal else np.abs(correlation)) >= options.min_correlation
    features = genes_and_pairs(expression, genes, pairs[kept], multiply=options.literal)
    costs = np.where(features.second == ALONE, options.gene_cost, 1.0)
    means, factors = _standardising(features, sides, noise)
    if options.literal:
        return Programme(features, sides[0], means, np.append(np.ones(len(genes)), correlation[kept]), costs, sides[1])
    # Otherwise one strong gene fills the panel with its many partners, which only dilute it.
    alone = _separations(expression, sides, noise, np.arange(len(expression)))
    useful = (features.second == ALONE) | (
        means.var(axis=1) * factors > np.maximum(alone[features.first], alone[features.second])
    )
    return Programme(features.take(useful), sides[0], means[useful], factors[useful], costs[useful], sides[1])


def _informative(
    expression: np.ndarray, genes: np.ndarray, pairs: np.ndarray, options: PanelOptions
) -> tuple[np.ndarray, np.ndarray]:
    used, informative = np.union1d(genes, pairs), np.zeros(len(expression), bool)
    informative[used] = entropy(expression[used]) > options.min_entropy
    return genes[informative[genes]], pairs[informative[pairs].all(axis=1)]


def _standardising(features: Features, sides: Sides, noise: float) -> tuple[np.ndarray, np.ndarray]:
    """The classes' means, and the factors that standardise squared distances from them."""
    means, variances = features.class_means(*sides)
    squares = (np.sqrt(variances) + noise_of(features, noise)) ** 2
    return means, np.divide(1, squares, out=np.zeros(len(features)), where=variances > 1e-12)


def _separations(expression: np.ndarray, sides: Sides, noise: float, rows: np.ndarray) -> np.ndarray:
    """The standardised variance of the classes' means, for genes, or for pairs in two columns."""
    genes, pairs = (rows, np.empty((0, 2))) if rows.ndim == 1 else (np.empty(0), rows)
    means, factors = _standardising(genes_and_pairs(expression, genes, pairs), sides, noise)
    return means.var(axis=1) * factors


def _averaged_panel(
    expression: np.ndarray, outcome: Outcome, genes: np.ndarray, pairs: np.ndarray, options: PanelOptions
) -> Panel:
    spread, size = Spread.of(expression), options.size or USUAL_SIZE
    questions = [(outcome.sides(), 0.0)]
    smoothed = sides_of(smoothed_residuals(expression, spread, outcome.residuals))
    if np.array_equal(np.unique(smoothed[0]), np.unique(outcome.sides()[0])):
        questions.append((smoothed, spread.noise))
    picks = []
    for sides, noise in questions:
        candidates = _short_list(expression, sides, genes, pairs, noise, size)
        picks.append(_pick(build_programme(expression, sides, *candidates, options, noise), None, None, options))
        # Where no gene follows the outcome itself, the signature is only rounding noise.
        if not len(picks[0].features):
            break
    pick = _in_turns(picks, size)
    refit = partial(averaged_model, outcome=outcome, noise=spread.noise)
    if isinstance(outcome, Amounts):
        refit = partial(_amounts_model, genes=genes, outcome=outcome, noise=spread.noise)
    return Panel(refit(pick.features), pick.weights, pick.alpha, refit)


def _amounts_model(features: Features, genes: np.ndarray, outcome: Amounts, noise: float) -> PanelModel:
    return with_held_out_slope(averaged_model(features, outcome, noise), features.expression, genes, outcome, noise)


def _short_list(
    expression: np.ndarray, sides: Sides, genes: np.ndarray, pairs: np.ndarray, noise: float, size: int
) -> tuple[np.ndarray, np.ndarray]:
    """The best genes for each class, and the pairs that are worth two places.

    Among so many pairs, some beat their genes by luck. So both genes must be among the very best, or else the pair
    must separate twice as well as either.
    """
    singles = genes_and_pairs(expression, np.arange(len(expression)), np.empty((0, 2)))
    means, factors = _standardising(singles, sides, noise)
    alone, distances = means.var(axis=1) * factors, (means.T - means.mean(axis=1)) ** 2 * factors
    ranked = genes[np.argsort(-distances[:, genes], axis=1, kind="stable")]
    listed = np.unique(ranked[:, : max(_SHORT_LIST, 3 * size)])
    together = _separations(expression, sides, noise, pairs)
    is_worth = np.isin(pairs, ranked[:, :USUAL_SIZE]).all(axis=1) | (together > 2 * alone[pairs].max(axis=1))
    return listed, pairs[is_worth & (together >= alone[listed].min(initial=np.inf if len(listed) else 0))]


def _in_turns(picks: list[_Pick], size: int) -> _Pick:
    """The best feature of each pick, then the second best, and so on."""
    rows = [zip(pick.features.first, pick.features.second, pick.weights, strict=True) for pick in picks]
    weights: dict[tuple[int, int], float] = {}
    for first, second, weight in filter(None, (row for turn in zip_longest(*rows) for row in turn)):
        weights[first, second] = max(weight, weights.get((first, second), 0))
    first_genes, second_genes = np.array(list(weights), np.int64).reshape(-1, 2).T.copy()
    features = replace(picks[0].features, first=first_genes, second=second_genes)
    kept = within_size(features, size)
    return _Pick(features.take(kept), np.array(list(weights.values()))[kept], picks[0].alpha)


def _pick(programme: Programme, alpha: float | None, cost: float | None, options: PanelOptions) -> _Pick:
    size = options.size
    if alpha:
        solution = solve(programme, alpha, slack_costs(programme, alpha, options.nu, cost))
    else:
        solution, alpha = search_alpha(programme, size := size or USUAL_SIZE, options.nu, cost)
    chosen = best_features(programme.features, solution, size)
    return _Pick(programme.features.take(chosen), solution.weights[chosen], alpha)


def _search_grid(
    expression: np.ndarray,
    outcome: Outcome,
    genes: np.ndarray,
    pairs: np.ndarray,
    options: PanelOptions,
    subjects: np.ndarray | None,
) -> tuple[float, float]:
    """The best inner accuracy. Of equals, the lowest alpha and then the highest C, as the paper prefers."""
    splits = split_samples(outcome.strata, subjects, _INNER_FOLDS, 0)
    held_out: dict[tuple[float, float], list[np.ndarray]] = {setting: [] for setting in _PAPERS_GRID}
    for train, test in splits:
        seen = outcome.take(train)
        programme = build_programme(expression[:, train], seen.sides(), genes, pairs, options)
        for (alpha, cost), parts in held_out.items():
            if programme.is_bounded(alpha, slack_costs(programme, alpha, options.nu, cost)):
                model = PanelModel.fit(_pick(programme, alpha, cost, options).features, seen)
                parts.append(outcome.predictions(model.scores(expression[:, test])))
    tested = outcome.take(np.concatenate([test for _, test in splits]))
    accuracies = {
        setting: round(tested.measures(np.vstack(parts))[outcome.measure], 3)
        for setting, parts in held_out.items()
        if len(parts) == len(splits)
    }
    return max(accuracies, key=accuracies.__getitem__)
