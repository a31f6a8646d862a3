"""A clustered heat map with the samples' traits above it."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Patch
from scipy.cluster.hierarchy import leaves_list

from genetrellis.reports.blocks import Figure
from genetrellis.reports.figures.colours import COLOURS
from genetrellis.reports.figures.drawing import draw, shortened

_MOST_LABELS = 60
_MOST_TRAITS = 6
_LATER_PALETTES = ("Set3", "tab20b", "copper", "cool", "summer")


@dataclass(frozen=True)
class HeatMap:
    values: pd.DataFrame
    """Standardised rows by samples."""
    traits: pd.DataFrame
    row_tree: np.ndarray | None
    sample_tree: np.ndarray | None


def heat_map_figure(heat_map: HeatMap, rows: str) -> Figure:
    caption = f"{rows}, standardised, and clustered by 1 - Pearson distance and complete linkage."
    height = 3.4 + 0.11 * min(len(heat_map.values), 42)
    return draw("heat_map", caption, (10, height), partial(_paint, heat_map, height))


def _paint(heat_map: HeatMap, height: float, canvas: Canvas) -> None:
    traits = heat_map.traits.iloc[:, :_MOST_TRAITS]
    ratios = {"height_ratios": [0.5, 0.17 * traits.shape[1], height - 2], "width_ratios": [0.7, 7]}
    grid = canvas.add_gridspec(3, 2, **ratios)
    canvas.get_layout_engine().set(h_pad=0.01, w_pad=0.01, hspace=0, wspace=0)
    rows = _tree(canvas.add_subplot(grid[2, 0]), heat_map.row_tree, len(heat_map.values), upright=False)
    samples = _tree(canvas.add_subplot(grid[0, 1]), heat_map.sample_tree, len(traits), upright=True)
    values, body = heat_map.values.iloc[rows, samples], canvas.add_subplot(grid[2, 1])
    image = body.imshow(values, cmap="RdBu_r", vmin=-2.5, vmax=2.5, aspect="auto", interpolation="none")
    for axis, labels, turn in ((body.xaxis, values.columns, 90), (body.yaxis, values.index, 0)):
        shown = [shortened(label, 22) for label in labels] if len(labels) <= _MOST_LABELS else []
        axis.set_ticks(range(len(shown)), shown, rotation=turn, fontsize=7)
    keys = _trait_bars(canvas.add_subplot(grid[1, 1]), traits.iloc[samples])
    for axes in canvas.axes:
        axes.yaxis.tick_right()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    canvas.legend(handles=keys, loc="outside right upper", fontsize=8)
    canvas.colorbar(image, ax=body, location="bottom", shrink=0.25, aspect=20, pad=0.02, label="standard deviations")


def _tree(axes: Axes, tree: np.ndarray | None, leaves: int, *, upright: bool) -> np.ndarray:
    """Draws the dendrogram, and returns the order of its leaves."""
    axes.set_axis_off()
    if tree is None:
        return np.arange(leaves)
    order = leaves_list(tree)
    places, heights = np.argsort(order).tolist(), [0.0] * leaves
    forks = []
    for left, right, height in zip(tree[:, 0].astype(int), tree[:, 1].astype(int), tree[:, 2], strict=True):
        forks.append(
            [
                (places[node], y)
                for node, y in ((left, heights[left]), (left, height), (right, height), (right, heights[right]))
            ]
        )
        places.append((places[left] + places[right]) / 2)
        heights.append(height)
    axes.add_collection(
        LineCollection(np.array(forks)[:, :, :: 1 if upright else -1], colors="#5d6b7a", linewidths=0.5)
    )
    along, across = (-0.5, leaves - 0.5), (0, 1.02 * max(heights) + 1e-9)
    axes.set(**({"xlim": along, "ylim": across} if upright else {"xlim": across[::-1], "ylim": along[::-1]}))
    return order


def _trait_bars(axes: Axes, traits: pd.DataFrame) -> list[Patch]:
    bars, keys, used = [], [], 0
    for name, values in traits.items():
        if pd.api.types.is_numeric_dtype(values):
            bars.append(colormaps["Greys"](0.1 + 0.9 * (values - values.min()) / (np.ptp(values) or 1)))
            keys.append(
                Patch(color="#444", label=f"{shortened(name, 16)}: {values.min():.3g} to {values.max():.3g} (dark)")
            )
            continue
        codes, levels = pd.factorize(values, sort=True)
        if len(levels) > len(COLOURS):
            bars.append(colormaps["viridis"](codes / len(levels)))
            continue
        colours = (
            colormaps[_LATER_PALETTES[used - 1]](np.linspace(0, 1, len(levels))) if used else to_rgba_array(COLOURS)
        )
        bars.append(colours[codes])
        keys += [
            Patch(color=colours[code], label=shortened(f"{name}: {level}", 30)) for code, level in enumerate(levels)
        ]
        used += 1
    axes.imshow(np.array(bars), aspect="auto", interpolation="none")
    axes.set_xticks([])
    axes.set_yticks(range(len(bars)), [shortened(name, 16) for name in traits], fontsize=8)
    return keys
