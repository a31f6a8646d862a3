"""The test of gene sets against the samples behind a `de` run, which allows for the correlation between genes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genetrellis.analytics.compute.threads import single_threaded_blas
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError

if TYPE_CHECKING:
    from genetrellis.analytics.expression.differential import Differential


@dataclass(frozen=True)
class SamplesTest:
    contrast: int
    statistic: pd.Series
    """The contrast's t or f as the run stored it, by gene, and named so."""
    fit: Callable[[], tuple[pd.Index, "Differential"]]
    misfit: str
    """The message for a fit that does not give that statistic."""

    @property
    def has_direction(self) -> bool:
        return self.statistic.name == "t"

    def columns(self, sets: Memberships, tests: pd.DataFrame, families: np.ndarray) -> pd.DataFrame:
        """p, padj, p_mixed and padj_mixed of each set, given the preranked `tests`."""
        from genetrellis.analytics.expression.effects import gene_effects
        from genetrellis.analytics.genesets.sample_tests import mixed_p, shift_p

        genes, result = self.fit()
        refitted = result.tables[self.contrast].set_axis(genes).reindex(self.statistic.index).get(self.statistic.name)
        if refitted is None or not np.allclose(refitted, self.statistic, rtol=1e-4, atol=1e-4):
            raise InputError(self.misfit)
        effects = gene_effects(result, self.contrast, genes.get_indexer(sets.genes))
        mixed, rotated, shift = np.empty((3, len(sets)))
        with single_threaded_blas():
            for family in np.unique(families):
                rows = families == family
                mixed[rows], rotated[rows] = mixed_p(effects, sets.take(rows))
                if self.has_direction:
                    shift[rows] = shift_p(effects, sets.take(rows), tests["es"].to_numpy()[rows] > 0)
        p, padj = mixed, (padj_mixed := _passing_both(mixed, rotated, families))
        if self.has_direction:
            preranked = tests["p"].to_numpy()
            p, padj = np.maximum(preranked, shift), _passing_both(preranked, shift, families)
        return pd.DataFrame({"p": p, "padj": padj, "p_mixed": mixed, "padj_mixed": padj_mixed})


def _passing_both(among_sets: np.ndarray, among_samples: np.ndarray, families: np.ndarray) -> np.ndarray:
    """A set must stand out both among other sets and from the noise between samples, after adjusting each test."""
    return np.maximum(benjamini_hochberg(among_sets, families), benjamini_hochberg(among_samples, families))


def contrast_of(table: pd.DataFrame, column: str) -> tuple[int, pd.Series]:
    """The contrast to which a column of a `de` table belongs, and its t or f by gene: log2fc_2 is the second's."""
    _, mark, number = column.partition("_")
    name = "f" if f"f{mark}{number}" in table else "t"
    statistic = table.set_index("gene")[f"{name}{mark}{number}"].astype(float).dropna().sort_index()
    return int(number or 1) - 1, statistic.rename(name)
