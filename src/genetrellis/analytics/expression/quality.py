"""How each sample compares with the others, and which are outliers. Nothing here sees a sample's label.

The distance of two samples is 1 - Pearson's correlation of their logged values. A sample is far if its nearest sample
is 3 times as distant as is usual, and 3 robust deviations more distant on the log scale. Far samples that are nearest
to each other form a group, and are no outliers.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.measurements import column_medians, expressed, logged
from genetrellis.analytics.expression.normalisation import normalised_logs, sample_levels, varies
from genetrellis.analytics.expression.pca_and_clustering import principal_components

LEAST_SAMPLES = 3
_COMPONENTS = 5
_SHALLOW = 10
_FAR = 3
_DEVIATIONS = 3
_SAMPLES_FOR_SECOND_NEAREST = 6
_SHARED_GENES = 3
_MAD_TO_DEVIATION = 1.4826


@dataclass(frozen=True)
class Quality:
    samples: pd.DataFrame
    """total, detected, correlation, outlier, reason, nearest (a position, or -1), nearest_correlation and level."""
    correlations: np.ndarray
    """Samples by samples, missing on the diagonal."""
    places: np.ndarray
    """Samples by components, missing for a broken sample."""
    shares: np.ndarray
    genes: int
    """How many the correlations rest on."""
    variable_genes: int
    """How many the components rest on."""


def quality(values: np.ndarray, scale: str, broken: dict[int, str], *, normalise: bool) -> Quality:
    """For genes by samples on any scale. `broken` samples are measured, and have no say in what is usual."""
    is_sound = ~np.isin(np.arange(values.shape[1]), list(broken))
    logs = _logs(values, scale, is_sound, normalise)
    correlations = _correlations(logs)
    to_sound = np.where(is_sound, correlations, np.nan)
    ranked = np.nan_to_num(to_sound, nan=-np.inf)
    with np.errstate(over="ignore"):
        totals = np.nansum(np.exp2(values) if scale == "log2" else values, axis=0)
    samples = pd.DataFrame(
        {
            "total": totals,
            "detected": _detected(values, scale, is_sound),
            "correlation": column_medians(to_sound.T),
            "nearest": np.where(np.isnan(to_sound).all(axis=1), -1, ranked.argmax(axis=1)),
            "nearest_correlation": np.fmax.reduce(to_sound, axis=1),
        }
    )
    if scale != "counts":
        samples.loc[is_sound, "level"] = sample_levels(logs[:, is_sound])
    reasons = _reasons(samples[is_sound], 1 - ranked[is_sound], scale) | broken
    samples.insert(3, "outlier", samples.index.isin(list(reasons)))
    samples.insert(4, "reason", pd.Series(reasons, samples.index, dtype="str"))
    count = int(np.clip(is_sound.sum() - 2, 2, _COMPONENTS))
    of_sound, shares, variable_genes = principal_components(logs[:, is_sound], count)
    places = np.full((len(is_sound), len(shares)), np.nan)
    # A component's sign is arbitrary, and would else depend on the order of the samples.
    places[is_sound] = of_sound * np.where((of_sound**3).sum(axis=0) < 0, -1, 1)
    return Quality(samples, correlations, places, shares, len(logs), variable_genes)


def _logs(values: np.ndarray, scale: str, is_sound: np.ndarray, normalise: bool) -> np.ndarray:
    """Of the genes that vary and, for counts, are expressed in the sound samples."""
    sound = values if is_sound.all() else values[:, is_sound]
    if scale == "counts":
        return logged(values, scale)[varies(sound) & expressed(sound, scale)]
    logs = normalised_logs(sound, scale, between_samples=normalise)
    if is_sound.all():
        return logs[varies(sound)]
    every = normalised_logs(values, scale, between_samples=False).copy()
    every[:, is_sound] = logs
    return every[varies(sound)]


def _detected(values: np.ndarray, scale: str, is_sound: np.ndarray) -> np.ndarray:
    if scale != "log2":
        return (values > 0).sum(axis=0)
    # Logged data have a floor if the usual sample holds its lowest value more than once.
    lowest = np.fmin.reduce(values, axis=0)
    has_floor = np.median((values == lowest).sum(axis=0)[is_sound]) > max(1, len(values) / 100)
    return (values > lowest if has_floor else ~np.isnan(values)).sum(axis=0)


def _correlations(logs: np.ndarray) -> np.ndarray:
    """Each pair over the genes that both have."""
    known = ~np.isnan(logs)
    if known.all():
        deviations = logs - logs.mean(axis=0)
        products = deviations.T @ deviations
        squares = np.broadcast_to(np.diag(products)[:, None], products.shape)
    else:
        weights, filled = known.astype(float), np.where(known, logs, 0)
        shared, sums = np.maximum(weights.T @ weights, 1), filled.T @ weights
        products = filled.T @ filled - sums * sums.T / shared
        squares = np.where(shared >= _SHARED_GENES, (filled**2).T @ weights - sums**2 / shared, 0)
    squares = np.where(squares > 1e-6, squares, np.nan)
    correlations = np.clip(products / np.sqrt(squares * squares.T), -1, 1)
    np.fill_diagonal(correlations, np.nan)
    return correlations


def _reasons(samples: pd.DataFrame, distances: np.ndarray, scale: str) -> dict[int, str]:
    """By position, the first test that a sample fails."""
    detected = samples["detected"]
    tests = {}
    if scale == "counts":
        tests["under a tenth of the median depth"] = samples["total"] < samples["total"].median() / _SHALLOW
    else:
        offsets = (samples["level"] - samples["level"].median()).abs()
        limit = max(1, 2 * _DEVIATIONS * _MAD_TO_DEVIATION * offsets.median())
        tests["most genes over twice or under half as high as in the others"] = offsets > limit
    tests["under half as many genes detected as in the median sample"] = detected < detected.median() / 2
    is_far = pd.Series(_are_far(distances), samples.index)
    tests["unlike every other sample"] = is_far & ~samples["nearest"].isin(samples.index[is_far])
    return {position: why for why, failed in reversed(tests.items()) for position in samples.index[failed]}


def _are_far(distances: np.ndarray) -> np.ndarray:
    closest = np.log(np.clip(np.sort(distances, axis=1)[:, :2], 1e-9, 2))
    # The nearest sample may be a technical replicate, which says nothing of the distance between subjects.
    usual = closest[:, int(len(closest) >= _SAMPLES_FOR_SECOND_NEAREST)]
    middle = np.median(usual)
    deviation = _MAD_TO_DEVIATION * np.median(np.abs(usual - middle))
    return closest[:, 0] > middle + max(np.log(_FAR), _DEVIATIONS * deviation)
