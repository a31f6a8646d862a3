"""Library sizes by the trimmed mean of M-values (Robinson and Oshlack 2010).

Against a reference sample, each gene has a log ratio M and a mean log abundance A. The outer 30% of M and 5% of A
at each end are trimmed, and the rest of M averaged with inverse binomial variances as weights.
"""

import numpy as np

from genetrellis.analytics.compute.threads import in_blocks


def tmm_factors(counts: np.ndarray) -> np.ndarray:
    """For genes by samples, the factors of the column sums, with a geometric mean of 1."""
    seen = counts.any(axis=1)
    samples = np.ascontiguousarray((counts if seen.all() else counts[seen]).T)
    sizes = samples.sum(axis=1)
    quartiles = np.concatenate(in_blocks(lambda rows: np.quantile(samples[rows], 0.75, axis=1), *samples.shape)) / sizes
    if np.median(quartiles) > 0:
        reference = samples[np.abs(quartiles - quartiles.mean()).argmin()]
    else:
        reference = samples[np.sqrt(samples).sum(axis=1).argmax()]
    blocks = in_blocks(lambda rows: [_log_factor(sample, reference) for sample in samples[rows]], *samples.shape)
    logs = np.concatenate(blocks)
    return 2 ** (logs - logs.mean())


def _log_factor(sample: np.ndarray, reference: np.ndarray) -> float:
    size, reference_size = sample.sum(), reference.sum()
    both = np.flatnonzero((sample > 0) & (reference > 0))
    sample, reference = sample[both], reference[both]
    share, reference_share = sample / size, reference / reference_size
    ratios = np.log2(share / reference_share)
    if not len(both) or np.abs(ratios).max() < 1e-6:
        return 0
    kept = np.flatnonzero(_middle(ratios, 0.3) & _middle(np.log2(share) + np.log2(reference_share), 0.05))
    weights = 1 / (1 / sample[kept] - 1 / size + 1 / reference[kept] - 1 / reference_size)
    return ratios[kept] @ weights / weights.sum() if len(kept) else 0


def _middle(values: np.ndarray, trim: float) -> np.ndarray:
    """Those whose rank, averaged over ties, lies inside the trimmed ends."""
    ordered = np.sort(values)
    first = int(len(values) * trim) + 1
    last = len(values) + 1 - first
    low, high = ordered[first - 1], ordered[last - 1]
    low_rank, high_rank = (ordered.searchsorted([low, high]) + ordered.searchsorted([low, high], "right") + 1) / 2
    return (values >= low if low_rank >= first else values > low) & (
        values <= high if high_rank <= last else values < high
    )
