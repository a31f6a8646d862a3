"""How far to trust a ranking: the recovery of hidden seeds, and each gene's score under random seeds."""

from collections.abc import Mapping
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.ranking.degree_matching import degree_bins, matched_sets
from genetrellis.analytics.ranking.ranks import Additive, Ranker
from genetrellis.analytics.stats.significance import permutation_p, pooled_record_p, refined_p

TOP = 100
_HIGHEST = 10
_TAILS_IN_A_TASK = 128


class _Tally(NamedTuple):
    """For each gene, what some draws gave."""

    as_high: np.ndarray
    counted: np.ndarray
    highest: np.ndarray


def recovery(scores: np.ndarray, seeds: np.ndarray, hidden: np.ndarray) -> tuple[float, float]:
    """AUPRC (as average precision) and recall in the top 100, among the genes that are not seeds.

    Tied genes count as found together; a tie across the 100th place counts in proportion.
    """
    others, found = np.sort(np.delete(scores, seeds)), np.sort(scores[hidden])
    at_least = len(others) - np.searchsorted(others, found)
    above = len(others) - np.searchsorted(others, found, side="right")
    precision = (len(found) - np.searchsorted(found, found)) / at_least
    return precision.mean(), np.clip((TOP - above) / (at_least - above), 0, 1).mean()


def validate(
    rankers: Mapping[str, Ranker],
    degrees: np.ndarray,
    seeds: np.ndarray,
    folds: int,
    random_seed: int,
    weights: np.ndarray | None = None,
) -> pd.DataFrame:
    """method, auprc, recall_100 and auprc_error (the standard error over folds), best first, with degree alone."""
    hidden = np.array_split(np.random.default_rng(random_seed).permutation(seeds), min(folds, len(seeds)))
    shown = [np.setdiff1d(seeds, fold) for fold in hidden]
    of_shown = None
    if weights is not None:
        kept = [pd.Series(weights, seeds)[fold].to_numpy() for fold in shown]
        of_shown = [fold / fold.mean() for fold in kept]
    by_method = spread(lambda ranker: ranker.scores(shown, of_shown).T, rankers.values(), "Hiding seeds")
    scores = dict(zip(rankers, by_method, strict=True)) | {"degree": [degrees] * len(shown)}
    rows = []
    for name, columns in scores.items():
        auprc, recall = np.transpose([recovery(*fold) for fold in zip(columns, shown, hidden, strict=True)])
        rows.append((name, auprc.mean(), recall.mean(), auprc.std(ddof=1) / np.sqrt(len(auprc))))
    table = pd.DataFrame(rows, columns=["method", "auprc", "recall_100", "auprc_error"])
    return table.sort_values("auprc", ascending=False, kind="stable", ignore_index=True)


def degree_matched_p(
    ranker: Ranker,
    degrees: np.ndarray,
    seeds: np.ndarray,
    scores: np.ndarray,
    draws: int,
    random_seed: int,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """For each gene, how often random seeds of like degrees score it as high. Draws that hold it do not count.

    Beyond the draws, p is computed where the score is a plain sum over the seeds, and else read from all genes' draws.
    A drawn gene takes the weight of a seed of like degree.
    """
    random, bins = np.random.default_rng(random_seed), degree_bins(degrees)
    threshold, is_additive = scores - 1e-5 * np.abs(scores), isinstance(ranker, Additive) and weights is None

    def draw(size: int) -> np.ndarray:
        drawn = matched_sets(bins, seeds, size, random)
        if weights is None:
            return drawn
        # In order of bin, as the weights are, and at random within a bin.
        return np.take_along_axis(drawn, np.argsort(bins[drawn] + random.random(drawn.shape)), axis=1)

    def tally(drawn: np.ndarray) -> _Tally:
        by_bin = None if weights is None else [weights[np.argsort(bins[seeds], kind="stable")]] * len(drawn)
        of_draws = ranker.scores(list(drawn), by_bin)
        of_draws[drawn, np.arange(len(drawn))[:, None]] = -np.inf
        counted = len(drawn) - np.bincount(drawn.ravel(), minlength=len(degrees))
        highest = np.empty((len(degrees), 0)) if is_additive else _highest(of_draws)
        return _Tally((of_draws >= threshold[:, None]).sum(axis=1), counted, highest)

    batches = (draw(min(ranker.batch, draws - at)) for at in range(0, draws, ranker.batch))
    as_high, counted, highest = reduce(_joined, spread(tally, batches, "Ranking by random seeds"))
    if isinstance(ranker, Additive) and is_additive:
        is_other = ~np.isin(np.arange(len(degrees)), seeds)
        return refined_p(as_high, counted, partial(_exact, ranker, bins, seeds), is_other)
    p = permutation_p(as_high, counted)
    return p * pooled_record_p(threshold, highest) if draws >= _HIGHEST else p


def _highest(scores: np.ndarray) -> np.ndarray:
    return np.sort(scores, axis=1)[:, -_HIGHEST:].copy()


def _joined(first: _Tally, second: _Tally) -> _Tally:
    highest = _highest(np.hstack([first.highest, second.highest]))
    return _Tally(first.as_high + second.as_high, first.counted + second.counted, highest)


def _exact(ranker: Additive, bins: np.ndarray, seeds: np.ndarray, genes: np.ndarray) -> np.ndarray:
    # Imported late, so that a run in Cypher never loads Numba.
    from genetrellis.analytics.ranking.exact_tail import exact_tail

    order, is_seed = np.argsort(bins, kind="stable"), np.isin(np.arange(len(bins)), seeds)

    def tails(some: np.ndarray) -> list[float]:
        p = []
        for gene, terms in zip(some, ranker.terms(some), strict=True):
            others = order[order != gene]
            p.append(exact_tail(terms[others].astype(float), bins[others], np.flatnonzero(is_seed[others])))
        return p

    tasks = np.split(genes, range(_TAILS_IN_A_TASK, len(genes), _TAILS_IN_A_TASK))
    return np.concatenate(list(spread(tails, tasks, "Computing small p-values")))
