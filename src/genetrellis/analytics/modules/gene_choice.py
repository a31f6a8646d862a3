"""Chooses the genes that KMF fits: the most variable ones, or those that predict a phenotype."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse

from genetrellis.analytics.modules.spike_and_slab import association, responses, select_genes
from genetrellis.options.modules import MOST_GENES

_CANDIDATES_A_PLACE = 3
_HIGHEST_BASE_RATE = 0.1


def by_variance(expression: np.ndarray, top: int) -> np.ndarray:
    return _best(expression.var(axis=1), top)


def by_phenotype(
    genes: pd.Index,
    expression: np.ndarray,
    phenotype: pd.Series,
    relations: Callable[[pd.Index], sparse.csr_array | None],
    top: int,
    random_seed: int,
) -> tuple[np.ndarray, pd.DataFrame, float]:
    """The chosen rows, each candidate's inclusion probability, and the chains' R-hat."""
    classes = phenotype.dtype != float
    targets = responses(pd.factorize(phenotype, sort=True)[0] if classes else phenotype.to_numpy(), classes=classes)
    rows = _best(association(expression, targets), min(_CANDIDATES_A_PLACE * top, MOST_GENES))
    rate = min(top / len(genes), _HIGHEST_BASE_RATE)
    found = select_genes(expression[rows], targets, relations(genes[rows]), rate, random_seed)
    selection = pd.DataFrame({"gene": genes[rows], "inclusion": found.inclusion})
    selection = selection.sort_values("inclusion", ascending=False, kind="stable", ignore_index=True)
    return rows[_best(found.inclusion, top)], selection, found.r_hat


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    return np.sort(np.argsort(-scores, kind="stable")[:count])
