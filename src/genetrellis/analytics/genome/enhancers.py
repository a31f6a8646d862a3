"""Enhancers as the PPIA-coExp paper defines them, from peaks.

Putative: bases with both H3K4me1 and H3K27ac, near a TSS. Active in a condition: those that overlap its H3K27ac peaks.
Specific: active in one condition and not in the other.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from genetrellis.analytics.genome.intervals import Intervals


def consensus(replicates: Sequence[Intervals], least: int | None = None) -> Intervals:
    """The bases in a peak of at least `least` replicates: 1 merges them, and all intersects them.

    By default half of them, and two of two: a peak must recur, and one poor library must not veto it.
    """
    least = min(len(replicates), least or max(2, -(-len(replicates) // 2)))
    return Intervals.joined([peaks.merged() for peaks in replicates]).covered(least)


def near_genes(regions: Intervals, tss: Intervals, reach: int) -> pd.DataFrame:
    """Each pair of a region and a TSS within reach, by their positions, each region's nearest first.

    The distance is 0 where the region holds the TSS, and else the difference of the closest bases.
    """
    region, gene = regions.pairs(tss.widened(reach))
    distance = np.maximum(regions.starts[region] - tss.starts[gene], tss.ends[gene] - regions.ends[region]).clip(0)
    links = pd.DataFrame({"region": region, "gene": gene, "distance": distance})
    return links.iloc[np.lexsort((gene, distance, region))].reset_index(drop=True)
