"""Whether a value of the genes differs between lists of them, by Mann and Whitney's two-sided test."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from genetrellis.analytics.stats.significance import benjamini_hochberg

OTHERS = "other genes"
_COLUMNS = ["list", "against", "genes", "genes_against", "mean", "mean_against", "auc", "p"]


def compare_lists(values: pd.Series, lists: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """Each list, a mask of the genes, against all other genes and against each other list.

    No gene stands on both sides. A list within another meets the rest of it; other lists lose what they share.
    """
    from scipy.stats import mannwhitneyu

    known = values.notna().to_numpy()
    sides = [(name, OTHERS, held, ~held) for name, held in lists.items()]
    for (name, held), (other, also) in combinations(lists.items(), 2):
        if not (also & ~held).any():
            name, held, other, also = other, also, name, held
        sides.append((name, other, held & ~also if (held & ~also).any() else held, also & ~held))
    rows = []
    for name, other, held, against in sides:
        first, second = values[held & known], values[against & known]
        if len(first) and len(second):
            test = mannwhitneyu(first, second)
            auc, p = test.statistic / len(first) / len(second), np.nan_to_num(test.pvalue, nan=1)
            rows.append((name, other, len(first), len(second), first.mean(), second.mean(), auc, p))
    return pd.DataFrame(rows, columns=_COLUMNS)


def adjusted(tests: pd.DataFrame) -> pd.DataFrame:
    tests = tests.assign(padj=benjamini_hochberg(tests["p"].to_numpy(float)))
    return tests.sort_values("p", kind="stable", ignore_index=True)


def rank_correlation(first: pd.Series, second: pd.Series) -> tuple[int, float, float]:
    """How many genes have both values, Spearman's correlation, and its p."""
    from scipy.stats import spearmanr

    both = pd.concat([first, second], axis=1, join="inner").dropna()
    if len(both) < 3 or both.nunique().min() < 2:
        return len(both), np.nan, np.nan
    result = spearmanr(both)
    return len(both), result.statistic, max(result.pvalue, np.finfo(float).tiny)
