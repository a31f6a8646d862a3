"""The figures of `analyze tss` and `analyze enhancers`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.figures.colours import BLACK, BLUE, COLOURS, GREY
from genetrellis.reports.figures.labels import ANYWHERE, label_points
from genetrellis.reports.figures.layout import (
    LINE,
    axes_at,
    colour_bar,
    legend_width,
    name_rows,
    panels,
    side_legend,
    text_width,
)
from genetrellis.reports.text import wrapped

_WIDTH, _GAP = 2.2, 0.3


def profiles(
    canvas: Canvas,
    means: pd.DataFrame,
    maps: Mapping[str, Mapping[str, np.ndarray]],
    genes: Mapping[str, int],
    limits: Sequence[float],
    flank: int,
    unit: str,
) -> None:
    """`maps` gives, by group and list, rows of genes by bins, and `genes` the lists' sizes."""
    lists = means["list"].unique()
    keys, names = (
        [wrapped(name, 20) for name in lists],
        [f"{wrapped(name, 16)}\n{genes[name]:,} genes" for name in genes],
    )
    left, map_height = max(text_width(names) + 0.15, 0.75), max(2.8 / len(genes), 0.7)
    margins: dict[str, Any] = {"left": left, "right": max(legend_width(keys), 1), "top": 0.1 + 2.2 * LINE}
    tops = panels(
        canvas, _WIDTH, 1.6, len(maps), bottom=0.6 + (map_height + 0.1) * len(genes), gap=(_GAP, 0), **margins
    )
    for column, (axes, (group, own_maps)) in enumerate(zip(tops, maps.items(), strict=True)):
        axes.sharey(tops[0])
        lines = []
        for name, colour in zip(lists, _list_colours(len(lists)), strict=True):
            rows = means[(means["group"] == group) & (means["list"] == name)]
            x, y, error = rows["position"] / 1000, rows["signal"], rows["error"]
            lines += axes.plot(x, y, color=colour)
            axes.fill_between(x, y - error, y + error, color=colour, alpha=0.2, linewidth=0)
        axes.set(title=wrapped(group, 26), xlim=(-flank / 1000, flank / 1000))
        axes.tick_params(labelbottom=False, labelleft=not column)
        for row, (values, name) in enumerate([*zip(own_maps.values(), names, strict=True)][::-1]):
            heat = axes_at(canvas, left + column * (_WIDTH + _GAP), 0.5 + row * (map_height + 0.1), _WIDTH, map_height)
            style = {"aspect": "auto", "interpolation": "none", "vmin": limits[0], "vmax": limits[1]}
            image = heat.imshow(values, "Blues", extent=(*axes.get_xlim(), 0, 1), **style)
            heat.set(yticks=[], xlabel="" if row else "kb from the TSS")
            heat.xaxis.set_visible(not row)
            if not column:
                name_rows(heat, [0.5], [name])
    tops[0].set_ylabel(wrapped(unit, 24))
    side_legend(tops[-1], lines, keys)
    colour_bar(canvas, image, wrapped(unit, 18), left + len(maps) * (_WIDTH + _GAP) - 0.15, 0.5)


def against_expression(
    canvas: Canvas, groups: Mapping[str, pd.DataFrame], unit: str, label: Sequence[str] = ()
) -> None:
    """Each group's table has the expression and the signal, by gene."""
    plots = panels(canvas, _WIDTH, _WIDTH, len(groups), top=0.1 + 2.2 * LINE, gap=(_GAP, 0))
    for axes, (group, genes) in zip(plots, groups.items(), strict=True):
        axes.sharey(plots[0])
        axes.plot(*genes.to_numpy().T, "o", markersize=2, markeredgewidth=0, alpha=0.4, rasterized=True)
        axes.set(title=wrapped(group, 26), xlabel="log2 expression")
        axes.tick_params(labelleft=axes is plots[0])
        canvas.name_points(axes, genes.index.tolist(), genes.to_numpy())
    plots[0].set_ylabel(unit)
    for axes, genes in zip(plots, groups.values(), strict=True):
        named = genes[genes.index.isin(label)]
        axes.plot(*named.to_numpy().T, "o", markersize=3, color=BLACK)
        label_points(axes, named.index.tolist(), named.to_numpy(), ANYWHERE)


def enhancer_shares(canvas: Canvas, shares: Mapping[str, pd.DataFrame]) -> None:
    """For each kind of enhancer, the share of each list's genes (columns) with at least so many (rows)."""
    keys = [wrapped(name, 20) for name in next(iter(shares.values()))]
    margins: dict[str, Any] = {"right": legend_width(keys), "top": 0.1 + 2.2 * LINE}
    plots = panels(canvas, _WIDTH, _WIDTH, len(shares), gap=(_GAP, 0), **margins)
    for axes, (title, table) in zip(plots, shares.items(), strict=True):
        axes.set_prop_cycle(color=_list_colours(len(keys)))
        lines = axes.plot(table.index, table.to_numpy(), ".-" if len(table) < 20 else "-")
        axes.set(title=wrapped(title, 26), xlabel="enhancers", ylim=(-0.03, 1.03))
        axes.locator_params("x", integer=True)
        axes.tick_params(labelleft=axes is plots[0])
    plots[0].set_ylabel("share of genes")
    side_legend(plots[-1], lines, keys)


def _list_colours(count: int) -> list[str]:
    """The first list is that of all genes."""
    return [GREY, *np.resize(COLOURS, count - 1)] if count > 1 else [BLUE]
