"""Tell from the values whether they are counts, linear, intensities or already logs."""

import numpy as np

from genetrellis.errors import InputError
from genetrellis.loaders.expression.matrix import Scale

# No instrument measures 2**50, and the logs of most stay under 25.
MAX_LOG, USUAL_LOG = 50, 25
_SAMPLED_VALUES = 1_000_000


def recognise_scale(values: np.ndarray) -> tuple[Scale, str]:
    """Return the scale of a matrix of rows by samples, and the reason. Ask where the values fit several."""
    low, high = _range(values)
    rows = values[:: 1 + values.size // _SAMPLED_VALUES]
    rows = values if np.isnan(rows).all() else rows
    known = rows[~np.isnan(rows)]
    span = f"from {_short(low)} to {_short(high)}"
    if low >= 0 and are_intensities(rows):
        return "intensity", f"values {span}, with no small ones but 0, which is taken as missing"
    if low >= 0 and np.allclose(np.nansum(values, axis=0), 1, atol=0.01):
        return "linear", "fractions that add up to 1 in each sample"
    if low >= 0 and (known == np.round(known)).all():
        return _of_whole_numbers(rows, known, high, span)
    if high > MAX_LOG:
        return _of_large_values(rows, known, low, span)
    if low < -MAX_LOG:
        raise _undecided(f"they run {span}, too far below zero for logs")
    if (negative := np.mean(known < 0)) >= 0.01:
        return "log2", f"small values {span}, {negative:.0%} of them negative"
    if _has_short_tail(known[known > 0]):
        return "log2", f"small values {span}, without the long tail of linear ones"
    if high >= 5 and _has_steady_spread(rows):
        return "log2", f"small values {span}, whose spread does not grow with their level"
    raise _undecided(f"they run {span}, as both logs and small linear values can")


def are_intensities(values: np.ndarray) -> bool:
    """Counts and linear values run down to their zeros. Intensities stop far above."""
    positive, has_gaps = values[values > 0], ((values == 0).any(axis=1) & (values > 0).any(axis=1)).any()
    if len(positive) < 10:
        return False
    low, middle = np.quantile(positive, [0.01, 0.5], method="lower")
    return bool(low >= (100 if (positive % 1).any() else 1000) and (has_gaps or middle >= 1e6))


def check_scale(values: np.ndarray, scale: Scale) -> None:
    """Refuse a scale that the values cannot have."""
    low, high = _range(values)
    if scale == "counts" and low < 0:
        raise InputError(f"Counts cannot be negative, but the values go down to {_short(low)}. Give another --scale.")
    if scale == "log2" and max(high, -low) > 2 * MAX_LOG:
        raise InputError(
            f"The values run from {_short(low)} to {_short(high)}, so they cannot be logs. "
            "Give --scale linear or --scale counts, or correct the extreme values."
        )
    if scale != "log2" and high <= 0:
        raise InputError(f"No value is above zero, so the scale cannot be {scale}. Check the file and --scale.")


def _of_whole_numbers(rows: np.ndarray, known: np.ndarray, high: float, span: str) -> tuple[Scale, str]:
    zeros = np.mean(known == 0)
    if high <= MAX_LOG and (high <= 1 or zeros < 0.2):
        raise _undecided(f"they are small whole numbers {span}, which may be low counts or rounded logs")
    # Counts lose their zeros when weak genes are filtered out, but keep their unequal depths. Without either mark
    # the values are rounded intensities, or counts that lose little by being treated as such.
    depths = np.nanmedian(rows[:, ~np.isnan(rows).all(axis=0)], axis=0)
    if not zeros and len(rows) >= 100 and depths.max() < 1.1 * depths.min():
        return "linear", f"whole numbers {span}, but without the zeros or the unequal depths that counts have"
    return "counts", f"whole numbers {span}"


def _of_large_values(rows: np.ndarray, known: np.ndarray, low: float, span: str) -> tuple[Scale, str]:
    if np.quantile(np.abs(known), 0.999, method="lower") <= USUAL_LOG and len(known) >= 1000:
        if np.mean(known < 0) > 0.3 and known.max() <= 2 * MAX_LOG:
            return "log2", f"values centred on zero, {span}"
        raise _undecided(f"they run {span}, but all but a few are small enough to be logs")
    # Reads that are shared between genes add fractions, but leave the other genes' counts whole.
    modest = known[(known > 1) & (known < 100)]
    if low == 0 and len(modest) >= 50 and (whole := np.mean(modest == np.round(modest))) >= 0.3:
        return "counts", f"estimated counts {span}: {whole:.0%} of the small ones are whole numbers"
    level, has_zero = np.fmax.reduce(rows, axis=1), (rows == 0).any(axis=1)
    gappy, whole_rows = level[has_zero & (level > 0)], level[~has_zero & (level > 0)]
    if low == 0 and min(len(gappy), len(whole_rows)) >= 3 and np.median(gappy) > np.quantile(whole_rows, 0.25):
        raise _undecided("even strong genes have zeros, which are missing values in intensities but not in linear data")
    return "linear", f"values {span}, too large for logs and not counts"


def _has_short_tail(positive: np.ndarray) -> bool:
    if not len(positive):
        return False
    middle, top = np.quantile(positive, [0.5, 0.999])
    return bool(middle >= 3 and top <= (4 if top <= USUAL_LOG else 2) * middle)


def _has_steady_spread(rows: np.ndarray) -> bool:
    """Linear values vary in proportion to their level; logs do not."""
    # Near zero, the log of x + 1 behaves like x, so only the higher rows are compared.
    rows = rows[(rows > 0).all(axis=1) & (rows.mean(axis=1) > 2)]
    if len(rows) < 100 or rows.shape[1] < 2:
        return False
    level, spread = rows.mean(axis=1), rows.std(axis=1)
    lower, top = np.array_split(np.argsort(level), 2)
    rise = np.median(level[top]) / np.median(level[lower])
    return bool(rise > 1.2 and np.median(spread[top]) < np.median(spread[lower]) * rise**0.3)


def _range(values: np.ndarray) -> tuple[float, float]:
    low, high = (float(end.reduce(values, axis=None, initial=np.nan)) for end in (np.fmin, np.fmax))
    if np.isnan(low):
        raise InputError("The matrix holds no values. Check that this is the right file.")
    return low, high


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _undecided(why: str) -> InputError:
    return InputError(f"The scale of the values cannot be told: {why}. Give --scale counts, linear, intensity or log2.")
