"""The sequences that regions are compared with: windows of the genome with the same GC content, or given ones."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from genetrellis.analytics.genome.sequences import Sequences, encoded, known_bases

LEAST_KNOWN = 0.3
# The background has this many sequences, or two for each region if that is more.
_BACKGROUND, _MOST_COPIES = 4000, 20
_DRAWS_FOR_ONE = 6


def copies_for(regions: int) -> int:
    """The number of background sequences for each region."""
    return int(np.clip(_BACKGROUND // regions, 2, _MOST_COPIES))


def random_windows(text: bytes, key: str, regions: pd.DataFrame, width: int, seed: int, *, mask: bool) -> list[bytes]:
    """Tiles of the chromosome `key` that touch no region, in proportion to its share of the regions."""
    here = regions[regions["chrom"] == key]
    covering = np.zeros(len(text) // width + 2, np.int64)
    np.add.at(covering, (here["start"] // width).clip(upper=len(covering) - 1), 1)
    np.add.at(covering, ((here["end"] - 1) // width + 1).clip(upper=len(covering) - 1), -1)
    free = np.random.default_rng([seed, *key.encode()]).permutation(np.flatnonzero(covering.cumsum()[:-2] == 0))
    windows, wanted = [], _DRAWS_FOR_ONE * copies_for(len(regions)) * len(here)
    for start in (free * width).tolist():
        if known_bases(codes := encoded(text[start : start + width], mask=mask)) >= LEAST_KNOWN * width:
            windows.append(codes)
            if len(windows) == wanted:
                break
    return windows


def gc_matched(drawn: list[bytes], regions: Sequences, seed: int) -> Sequences:
    """Of the drawn windows, equally many for each region from that region's stratum, as far as there are enough."""
    order = np.random.default_rng(seed).permutation(len(drawn))
    drawn = sorted(drawn)
    own = pd.Series(Sequences.of(drawn).strata[order])
    wanted = pd.Series(regions.strata).value_counts() * copies_for(len(regions))
    kept = own.groupby(own).cumcount() < own.map(wanted)
    return Sequences.of([drawn[row] for row in order[kept]])


def pieces_of(sequences: Iterable[bytes], width: int) -> list[bytes]:
    """A longer sequence holds more motifs, so it is cut into pieces as long as the regions."""
    return [codes[at : at + width] for codes in sequences for at in _piece_starts(len(codes), width)]


def _piece_starts(length: int, width: int) -> range:
    return range(length % width // 2, length - width + 1, width) if length >= width else range(1)
