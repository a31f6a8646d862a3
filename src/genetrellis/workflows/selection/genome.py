"""The genes' places, the tracks and the lists of genes that `tss` and `enhancers` take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.genome.chromosomes import HUMAN_BUILDS, Layout, check_one_build, check_shared_chromosome, keyed
from genetrellis.loaders.genome.tracks import Track
from genetrellis.options.epigenome import GenomeRunOptions
from genetrellis.options.init import HUMAN
from genetrellis.queries.entries import Entry
from genetrellis.queries.genome import pull_positions
from genetrellis.reports.text import Bookkeeping
from genetrellis.workflows.selection.gene_notation import resolve_genes
from genetrellis.workflows.selection.track_records import checked_track
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

MOST_LISTS = 8
_TRACK_KEYS = ("mark", "group", "format", "sha256", "layout")
_CLASSES = [f"{way}_{where}" for way in ("up", "down") for where in ("first", "second", "both")]


@dataclass(frozen=True)
class Genome:
    genes: pd.DataFrame
    """Those with a TSS: gene, node, chrom (by key), strand, tss, and the chromosome as `written`."""
    tracks: list[Track]
    lengths: dict[str, int]
    build: str | None
    lists: dict[str, np.ndarray]
    """Masks of `genes`."""


def chosen(wanted: Sequence[str], held: Iterable[str], noun: str) -> list[str]:
    """The marks or groups of these names, in any letter case, or else all."""
    names = {name.casefold(): name for name in sorted(held)}
    asked = [part for term in wanted for part in ([term] if term.casefold() in names else term.split(","))]
    if unknown := [name for name in asked if name.casefold() not in names]:
        raise InputError(f"The tracks have no {noun} {unknown[0]!r}. They have: {listing(names.values())}.")
    return list(dict.fromkeys(names[name.casefold()] for name in asked)) or list(names.values())


def pull_genome(
    inputs: Inputs, options: GenomeRunOptions, source: Entry, records: list[dict[str, Any]], *others: Layout
) -> Genome:
    annotation = inputs.source("Annotation", options.annotation)
    places = pull_positions(inputs.graph, annotation)
    inputs.identify(annotation, "positions", places.drop(columns="node"))
    inputs.identify(source, "tracks", sorted([record[key] for key in _TRACK_KEYS] for record in records))
    tracks = [checked_track(record, inputs.project.folder, source.name) for record in records]
    own = Layout.of_rows(f"the annotation {annotation.name}", places, annotation.properties.get("build"))
    layouts, human = [*(track.layout for track in tracks), *others], inputs.project.record.organism == HUMAN
    check_one_build([own, *layouts], human=human)
    for layout in layouts:
        check_shared_chromosome(own, layout)
    builds = set.intersection(*(layout.human_builds() for layout in (own, *layouts))) if human else set()
    build = builds.pop() if len(builds) == 1 else None
    stated = {key: end for layout in layouts if layout.exact for key, end in layout.ends.items()}
    if len(unstranded := places["gene"][places["strand"] == ""]):
        note = f"{len(unstranded):,} genes have no strand, and so no TSS: {listing(unstranded)}."
        inputs.notes.append(Bookkeeping(note))
    genes = places[places["strand"] != ""].reset_index(drop=True)
    genes = genes.assign(written=genes["chrom"], chrom=keyed(genes["chrom"]))
    lists = _gene_lists(inputs, options.genes, genes["gene"])
    return Genome(genes, tracks, HUMAN_BUILDS.get(build or "", {}) | stated, build, lists)


def _gene_lists(inputs: Inputs, terms: Sequence[str], placed: pd.Series) -> dict[str, np.ndarray]:
    named: dict[str, list[str]] = {}
    for term in terms:
        is_classes = term.startswith("run:") and term.endswith(":classes")
        for one in [f"{term.removesuffix('classes')}{name}" for name in _CLASSES] if is_classes else [term]:
            named[one] = resolve_genes(inputs, "genes", [one], len(named) + 1)
            if len(named) > MOST_LISTS:
                raise InputError(
                    f"Each --genes is one list, and at most {MOST_LISTS} are compared. Join genes by commas."
                )
    lists: dict[str, np.ndarray] = {}
    for term, symbols in named.items():
        if lacking := sorted(set(symbols).difference(placed)):
            note = f"{term}: {len(lacking):,} of {len(symbols):,} genes have no TSS: {listing(lacking)}."
            inputs.notes.append(Bookkeeping(note))
        if len(lacking) == len(symbols):
            inputs.notes.append(f"{term} holds no gene with a TSS, and is left out.")
            continue
        title = Path(term).name if "/" in term and not term.startswith("set:") else term.removeprefix("run:")
        lists[term if title in lists else title] = placed.isin(symbols).to_numpy()
    return lists
