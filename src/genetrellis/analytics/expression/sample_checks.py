"""Finds samples that cannot be compared with the others. Nothing here sees a sample's label."""

import numpy as np

from genetrellis.analytics.expression.measurements import column_medians, row_means
from genetrellis.analytics.expression.normalisation import sample_levels, some_genes, varies

_FEW_GENES = 10
_MANY_GENES = 100
_CHECKED_GENES = 1500


def broken_samples(values: np.ndarray) -> dict[int, str]:
    """By column, what is wrong with it. The tests hold on any scale and in any unit."""
    values = some_genes(values, _CHECKED_GENES)
    measured = (np.abs(values) > 0).sum(axis=0)
    tests = {"it has no values": np.isnan(values).all(axis=0)}
    if np.median(measured) >= 3:
        tests["all its values are 0"] = measured == 0
    if np.median(measured) >= _FEW_GENES:
        tests["all its values are the same"] = ~varies(values.T)
        tests["it has values for under a tenth as many genes as the others"] = measured < np.median(measured) / 10
        tests |= _on_another_scale(values)
    if len(values) >= _MANY_GENES and values.shape[1] > 3:
        agreement = _agreement(values)
        unrelated = (agreement < 0.2) & (np.median(agreement) > 0.7)
        tests["its values are unrelated to the others', as if its rows were in another order"] = unrelated
    return {int(column): why for why, failed in reversed(tests.items()) for column in np.flatnonzero(failed)}


def unequal_levels(logs: np.ndarray) -> np.ndarray | None:
    """The samples' levels, if they differ by more than normalised samples do."""
    logs = some_genes(logs, _CHECKED_GENES)
    logs = logs[varies(logs)]
    if len(logs) < 2 * _FEW_GENES:
        return None
    levels = sample_levels(logs)
    noise = np.median(_row_deviations(logs - levels))
    # Few genes give levels that differ by chance.
    least = max(0.3, 10 * noise / np.sqrt(len(logs)))
    is_scattered = np.ptp(levels) > least and levels.std() > 0.6 * noise
    if len(logs) >= 5 * _MANY_GENES:
        # Normalised cohorts stay under this, however much their genes vary.
        is_scattered |= min(levels.std(), column_medians(logs).std()) > 0.48
    lower, upper = np.split(ordered := np.sort(levels), [np.diff(ordered).argmax() + 1])
    within = np.concatenate([lower - lower.mean(), upper - upper.mean()]).std()
    is_lone = min(len(lower), len(upper)) == 1
    is_split = upper[0] - lower[-1] > max(least, 0.4, 4 * within, 2 * noise if is_lone else 0)
    return levels if is_scattered or is_split else None


def zeros_stand_apart(logs: np.ndarray) -> bool:
    """Whether these are logged intensities with 0 for a missing one: nothing else comes near 0."""
    # One value in a hundred below 8 settles it, without the cost of a quantile.
    if 100 * np.count_nonzero((logs < 8) & (logs != 0)) > logs.size + 200:
        return False
    others = logs[np.abs(logs) > 0]
    return len(others) >= _FEW_GENES and bool(np.quantile(others, 0.001) >= 8)


def _row_deviations(values: np.ndarray) -> np.ndarray:
    return np.sqrt(row_means((values - row_means(values)[:, None]) ** 2))


def _positive_quantiles(values: np.ndarray, shares: list[float]) -> np.ndarray:
    """Shares by columns, of the values above 0. A column without any gets 1."""
    ordered = np.sort(np.ascontiguousarray(values.T), axis=1)
    first, count = (ordered <= 0).sum(axis=1), (ordered > 0).sum(axis=1)
    places = np.where(count, first + np.outer(shares, count - 1), 0)
    low, high = (ordered[np.arange(len(ordered)), end(places).astype(int)] for end in (np.floor, np.ceil))
    return np.where(count, low + (high - low) * (places % 1), 1)


def _on_another_scale(values: np.ndarray) -> dict[str, np.ndarray]:
    """Logging lowers a sample's top and shortens its tail. Another depth or unit changes only the top."""
    middle, top = _positive_quantiles(values, [0.5, 0.99])
    tail, is_whole = np.log(top / middle), ~(values > np.floor(values)).any(axis=0)
    usual_top, usual_tail = (np.quantile(measure, 0.5, method="lower") for measure in (top, tail))
    longer = (top > 3 * usual_top) & (tail > 2 * usual_tail) & (usual_top < 50) & (top > 25) & ~is_whole.all()
    negative = (values < 0).mean(axis=0)
    longer |= (negative == 0) & (np.quantile(negative, 0.25) > 0.2) & (len(values) >= _MANY_GENES)
    shorter = (top < usual_top / 3) & (tail < usual_tail / 2) & (top < 50) & ~is_whole
    return {"it is not logged, and the others are": longer, "it is logged, and the others are not": shorter}


def _agreement(values: np.ndarray) -> np.ndarray:
    """Each sample's correlation with the sum of the others, in being above its own median."""
    missing = np.isnan(values)
    filled = np.where(missing, row_means(values)[:, None], values) if missing.any() else values
    high = filled > column_medians(filled)
    centred = high - high.mean(axis=0)
    others = centred.sum(axis=1, keepdims=True) - centred
    squares = np.einsum("gs,gs->s", others, others) * np.einsum("gs,gs->s", centred, centred)
    return np.einsum("gs,gs->s", others, centred) / np.maximum(np.sqrt(squares), 1e-9)
