"""How far to trust a ranking: the recovery of hidden seeds, and each gene's score under random seeds."""

from collections.abc import Mapping
from functools import reduce

import numpy as np
import pandas as pd

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.ranking.degree_matching import degree_bins, matched_sets
from genetrellis.analytics.ranking.ranks import Ranker
from genetrellis.analytics.stats.significance import permutation_p

TOP = 100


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
    rankers: Mapping[str, Ranker], degrees: np.ndarray, seeds: np.ndarray, folds: int, random_seed: int
) -> pd.DataFrame:
    """method, auprc, recall_100 and auprc_error (the standard error over folds), best first, with degree alone."""
    hidden = np.array_split(np.random.default_rng(random_seed).permutation(seeds), min(folds, len(seeds)))
    shown = [np.setdiff1d(seeds, fold) for fold in hidden]
    by_method = spread(lambda ranker: ranker.scores(shown).T, rankers.values(), "Hiding seeds")
    scores = dict(zip(rankers, by_method, strict=True)) | {"degree": [degrees] * len(shown)}
    rows = []
    for name, columns in scores.items():
        auprc, recall = np.transpose([recovery(*fold) for fold in zip(columns, shown, hidden, strict=True)])
        rows.append((name, auprc.mean(), recall.mean(), auprc.std(ddof=1) / np.sqrt(len(auprc))))
    table = pd.DataFrame(rows, columns=["method", "auprc", "recall_100", "auprc_error"])
    return table.sort_values("auprc", ascending=False, kind="stable", ignore_index=True)


def degree_matched_p(
    ranker: Ranker, degrees: np.ndarray, seeds: np.ndarray, scores: np.ndarray, draws: int, random_seed: int
) -> np.ndarray:
    """For each gene, how often random seeds of like degrees score it as high. Draws that hold it do not count."""
    random, bins = np.random.default_rng(random_seed), degree_bins(degrees)
    threshold = (scores - 1e-5 * np.abs(scores))[:, None]

    def count(drawn: np.ndarray) -> np.ndarray:
        high = ranker.scores(list(drawn)) >= threshold
        high[drawn, np.arange(len(drawn))[:, None]] = False
        return np.array([high.sum(axis=1), len(drawn) - np.bincount(drawn.ravel(), minlength=len(degrees))])

    batches = (matched_sets(bins, seeds, min(ranker.batch, draws - at), random) for at in range(0, draws, ranker.batch))
    as_high, counted = reduce(np.add, spread(count, batches, "Ranking by random seeds"))
    return permutation_p(as_high, counted)
