"""`analyze gsea`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.gsea import preranked, ranked
from genetrellis.analytics.genesets.running_sum import walk, whole_weights
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.loaders.genes.ranks import P_RANKS_NOTHING, SIGNED_STATISTIC, has_signs, is_p_value, read_ranks
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.options.gsea import GseaOptions
from genetrellis.queries.runs import pull_scores
from genetrellis.reports.analyses.gsea import DRAWN_SETS, Walk, gsea_report
from genetrellis.workflows.analyses.gsea.samples_test import SamplesTest, plan_samples_test
from genetrellis.workflows.selection.gene_notation import match_identifiers, names_a_run
from genetrellis.workflows.selection.gene_sets import GeneSets, list_sets, pull_sets
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs, listing

_MANY_TIES = 0.1


@dataclass(frozen=True)
class _Ranking:
    scores: pd.Series
    samples_test: SamplesTest | None = None


def plan(inputs: Inputs, options: GseaOptions) -> Callable[[], Findings]:
    name = options.ranks.removeprefix("run:")
    is_run, path = names_a_run(options.ranks), Path(name).expanduser()
    ranking = _of_run(inputs, name, options) if is_run else _of_file(inputs, path, options)
    scores = ranked(ranking.scores.dropna(), options.random_seed)
    if scores.nunique() < 2:
        raise InputError(f"{options.ranks} gives all genes the same score, so it ranks nothing. Check --column.")
    if (tied := scores.duplicated(keep=False).mean()) > _MANY_TIES:
        inputs.notes.append(f"{tied:.0%} of the genes have tied scores; --random-seed orders those.")
    sets = pull_sets(inputs, list_sets(inputs, options.collection)).within(scores.index)
    sets = sets.sized(options.min_size, min(options.max_size, len(scores) - 1), "the ranking")
    return partial(_test, inputs, options, ranking, scores, sets)


def _of_run(inputs: Inputs, name: str, options: GseaOptions) -> _Ranking:
    if options.gene_column or options.sheet:
        raise InputError(f"--gene-column and --sheet are for a file, and {name} is a run. Leave them out.")
    run = inputs.use(inputs.find(name, "Run"))
    if run.properties["columns"][0] != "gene" or not (column := options.column or run.properties.get("ranked_by")):
        raise InputError(f"The run {name} does not rank genes. Name a run such as one of `de` or `prioritize`.")
    table = pull_scores(inputs.graph, run)
    if column not in (numeric := table.select_dtypes("number").columns):
        raise InputError(f"The run {name} has no column of numbers {column!r}. It has: {listing(numeric)}.")
    if is_p_value(column):
        raise InputError(f"The column {column} of {name} {P_RANKS_NOTHING}. {SIGNED_STATISTIC}")
    # Seeds were put at the top by hand, and would only find the sets that they came from.
    table = table[~table["seed"]] if "seed" in table else table
    scores = table.groupby("gene")[column].mean().astype(float).rename(f"{column} of {name}")
    inputs.identify(run, f"column {column}", scores)
    if run.properties["method"] != "de" or not options.rotations:
        return _Ranking(scores)
    samples_test = plan_samples_test(inputs, run, table, column)
    return _Ranking(scores[samples_test.t.index], samples_test)


def _of_file(inputs: Inputs, path: Path, options: GseaOptions) -> _Ranking:
    written = read_ranks(in_sheet(path, options.sheet), options.column, options.gene_column).dropna()
    written = written[written.index != ""]
    inputs.provenance.add_files([path])
    found, unknown = match_identifiers(inputs, written.index.unique().tolist())
    if unknown:
        inputs.notes.append(f"{len(unknown):,} identifiers match no gene, and are in no set: {listing(unknown)}.")
    scores = written.sort_values().rename(index=found).groupby(level=0).mean()
    if len(scores) < len(written):
        inputs.notes.append(f"{len(written) - len(scores):,} rows repeat a gene, which takes the mean of its scores.")
    # The file's checksum does not cover the identifiers that a later source teaches the project.
    inputs.provenance.add_content("the ranked genes", [scores.rename(None)])
    unsigned = "" if has_signs(scores.to_numpy()) else ", which has no sign"
    return _Ranking(scores.rename(f"{written.name} of {path.name}{unsigned}"))


def _test(inputs: Inputs, options: GseaOptions, ranking: _Ranking, scores: pd.Series, sets: GeneSets) -> Findings:
    rotation_p = ranking.samples_test.p(sets.members, options) if ranking.samples_test else None
    tests, leading = preranked(
        scores.to_numpy(),
        sets.members,
        power=options.weight,
        draws=options.permutations,
        random_seed=options.random_seed,
    )
    families = pd.factorize(sets.table["collection"])[0]
    table = (
        sets.table[["set", "collection"]].join(tests).assign(padj=benjamini_hochberg(tests["p"].to_numpy(), families))
    )
    rotated = rotation_p is not None
    if rotation_p is not None:
        # Few samples leave few directions to rotate in, which can make a modest score look rare. A set must beat both.
        p = np.maximum(rotation_p, tests["p"].to_numpy())
        table = table.assign(
            p=p, padj=benjamini_hochberg(p, families), p_preranked=tests["p"], padj_preranked=table["padj"]
        )
    table = table.assign(id=sets.table["id"], leading_edge=leading.listings())
    order = np.lexsort((-table["nes"].abs(), table["p"]))
    table = table.iloc[order].reset_index(drop=True)
    enriched = (table["padj"] < options.padj).to_numpy()
    summary = f"{enriched.sum():,} of {len(table):,} sets are enriched in {len(scores):,} genes ranked by {scores.name}"
    if rotated:
        summary += f" ({(table['padj_preranked'] < options.padj).sum():,} if genes are taken as independent)"
    if not enriched.any():
        floor = _floor_note(table["p"], options.rotations) if rotated else ""
        inputs.notes.append(f"No set is enriched: the lowest adjusted p is {table['padj'].min():.2g}.{floor}")
    weights = whole_weights(scores.to_numpy(), options.weight)
    places = [np.sort(sets.members.positions(row)) for row in order[:DRAWN_SETS]]
    walks = [Walk(positions, *walk(positions, weights)) for positions in places]
    return Findings(
        tables={"sets": table},
        summary=summary,
        report=gsea_report(options, table, walks, scores),
        preview=table[["size", "nes", "p", "padj", *(["padj_preranked"] if rotated else []), "set"]].head(10),
        scored=table,
        scored_nodes=sets.table["node"][order].tolist(),
        order=["p"],
        lists={
            "hits": scores.index[np.unique(leading.take(order[enriched]).members)].tolist(),
            "tested": scores.index.tolist(),
        },
    )


def _floor_note(p: pd.Series, rotations: int) -> str:
    floor = 1 / (rotations + 1)
    if not (count := np.isclose(p, floor, atol=0).sum()):
        return ""
    return f" {count:,} of the sets reach p = {floor:.2g}, the floor for {rotations:,} rotations. Raise --rotations."
