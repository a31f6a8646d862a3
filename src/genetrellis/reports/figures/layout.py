"""Lays figures out in inches. matplotlib's own layouts would draw each figure two or three times."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike

from genetrellis.reports.figures.canvas import Canvas

SMALL = 8
"""The font size of names, in points. Nothing is smaller."""
LINE = 0.135
"""The inches that a line of such letters needs."""
COLOUR_BAR_HEIGHT = 1.1


def text_width(texts: Iterable[str], size: float = SMALL) -> float:
    """Of the widest line, in inches."""
    lines = (line for text in texts for line in text.split("\n"))
    return max((sum(map(_letter_width, line)) for line in lines), default=0) * size / 72


@cache
def _letter_width(letter: str) -> float:
    """As a share of the font size. The bars make a letter's side bearings count."""
    font = FontProperties(family="DejaVu Sans", size=100)
    with_letter, without = (
        text_to_path.get_text_width_height_descent(text, font, False)[0] for text in (f"|{letter}|", "||")
    )
    return (with_letter - without) / 100


def panels(
    canvas: Canvas,
    width: float,
    height: float,
    count: int = 1,
    *,
    columns: int | None = None,
    left: float = 0.7,
    right: float = 0.15,
    bottom: float = 0.5,
    top: float = 0.15,
    gap: tuple[float, float] = (0.7, 0.7),
) -> list[Axes]:
    """Sizes the canvas for so many plots of this width and height, in one row unless `columns` is given."""
    columns = min(columns or count, count)
    rows = -(-count // columns)
    across, down = width + gap[0], height + gap[1]
    canvas.set_size_inches(left + columns * across - gap[0] + right, bottom + rows * down - gap[1] + top)
    places = (divmod(number, columns) for number in range(count))
    return [
        axes_at(canvas, left + column * across, bottom + (rows - 1 - row) * down, width, height)
        for row, column in places
    ]


def axes_at(canvas: Canvas, left: float, bottom: float, width: float, height: float) -> Axes:
    axes = canvas.add_axes(np.array([left, bottom, width, height]) / np.tile(canvas.get_size_inches(), 2))
    axes.locator_params(nbins=5)
    return axes


def legend_width(labels: Iterable[str]) -> float:
    """The right margin that `side_legend` needs."""
    return 0.6 + text_width(labels)


def side_legend(axes: Axes, marks: Sequence[Artist], labels: Sequence[str], title: str = "") -> None:
    settings = {"loc": "upper left", "bbox_to_anchor": (1, 1), "alignment": "left", "title_fontsize": SMALL}
    axes.legend(marks, labels, title=title, handlelength=1.4, handletextpad=0.5, **settings)


def colour_bar(canvas: Canvas, colours: ScalarMappable, meaning: str, left: float, bottom: float) -> None:
    """Upright, and 0.8 inches wide with its text."""
    axes, limits = axes_at(canvas, left, bottom, 0.12, COLOUR_BAR_HEIGHT), colours.get_clim()
    steps = np.linspace(limits[0], limits[1], 64)[:, None]
    axes.imshow(colours.to_rgba(steps), origin="lower", extent=(0, 1, *limits), aspect="auto", interpolation="none")
    axes.set(xticks=[], ylabel=meaning, frame_on=False)
    axes.yaxis.tick_right()
    axes.yaxis.set_label_position("right")
    axes.yaxis.label.set_size(SMALL)
    axes.locator_params("y", nbins=3)
    axes.tick_params(labelsize=SMALL, length=2)


def name_rows(axes: Axes, rows: Iterable[float], names: Iterable[str], *, right: bool = False, **style: Any) -> None:
    """Plain texts are drawn several times faster than ticks."""
    edge, align = (1, "left") if right else (0, "right")
    edge += (0.06 if right else -0.06) * axes.figure.dpi / axes.bbox.width
    for row, name in zip(rows, names, strict=True):
        axes.text(edge, row, name, transform=axes.get_yaxis_transform(), ha=align, va="center", size=SMALL, **style)


def name_columns(axes: Axes, columns: Iterable[float], names: Iterable[str]) -> None:
    edge = -0.06 * axes.figure.dpi / axes.bbox.height
    for column, name in zip(columns, names, strict=True):
        axes.text(
            column, edge, name, transform=axes.get_xaxis_transform(), ha="center", va="top", size=SMALL, rotation=90
        )


def plot_lines(axes: Axes, lines: ArrayLike, **style: Any) -> None:
    """Lines of equally many points as one shape, which is drawn far faster than a shape for each."""
    if (points := np.asarray(lines, float)).size:
        with_gaps = np.pad(points, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
        axes.plot(*with_gaps.reshape(-1, 2).T, scalex=False, scaley=False, **style)
