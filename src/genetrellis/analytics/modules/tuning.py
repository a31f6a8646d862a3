"""Chooses KMF's number of modules by stability, and its weights by what they predict."""

from itertools import product

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.modules.kmf import Factors, Problem, factorise, refine

ALPHAS = (0.0, 0.02, 0.05, 0.1, 0.2, 0.4)
BETAS = (0.0, 0.01, 0.1)
_MOST_GENES = 1000
_HALVINGS = 6
_HOLD_OUTS = 4
_RESTARTS = 3
_HIDDEN_RELATIONS = 0.2
_RELATION_WEIGHT = 0.1
_GENES_A_MODULE = 8


def stability(expression: np.ndarray, units: np.ndarray, least: int, most: int, random_seed: int) -> pd.DataFrame:
    """For each number of modules, the mean Jaccard index of matched modules from two halves of the samples.

    It is scaled so that chance gives 0. The prior is left out, as both halves would share it, and samples of one unit
    stay in one half.
    """
    random = np.random.default_rng(random_seed)
    expression = expression[_some_genes(len(expression), random)]
    counts = range(least, max(least, min(most, len(expression) // _GENES_A_MODULE)) + 1)
    splits = [(split, random_part(units, 1 / 2, random)) for split in range(_HALVINGS)]

    def agreement(task: tuple[int, np.ndarray]) -> list[tuple[int, float]]:
        split, first = task
        halves, found = (Problem.of(expression[:, first]), Problem.of(expression[:, ~first])), []
        for count in counts:
            labels = [factorise(half, count, 0, 0, _RESTARTS, split).labels for half in halves]
            chance = 1 / (2 * count - 1)
            found.append((count, (_matched_jaccard(labels[0], labels[1], count).mean() - chance) / (1 - chance)))
        return found

    rows = [row for found in spread(agreement, splits, "Choosing the number of modules") for row in found]
    return pd.DataFrame(rows, columns=["modules", "stability"]).groupby("modules", as_index=False).mean()


def most_stable(table: pd.DataFrame) -> int:
    """The highest number within a hair of the best, since merged modules are as stable as their parts."""
    return int(table["modules"][table["stability"] >= table["stability"].max() - 0.02].max())


def held_out_scores(
    expression: np.ndarray,
    prior: sparse.csr_array | None,
    units: np.ndarray,
    modules: int,
    grid: tuple[tuple[float, ...], tuple[float, ...]],
    random_seed: int,
) -> pd.DataFrame:
    """For each alpha and beta, best first, from fits without a third of the samples and a fifth of the relations.

    `samples` is the correlation of M C M' with the held-out samples' W, and `relations` the mean percentile of the
    hidden relations in it. Relations count a tenth: known ones predict each other, whether or not the data agrees.
    """
    random = np.random.default_rng(random_seed)
    genes = _some_genes(len(expression), random)
    expression, weights = expression[genes], list(product(*grid))
    relations = sparse.triu(
        sparse.csr_array((len(genes),) * 2) if prior is None else prior[genes][:, genes], format="coo"
    )
    splits = [
        (random_part(units, 1 / 3, random), random.random(relations.nnz) < _HIDDEN_RELATIONS) for _ in range(_HOLD_OUTS)
    ]

    def score(split: tuple[np.ndarray, np.ndarray]) -> list[tuple[float, float]]:
        held_out, hidden = split
        shown = sparse.csr_array((relations.data * ~hidden, relations.coords), relations.shape)
        shown = shown + shown.T
        shown *= 1 if prior is None or not shown.sum() else prior.sum() / prior.shape[0] * len(genes) / shown.sum()
        problem = Problem.of(expression[:, ~held_out], shown)
        unseen, start = (
            Problem.of(expression[:, held_out], width=problem.width),
            factorise(problem, modules, 0, 0, _RESTARTS, 0),
        )
        fits = (refine(problem, start.memberships, start.couplings, alpha, beta) for alpha, beta in weights)
        return [_predicts(fit, unseen.similarity, relations.row[hidden], relations.col[hidden]) for fit in fits]

    table = pd.DataFrame(
        np.hstack([weights, np.mean(list(spread(score, splits, "Choosing the weights")), axis=0)]),
        columns=["alpha", "beta", "samples", "relations"],
    )
    table["score"] = table["samples"] + _RELATION_WEIGHT * table["relations"]
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def _predicts(fit: Factors, unseen: np.ndarray, first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    predicted = fit.memberships @ fit.couplings @ fit.memberships.T
    pairs = np.tri(len(unseen), k=-1, dtype=bool)
    percentile = (
        np.sort(predicted[pairs]).searchsorted(predicted[first, second]).mean() / pairs.sum() if len(first) else 0.5
    )
    covariance = np.cov(predicted[pairs], unseen[pairs], bias=True)
    return covariance[0, 1] / (np.sqrt(covariance.diagonal().prod()) + 1e-30), percentile


def _some_genes(count: int, random: np.random.Generator) -> np.ndarray:
    return np.sort(random.permutation(count)[:_MOST_GENES])


def random_part(units: np.ndarray, share: float, random: np.random.Generator) -> np.ndarray:
    """A mask of the samples of a random share of the units."""
    every = random.permutation(np.unique(units))
    return np.isin(units, every[: round(share * len(every))])


def _matched_jaccard(first: np.ndarray, second: np.ndarray, modules: int) -> np.ndarray:
    shared = np.bincount(first * modules + second, minlength=modules**2).reshape(modules, modules)
    jaccard = shared / np.maximum(shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared, 1)
    return jaccard[linear_sum_assignment(jaccard, maximize=True)]
