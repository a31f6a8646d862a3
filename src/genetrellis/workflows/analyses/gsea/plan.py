"""`analyze gsea`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.genes.ranks import has_signs
from genetrellis.options.gsea import GseaOptions
from genetrellis.options.objects import path_of
from genetrellis.queries.entries import Entry
from genetrellis.queries.runs import pull_scores
from genetrellis.reports.analyses.gsea import best_of_groups, gsea_report
from genetrellis.reports.text import Bookkeeping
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
from genetrellis.workflows.selection.gene_notation import match_identifiers, names_a_run
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing


def plan(inputs: Inputs, options: GseaOptions) -> Callable[[], Findings]:
    if names_a_run(options.ranks):
        ranking = _of_run(inputs, options.ranks.removeprefix("run:"), options)
    else:
        ranking = _of_file(inputs, path_of(options.ranks), options)
    scores = in_order(ranking.scores, options.ranks, options, inputs.notes)
    sets = testable(pull_sets(inputs, list_sets(inputs, options.collection)), scores, options)
    return partial(_test, inputs, options, ranking, scores, sets)


def _of_run(inputs: Inputs, name: str, options: GseaOptions) -> Ranking:
    if options.gene_column or options.sheet:
        raise InputError(f"--gene-column and --sheet are for a file, and {name} is a run. Leave them out.")
    run = inputs.use(inputs.find(name, "Run"))
    if run.properties["columns"][0] != "gene" or not (column := options.column or run.properties.get("ranked_by")):
        raise InputError(f"The run {name} does not rank genes. Name a run such as one of `de` or `prioritize`.")
    table = pull_scores(inputs.graph, run)
    scores = column_of_results(table, column, name)
    inputs.identify(run, f"column {column}", scores)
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


def _of_file(inputs: Inputs, path: Path, options: GseaOptions) -> Ranking:
    written = written_scores(path, options.column, options)
    inputs.provenance.add_files([path])
    found, unknown = match_identifiers(inputs, written.index.unique().tolist())
    if unknown:
        inputs.notes.append(
            Bookkeeping(f"{len(unknown):,} identifiers match no gene, and are in no set: {listing(unknown)}.")
        )
    scores = one_for_each_gene(written.rename(index=found), inputs.notes)
    # The file's checksum does not cover the identifiers that a later source teaches the project.
    inputs.provenance.add_content("the ranked genes", [scores.rename(None)])
    unsigned = "" if has_signs(scores.to_numpy()) else ", which has no sign"
    return Ranking(scores.rename(f"{written.name} of {path.name}{unsigned}"))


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
