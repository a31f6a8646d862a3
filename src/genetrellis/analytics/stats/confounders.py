"""Whether the samples' other traits differ between the groups that an analysis compares.

A number is tested by Kruskal and Wallis's H, and levels by Pearson's chi-square. Both are rough for few samples.
"""

import numpy as np
import pandas as pd
from scipy.special import chdtrc

_MOST_LEVELS = 30


def confounders(groups: pd.Series, traits: pd.DataFrame, units: pd.Series) -> pd.DataFrame:
    """trait, p and its values by group, the lowest p first. Traits that name the samples or never vary are skipped.

    The samples of one unit count once. `units` names each after one of its samples.
    """
    rows = []
    for name, of_samples in traits.items():
        values = _of_units(of_samples.dropna(), units)
        own = groups[values.index]
        if min(values.nunique(), own.nunique()) < 2:
            continue
        if pd.api.types.is_numeric_dtype(values):
            ranks = values.astype(float).rank()
            between = (ranks.groupby(own).transform("mean") - ranks.mean()).pow(2).sum()
            means = "; ".join(f"{group} {mean:.3g}" for group, mean in values.groupby(own).mean().items())
            rows.append((name, chdtrc(own.nunique() - 1, between / ranks.var()), means))
        elif values.nunique() <= min(_MOST_LEVELS, len(values) / 2):
            counts = values.groupby(own).value_counts().unstack(fill_value=0)
            expected = np.outer(counts.sum(axis=1), counts.sum()) / len(values)
            p = chdtrc(np.prod(np.subtract(counts.shape, 1)), ((counts.to_numpy() - expected) ** 2 / expected).sum())
            held = {
                group: ", ".join(f"{level} ({n})" for level, n in row.items() if n) for group, row in counts.iterrows()
            }
            rows.append((name, p, "; ".join(f"{group}: {text}" for group, text in held.items())))
    return pd.DataFrame(rows, columns=["trait", "p", "by_group"]).sort_values("p", kind="stable", ignore_index=True)


def restates(groups: pd.Series, values: pd.Series) -> bool:
    """Whether a trait only renames the groups, merges them, or divides them into subgroups."""
    own = groups[values.notna()]
    if values.groupby(own).nunique().max() <= 1:
        return True
    return not pd.api.types.is_numeric_dtype(values) and bool(own.groupby(values).nunique().max() <= 1)


def _of_units(values: pd.Series, units: pd.Series) -> pd.Series:
    own = units[values.index]
    if pd.api.types.is_numeric_dtype(values):
        return values.groupby(own).mean()
    return values[~pd.DataFrame({"unit": own, "value": values}).duplicated()]
