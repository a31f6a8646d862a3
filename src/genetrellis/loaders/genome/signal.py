"""Read a track's signal in the bins of many windows.

Bases without data count as 0. A bin beyond its chromosome's end, or on a chromosome that the track lacks, is NaN.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pandas as pd

from genetrellis.loaders.genome.bed import LONGEST_CHROMOSOME, open_intervals, stream_bedgraph
from genetrellis.loaders.genome.chromosomes import chromosome_key, keyed
from genetrellis.loaders.genome.tracks import Track, open_bam, open_big, read_peaks

_READS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Windows:
    chromosomes: np.ndarray
    """By key."""
    starts: np.ndarray
    """Negative where a window starts before its chromosome."""
    bin_size: int
    bins: int

    @property
    def edges(self) -> np.ndarray:
        return self.starts[:, None] + self.bin_size * np.arange(self.bins + 1)

    def within(self, lengths: dict[str, int]) -> Iterator[tuple[int, str, int, int, int]]:
        """Each window's row, its chromosome as the file names it, its start, and the part of it that exists."""
        names = {chromosome_key(name): name for name in lengths}
        for row, (key, start) in enumerate(zip(self.chromosomes.tolist(), self.starts.tolist(), strict=True)):
            if key in names and start < lengths[names[key]]:
                yield row, names[key], start, max(start, 0), min(start + self.bin_size * self.bins, lengths[names[key]])


def read_signal(track: Track, windows: Windows, lengths: dict[str, int]) -> np.ndarray:
    """Windows by bins: the mean value, the share of bases in peaks, or reads * 1e9 / (mapped reads * bases).

    `lengths` are those of the chromosomes, as far as any file gives them.
    """
    if track.format == "BAM":
        totals = _reads_per_billion(track, windows)
    elif track.format == "bigWig":
        totals = _bigwig_totals(track, windows)
    elif track.format == "bedGraph":
        totals = _interval_totals(stream_bedgraph(open_intervals(track.path)), windows)
    else:
        totals = _interval_totals(_disjoint_peaks(track), windows)
    known = {key: lengths.get(key, LONGEST_CHROMOSOME) for key in track.layout.ends}
    ends = pd.Series(windows.chromosomes).map(known).fillna(0).to_numpy(np.int64)
    bases = np.diff(windows.edges.clip(0, ends[:, None]))
    return np.divide(totals, bases, out=np.full(totals.shape, np.nan), where=bases > 0)


def _bigwig_totals(track: Track, windows: Windows) -> np.ndarray:
    totals = np.zeros((len(windows.starts), windows.bins))
    width = windows.bins * windows.bin_size
    with open_big(track.path) as big:
        for row, name, start, first, last in windows.within(big.chroms()):
            if last - first == width:
                big.values(name, first, last, windows.bins, "sum", exact=True, fillna=0, arr=totals[row])
            else:
                bases = big.values(name, start, start + width, oob=0, fillna=0)
                totals[row] = bases.reshape(windows.bins, -1).sum(axis=1)
    return totals


def _disjoint_peaks(track: Track) -> Iterator[pd.DataFrame]:
    """Each peak without the bases that an earlier one covers."""
    for _, peaks in read_peaks(track.path, track.format).sort_values("start").groupby("chrom"):
        covered = peaks["end"].cummax().shift(fill_value=0)
        yield peaks.assign(start=np.maximum(peaks["start"], covered), value=1.0)


def _interval_totals(parts: Iterable[pd.DataFrame], windows: Windows) -> np.ndarray:
    """Lays the chromosomes end to end, and sums value * bases between each two neighbouring edges of any bins."""
    codes, keys = pd.factorize(windows.chromosomes)
    edges = windows.edges.clip(0, LONGEST_CHROMOSOME - 1) + codes[:, None] * LONGEST_CHROMOSOME
    cuts, positions = np.unique(edges, return_inverse=True)
    areas = np.zeros(len(cuts))
    for rows in parts:
        offsets = pd.Index(keys).get_indexer(keyed(rows["chrom"])) * LONGEST_CHROMOSOME
        starts, ends = ((rows[side].to_numpy() + offsets).clip(cuts[0], cuts[-1]) for side in ("start", "end"))
        first = cuts.searchsorted(starts, "right")
        pieces = np.where(starts < ends, cuts.searchsorted(ends) - first + 1, 0)
        row = np.repeat(np.arange(len(rows)), pieces)
        cut = np.arange(len(row)) + np.repeat(first - pieces.cumsum() + pieces, pieces)
        bases = np.minimum(ends[row], cuts[cut]) - np.maximum(starts[row], cuts[cut - 1])
        np.add.at(areas, cut, bases * rows["value"].to_numpy()[row])
    return np.diff(areas.cumsum()[positions.reshape(edges.shape)])


def _reads_per_billion(track: Track, windows: Windows) -> np.ndarray:
    """A mapped read counts once in each bin that one of its aligned blocks touches, as in deepTools."""
    counts = np.zeros((len(windows.starts), windows.bins))
    with open_bam(track.path) as bam:
        lengths = dict(zip(bam.references, bam.lengths, strict=True))
        for row, name, start, first, last in windows.within(lengths):
            reads = (read.get_blocks() for read in bam.fetch(name, first, last) if not read.is_unmapped)
            while batch := list(islice(reads, _READS_AT_ONCE)):
                counts[row] += _touched_bins(batch, start, windows)
        return counts * 1e9 / bam.mapped


def _touched_bins(reads: list[list[tuple[int, int]]], start: int, windows: Windows) -> np.ndarray:
    blocks = np.fromiter(chain.from_iterable(chain.from_iterable(reads)), np.int64).reshape(-1, 2) - start
    first, beyond = blocks[:, 0] // windows.bin_size, (blocks[:, 1] - 1) // windows.bin_size + 1
    if len(blocks) > len(reads):
        read = np.repeat(np.arange(len(reads)), list(map(len, reads)))
        first[1:] = np.where(read[1:] == read[:-1], np.maximum(first[1:], beyond[:-1]), first[1:])
    entering, leaving = (np.bincount(at.clip(0, windows.bins), minlength=windows.bins + 1) for at in (first, beyond))
    return (entering - leaving).cumsum()[:-1]
