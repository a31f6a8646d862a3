"""The test of gene sets against the samples behind a `de` run, which allows for the correlation between genes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.gsea import enrichment_scores, ranked
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.errors import InputError
from genetrellis.options.gsea import GseaOptions
from genetrellis.queries.entries import Entry
from genetrellis.workflows.store.inputs import Inputs

if TYPE_CHECKING:
    from genetrellis.analytics.expression.differential import Differential


@dataclass(frozen=True)
class SamplesTest:
    run: str
    contrast: int
    t: pd.Series
    """The contrast's t as the run stored it, by gene."""
    fit: Callable[[], tuple[pd.Index, "Differential"]]

    def p(self, sets: Memberships, options: GseaOptions) -> np.ndarray:
        """Rotations give rankings by t, so each set's score by t is tested, whichever column ranks the genes."""
        from genetrellis.analytics.genesets.rotation import Effects, rotation_p

        genes, result = self.fit()
        refitted = result.tables[self.contrast]["t"].set_axis(genes).reindex(self.t.index)
        if not np.allclose(refitted, self.t, rtol=1e-4, atol=1e-4):
            raise InputError(
                f"The run {self.run} no longer fits its data set: the samples or values were edited since, or an "
                f"earlier release treated them differently. Repeat that `analyze de` with --replace, then this command."
            )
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


def plan_samples_test(inputs: Inputs, run: Entry, table: pd.DataFrame, column: str) -> SamplesTest:
    """For the contrast to which a column of the run's table belongs: log2fc_2 belongs to the second."""
    from genetrellis.workflows.analyses.de.comparison import stored_comparison

    number = column.partition("_")[2]
    t = table.set_index("gene")[f"t_{number}" if number else "t"].astype(float).dropna().sort_index()
    inputs.identify(run, "t", t)
    comparison = stored_comparison(inputs, run)
    return SamplesTest(run.name, int(number or 1) - 1, t, partial(comparison.fit, *comparison.pull(inputs), []))
