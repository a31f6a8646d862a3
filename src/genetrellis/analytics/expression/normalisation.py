"""Makes samples comparable, by the median of their log ratios to the average sample (Anders and Huber 2010).

Changed genes pull that median their way, so it is taken again without those of over twice the usual variance.
"""

import numpy as np

from genetrellis.analytics.expression.measurements import column_medians, row_means

_ROUNDS = 4
_ENOUGH_GENES = 5000


def sample_levels(logs: np.ndarray) -> np.ndarray:
    """How far each sample lies above the average one, for genes by samples with NaN where nothing was measured."""
    logs = some_genes(logs)
    logs = logs[varies(logs)]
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
        steady = ratios[spread <= 2 * np.median(spread)] if done else ratios
        levels += np.nan_to_num(column_medians(steady))
    return levels - levels.mean()


def normalises(scale: str, option: str) -> bool:
    """Whether --normalise asks for it on this scale."""
    return option == "median" or (option == "auto" and scale in ("linear", "intensity"))


def normalised_logs(values: np.ndarray, scale: str, *, between_samples: bool) -> np.ndarray:
    """Linear values, intensities or logs, on the log2 scale.

    The first two become parts per million of the typical sample's total, so that their unit does not matter and
    another data set gives a sample about the same values. Linear values with zeros get 1 added, as counts do.
    """
    if scale == "log2":
        return values - _shifts(values) if between_samples else values
    values = np.maximum(values, 0)
    if between_samples:
        values *= 2 ** -_shifts(np.log2(np.where(values > 0, values, np.nan)))
    values *= 1e6 / (np.median(np.nansum(values, axis=0)) or 1)
    return np.log2(values + 1 if scale == "linear" and (values == 0).any() else np.where(values > 0, values, np.nan))


def _shifts(logs: np.ndarray) -> np.ndarray:
    # A gene that has one value throughout lies at a floor. Shifting it would make a change from nothing.
    at_floor = ~varies(logs) & ~np.isnan(logs).any(axis=1)
    return np.outer(~at_floor, sample_levels(logs))


def some_genes(values: np.ndarray, enough: int = _ENOUGH_GENES) -> np.ndarray:
    """Evenly spaced rows, enough to describe the samples."""
    return values[:: max(1, len(values) // enough)]


def varies(values: np.ndarray) -> np.ndarray:
    return np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1)
