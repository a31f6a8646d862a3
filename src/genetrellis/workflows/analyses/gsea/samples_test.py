"""The test of gene sets against the samples behind a `de` run, which allows for the correlation between genes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.gsea import enrichment_scores, ranked
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.errors import InputError
from genetrellis.options.gsea import RankingTestOptions

if TYPE_CHECKING:
    from genetrellis.analytics.expression.differential import Differential


@dataclass(frozen=True)
class SamplesTest:
    contrast: int
    t: pd.Series
    """The contrast's t as the run stored it, by gene."""
    fit: Callable[[], tuple[pd.Index, "Differential"]]
    misfit: str
    """The message for a fit that does not give that t."""

    def p(self, sets: Memberships, options: RankingTestOptions) -> np.ndarray:
        """Rotations give rankings by t, so each set's score by t is tested, whichever column ranks the genes."""
        from genetrellis.analytics.genesets.rotation import Effects, rotation_p

        genes, result = self.fit()
        refitted = result.tables[self.contrast]["t"].set_axis(genes).reindex(self.t.index)
        if not np.allclose(refitted, self.t, rtol=1e-4, atol=1e-4):
            raise InputError(self.misfit)
        t = ranked(self.t, options.random_seed)
        sets = sets.within(t.index)
        return rotation_p(
            Effects.of(result, self.contrast, genes.get_indexer(t.index)),
            sets,
            enrichment_scores(t.to_numpy(), sets, options.weight),
            power=options.weight,
            rotations=options.rotations,
            random_seed=options.random_seed,
        )


def contrast_of(table: pd.DataFrame, column: str) -> tuple[int, pd.Series]:
    """The contrast to which a column of a `de` table belongs, and its t by gene: log2fc_2 belongs to the second."""
    number = column.partition("_")[2]
    t = table.set_index("gene")[f"t_{number}" if number else "t"].astype(float).dropna().sort_index()
    return int(number or 1) - 1, t
