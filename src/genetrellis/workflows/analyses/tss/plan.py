"""`analyze tss`."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.measurements import row_means
from genetrellis.analytics.ranking.ranks import HITS
from genetrellis.analytics.stats.list_comparison import adjusted, compare_lists, rank_correlation
from genetrellis.errors import InputError
from genetrellis.loaders.genome.signal import Windows, read_signal
from genetrellis.loaders.genome.tracks import SIGNAL_FORMATS
from genetrellis.options.epigenome import TssOptions
from genetrellis.progress import progress_bar
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.queries.genome import pull_tracks
from genetrellis.reports.analyses.tss import ALL_GENES, Series, tss_report
from genetrellis.reports.text import Bookkeeping
from genetrellis.workflows.selection.genome import Genome, chosen, pull_genome
from genetrellis.workflows.selection.logged_values import pull_expression
from genetrellis.workflows.selection.samples import grouped, picked
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_UNITS = {"BAM": "reads per kb per million", "bigWig": "signal", "bedGraph": "signal"}
_PEAK_UNIT = "share of bases in peaks"


def plan(inputs: Inputs, options: TssOptions) -> Callable[[], Findings]:
    source = inputs.source("Tracks", options.tracks)
    genome = pull_genome(inputs, options, source, _records(pull_tracks(inputs.graph, source), options))
    wanted = options.dataset or options.by or options.where or len(inputs.of_kind("Dataset")) == 1
    dataset = inputs.source("Dataset", options.dataset) if wanted else None
    if dataset is None and inputs.of_kind("Dataset"):
        inputs.notes.append("For the correlation with expression, name one of the data sets with --dataset.")
    samples = _samples(inputs, options, dataset, {track.group for track in genome.tracks}) if dataset else {}
    expression = _expression(inputs, dataset, samples) if dataset and samples else {}
    return partial(_profile, inputs, options, genome, expression)


def _records(records: list[dict[str, Any]], options: TssOptions) -> list[dict[str, Any]]:
    """The chosen marks and groups. Peaks stand in for a mark that has no signal."""
    for field, wanted in (("mark", options.mark), ("group", options.group)):
        names = chosen(wanted, (record[field] for record in records), field)
        records = [record for record in records if record[field] in names]
    with_signal = {record["mark"] for record in records if record["format"] in SIGNAL_FORMATS}
    records = [row for row in records if row["format"] in SIGNAL_FORMATS or row["mark"] not in with_signal]
    for mark in sorted(with_signal):
        if len({_UNITS[row["format"]] for row in records if row["mark"] == mark}) > 1 and not options.rescale:
            raise InputError(f"{mark} has both BAM files and signal tracks, whose units differ. Add --rescale.")
    return records


def read_series(genome: Genome, options: TssOptions) -> list[Series]:
    """The mean of each mark's and group's files, genes by bins, from upstream to downstream."""
    genes, minus = genome.genes, (genome.genes["strand"] == "-").to_numpy()
    # Neighbours share a file's blocks.
    order = np.lexsort((genes["tss"], genes["chrom"]))
    starts = genes["tss"].to_numpy() + minus - options.flank
    windows = Windows(genes["chrom"].to_numpy()[order], starts[order], 2 * options.flank // options.bins, options.bins)
    series = []
    with progress_bar("Reading tracks", len(genome.tracks), "files") as bar:
        for mark, group in sorted({(track.mark, track.group) for track in genome.tracks}):
            tracks = [track for track in genome.tracks if (track.mark, track.group) == (mark, group)]
            total, count = np.zeros((2, len(genes), options.bins))
            for track in tracks:
                values = read_signal(track, windows, genome.lengths)
                known = ~np.isnan(values)
                if not values[known].any():
                    raise InputError(f"{track.path} has no data near any TSS. Check its build and its chromosomes.")
                total[order] += np.nan_to_num(values) / (abs(values[known]).mean() if options.rescale else 1)
                count[order] += known
                bar.update()
            values = np.divide(total, count, out=np.full(total.shape, np.nan), where=count > 0)
            values[minus] = values[minus, ::-1]
            unit = "signal / mean" if options.rescale else _UNITS.get(tracks[0].format, _PEAK_UNIT)
            signal = pd.Series(row_means(values, np.nan), genes["gene"])
            series.append(Series(mark, group, unit, {track.format for track in tracks}, values, signal))
    return series


def _profile(inputs: Inputs, options: TssOptions, genome: Genome, expression: dict[str, pd.Series]) -> Findings:
    series = read_series(genome, options)
    has_data = np.any([one.signal.notna() for one in series], axis=0)
    for name, held in genome.lists.items():
        if len(without := genome.genes["gene"][held & ~has_data]):
            inputs.notes.append(
                f"{name}: the tracks have no data for {len(without):,} of {held.sum():,} genes: {listing(without)}."
            )
    genome = replace(genome, lists={name: held for name, held in genome.lists.items() if (held & has_data).any()})
    lists = {ALL_GENES: np.ones(len(genome.genes), bool), **genome.lists}
    positions = np.linspace(-options.flank, options.flank, 2 * options.bins + 1)[1::2]
    genes = _stacked(series, lambda one: one.signal.dropna().rename("signal").reset_index())
    genes = genes[["gene", "mark", "group", "signal"]].sort_values("signal", ascending=False, kind="stable")
    tables = {"genes": genes, "profile": _stacked(series, partial(_mean_profiles, lists, positions))}
    if genome.lists:
        tables["tests"] = adjusted(_stacked(series, lambda one: compare_lists(one.signal, genome.lists)))
    if expression:
        compared = [one for one in series if one.group in expression]
        rows = [(one.mark, one.group, *rank_correlation(one.signal, expression[one.group])) for one in compared]
        tables["correlation"] = pd.DataFrame(rows, columns=["mark", "group", "genes", "spearman", "p"])
    measured = genes["gene"].unique().tolist()
    if lacking := len(genome.genes) - len(measured):
        inputs.notes.append(Bookkeeping(f"{lacking:,} genes lie on chromosomes without data, and are left out."))
    summary = f"{listing((one.title for one in series), 4)} within {options.flank:,} bases of {len(measured):,} TSSs"
    if len(series) == 1 and expression and pd.notna(spearman := tables["correlation"]["spearman"][0]):
        summary += f"; Spearman's correlation with expression is {spearman:.3f}"
    several = len(series) > 1
    return Findings(
        tables=tables,
        summary=summary,
        report=tss_report(options, series, lists, tables, expression),
        preview=tables.get("tests", tables.get("correlation", genes) if several else genes).head(10),
        scored=genes.assign(series=_suffixes(genes)) if several else genes,
        order=["-signal"],
        ranked_by=None if several else "signal",
        headline=["signal"],
        lists={"tested": measured} | ({} if several else {"ranking": measured, "hits": measured[:HITS]}),
        counts={"genes": len(measured), "files": len(genome.tracks)},
    )


def _stacked(series: list[Series], table_of: Callable[[Series], pd.DataFrame]) -> pd.DataFrame:
    tables = {(one.mark, one.group): table_of(one) for one in series}
    return pd.concat(tables, names=["mark", "group"]).reset_index(["mark", "group"]).reset_index(drop=True)


def _mean_profiles(lists: dict[str, np.ndarray], positions: np.ndarray, series: Series) -> pd.DataFrame:
    def profile(name: str) -> pd.DataFrame:
        values = pd.DataFrame(series.values[lists[name]])
        columns = {"signal": values.mean(), "error": values.sem(), "genes": values.count()}
        return pd.DataFrame({"list": name, "bin": np.arange(len(positions)) + 1, "position": positions, **columns})

    return pd.concat(map(profile, lists))


def _suffixes(genes: pd.DataFrame) -> np.ndarray:
    """Each row's mark and group as the end of a property's name, numbered where two would be the same."""
    codes, pairs = pd.MultiIndex.from_frame(genes[["mark", "group"]]).factorize(sort=True)
    names = [re.sub(r"[^a-z0-9]+", "_", f"{mark}_{group}".lower()).strip("_") for mark, group in pairs]
    return np.array([name if names.count(name) == 1 else f"{name}_{at}" for at, name in enumerate(names, 1)])[codes]


def _samples(inputs: Inputs, options: TssOptions, dataset: Entry, groups: set[str]) -> dict[str, list[str]]:
    """For each group of tracks, the data set's samples of that group. Samples that form no groups serve all."""
    samples = picked(pull_samples(inputs.graph, dataset), options.where)
    by = options.by or next((column for column in samples if column.casefold() == "group"), None)
    levels = grouped(samples, by)[0].str.casefold() if by else pd.Series("", samples.index)
    own = {group: samples.index[levels == group.casefold()].tolist() for group in sorted(groups)}
    if not any(own.values()) and levels.nunique() < 2:
        own = dict.fromkeys(own, samples.index.tolist())
    if strays := [group for group, names in own.items() if not names]:
        inputs.notes.append(
            f"No sample of {dataset.name} has {by} {listing(strays)}, so those tracks are not compared with "
            "expression. Name the samples' groups with --by, or choose the samples of one group with --where."
        )
    inputs.provenance.add_samples(f"{group}: {name}" for group, names in own.items() for name in names)
    return {group: names for group, names in own.items() if names}


def _expression(inputs: Inputs, dataset: Entry, samples: dict[str, list[str]]) -> dict[str, pd.Series]:
    """Each group's mean log2 expression, by gene."""
    every = pd.Index(sorted({name for names in samples.values() for name in names}))
    expression = pull_expression(inputs, dataset, every)
    logs = expression.logs()
    means = {group: row_means(logs[:, every.get_indexer(names)], np.nan) for group, names in samples.items()}
    return {group: pd.Series(mean, expression.genes) for group, mean in means.items()}
