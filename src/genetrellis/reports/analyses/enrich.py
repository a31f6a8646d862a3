"""The report of `analyze enrich`."""

from collections import Counter
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from genetrellis.reports.blocks import Block, NetworkPicture, Report, Section, Table
from genetrellis.reports.figures.colours import BLUE
from genetrellis.reports.figures.drawing import draw, shortened

_DRAWN_SETS = 20
_DRAWN_GENES = 50
_TABLE_ROWS = 500


def enrich_report(sets: pd.DataFrame, level: float, background: str) -> Report:
    significant = sets[sets["padj"] < level]
    leaders = significant[significant["set"] == significant["group"]].drop_duplicates("set")
    sections = []
    if len(leaders):
        sizes = significant["group"].value_counts()
        rows = leaders[["set", "collection", "size", "hits", "fold", "padj"]].assign(
            similar=leaders["set"].map(sizes) - 1, genes=leaders["genes"].str.replace(",", ", ")
        )
        drawn = leaders.head(_DRAWN_SETS)
        height = 1.2 + 0.24 * len(drawn)
        dots = "The best set of each group. A dot's area is its number of hits."
        grid = f"Which genes carry those sets: up to {_DRAWN_GENES}, those in most sets first."
        blocks: list[Block] = [
            f"{len(significant):,} sets have an adjusted p below {level:g}. Sets that share half of their hits with "
            f"a better one are grouped under it, which leaves {len(leaders):,}.",
            draw("dots", dots, (9, max(height, 2.6)), partial(_dots, drawn)),
            draw("genes_by_set", grid, (11, height), partial(_grid, drawn)),
            Table(rows.head(_TABLE_ROWS), {"similar": "similar sets", "padj": "adjusted p"}, bars=["fold"]),
        ]
        sections += [Section("Enriched sets", blocks), Section("Sets and their genes", [_network(leaders)])]
    columns = ["set", "collection", "size", "hits", "expected", "p", "padj", "group"]
    best = Table(sets[columns].head(_TABLE_ROWS), {"padj": "adjusted p", "group": "grouped under"})
    sections.append(Section("All sets", [f"The best {len(best.rows):,} of {len(sets):,} tested sets.", best]))
    return Report(
        title="over-represented gene sets",
        sections=sections,
        methods=f"The query and the sets were cut to a background of {background}. Each set was tested by the "
        "one-sided hypergeometric test, and p-values were adjusted by Benjamini and Hochberg's method within each "
        "collection, counting the sets with no hit.",
    )


def _network(sets: pd.DataFrame) -> NetworkPicture:
    edges = sets.head(8).assign(genes=lambda rows: rows["genes"].str.split(",")).explode("genes")[["set", "genes"]]
    genes = edges["genes"].value_counts().index[:_DRAWN_GENES].tolist()
    return NetworkPicture(
        {"sets": edges["set"].tolist(), "genes": genes}, edges, "The best sets, and the genes that join them."
    )


def _dots(sets: pd.DataFrame, canvas: Canvas) -> None:
    axes = canvas.subplots()
    area = 220 / sets["hits"].max()
    rows, strength = np.arange(len(sets)), -np.log10(sets["padj"])
    dots = axes.scatter(sets["fold"], rows, sets["hits"] * area, strength, cmap="viridis_r", edgecolors="white")
    axes.set_yticks(rows, map(shortened, sets["set"]))
    axes.set(xlabel="hits over expected hits", xlim=(0, 1.1 * sets["fold"].max()), ylim=(len(sets) - 0.4, -0.6))
    axes.grid(axis="y", alpha=0.3)
    axes.set_axisbelow(True)
    canvas.colorbar(dots, label="-log10 adjusted p", aspect=25)
    counts = sorted({sets["hits"].min(), sets["hits"].max()})
    keys = [axes.scatter([], [], count * area, color="grey") for count in counts]
    canvas.legend(keys, map(str, counts), title="hits", loc="outside right upper", labelspacing=1)


def _grid(sets: pd.DataFrame, canvas: Canvas) -> None:
    members = [genes.split(",") for genes in sets["genes"]]
    genes = [gene for gene, _ in Counter(gene for genes in members for gene in genes).most_common(_DRAWN_GENES)]
    cells = [(genes.index(gene), row) for row, held in enumerate(members) for gene in held if gene in genes]
    axes = canvas.subplots()
    axes.scatter(*zip(*cells, strict=True), 45, BLUE, marker="s")
    axes.set_xticks(range(len(genes)), [shortened(gene, 16) for gene in genes], rotation=90, fontsize=8)
    axes.set_yticks(range(len(sets)), map(shortened, sets["set"]), fontsize=8)
    axes.set(xlim=(-0.6, len(genes) - 0.4), ylim=(len(sets) - 0.4, -0.6))
    axes.grid(alpha=0.25)
    axes.set_axisbelow(True)
