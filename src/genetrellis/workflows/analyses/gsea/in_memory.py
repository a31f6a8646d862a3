"""`methods.gsea`."""

from typing import Any

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.gsea import GseaInMemoryOptions
from genetrellis.workflows.analyses.gsea.core import (
    Ranking,
    enriched_sets,
    in_order,
    testable,
)
from genetrellis.workflows.analyses.gsea.ranked_scores import ranked_scores, scores_of_results
from genetrellis.workflows.analyses.gsea.samples_test import SamplesTest, contrast_of
from genetrellis.workflows.analyses.origin import Origin, origin_of
from genetrellis.workflows.selection.gene_scores import given_scores, scores_of_table
from genetrellis.workflows.selection.given import given_sets

_MISFIT = (
    "The table no longer fits the samples that `de` tested, since its genes or its statistics were changed. Give it "
    "as `de` returned it or, to test the ranking alone, add --rotations 0."
)


def run(ranks: Any, sets: Any, options: GseaInMemoryOptions, notes: list[str]) -> pd.DataFrame:
    listed, origin = given_sets(sets), origin_of(ranks)
    if origin and isinstance(ranks, pd.DataFrame) and not options.gene_column:
        ranking = _of_results(ranks if "gene" in ranks else ranks.reset_index(), origin, options)
    else:
        ranking = Ranking(ranked_scores(given_scores(ranks, listed.members.genes, notes, options), options.column))
        if origin and origin.fit and options.rotations:
            notes.append("Genes are taken as independent. To test the samples too, give the table that `de` returned.")
    scores = in_order(ranking.scores, "--ranks", options, notes)
    table, _ = enriched_sets(ranking, scores, testable(listed, scores, options), options, notes)
    return table.reset_index(drop=True)


def _of_results(table: pd.DataFrame, origin: Origin, options: GseaInMemoryOptions) -> Ranking:
    if "gene" not in table:
        raise InputError(
            f"The table of `{origin}` has no column named gene. Name its genes' column with --gene-column."
        )
    source = scores_of_table(table, origin, [])
    column = source.find(options.column or origin.ranked_by)
    scores = scores_of_results(source, column)
    if not origin.fit or not options.rotations:
        return Ranking(scores)
    try:
        contrast, statistic = contrast_of(table, column)
    except (KeyError, ValueError):
        raise InputError(
            f"The table has no t or f for the column {column}, so the samples cannot be tested. Give the table as `de` "
            "returned it or, to test the ranking alone, add --rotations 0."
        ) from None
    return Ranking(scores[statistic.index], SamplesTest(contrast, statistic, origin.fit, _MISFIT))
