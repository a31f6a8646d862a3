"""Writes names beside points, so that none covers another."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from genetrellis.reports.figures.colours import SLATE
from genetrellis.reports.figures.layout import LINE, SMALL, plot_lines, text_width
from genetrellis.reports.text import shortened

ANYWHERE = 4
"""A reach for names that the user asked for."""
_MARK = 0.03
_ANGLES = np.radians([0, 180, 45, 135, -45, -135, 90, -90, 22, 158, -22, -158, 68, 112, -68, -112])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_MOST_NAMES = 200
_BESIDE = 0.06
_STEPS = np.linspace(0, 1, 8)[:, None]
_DETOUR = 0.4
"""How far a name moves in order to hide fewer points."""


def label_points(axes: Axes, names: Sequence[str], places: np.ndarray, reach: float = 0.4) -> None:
    """Earlier names get the nearer places. One that finds no room within `reach` inches is left out.

    A name also avoids the canvas's named points, and its line avoids other names.
    The limits of the axes must be final.
    """
    axes.autoscale_view()
    to_inches = axes.transData - axes.figure.dpi_scale_trans
    low, high = axes.bbox.get_points() / axes.figure.dpi
    points = to_inches.transform(np.reshape(places, (-1, 2))[:_MOST_NAMES])
    clouds = [cloud for owner, _, cloud in axes.figure.named_points if owner is axes]
    others = to_inches.transform(np.vstack([np.empty((0, 2)), *clouds]))
    taken_middles, taken_halves, leaders = points, np.full_like(points, _MARK), []
    distances = np.arange(_BESIDE, reach, 0.1).repeat(len(_DIRECTIONS))[:, None]
    directions = np.resize(_DIRECTIONS, (len(distances), 2))
    sides = np.sign(directions.round(1))
    for name, point in zip(map(shortened, names[:_MOST_NAMES]), points, strict=True):
        half = np.array([text_width([name]) + 0.02, LINE]) / 2
        starts = point + distances * directions
        middles = starts + sides * half
        covers = (np.abs(middles[:, None] - taken_middles) < half + taken_halves).all(axis=2).any(axis=1)
        is_free = ~covers & (middles - half >= low).all(axis=1) & (middles + half <= high).all(axis=1)
        if not is_free.any():
            continue
        near = others[(np.abs(others - point) < _DETOUR + 2 * half).all(axis=1)]
        tried = np.flatnonzero(is_free & (distances[:, 0] <= max(_DETOUR, distances[is_free.argmax(), 0])))
        hidden = (np.abs(middles[tried, None] - near) < half + _MARK).all(axis=2).sum(axis=1)
        along = point + _STEPS * (starts[tried, None] - point)
        written_middles, written_halves = taken_middles[len(points) :], taken_halves[len(points) :]
        crosses = (np.abs(along[:, :, None] - written_middles) < written_halves).all(axis=3).any(axis=(1, 2))
        choice = np.lexsort((hidden, crosses))[0]
        best, others = tried[choice], np.vstack([others, along[choice]])
        axes.text(*to_inches.inverted().transform(middles[best]), name, size=SMALL, ha="center", va="center")
        taken_middles, taken_halves = np.vstack([taken_middles, middles[best]]), np.vstack([taken_halves, half])
        if distances[best] > _BESIDE:
            leaders.append(to_inches.inverted().transform([point, starts[best]]))
    plot_lines(axes, leaders, color=SLATE, linewidth=0.4)


def spread_out(places: np.ndarray, gap: float, length: float) -> np.ndarray:
    """Moves rising places between 0 and `length` until they are a gap apart."""
    steps = gap * (np.arange(len(places)) + 0.5)
    pushed_down = np.maximum.accumulate(places - steps)
    pushed_up = np.minimum.accumulate((places - steps)[::-1])[::-1]
    return steps + ((pushed_down + pushed_up) / 2).clip(0, max(length - gap * len(places), 0))
