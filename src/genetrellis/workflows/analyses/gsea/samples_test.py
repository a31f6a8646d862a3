"""The test of gene sets against the samples behind a `de` run, which allows for the correlation between genes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genetrellis.analytics.compute.threads import single_threaded_blas
from genetrellis.analytics.genesets.memberships import Memberships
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

    def p(self, sets: Memberships, tests: pd.DataFrame, families: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each set's p, and its p for change in either direction, given the preranked `tests`."""
        from genetrellis.analytics.expression.effects import gene_effects
        from genetrellis.analytics.genesets.sample_tests import mixed_p, shift_p

        genes, result = self.fit()
        refitted = result.tables[self.contrast].set_axis(genes).reindex(self.statistic.index).get(self.statistic.name)
        if refitted is None or not np.allclose(refitted, self.statistic, rtol=1e-4, atol=1e-4):
            raise InputError(self.misfit)
        effects = gene_effects(result, self.contrast, genes.get_indexer(sets.genes))
        mixed = np.empty(len(sets))
        with single_threaded_blas():
            for family in np.unique(families):
                mixed[families == family] = mixed_p(effects, sets.take(families == family))
        if not self.has_direction:
            return mixed, mixed
        # A set must stand out both among random sets of genes and from the noise between samples.
        return np.maximum(tests["p"].to_numpy(), shift_p(effects, sets, tests["es"].to_numpy() > 0)), mixed


def contrast_of(table: pd.DataFrame, column: str) -> tuple[int, pd.Series]:
    """The contrast to which a column of a `de` table belongs, and its t or f by gene: log2fc_2 is the second's."""
    _, mark, number = column.partition("_")
    name = "f" if f"f{mark}{number}" in table else "t"
    statistic = table.set_index("gene")[f"{name}{mark}{number}"].astype(float).dropna().sort_index()
    return int(number or 1) - 1, statistic.rename(name)
