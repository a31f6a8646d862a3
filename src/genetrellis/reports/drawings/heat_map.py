"""A clustered heat map with the samples' traits above it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Patch

from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.figures.colours import COLOURS, SLATE
from genetrellis.reports.figures.heat_map import MOST_NAMES
from genetrellis.reports.figures.labels import spread_out
from genetrellis.reports.figures.layout import (
    COLOUR_BAR_HEIGHT,
    LINE,
    SMALL,
    colour_bar,
    legend_width,
    name_columns,
    name_rows,
    panels,
    plot_lines,
    text_width,
)
from genetrellis.reports.text import shortened

_LATER_PALETTES = ("Set3", "tab20b", "copper", "cool", "summer")
_TREE, _BAR, _LEADER = 0.5, 0.16, 0.25
_USUAL_SIDE = 4.2
_REACH = 2.5
# Few colours keep the image small, and the eye tells no more apart.
_COLOURS = colormaps["RdBu_r"].resampled(21)


def clustered(
    canvas: Canvas,
    values: np.ndarray,
    rows: Sequence[str],
    traits: pd.DataFrame,
    row_forks: np.ndarray,
    sample_forks: np.ndarray,
    label: Sequence[str],
) -> None:
    """One set of axes holds it all. They count in inches from the top left of the cells."""
    wanted, names_all = set(label), len(rows) <= MOST_NAMES
    named = [at for at, row in enumerate(rows) if names_all or row in wanted]
    row_names, trait_names = [shortened(rows[at], 30) for at in named], [shortened(name, 20) for name in traits]
    samples = [shortened(name, 24) for name in traits.index] if len(traits) <= MOST_NAMES else []
    bars, keys = _trait_bars(traits)
    width = max(LINE * len(samples), 1.5) if samples else _USUAL_SIDE
    height = max(LINE * len(named), 0.6 if names_all else _USUAL_SIDE)
    above, leader = _BAR * len(bars) + 0.05, 0 if names_all else _LEADER
    beside = leader + 0.15 + max(text_width(row_names, SMALL + 1), text_width(trait_names))
    legend_height = 0.19 * len(keys) + 0.3
    below = max(text_width(samples) + 0.15, legend_height + COLOUR_BAR_HEIGHT + 0.1 - height - above - _TREE)
    margins: dict[str, Any] = {"left": _TREE + 0.1, "top": above + _TREE + 0.05, "bottom": below}
    [axes] = panels(canvas, width, height, right=beside + max(legend_width(keys), 0.9), **margins)
    cells = {"aspect": "auto", "interpolation": "none"}
    image = axes.imshow(values, _COLOURS, vmin=-_REACH, vmax=_REACH, extent=(0, width, height, 0), **cells)
    if bars:
        axes.imshow(np.array(bars), extent=(0, width, -0.05, -above), clip_on=False, **cells)
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    lines = {"color": SLATE, "linewidth": 0.5, "clip_on": False}
    plot_lines(axes, sample_forks * (width, -_TREE) - (0, above), **lines)
    plot_lines(axes, (row_forks * (height, -_TREE))[:, :, ::-1], **lines)
    name_columns(axes, (np.arange(len(samples)) + 0.5) * width / len(traits), samples)
    name_rows(axes, -above + _BAR * (np.arange(len(bars)) + 0.5), trait_names, right=True)
    places = (np.array(named) + 0.5) * height / len(rows)
    is_bold = [names_all and rows[at] in wanted and not wanted.issuperset(rows) for at in named]
    _name_genes(axes, row_names, places, leader, is_bold)
    corner = (1 + beside / width, 1 + (above + _TREE) / height)
    axes.legend(keys.values(), keys.keys(), loc="upper left", bbox_to_anchor=corner, handlelength=1, borderpad=0)
    bar_top = canvas.get_figheight() - legend_height
    colour_bar(canvas, image, "standard deviations", _TREE + 0.15 + width + beside, bar_top - COLOUR_BAR_HEIGHT)


def _name_genes(axes: Axes, names: list[str], places: np.ndarray, leader: float, is_bold: list[bool]) -> None:
    """Where rows are thinner than a name, a line leads from each row to its name."""
    width, height = axes.get_xlim()[1], axes.get_ylim()[0]
    spread = spread_out(places, LINE, height) if leader else places
    for name, y, bold in zip(names, spread, is_bold, strict=True):
        axes.text(width + leader + 0.06, y, name, size=SMALL, va="center", weight="bold" if bold else "normal")
    leaders = [[(width, start), (width + leader, end)] for start, end in zip(places, spread, strict=True) if leader]
    plot_lines(axes, leaders, color=SLATE, linewidth=0.5, clip_on=False)


def _trait_bars(traits: pd.DataFrame) -> tuple[list[np.ndarray], dict[str, Patch]]:
    bars, keys, used = [], {}, 0
    for name, values in traits.items():
        title = shortened(name, 16)
        if pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values):
            shares = (values - values.min()) / ((values.max() - values.min()) or 1)
            bars.append(colormaps["Greys"](0.1 + 0.9 * shares.to_numpy(float)))
            keys[f"{title}: {values.min():.3g} to {values.max():.3g} (dark)"] = Patch(color="#444")
            continue
        codes, levels = pd.factorize(values, sort=True)
        if len(levels) > len(COLOURS):
            bars.append(colormaps["viridis"](codes / len(levels)))
            continue
        colours = to_rgba_array(COLOURS)
        if used:
            colours = colormaps[_LATER_PALETTES[used - 1]](np.linspace(0, 1, len(levels)))
        bars.append(np.where(codes[:, None] < 0, 0, colours[codes]))
        keys |= {f"{title}: {shortened(level, 24)}": Patch(color=colours[code]) for code, level in enumerate(levels)}
        used += 1
    return bars, keys
