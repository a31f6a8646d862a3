"""`analyze enhancers`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.analytics.genome.enhancers import ACTIVE, MARKS, Peaks, near_genes, putative_enhancers, state_codes
from genetrellis.analytics.genome.intervals import Intervals
from genetrellis.analytics.ranking.ranks import HITS
from genetrellis.analytics.stats.list_comparison import adjusted, compare_lists
from genetrellis.errors import InputError
from genetrellis.loaders.genome.bed import open_intervals, read_intervals
from genetrellis.loaders.genome.chromosomes import Layout, keyed
from genetrellis.loaders.genome.tracks import SIGNAL_FORMATS, read_peaks
from genetrellis.options.epigenome import EnhancerOptions
from genetrellis.queries.genome import load_enhancers, pull_tracks
from genetrellis.reports.analyses.enhancers import enhancers_report
from genetrellis.reports.delimited import tab_separated
from genetrellis.workflows.selection.enhancer_sets import ENHANCER_SETS, STATES
from genetrellis.workflows.selection.genome import Genome, chosen, pull_genome
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing


@dataclass(frozen=True)
class _Groups:
    case: str
    controls: list[str]
    reference: list[str]


def plan(inputs: Inputs, options: EnhancerOptions) -> Callable[[], Findings]:
    source = inputs.source("Tracks", options.tracks)
    peaks = [record for record in pull_tracks(inputs.graph, source) if record["format"] not in SIGNAL_FORMATS]
    records = [record for record in peaks if record["mark"].casefold() in MARKS]
    groups, given, layouts = _groups(source.name, records, options), None, []
    if options.putative:
        inputs.provenance.add_files([options.putative])
        given = read_intervals(open_intervals(options.putative))
        layouts = [Layout.of_rows(options.putative.name, given)]
    return partial(_find, inputs, options, pull_genome(inputs, options, source, records, *layouts), groups, given)


def _groups(source: str, records: list[dict[str, Any]], options: EnhancerOptions) -> _Groups:
    every = sorted({record["group"] for record in records})
    active = sorted({record["group"] for record in records if record["mark"].casefold() == ACTIVE})
    if not active:
        raise InputError(f"{source} has no peaks of H3K27ac. Register them as BED, narrowPeak or broadPeak files.")
    reference = chosen([options.reference] if options.reference else [], every, "group")
    compared = [group for group in active if not options.reference or group not in reference] or active
    controls = chosen(options.control, active, "H3K27ac peaks of the group") if options.control else []
    cases = chosen([options.case], active, "H3K27ac peaks of the group") if options.case else compared
    cases = [group for group in cases if group not in controls]
    if len(cases) != 1:
        raise InputError(f"Name one group with --case, and others with --control. The groups are: {listing(active)}.")
    return _Groups(cases[0], controls or [group for group in compared if group not in cases], reference)


class _Chromosomes:
    """Places rows on the chromosomes that have genes."""

    def __init__(self, genes: pd.DataFrame) -> None:
        self.names = genes.groupby("chrom")["written"].first()

    def placed(self, rows: pd.DataFrame) -> Intervals:
        return Intervals.of(self.names.index.get_indexer(keyed(rows["chrom"])), rows["start"], rows["end"])


def _read_peaks(genome: Genome, chromosomes: _Chromosomes, least: int | None) -> Peaks:
    replicates: dict[tuple[str, str], list[Intervals]] = {}
    for track in genome.tracks:
        peaks = chromosomes.placed(read_peaks(track.path, track.format))
        replicates.setdefault((track.mark.casefold(), track.group), []).append(peaks)
    return Peaks(replicates, least)


def _find(
    inputs: Inputs, options: EnhancerOptions, genome: Genome, groups: _Groups, given: pd.DataFrame | None
) -> Findings:
    genes, chromosomes = genome.genes, _Chromosomes(genome.genes)
    tss = chromosomes.placed(genes.assign(start=genes["tss"], end=genes["tss"] + 1))
    peaks = _read_peaks(genome, chromosomes, options.min_samples)
    if given is None:
        putative, rule = putative_enhancers(peaks, groups.reference, tss, inputs.notes)
    else:
        putative, rule = chromosomes.placed(given).distinct(), "the given regions"
    links = near_genes(putative, tss, options.distance)
    if links.empty:
        raise InputError(f"None of {rule} lies within {options.distance:,} bases of a TSS. Check the files' build.")
    kept, firsts, links["region"] = np.unique(links["region"], return_index=True, return_inverse=True)
    regions, nearest = putative[kept].table(chromosomes.names.to_numpy()), links.iloc[firsts].reset_index(drop=True)
    state = pd.Categorical.from_codes(state_codes(putative[kept], peaks, groups.case, groups.controls), STATES)
    symbols = genes["gene"].array
    table = regions.assign(gene=symbols.take(nearest["gene"]), distance=nearest["distance"], state=state)
    sets = {
        name: state.isin(states) for name, states in ENHANCER_SETS.items() if groups.controls or "control" not in name
    }
    counts = _counts(genome, links, sets)
    tables = {
        "enhancers": table.sort_values("state", kind="stable", ignore_index=True),
        "genes": counts.dropna()
        .astype(int)
        .sort_values(["specific", "active"], ascending=False, kind="stable")
        .reset_index(),
        "links": regions.iloc[links["region"]].assign(
            gene=symbols.take(links["gene"]), distance=links["distance"].to_numpy()
        ),
    }
    if genome.lists:
        tests = {name: compare_lists(counts[name], genome.lists) for name in sets if name != "putative"}
        tables["tests"] = adjusted(pd.concat(tests, names=["enhancers"]).reset_index("enhancers"))
    stored = regions.assign(
        state=state.astype(str),
        genes=_split(genes["node"].to_numpy()[links["gene"]], firsts),
        distances=_split(links["distance"].to_numpy(), firsts),
    )
    by_gene = tables["links"].assign(state=state[links["region"]]).set_index("gene")
    sizes, per_gene = {name: int(held.sum()) for name, held in sets.items()}, tables["genes"]
    against = f", {sizes['specific']:,} of them not in {listing(groups.controls)}" if groups.controls else ""
    return Findings(
        tables=tables,
        summary=f"{len(table):,} putative enhancers; {sizes['active']:,} are active in {groups.case}{against}",
        report=enhancers_report(options, groups.case, groups.controls, rule, sizes, tables, counts, genome.lists),
        preview=tables.get("tests", per_gene).head(10),
        scored=per_gene,
        order=["-specific", "-active"],
        ranked_by="specific",
        headline=["active", "specific"],
        lists={
            "hits": per_gene["gene"][per_gene["specific"] > 0].head(HITS).tolist(),
            "ranking": per_gene["gene"].tolist(),
            "tested": per_gene["gene"].tolist(),
            **{name: sorted(table["gene"][held].unique().tolist()) for name, held in sets.items()},
        },
        counts={f"{name} enhancers": size for name, size in sizes.items()},
        details={"build": genome.build},
        facts={"enhancers": by_gene[["distance", "chrom", "start", "end", "state"]]},
        files={f"{name}.bed": tab_separated(regions[held]) for name, held in sets.items()},
        parts=partial(load_enhancers, enhancers=stored),
    )


def _counts(genome: Genome, links: pd.DataFrame, sets: dict[str, np.ndarray]) -> pd.DataFrame:
    """Each gene's number of enhancers of each set. It is unknown on a chromosome without any peak."""
    genes = genome.genes
    counts = {
        name: np.bincount(links["gene"][held[links["region"]]], minlength=len(genes)) for name, held in sets.items()
    }
    covered = genes["chrom"].isin({key for track in genome.tracks for key in track.layout.ends})
    return pd.DataFrame(counts, genes["gene"])[covered.to_numpy()].reindex(genes["gene"])


def _split(values: np.ndarray, firsts: np.ndarray) -> list[list[int]]:
    flat, bounds = values.tolist(), [*firsts.tolist(), len(values)]
    return [flat[first:beyond] for first, beyond in pairwise(bounds)]
