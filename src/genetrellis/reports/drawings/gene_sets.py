"""The figures of `analyze enrich`, `gsea` and `associate`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.figures.colours import BLACK, BLUE, COLOURS, GREY, VERMILION
from genetrellis.reports.figures.labels import ANYWHERE, label_points
from genetrellis.reports.figures.layout import (
    LINE,
    SMALL,
    colour_bar,
    name_columns,
    name_rows,
    panels,
    plot_lines,
    side_legend,
    text_width,
)
from genetrellis.reports.text import shortened, wrapped

_GRID_GENES = 50


def dots(canvas: Canvas, table: pd.DataFrame, sets: Sequence[int]) -> None:
    """`sets` are rows of the table, here and below."""
    table = table.iloc[sets]
    names, rows, needed = _set_rows(table)
    height, left = max(needed, 2), text_width(names) + 0.15
    [axes] = panels(canvas, 2, height, left=left, right=1)
    area = 170 / max(table["hits"].max(), 1)
    strength = -np.log10(table["padj"].clip(1e-300))
    marks = axes.scatter(table["fold"], rows, table["hits"] * area, strength, cmap="viridis_r", edgecolors="white")
    marks.set_clim(0, max(strength.max(), 1))
    reach = 1.1 * max(table["fold"].max(), 1)
    axes.set(xlabel="hits over expected hits", xlim=(0, reach), ylim=(needed, 0), yticks=[])
    plot_lines(axes, [[(0, row), (reach, row)] for row in rows], color=GREY, linewidth=0.3, zorder=0)
    name_rows(axes, rows, names)
    counts = sorted({table["hits"].min(), table["hits"].max()})
    keys = [axes.scatter([], [], count * area, color="grey") for count in counts]
    side_legend(axes, keys, list(map(str, counts)), "hits")
    colour_bar(canvas, marks, "-log10 adjusted p", left + 2.15, height - 1.45)


def genes_by_set(canvas: Canvas, table: pd.DataFrame, sets: Sequence[int]) -> None:
    table = table.iloc[sets]
    members = [list(filter(None, genes.split(","))) for genes in table["genes"].fillna("")]
    genes = [gene for gene, _ in Counter(gene for held in members for gene in held).most_common(_GRID_GENES)]
    names, rows, height = _set_rows(table)
    cells = [(genes.index(gene), y) for y, held in zip(rows, members, strict=True) for gene in held if gene in genes]
    symbols, columns = [shortened(gene, 16) for gene in genes], range(len(genes))
    margins: dict[str, Any] = {"left": text_width(names) + 0.15, "bottom": text_width(symbols) + 0.15}
    [axes] = panels(canvas, LINE * max(len(genes), 1), height, **margins)
    axes.set(xlim=(-0.6, len(genes) - 0.4), ylim=(height, 0), xticks=[], yticks=[])
    guides = [[(-1, row), (len(genes), row)] for row in rows] + [[(at, 0), (at, height)] for at in columns]
    plot_lines(axes, guides, color=GREY, linewidth=0.3)
    axes.plot(*np.reshape(cells, (-1, 2)).T, "s", color=BLUE, markersize=6)
    name_rows(axes, rows, names)
    name_columns(axes, columns, symbols)


def _set_rows(table: pd.DataFrame) -> tuple[list[str], np.ndarray, float]:
    """The sets' names, the middles of their rows, and the inches that all rows need."""
    names = [wrapped(name, 42, lines=3) for name in table["set"]]
    heights = np.array([0.1 + LINE * (name.count("\n") + 1) for name in names])
    return names, heights.cumsum() - heights / 2, heights.sum()


