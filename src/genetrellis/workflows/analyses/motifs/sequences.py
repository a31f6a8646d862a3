"""The sequences that `analyze motifs` scans: the regions' and their background's."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.analytics.genome.motif_background import LEAST_KNOWN, copies_for, gc_matched, pieces_of, random_windows
from genetrellis.analytics.genome.sequences import Sequences, encoded, known_bases
from genetrellis.errors import InputError
from genetrellis.loaders.genome.chromosomes import Layout, check_one_build, check_shared_chromosome, chromosome_key
from genetrellis.loaders.genome.fasta import read_fasta
from genetrellis.options.epigenome import MotifOptions
from genetrellis.options.init import HUMAN
from genetrellis.progress import progress_bar
from genetrellis.workflows.analyses.motifs.regions import Regions, window_size
from genetrellis.workflows.store.inputs import Inputs

SHUFFLE = "shuffle"


@dataclass(frozen=True)
class Scanned:
    regions: Sequences
    background: Sequences
    nodes: np.ndarray | None
    description: str


def gather(inputs: Inputs, options: MotifOptions, regions: Regions, others: Regions | None) -> Scanned:
    drawn = None
    if options.genome:
        draw = others is None and options.background != SHUFFLE and regions.layout is not None
        regions, others, drawn = _from_genome(inputs, options, options.genome, regions, others, draw=draw)
    rows = _usable(inputs, regions)
    sequences = Sequences.of(rows["sequence"].tolist())
    nodes = rows["node"].to_numpy() if "node" in rows else None
    if others:
        pieces = pd.DataFrame({"sequence": pieces_of(others.rows["sequence"], window_size(regions))})
        drawn = _usable(inputs, replace(others, rows=pieces[~pieces["sequence"].isin(rows["sequence"])]))["sequence"]
        return Scanned(sequences, Sequences.of(drawn.tolist()), nodes, others.title)
    if drawn is not None:
        matched = gc_matched(drawn, sequences, options.random_seed)
        return Scanned(sequences, matched, nodes, "the genome, matched for GC content")
    return Scanned(
        sequences,
        sequences.shuffled(copies_for(len(rows)), options.random_seed),
        nodes,
        "shuffles that keep dinucleotides",
    )


def _from_genome(
    inputs: Inputs, options: MotifOptions, genome: Path, regions: Regions, others: Regions | None, *, draw: bool
) -> tuple[Regions, Regions | None, list[bytes] | None]:
    """Both with their sequences, and random windows of the regions' chromosomes. One chromosome is held at a time."""
    placed = [one for one in (regions, others) if one and one.layout]
    cut: list[dict[int, bytes]] = [{} for _ in placed]
    wanted, lengths, drawn = {key for one in placed for key in one.rows["chrom"].unique()}, {}, []
    with progress_bar("Reading the genome", len(wanted), "chromosomes") as bar:
        for name, text in read_fasta(genome) if placed else ():
            lengths[key := chromosome_key(name)] = len(text)
            if key in wanted:
                mask = options.mask and b"A" in text
                for one, sequences in zip(placed, cut, strict=True):
                    here = one.rows.loc[one.rows["chrom"] == key, ["start", "end"]]
                    sequences |= {row: encoded(text[start:end], mask=mask) for row, start, end in here.itertuples()}
                if draw:
                    drawn += random_windows(
                        text, key, regions.rows, window_size(regions), options.random_seed, mask=mask
                    )
                bar.update()
            if lengths.keys() >= wanted:
                break
    whole = Layout(genome.name, lengths, exact=True)
    layouts = [one.layout for one in placed if one.layout]
    check_one_build([whole, *layouts], human=inputs.project.record.organism == HUMAN)
    for layout in layouts:
        check_shared_chromosome(layout, whole)
    for one, sequences in zip(placed, cut, strict=True):
        filled = replace(one, rows=one.rows.assign(sequence=[sequences.get(row, b"") for row in one.rows.index]))
        regions, others = (filled, others) if one is regions else (regions, filled)
    return regions, others, drawn if draw else None


def _usable(inputs: Inputs, regions: Regions) -> pd.DataFrame:
    """In an order of their own, so that the file's does not matter."""
    rows = regions.rows
    sound = np.array([known_bases(codes) >= max(1, LEAST_KNOWN * len(codes)) for codes in rows["sequence"]], bool)
    kept = rows[sound].sort_values("sequence").drop_duplicates("sequence")
    if len(kept) < 3:
        raise InputError(
            f"{regions.title} gives {len(kept)} usable sequences of its own. Check it, --genome and --mask."
        )
    if len(kept) < len(rows):
        inputs.notes.append(
            f"{regions.title}: {len(rows) - len(kept):,} of {len(rows):,} sequences are left out, as repeated, "
            f"over {1 - LEAST_KNOWN:.0%} masked or not in the genome."
        )
    return kept
