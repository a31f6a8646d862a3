"""Which traits the principal components follow.

r2 is the share of a component's variance that a trait explains, by a line for a number and by the levels' means for a
factor. p is from that linear model's F.
"""

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from genetrellis.analytics.stats.significance import benjamini_hochberg

_COLUMNS = {"component": int, "trait": str, "p": float, "r2": float, "share": float}


def component_tests(places: np.ndarray, shares: np.ndarray, traits: pd.DataFrame) -> pd.DataFrame:
    """component, trait, p, padj, r2 and share. Numbers are floats. Names of samples and constants are skipped."""
    rows = []
    for name, of_all in traits.items():
        known = of_all.notna().to_numpy() & ~np.isnan(places[:, 0])
        values = of_all[known]
        is_number, levels = values.dtype == float, values.nunique()
        terms = 1 if is_number else levels - 1
        left = len(values) - terms - 1
        if levels < 2 or left < 1 or (not is_number and levels > 2 * len(values) / 3):
            continue
        scores = places[known] - places[known].mean(axis=0)
        if is_number:
            deviations = (values - values.mean()).to_numpy()
            explained = (deviations @ scores) ** 2 / (deviations @ deviations)
        else:
            explained = (pd.DataFrame(scores).groupby(values.to_numpy()).transform("mean").to_numpy() ** 2).sum(axis=0)
        r2 = np.minimum(explained / np.maximum((scores**2).sum(axis=0), 1e-12), 1 - 1e-15)
        p = np.maximum(fdtrc(terms, left, r2 / (1 - r2) * left / terms), np.finfo(float).tiny)
        rows += [(at + 1, name, p[at], r2[at], share) for at, share in enumerate(shares)]
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    table.insert(3, "padj", benjamini_hochberg(table["p"].to_numpy()))
    return table.sort_values(["component", "p"], kind="stable", ignore_index=True)