def running_sums(
    canvas: Canvas,
    table: pd.DataFrame,
    weights: pd.Series,
    starts: np.ndarray,
    members: np.ndarray,
    sets: Sequence[int],
    label: Sequence[str] = (),
) -> None:
    """`weights` is by gene, in the order of the ranking. Row r has the genes at `members[starts[r]:starts[r + 1]]`."""
    plots, titles = _titled_panels(canvas, table.iloc[sets], 3.5, 1.3 if len(sets) > 2 else 2.2)
    genes = len(weights)
    for axes, title, row in zip(plots, titles, sets, strict=True):
        positions, found = np.sort(members[starts[row] : starts[row + 1]]), table.iloc[row]
        shares = weights.to_numpy()[positions] / weights.to_numpy()[positions].sum()
        after = shares.cumsum() - (positions - np.arange(len(positions))) / (genes - len(positions))
        heights = np.column_stack([after - shares, after]).ravel()
        floor, tick = min(heights.min(), 0), 0.14 * np.ptp([*heights, 0])
        axes.plot([0, *positions.repeat(2), genes], [0, *heights, 0], color=VERMILION if found["es"] > 0 else BLUE)
        axes.plot([0, genes], [0, 0], color=GREY, linewidth=0.8, zorder=1)
        ticks = [[(at, floor - 0.3 * tick), (at, floor - 1.3 * tick)] for at in positions]
        plot_lines(axes, ticks, color=BLACK, linewidth=0.4)
        axes.set_title(f"{title}\nnormalised score {found['nes']:.2f}, adjusted p {found['padj']:.2g}", size=SMALL)
        axes.set(xlim=(0, genes), ylim=(floor - 1.5 * tick, max(heights.max(), 0) + tick), xticks=[1, genes])
        axes.set(yticks=[0, round(found["es"], 2)], ylabel="running sum")
        axes.set_xlabel("rank", labelpad=-8)
        named = weights.index[positions].isin(label)
        places = np.column_stack([positions, after])[named]
        axes.plot(*places.T, "o", color=BLACK, markersize=2.5)
        label_points(axes, weights.index[positions[named]].tolist(), places, ANYWHERE)


def nulls(canvas: Canvas, table: pd.DataFrame, counts: np.ndarray, edges: np.ndarray) -> None:
    """For each row, a histogram of its random sets."""
    plots, titles = _titled_panels(canvas, table, 3.5, 1.1, left=0.3)
    for axes, title, row, *histogram in zip(plots, titles, table.itertuples(), counts, edges, strict=True):
        axes.stairs(*histogram, fill=True, color=GREY)
        axes.axvline(row.similarity, color=VERMILION)
        axes.set_title(f"{title}\np = {row.p:.2g}", size=SMALL)
        axes.set(yticks=[], xlabel="mean similarity")
        axes.spines["left"].set_visible(False)


def _titled_panels(
    canvas: Canvas, table: pd.DataFrame, width: float, height: float, left: float = 0.75
) -> tuple[list[Axes], list[str]]:
    """One for each set, in two columns, with room above for the set's name and one more line."""
    titles = [wrapped(name, 46, lines=3) for name in table["set"]]
    top = 0.15 + LINE * max(title.count("\n") + 2 for title in titles)
    margins: dict[str, Any] = {"left": left, "right": 0.3, "top": top}
    return panels(canvas, width, height, len(titles), columns=2, gap=(left + 0.25, top + 0.5), **margins), titles


def targets(canvas: Canvas, gene: str, names: Sequence[str], members: pd.DataFrame) -> None:
    """Three columns: the gene, its targets and their sets. `members` gives the set's place in `names` as `row`."""
    genes = members.groupby("gene", sort=False).agg(row=("row", "mean"), similarity=("similarity", "first"))
    genes = genes.sort_values("row", kind="stable").assign(y=(np.arange(len(genes)) + 0.5) / len(genes))
    titles, middle = [wrapped(name, 24, lines=4) for name in names], text_width(genes.index) + 0.1
    margins: dict[str, Any] = {"left": text_width([gene], 10) + 0.2, "right": text_width(titles) + 0.2, "bottom": 0.05}
    width = 1.3 + middle
    [axes] = panels(canvas, width, max(0.2 * len(genes), 0.62 * len(names)), **margins)
    axes.set(xlim=(0, width), ylim=(1, 0))
    axes.set_axis_off()
    widths = 0.4 + 3 * (genes["similarity"] / genes["similarity"].max()) ** 2
    axes.add_collection(LineCollection([[(0, 0.5), (0.6, y)] for y in genes["y"]], linewidths=widths, colors=GREY))
    for name, y in genes["y"].items():
        axes.text(0.6 + middle / 2, y, shortened(name), ha="center", va="center", size=SMALL)
    for row, own in members.groupby("row"):
        y = (row + 0.5) / len(names)
        lines = [[(0.6 + middle, start), (width, y)] for start in genes["y"][own["gene"]]]
        plot_lines(axes, lines, color=COLOURS[row], linewidth=1)
        axes.plot(width, y, "s", color=COLOURS[row], markersize=9, clip_on=False)
        axes.text(width + 0.12, y, titles[row], va="center", size=SMALL)
    axes.plot(0, 0.5, "o", color=BLACK, markersize=11, clip_on=False)
    axes.text(-0.12, 0.5, shortened(gene), ha="right", va="center", weight="bold")
