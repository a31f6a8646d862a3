"""Writes names beside points, so that none covers another."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from genetrellis.reports.figures.colours import SLATE
from genetrellis.reports.figures.layout import SMALL, text_width
from genetrellis.reports.text import shortened

_LINE = 1.25 * SMALL / 72
_MARK = 0.03
_ANGLES = np.radians([0, 180, 45, 135, -45, -135, 90, -90, 22, 158, -22, -158, 68, 112, -68, -112])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_BESIDE = 0.06


def label_points(axes: Axes, names: Sequence[str], places: np.ndarray, reach: float = 0.4) -> None:
    """Earlier names get the nearer places. One that finds no room within `reach` inches is left out.

    The limits of the axes must be final.
    """
    axes.autoscale_view()
    to_inches = axes.transData - axes.figure.dpi_scale_trans
    low, high = axes.bbox.get_points() / axes.figure.dpi
    points = to_inches.transform(np.reshape(places, (-1, 2)))
    taken_middles, taken_halves, leaders = points, np.full_like(points, _MARK), []
    distances = np.arange(_BESIDE, reach, 0.1).repeat(len(_DIRECTIONS))[:, None]
    directions = np.resize(_DIRECTIONS, (len(distances), 2))
    sides = np.sign(directions.round(1))
    for name, point in zip(map(shortened, names), points, strict=True):
        half = np.array([text_width([name]) + 0.02, _LINE]) / 2
        starts = point + distances * directions
        middles = starts + sides * half
        covers = (np.abs(middles[:, None] - taken_middles) < half + taken_halves).all(axis=2).any(axis=1)
        is_free = ~covers & (middles - half >= low).all(axis=1) & (middles + half <= high).all(axis=1)
        if not is_free.any():
            continue
        best = is_free.argmax()
        axes.text(*to_inches.inverted().transform(middles[best]), name, size=SMALL, ha="center", va="center")
        taken_middles, taken_halves = np.vstack([taken_middles, middles[best]]), np.vstack([taken_halves, half])
        if distances[best] > _BESIDE:
            leaders.append(to_inches.inverted().transform([point, starts[best]]))
    axes.add_collection(LineCollection(leaders, colors=SLATE, linewidths=0.4), autolim=False)
