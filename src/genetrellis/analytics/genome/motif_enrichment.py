"""Which sequences hold each motif, and whether more regions do than their background.

Sequences are compared only within strata of equal GC content and length, by the one-sided conditional test of a common
odds ratio: Fisher's exact test for several tables. Its tail is Skovgaard's (1987) double saddlepoint approximation.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.special import log_ndtr, xlogy

from genetrellis.analytics.genome.sequences import UNKNOWN, Sequences
from genetrellis.errors import InputError
from genetrellis.progress import progress_bar

_BASES_AT_ONCE = 8_000_000
# A short motif's best word is commoner than the usual threshold allows, so its two best words count.
_BEST_WORDS = 2.5
_MOST_LOG_ODDS = 30


def enrichment(
    frequencies: list[np.ndarray], regions: Sequences, background: Sequences, description: str, match_p: float
) -> tuple[pd.DataFrame, np.ndarray, int]:
    """The test of each motif, which regions hold it, and how many regions have a background like them.

    `description` names the background in a message.
    """
    sides = (regions, background)
    shared = np.intersect1d(regions.strata, background.strata)
    compared = int(np.isin(regions.strata, shared).sum())
    if compared < 3:
        raise InputError(
            f"Hardly any sequence of {description} is like the regions in GC content and length. "
            "Give a larger background, or --background shuffle."
        )
    held = [holders(frequencies, side, match_p) for side in sides]
    counted = [by_stratum(rows, side.strata, shared) for rows, side in zip(held, sides, strict=True)]
    return stratified_test(*counted[0], *counted[1]), held[0], compared


def holders(motifs: Sequence[np.ndarray], sequences: Sequences, match_p: float) -> np.ndarray:
    """Motifs by sequences: whether a site of known bases matches, on either strand."""
    held = np.zeros((len(motifs), len(sequences)), bool)
    thresholds = np.array([max(match_p, _BEST_WORDS * 0.25 ** motif.shape[1]) for motif in motifs])
    parts = -(-len(sequences.codes) // _BASES_AT_ONCE)
    cuts = np.unique(sequences.starts.searchsorted(np.linspace(0, len(sequences.codes), parts + 1)))
    with progress_bar("Scanning", len(sequences), "sequences") as bar:
        for first, beyond in pairwise(cuts):
            _scan(motifs, thresholds, sequences.part(first, beyond), held[:, first:beyond])
            bar.update(beyond - first)
    return held


def _scan(motifs: Sequence[np.ndarray], thresholds: np.ndarray, sequences: Sequences, held: np.ndarray) -> None:
    # One unknown base parts two runs as well as a whole masked repeat does.
    known = sequences.codes != UNKNOWN
    kept = known | np.roll(known, 1)
    codes = sequences.codes[kept]
    owner = np.repeat(np.arange(len(sequences), dtype=np.int32), np.diff(sequences.starts))[kept]
    gaps = np.cumsum(np.concatenate([[False], codes == UNKNOWN]), dtype=np.int32)
    one_hot = (codes == np.arange(4, dtype=np.uint8)[:, None]).view(np.int8)[None]
    # After our own kernels, which find Numba a folder that it can write to.
    from memelite import fimo

    for threshold in np.unique(thresholds):
        rows = np.flatnonzero(thresholds == threshold).tolist()
        found = fimo({str(row): motifs[row] for row in rows}, one_hot, threshold=threshold)
        for row, sites in zip(rows, found, strict=True):
            starts = sites["start"].to_numpy(np.int64)
            held[row, owner[starts[gaps[starts] == gaps[starts + motifs[row].shape[1]]]]] = True


def by_stratum(held: np.ndarray, strata: np.ndarray, shared: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Motifs by `shared` strata, how many sequences hold the motif; and how many sequences each stratum has."""
    members = [np.flatnonzero(strata == stratum) for stratum in shared]
    return np.column_stack([held[:, rows].sum(axis=1) for rows in members]), np.array(list(map(len, members)))


def stratified_test(hits: np.ndarray, sizes: np.ndarray, other_hits: np.ndarray, others: np.ndarray) -> pd.DataFrame:
    """For each row of hits by stratum: regions, expected (at the background's rates), fold and log_p."""
    observed, total = hits.sum(axis=1), hits + other_hits
    expected = (other_hits * sizes / others).sum(axis=1)
    log_p = np.zeros(len(hits))
    free = observed > np.maximum(0, total - others).sum(axis=1)
    log_p[free] = _log_tail(observed[free], total[free], sizes, others)
    fold = (observed + 1) / (expected + 1)
    return pd.DataFrame({"regions": observed, "expected": expected, "fold": fold, "log_p": log_p})


def _log_tail(observed: np.ndarray, total: np.ndarray, sizes: np.ndarray, others: np.ndarray) -> np.ndarray:
    low, high = np.full(len(total), -_MOST_LOG_ODDS), np.full(len(total), _MOST_LOG_ODDS)
    for _ in range(45):
        log_odds = (low + high) / 2
        below = _cells(log_odds, total, sizes, others)[0].sum(axis=1) < observed - 0.5
        low, high = np.where(below, log_odds, low), np.where(below, high, log_odds)
    # At no effect the formula is 0/0, and its limit is reached well before.
    log_odds = np.copysign(np.maximum(abs(log_odds), 1e-3), log_odds)
    fitted, null = (_cells(odds, total, sizes, others) for odds in (log_odds, 0 * log_odds))
    varies = (null > 1e-9).all(axis=0)
    fitted, null = (np.where(varies, cells.clip(1e-300), 1) for cells in (fitted, null))
    root = np.sign(log_odds) * np.sqrt(2 * xlogy(fitted, fitted / null).sum(axis=(0, 2)).clip(1e-300))
    spread, null_spread = (a * b / (a + b) + c * d / (c + d) for a, b, c, d in (fitted, null))
    information = (varies / (1 / fitted).sum(axis=0)).sum(axis=1)
    log_score = np.log(2 * abs(np.sinh(log_odds / 2))) + (np.log(information) + np.log(spread / null_spread).sum(1)) / 2
    return log_ndtr(-(root + (log_score - np.log(abs(root))) / root))


def _cells(log_odds: np.ndarray, total: np.ndarray, sizes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The four cells of each stratum's table, given its margins and the odds ratio."""
    odds = np.exp(log_odds)[:, None]
    linear = others - total + odds * (sizes + total)
    root = np.sqrt((linear**2 - 4 * (odds - 1) * odds * sizes * total).clip(0))
    with np.errstate(invalid="ignore", divide="ignore"):
        hits = np.where(linear > 0, 2 * odds * sizes * total / (linear + root), (root - linear) / (2 * (1 - odds)))
    return np.array([hits, sizes - hits, total - hits, others - total + hits])


def without_near_duplicates(windows: pd.DataFrame) -> pd.DataFrame:
    """Windows that mostly coincide would count one site twice. They must be sorted by chrom, start and end."""
    kept, chromosome, reach = [], "", 0
    places = zip(*(windows[name].tolist() for name in ("chrom", "start", "end")), strict=True)
    for row, (key, start, end) in enumerate(places):
        if key != chromosome or start + end > 2 * reach:
            kept.append(row)
            chromosome, reach = key, end
    return windows.iloc[kept]
