"""The samples: their principal components and their quality."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.figures.colours import BLACK, BLUE, COLOURS, GREY, VERMILION
from genetrellis.reports.figures.labels import ANYWHERE, label_points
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
    side_legend,
    text_width,
)
from genetrellis.reports.text import shortened

_MARKERS = "osD^vP*X<>"
_MOST_KEYS = 16
_NAME_LENGTH = 30


def pca(
    canvas: Canvas,
    places: np.ndarray,
    shares: np.ndarray,
    groups: pd.Series,
    outliers: Sequence[str] = (),
    named: Sequence[str] = (),
    label_samples: Sequence[str] = (),
) -> None:
    """`groups` is by sample. Those of `named` are labelled where there is room, or else `label_samples`."""
    levels = sorted(groups.dropna().unique())
    title = "" if groups.name is None else shortened(groups.name, 24)
    keys = [shortened(level, 24) for level in levels[:_MOST_KEYS]] if title else []
    side = 3.8 if len(named) > 10 else 3
    [axes] = panels(canvas, side, side, right=legend_width([title, *keys]) if title else 0.15)
    size, marks = 5.5 if len(groups) < 200 else 3, []
    for number, level in enumerate(levels):
        style = {"marker": _MARKERS[number % len(_MARKERS)], "color": COLOURS[number % len(COLOURS)]}
        marks += axes.plot(*places[groups == level].T, linestyle="", markersize=size, markeredgewidth=0, **style)
    ring = {"markerfacecolor": "none", "markeredgecolor": BLACK, "markeredgewidth": 0.8}
    axes.plot(*places[groups.index.isin(outliers)].T, "o", markersize=2 * size, **ring)
    axes.set(xlabel=f"component 1 ({shares[0]:.0%})", ylabel=f"component 2 ({shares[1]:.0%})")
    axes.margins(0.1, 0.08)
    if title:
        side_legend(axes, marks[:_MOST_KEYS], keys, title)
    canvas.name_points(axes, groups.index.tolist(), places)
    names = [name for name in label_samples or named if name in groups.index]
    label_points(axes, names, places[groups.index.get_indexer(names)], ANYWHERE if label_samples else 0.3)


def measures(canvas: Canvas, samples: pd.DataFrame, every: pd.DataFrame, meanings: Mapping[str, str]) -> None:
    """Some samples' values in the columns that `meanings` names, against those of `every` sample."""
    names, rows = [shortened(name, _NAME_LENGTH) for name in samples["sample"]], np.arange(len(samples))
    is_outlier = samples["outlier"].to_numpy()
    height = max(0.15 * len(rows), 0.5)
    plots = panels(canvas, 1.8, height, len(meanings), left=text_width(names) + 0.15, right=0.25, gap=(0.35, 0))
    for axes, (column, meaning) in zip(plots, meanings.items(), strict=True):
        guides = [[(0, row), (1, row)] for row in rows.tolist()]
        plot_lines(axes, guides, color=GREY, linewidth=0.3, transform=axes.get_yaxis_transform())
        axes.axvline(every[column].median(), color=GREY)
        for held, colour in ((~is_outlier, BLUE), (is_outlier, VERMILION)):
            axes.plot(samples[column][held], rows[held], "o", color=colour, markersize=4, clip_on=False)
        axes.set(xlabel=meaning, yticks=[], ylim=(len(rows) - 0.4, -0.6))
        axes.locator_params("x", nbins=3)
        if column == "level":
            reach = 1.1 * max(1, every[column].abs().max())
            axes.set_xlim(-reach, reach)
        elif column != "correlation":
            axes.set_xlim(0, 1.05 * max(every[column].max(), 1))
            axes.xaxis.set_major_formatter(lambda value, _: f"{value / 1e6:,g} M" if value >= 1e6 else f"{value:,.0f}")
    for held, colour in ((~is_outlier, BLACK), (is_outlier, VERMILION)):
        name_rows(plots[0], rows[held], [names[row] for row in rows[held]], color=colour)


def correlations(canvas: Canvas, values: np.ndarray, named: pd.Series) -> None:
    """`named` gives samples by their row, which is also their column."""
    names = [shortened(name, _NAME_LENGTH) for name in named]
    side, margin = max(LINE * len(values), 2) if len(named) == len(values) else 6, text_width(names) + 0.15
    [axes] = panels(canvas, side, side, left=margin, bottom=margin, right=1)
    image = axes.imshow(values, cmap="viridis", interpolation="none" if len(values) < 600 else "nearest")
    axes.set_axis_off()
    name_rows(axes, named.index, names)
    name_columns(axes, named.index, names)
    colour_bar(canvas, image, "correlation", margin + side + 0.15, margin + side - COLOUR_BAR_HEIGHT)


def explained(canvas: Canvas, r2: pd.DataFrame, significant: np.ndarray, shares: np.ndarray) -> None:
    """Traits by components."""
    names = [shortened(name, _NAME_LENGTH) for name in r2.index]
    [axes] = panels(canvas, 0.62 * len(shares), 0.3 * len(names), left=text_width(names) + 0.15, bottom=0.65)
    axes.pcolormesh(r2.to_numpy(), cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for (row, column), value in np.ndenumerate(r2.to_numpy()):
        text = f"{value:.0%} *" if significant[row, column] else f"{value:.0%}"
        colour = "white" if value > 0.6 else BLACK
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=colour, size=SMALL)
    axes.set_xticks(np.arange(len(shares)) + 0.5, [f"{at}\n({share:.0%})" for at, share in enumerate(shares, 1)])
    axes.set(xlabel="component (its share of the variance)", ylim=(len(names), 0), yticks=[])
    name_rows(axes, np.arange(len(names)) + 0.5, names)
