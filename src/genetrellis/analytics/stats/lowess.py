"""Cleveland's (1979) robust locally weighted regression. statsmodels has it too, but takes a second to import."""

import numpy as np

_ROBUST_PASSES = 3
_SKIPPED_RANGE = 0.01


def lowess(x: np.ndarray, y: np.ndarray, span: float) -> tuple[np.ndarray, np.ndarray]:
    """The curve at points about 1% of the range apart; between them it is linear."""
    order = np.argsort(x, kind="stable")
    x, y = x[order], y[order]
    points = _anchors(x)
    windows = [_window(x, point, min(len(x), max(2, int(span * len(x) + 1e-7)))) for point in points]
    robustness = np.ones(len(x))
    curve = np.interp(points, x, y)
    for _ in range(_ROBUST_PASSES + 1):
        for index, (rows, nearness) in enumerate(windows):
            if (weights := nearness * robustness[rows]).any():
                curve[index] = _line_at(points[index], x[rows], y[rows], weights / weights.sum(), x[-1] - x[0])
        misses = np.abs(y - np.interp(x, points, curve))
        if (limit := 6 * np.median(misses)) <= 1e-7 * misses.mean():
            break
        robustness = _tapered(misses / limit, 2)
    return points, curve


def _anchors(x: np.ndarray) -> np.ndarray:
    points = [x[0]]
    while points[-1] < x[-1]:
        following, farthest = x.searchsorted([points[-1], points[-1] + _SKIPPED_RANGE * (x[-1] - x[0])], "right")
        points.append(x[max(following, farthest - 1)])
    return np.array(points)


def _window(x: np.ndarray, point: float, count: int) -> tuple[slice, np.ndarray]:
    """The rows within reach of the point's `count` nearest, with their tricube weights."""
    reach = np.partition(np.abs(x - point), count - 1)[count - 1]
    rows = slice(x.searchsorted(point - reach), x.searchsorted(point + reach, "right"))
    return rows, _tapered(np.abs(x[rows] - point) / (reach or 1), 3)


def _tapered(distances: np.ndarray, power: int) -> np.ndarray:
    return np.where(distances <= 0.001, 1, np.where(distances <= 0.999, (1 - distances**power) ** power, 0))


def _line_at(point: float, x: np.ndarray, y: np.ndarray, weights: np.ndarray, extent: float) -> float:
    centre = weights @ x
    spread = weights @ (x - centre) ** 2
    slope = weights @ ((x - centre) * y) / spread if np.sqrt(spread) > 0.001 * extent else 0
    return weights @ y + slope * (point - centre)
