"""The figures of `analyze modules` and `analyze preservation`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.figures.colours import BLUE, GREY, ORANGE, SKY, VERMILION
from genetrellis.reports.figures.labels import label_points, spread_out
from genetrellis.reports.figures.layout import (
    COLOUR_BAR_HEIGHT,
    LINE,
    SMALL,
    colour_bar,
    name_columns,
    name_rows,
    panels,
    plot_lines,
    text_width,
)
from genetrellis.reports.text import shortened, wrapped

_SIDE = 3.3
_NUMBERED = 10


def similarity(canvas: Canvas, correlations: np.ndarray, sizes: pd.Series) -> None:
    """`sizes` gives, by module, how many of the rows and columns are its own."""
    _module_matrix(canvas, correlations, sizes, 1, "correlation")


def changes(canvas: Canvas, pairs: pd.DataFrame, modules: Sequence[int]) -> None:
    first, second = (pd.Index(modules).get_indexer(pairs[end]) for end in ("module_a", "module_b"))
    change = np.zeros((len(modules), len(modules)))
    change[first, second] = change[second, first] = pairs["difference"]
    axes = _module_matrix(canvas, change, pd.Series(1, modules), np.abs(change).max() or 1, "change in strength")
    stars = np.column_stack([first, second])[pairs["significant"]] + 0.5
    axes.scatter(*np.vstack([stars, stars[:, ::-1]]).T, 70, "black", marker="*", edgecolors="white", linewidths=0.5)


def _module_matrix(canvas: Canvas, values: np.ndarray, sizes: pd.Series, reach: float, meaning: str) -> Axes:
    [axes] = panels(canvas, _SIDE, _SIDE, left=0.3, bottom=0.3, right=0.95)
    ends, total = sizes.cumsum(), len(values)
    extent = (0, total, total, 0)
    image = axes.imshow(values, cmap="RdBu_r", vmin=-reach, vmax=reach, extent=extent, interpolation="none")
    axes.set_axis_off()
    middles = spread_out((ends - sizes / 2).to_numpy(), LINE * total / _SIDE, total)
    name_rows(axes, middles, map(str, sizes.index))
    name_columns(axes, middles, map(str, sizes.index))
    borders = np.array([[(0, end), (total, end)] for end in (0, *ends)])
    plot_lines(axes, np.vstack([borders, borders[:, :, ::-1]]), color=GREY, linewidth=0.5)
    colour_bar(canvas, image, meaning, _SIDE + 0.42, _SIDE + 0.2 - COLOUR_BAR_HEIGHT)
    return axes


def ring(canvas: Canvas, modules: pd.DataFrame, pairs: pd.DataFrame) -> None:
    """The modules have a size and a title, and the pairs a strength between -1 and 1."""
    titles = [wrapped(title, 30) for title in modules["title"]]
    radius, margin = 1 + 0.04 * len(modules), text_width(titles) + 0.4
    height = 2 * radius if len(modules) > 2 else 0.1
    [axes] = panels(canvas, 2 * radius, height, left=margin, right=margin, top=0.4, bottom=0.4)
    axes.set(xlim=(-radius, radius), ylim=(-height / 2, height / 2))
    axes.set_axis_off()
    angles = np.pi / 2 - 2 * np.pi * (np.arange(len(modules)) + 0.5) / len(modules)
    places = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    pairs = pairs[::-1]
    lines = places[modules["module"].to_numpy().searchsorted(pairs[["module_a", "module_b"]].to_numpy())]
    colours = np.where(pairs["strength"] > 0, VERMILION, BLUE).tolist()
    axes.add_collection(LineCollection(lines, linewidths=0.3 + 5 * pairs["strength"] ** 2, colors=colours))
    areas = 200 + 300 * modules["size"] / modules["size"].max()
    axes.scatter(*places.T, areas, SKY, edgecolors=BLUE, zorder=3, clip_on=False)
    for number, (x, y) in zip(modules["module"], places, strict=True):
        axes.text(x, y, str(number), ha="center", va="center", weight="bold")
    for side, align in ((1, "left"), (-1, "right")):
        own = [at for at in np.argsort(places[:, 1]) if np.copysign(1, places[at, 0]) == side]
        top = radius + 0.35
        heights = spread_out(top + 1.12 * places[own, 1], 2.1 * LINE, 2 * top) - top
        for at, y in zip(own, heights, strict=True):
            x = side * max(abs(places[at, 0]) + 0.22, np.sqrt(max((radius + 0.2) ** 2 - (abs(y) - LINE) ** 2, 0)))
            axes.text(x, y, titles[at], ha=align, va="center", size=SMALL)


def traits(
    canvas: Canvas, correlations: np.ndarray, significant: np.ndarray, titles: pd.Series, columns: Sequence[str]
) -> None:
    """`titles` is by module."""
    names = [f"{shortened(title, 44)} ({number})" for number, title in titles.items()]
    columns = [shortened(column, 36) for column in columns]
    left, width, height = text_width(names) + 0.15, 0.24 * len(columns), 0.17 * len(names)
    below = max(text_width(columns) + 0.15, COLOUR_BAR_HEIGHT + 0.1 - height)
    [axes] = panels(canvas, width, height, left=left, bottom=below, right=0.9)
    image = axes.imshow(correlations, cmap="RdBu_r", vmin=-1, vmax=1, aspect="auto", interpolation="none")
    axes.set_axis_off()
    axes.scatter(*np.nonzero(significant)[::-1], 14, "black", edgecolors="white", linewidths=0.5)
    name_rows(axes, range(len(names)), names)
    name_columns(axes, range(len(columns)), columns)
    colour_bar(canvas, image, "correlation", left + width + 0.15, below + height - COLOUR_BAR_HEIGHT)


def preservation(canvas: Canvas, modules: pd.DataFrame) -> None:
    """With the columns module, measured, z and holds."""
    [axes] = panels(canvas, 3.6, 3, top=0.35)
    axes.axhline(0, color=GREY, linewidth=0.8)
    for holds, colour, meaning in ((True, BLUE, "preserved"), (False, ORANGE, "not significant")):
        rows = modules[modules["holds"] == holds]
        axes.scatter(rows["measured"], rows["z"], 22, colour, label=f"{meaning} ({len(rows)})")
    axes.set(xlabel="measured genes", ylabel="z", xscale="log")
    axes.margins(0.08)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(lambda size, _: f"{size:g}" if f"{size:g}"[0] in "25" else "")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    numbers, places = modules["module"].astype(str).tolist(), modules[["measured", "z"]].to_numpy(float)
    canvas.name_points(axes, [f"module {number}" for number in numbers], places)
    label_points(axes, numbers[:_NUMBERED], places[:_NUMBERED])
