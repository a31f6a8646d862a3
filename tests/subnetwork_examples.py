"""A network of communities, and scores that are raised in some of them."""

import numpy as np
import pandas as pd

GENES = pd.Index([f"G{number:04}" for number in range(1600)])
_COMMUNITY = 40


def community(number):
    return GENES[number * _COMMUNITY : (number + 1) * _COMMUNITY]


def community_edges():
    """Most edges lie within a community. The others have a heavy tail of degrees."""
    random = np.random.default_rng(0)
    first = np.repeat(np.arange(len(GENES)), 4)
    inside = np.column_stack([first, first - first % _COMMUNITY + random.integers(_COMMUNITY, size=len(first))])
    weights = random.lognormal(0, 1.2, len(GENES))
    pairs = np.vstack([inside, random.choice(len(GENES), (2500, 2), p=weights / weights.sum())])
    pairs = np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]]), axis=0)
    scores = random.integers(70, 100, len(pairs)) / 100
    return pd.DataFrame({"gene_a": GENES[pairs[:, 0]], "gene_b": GENES[pairs[:, 1]], "score": scores})


def planted_scores(shifts, seed=1):
    """Unit noise, plus a shift for each of some communities."""
    scores = pd.Series(np.random.default_rng(seed).normal(size=len(GENES)), GENES, name="z")
    for number, shift in shifts.items():
        scores[community(number)] += shift
    return scores


def f1(found, truth):
    return 2 * len(set(found) & set(truth)) / (len(found) + len(truth))
