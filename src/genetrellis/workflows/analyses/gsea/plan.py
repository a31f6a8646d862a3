"""`analyze gsea`."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.gsea import GseaOptions
from genetrellis.queries.entries import Entry
from genetrellis.reports.analyses.gsea import best_of_groups, gsea_report
from genetrellis.workflows.analyses.gsea.core import (
    Ranking,
    enriched_sets,
    in_order,
    testable,
)
from genetrellis.workflows.analyses.gsea.ranked_scores import ranked_scores, scores_of_results
from genetrellis.workflows.analyses.gsea.samples_test import SamplesTest, contrast_of
from genetrellis.workflows.selection.gene_scores import GeneScores
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets
from genetrellis.workflows.selection.project_scores import gene_scores
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs


def plan(inputs: Inputs, options: GseaOptions) -> Callable[[], Findings]:
    source = gene_scores(inputs, options.ranks, options)
    if source.entry and source.entry.kind == "Run" and source.table is not None:
        ranking = _of_run(inputs, source, source.entry, source.table, options)
    else:
        ranking = Ranking(ranked_scores(source, options.column))
    scores = in_order(ranking.scores, options.ranks, options, inputs.notes)
    sets = testable(pull_sets(inputs, list_sets(inputs, options.collection)), scores, options)
    return partial(_test, inputs, options, ranking, scores, sets)


def _of_run(inputs: Inputs, source: GeneScores, run: Entry, table: pd.DataFrame, options: GseaOptions) -> Ranking:
    if not (wanted := options.column or run.properties.get("ranked_by")):
        raise InputError(f"The run {run.name} does not rank genes. Name a run such as one of `de` or `prioritize`.")
    column = source.find(wanted)
    scores = scores_of_results(source, column)
    if run.properties["method"] != "de" or not options.rotations:
        return Ranking(scores)
    samples_test = _plan_samples_test(inputs, run, table, column)
    return Ranking(scores[samples_test.statistic.index], samples_test)


def _plan_samples_test(inputs: Inputs, run: Entry, table: pd.DataFrame, column: str) -> SamplesTest:
    from genetrellis.workflows.analyses.de.comparison import stored_comparison

    contrast, statistic = contrast_of(table, column)
    inputs.identify(run, str(statistic.name), statistic)
    comparison = stored_comparison(inputs, run)
    misfit = (
        f"The run {run.name} no longer fits its data set: the samples or values were edited since, or an "
        "earlier release treated them differently. Repeat that `analyze de` with --replace, then this command."
    )
    return SamplesTest(contrast, statistic, partial(comparison.fit, *comparison.pull(inputs), []), misfit)


def _test(inputs: Inputs, options: GseaOptions, ranking: Ranking, scores: pd.Series, sets: GeneSets) -> Findings:
    table, leading = enriched_sets(ranking, scores, sets, options, inputs.notes)
    order, table = table.index.to_numpy(), table.reset_index(drop=True)
    enriched = (table["padj"] < options.padj).to_numpy()
    is_f_test = ranking.samples_test is not None and not ranking.samples_test.has_direction
    summary = f"{enriched.sum():,} of {len(table):,} sets are enriched in {len(scores):,} genes ranked by {scores.name}"
    columns = ["size", "nes", "p", "padj"]
    if ranking.samples_test:
        summary += f" ({(table['padj_preranked'] < options.padj).sum():,} if genes are taken as independent)"
    if ranking.samples_test and not is_f_test:
        summary += f"; {(table['padj_mixed'] < options.padj).sum():,} change in either direction"
        columns.append("padj_mixed")
    shown = best_of_groups(table, options.padj)
    members = sets.members.take(order)
    return Findings(
        tables={"sets": table},
        summary=summary,
        report=gsea_report(options, table, (members.starts, members.members), scores, is_f_test=is_f_test),
        preview=shown[[*columns, "set"]].head(10),
        scored=table,
        scored_nodes=sets.table["node"][order].tolist(),
        order=["padj", "p"],
        lists={
            "hits": scores.index[np.unique(leading.take(order[enriched]).members)].tolist(),
            "tested": scores.index.tolist(),
        },
    )
