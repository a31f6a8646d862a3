"""`methods.gsea`."""

from typing import Any

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.base import Options, Ranks
from genetrellis.options.gsea import GseaInMemoryOptions
from genetrellis.options.objects import path_of
from genetrellis.workflows.analyses.gsea.core import (
    Ranking,
    column_of_results,
    enriched_sets,
    in_order,
    one_for_each_gene,
    testable,
    written_scores,
)
from genetrellis.workflows.analyses.gsea.samples_test import SamplesTest, contrast_of
from genetrellis.workflows.analyses.origin import Origin, origin_of
from genetrellis.workflows.selection.given import given_sets, spelt_as
from genetrellis.workflows.selection.set_table import GeneSets

_MISFIT = (
    "The table no longer fits the samples that `de` tested, since its genes or its statistics were changed. Give it "
    "as `de` returned it or, to test the ranking alone, add --rotations 0."
)


class _Given(Options):
    ranks: Ranks


def run(ranks: Any, sets: Any, options: GseaInMemoryOptions, notes: list[str]) -> pd.DataFrame:
    listed, origin = given_sets(sets), origin_of(ranks)
    if origin and isinstance(ranks, pd.DataFrame) and not options.gene_column:
        ranking = _of_results(ranks if "gene" in ranks else ranks.reset_index(), origin, options)
    else:
        ranking = _of_scores(ranks, listed, options, notes)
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
    column = options.column or origin.ranked_by
    scores = column_of_results(table, column, origin)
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


def _of_scores(ranks: Any, sets: GeneSets, options: GseaInMemoryOptions, notes: list[str]) -> Ranking:
    written = written_scores(path_of(_Given.checked(ranks=ranks).ranks), options.column, options)
    return Ranking(one_for_each_gene(written.set_axis(spelt_as(sets.members.genes, written.index)), notes))
