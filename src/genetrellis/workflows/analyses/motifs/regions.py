"""The regions that `analyze motifs` is given: sequences, positions or a run's enhancers."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genetrellis.analytics.genome.motif_enrichment import without_near_duplicates
from genetrellis.analytics.genome.sequences import encoded
from genetrellis.errors import FileError, InputError
from genetrellis.loaders.genome.bed import open_intervals, read_intervals
from genetrellis.loaders.genome.chromosomes import Layout, keyed
from genetrellis.loaders.genome.fasta import is_fasta, read_fasta
from genetrellis.queries.genome import pull_enhancers
from genetrellis.workflows.selection.enhancer_sets import ENHANCER_SETS
from genetrellis.workflows.selection.gene_notation import names_a_run
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

MAX_BASES = 500_000_000
_WINDOW, _SUMMIT_WINDOW = 1000, 200


@dataclass(frozen=True)
class Regions:
    title: str
    rows: pd.DataFrame
    """chrom (by key), start and end, or `sequence`; and an enhancer's `node`."""
    layout: Layout | None = None


def read_regions(inputs: Inputs, term: str, size: int | None) -> Regions:
    name, _, part = term.removeprefix("run:").partition(":")
    build = None
    if names_a_run(term):
        run = inputs.use(inputs.find(name, "Run"))
        if run.properties["method"] != "enhancers" or (part or "specific") not in ENHANCER_SETS:
            raise InputError(
                f"{term} is not a set of enhancers. Name an enhancers run, and one of {listing(ENHANCER_SETS)}."
            )
        rows, build = (
            pull_enhancers(inputs.graph, run, ENHANCER_SETS[part or "specific"]),
            run.parsed("details")["build"],
        )
        identity = f"{name}:{part or 'specific'}"
        if rows.empty:
            raise InputError(f"{identity} holds no enhancers. Name another of its sets: {listing(ENHANCER_SETS)}.")
        places = rows[["chrom", "start", "end"]].sort_values(["chrom", "start", "end"], ignore_index=True)
        inputs.identify(run, f"{part or 'specific'} enhancers", places)
    else:
        inputs.provenance.add_files([path := Path(term).expanduser()])
        identity, term = inputs.provenance.inputs[-1]["sha256"], path.name
        rows = _read_sequences(path) if is_fasta(path) else read_intervals(open_intervals(path))
    inputs.provenance.add_list(f"set {len(inputs.provenance.lists) + 1} of regions", "sources", [identity])
    if "sequence" in rows:
        return Regions(term, rows)
    return Regions(term, _windows(term, rows, size), Layout.of_rows(term, rows, build))


def window_size(regions: Regions) -> int:
    rows = regions.rows
    return max(1, int((rows["sequence"].map(len) if "sequence" in rows else rows["end"] - rows["start"]).median()))


def _read_sequences(path: Path) -> pd.DataFrame:
    sequences, bases = [], 0
    for _, text in read_fasta(path):
        sequences.append(encoded(text))
        bases += len(text)
        if bases > MAX_BASES:
            raise FileError(path, f"it has more than the limit of {MAX_BASES:,} bases", "A genome goes in --genome.")
    return pd.DataFrame({"sequence": sequences})


def _windows(title: str, rows: pd.DataFrame, size: int | None) -> pd.DataFrame:
    size = (_SUMMIT_WINDOW if "summit" in rows else _WINDOW) if size is None else size
    if size:
        starts = rows.get("summit", (rows["start"] + rows["end"]) // 2) - size // 2
        rows = rows.assign(start=starts.clip(0), end=starts + size)
    if (rows["end"] - rows["start"]).sum() > MAX_BASES:
        raise InputError(
            f"{title} has more than the limit of {MAX_BASES:,} bases. Lower --size, or give fewer regions."
        )
    rows = rows.assign(chrom=keyed(rows["chrom"])).sort_values(["chrom", "start", "end"], ignore_index=True)
    return without_near_duplicates(rows)
