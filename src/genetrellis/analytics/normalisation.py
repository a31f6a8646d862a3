"""Makes samples comparable, by the median of their log ratios to the average sample (Anders and Huber 2010).

Changed genes pull that median their way, so it is taken again over the half of the genes that vary least.
"""

import numpy as np

from genetrellis.analytics.measurements import row_means

_ROUNDS = 3
_ENOUGH_GENES = 5000


def sample_levels(logs: np.ndarray) -> np.ndarray:
    """How far each sample lies above the average one, for genes by samples with NaN where nothing was measured."""
    logs = logs[:: max(1, len(logs) // _ENOUGH_GENES)]
    logs = logs[_varies(logs)]
    levels = np.zeros(logs.shape[1])
    if not len(logs):
        return levels
    # Weak genes are missing most in the weakest samples, which would then seem stronger.
    known = (~np.isnan(logs)).sum(axis=1)
    logs = logs[known >= np.median(known)]
    for done in range(_ROUNDS):
        ratios = logs - levels
        ratios -= row_means(ratios)[:, None]
        spread = row_means(ratios**2)
        steady = ratios[spread <= np.median(spread)] if done else ratios
        measured = ~np.isnan(steady).all(axis=0)
        levels[measured] += np.nanmedian(steady[:, measured], axis=0)
    return levels - levels.mean()


def normalised_logs(values: np.ndarray, scale: str, *, between_samples: bool) -> np.ndarray:
    """Linear values, intensities or logs, on the log2 scale.

    The first two become parts per million of the typical sample's total, so that their unit does not matter and
    another data set gives a sample about the same values. Linear values then get 1 added, as counts do.
    """
    if scale == "log2":
        return values - _shifts(values) if between_samples else values
    values = np.maximum(values, 0)
    if between_samples:
        values *= 2 ** -_shifts(np.log2(np.where(values > 0, values, np.nan)))
    values *= 1e6 / (np.median(np.nansum(values, axis=0)) or 1)
    return np.log2(values + 1 if scale == "linear" else np.where(values > 0, values, np.nan))


def _shifts(logs: np.ndarray) -> np.ndarray:
    # A gene that has one value throughout lies at a floor. Shifting it would make a change from nothing.
    at_floor = ~_varies(logs) & ~np.isnan(logs).any(axis=1)
    return np.outer(~at_floor, sample_levels(logs))


def _varies(values: np.ndarray) -> np.ndarray:
    return np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1)
