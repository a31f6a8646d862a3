"""Enhancers as the PPIA-coExp paper defines them, from peaks.

Putative: bases with both H3K4me1 and H3K27ac, near a TSS. Active in a condition: those that overlap its H3K27ac peaks.
Specific: active in one condition and not in the other.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from genetrellis.analytics.genome.intervals import Intervals

MARKS = ACTIVE, _PRIMED, _PROMOTER = "h3k27ac", "h3k4me1", "h3k4me3"
_PROMOTER_REACH = 2000


def consensus(replicates: Sequence[Intervals], least: int | None = None) -> Intervals:
    """The bases in a peak of at least `least` replicates: 1 merges them, and all intersects them.

    By default half of them, and two of two: a peak must recur, and one poor library must not veto it.
    """
    least = min(len(replicates), least or max(2, -(-len(replicates) // 2)))
    return Intervals.joined([peaks.merged() for peaks in replicates]).covered(least)


class Peaks:
    """The peaks of each mark and group, with its replicates combined."""

    def __init__(self, replicates: Mapping[tuple[str, str], Sequence[Intervals]], least: int | None) -> None:
        self._combined = {key: consensus(files, least) for key, files in replicates.items()}

    def of(self, mark: str, groups: list[str]) -> Intervals:
        found = [self._combined[mark, group] for group in groups if (mark, group) in self._combined]
        return Intervals.joined(found).merged()


def putative_enhancers(peaks: Peaks, groups: list[str], tss: Intervals, notes: list[str]) -> tuple[Intervals, str]:
    """Also the rule that defined them, which depends on the marks that these groups have."""
    active, primed = peaks.of(ACTIVE, groups), peaks.of(_PRIMED, groups)
    if len(primed):
        return consensus([active, primed]), "the bases in peaks of both H3K4me1 and H3K27ac"
    promoters, rule = peaks.of(_PROMOTER, groups), "H3K27ac peaks that overlap no H3K4me3 peak"
    if not len(promoters):
        promoters = tss.widened(_PROMOTER_REACH)
        rule = f"H3K27ac peaks more than {_PROMOTER_REACH:,} bases from every TSS"
    notes.append(f"There are no H3K4me1 peaks, so putative enhancers are {rule}.")
    return active[~active.overlap(promoters)], rule


def state_codes(enhancers: Intervals, peaks: Peaks, case: str, controls: list[str]) -> np.ndarray:
    """0 for one that is active in the case only, 1 in the controls only, 2 in both and 3 in neither."""
    in_case, in_control = (enhancers.overlap(peaks.of(ACTIVE, side)) for side in ([case], controls))
    return np.select([in_case & ~in_control, ~in_case & in_control, in_case & in_control], [0, 1, 2], 3)


def near_genes(regions: Intervals, tss: Intervals, reach: int) -> pd.DataFrame:
    """Each pair of a region and a TSS within reach, by their positions, each region's nearest first.

    The distance is 0 where the region holds the TSS, and else the difference of the closest bases.
    """
    region, gene = regions.pairs(tss.widened(reach))
    distance = np.maximum(regions.starts[region] - tss.starts[gene], tss.ends[gene] - regions.ends[region]).clip(0)
    links = pd.DataFrame({"region": region, "gene": gene, "distance": distance})
    return links.iloc[np.lexsort((gene, distance, region))].reset_index(drop=True)
