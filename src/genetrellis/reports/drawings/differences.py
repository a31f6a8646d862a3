"""The figures of a test of differential expression."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.figures.colours import BLACK, BLUE, GREY, VERMILION
from genetrellis.reports.figures.labels import ANYWHERE, label_points
from genetrellis.reports.figures.layout import panels

_LABELLED_EACH_WAY = 6


def volcano(canvas: Canvas, genes: pd.DataFrame, across: str, label: Sequence[str] = ()) -> None:
    """`genes` has the columns gene, x, p and direction, and `across` says what x is."""
    [axes] = panels(canvas, 3.6, 3.3)
    genes = genes.dropna(subset=["x", "p"])
    genes = genes.assign(y=-np.log10(genes["p"].clip(1e-300)))
    for direction, colour in ((0, GREY), (1, VERMILION), (-1, BLUE)):
        rows = genes[genes["direction"] == direction]
        axes.plot(rows["x"], rows["y"], "o", color=colour, markersize=2.2, markeredgewidth=0, rasterized=True)
    axes.set(xlabel=across, ylabel="-log10 p")
    axes.margins(0.1, 0.07)
    canvas.name_points(axes, genes["gene"].tolist(), genes[["x", "y"]].to_numpy())
    named = genes[genes["gene"].isin(label) if label else genes["direction"] != 0].sort_values("p", kind="stable")
    if label:
        axes.plot(named["x"], named["y"], "o", markersize=4, markerfacecolor="none", markeredgecolor=BLACK)
    else:
        named = named.groupby("direction").head(_LABELLED_EACH_WAY)
    label_points(axes, named["gene"].tolist(), named[["x", "y"]].to_numpy(), ANYWHERE if label else 0.4)


def p_values(canvas: Canvas, counts: np.ndarray) -> None:
    """`counts` are those of equal steps from 0 to 1."""
    [axes] = panels(canvas, 2.6, 3.3, left=0.8)
    axes.stairs(counts, np.linspace(0, 1, len(counts) + 1), fill=True, color=GREY)
    axes.set(xlabel="p", ylabel="genes", xticks=[0, 0.5, 1])
