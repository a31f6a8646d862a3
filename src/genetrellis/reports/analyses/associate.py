"""The report of `analyze associate`."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure as Canvas

from genetrellis.reports.blocks import Block, NetworkPicture, Report, Section, Table
from genetrellis.reports.citations import OVERLAP_PAPER
from genetrellis.reports.figures.colours import BLACK, COLOURS, GREY, VERMILION
from genetrellis.reports.figures.drawing import draw, shortened

DRAWN_SETS = 4
_EXPLORED_SETS = 10
_DRAWN_TARGETS = 6
_TABLE_ROWS = 300


def associate_report(
    gene: str, sets: pd.DataFrame, targets: pd.DataFrame, nulls: Sequence[np.ndarray], null_text: str
) -> Report:
    """`targets` names sets by `row`, and `nulls` holds draws for the first rows of `sets`."""
    drawn = sets.head(len(nulls))
    near = targets[(targets["rank"] <= _DRAWN_TARGETS) & (targets["row"] < _TABLE_ROWS)]
    listed = near.groupby("row")["gene"].agg(", ".join)
    rows = sets.head(_TABLE_ROWS).assign(targets=listed)
    histograms = "The best sets' similarity (line) beside that of random sets (grey)."
    blocks: list[Block] = [
        f"How similar {gene} is to each set's other members, on average, and how often a random set did as well.",
        draw("null", histograms, (9, 1.9 * ((len(drawn) + 1) // 2)), partial(_nulls, drawn, nulls), fit=False),
        Table(rows, {"padj": "adjusted p", "targets": "likely targets"}, bars=["z"]),
    ]
    sections = [Section("Sets", blocks)]
    if len(shown := near[near["row"] < len(drawn)]):
        caption = f"The members of the best sets that are most similar to {gene}. Thicker lines are more similar."
        inches = (9, 0.8 + 0.22 * shown["gene"].nunique())
        figure = draw("targets", caption, inches, partial(_network, gene, drawn, shown), fit=False)
        wider = near[near["row"] < _EXPLORED_SETS].assign(set=lambda rows: rows["row"].map(sets["set"]))
        groups = {"sets": wider["set"].tolist(), "targets": wider["gene"].tolist()}
        network = NetworkPicture(
            groups, wider[["set", "gene", "similarity"]], "More of the best sets, and those targets."
        )
        sections.append(Section("Likely targets", [figure, network]))
    return Report(
        title=f"the sets that {gene} is tied to",
        sections=sections,
        methods=f"A set's statistic is the mean similarity (of the Jaccard and Dice indices of neighbours) between "
        f"{gene} and the set's other members in the network. It was compared with {null_text}. p-values were adjusted "
        "by Benjamini and Hochberg's method across all tested sets.",
        citations=[OVERLAP_PAPER],
    )


def _nulls(sets: pd.DataFrame, nulls: Sequence[np.ndarray], canvas: Canvas) -> None:
    rows = (len(sets) + 1) // 2
    canvas.subplots_adjust(0.02, 0.24 / rows, 0.98, 1 - 0.14 / rows, wspace=0.08, hspace=0.6)
    for place, (row, null) in enumerate(zip(sets.itertuples(), nulls, strict=True), 1):
        axes = canvas.add_subplot(rows, 2, place)
        axes.stairs(*np.histogram(null, 30), fill=True, color=GREY)
        axes.axvline(row.similarity, color=VERMILION)
        axes.set_title(f"{shortened(row.set, 40)}, p = {row.p:.2g}", y=1)
        axes.set(yticks=[], xlabel="mean similarity" if place > len(sets) - 2 else "")
        axes.locator_params(nbins=4)
        axes.spines["left"].set_visible(False)


def _network(gene: str, sets: pd.DataFrame, targets: pd.DataFrame, canvas: Canvas) -> None:
    """Three columns: the gene, its targets and their sets."""
    axes = canvas.add_axes((0, 0, 1, 1), xlim=(-0.35, 3.9), ylim=(1.02, -0.02))
    axes.set_axis_off()
    genes = targets.groupby("gene", sort=False).agg(row=("row", "mean"), similarity=("similarity", "first"))
    genes = genes.sort_values("row", kind="stable").assign(y=(np.arange(len(genes)) + 0.5) / len(genes))
    widths = 0.4 + 3 * (genes["similarity"] / genes["similarity"].max()) ** 2
    axes.add_collection(LineCollection([[(0, 0.5), (0.95, y)] for y in genes["y"]], linewidths=widths, colors=GREY))
    for name, y in genes["y"].items():
        axes.text(1.15, y, shortened(name, 12), ha="center", va="center")
    for row, members in targets.groupby("row"):
        y = (row + 0.5) / len(sets)
        lines = [[(1.35, start), (2.1, y)] for start in genes["y"][members["gene"]]]
        axes.add_collection(LineCollection(lines, colors=COLOURS[row], linewidths=1))
        axes.scatter(2.1, y, 120, COLOURS[row], marker="s", zorder=3)
        axes.text(2.18, y, shortened(sets["set"][row], 42), va="center")
    axes.scatter(0, 0.5, 160, BLACK, zorder=3)
    axes.text(-0.06, 0.5, shortened(gene, 9), ha="right", va="center", weight="bold")
