"""The report of `analyze de`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from genetrellis.options.de import DeOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Block, Report, Section, Table
from genetrellis.reports.figures.colours import BLUE, GREY, VERMILION
from genetrellis.reports.figures.drawing import draw, shortened
from genetrellis.reports.figures.heat_map import HeatMap, heat_map_figure

_TABLE_ROWS = 500
_LABELLED = 10
_MARKERS = "osD^vP*X<>"
_CONSENSUS_CORRELATION = (
    "Smyth, Michaud and Scott (2005). Use of within-array replicate spots for assessing differential expression in "
    "microarray experiments. Bioinformatics 21."
)


@dataclass(frozen=True)
class Contrast:
    title: str
    suffix: str
    """Of its columns and lists: none for the first contrast, then _2, _3."""
    table: pd.DataFrame
    directions: np.ndarray

    @property
    def is_signed(self) -> bool:
        return "t" in self.table

    @property
    def counted(self) -> str:
        up, down = (self.directions > 0).sum(), (self.directions < 0).sum()
        return f"{up:,} up, {down:,} down" if self.is_signed else f"{up:,} changed"


def de_report(
    options: DeOptions,
    scale: str,
    model: str,
    contrasts: Sequence[Contrast],
    lists: Mapping[str, list[str]],
    groups: pd.Series,
    components: tuple[np.ndarray, np.ndarray, int],
    heat_map: HeatMap | None,
    *,
    quality: str,
    least_samples: int,
    is_correlated: bool,
) -> Report:
    caption = (
        f"The samples by the principal components of the {components[2]:,} most variable genes, before any adjustment."
    )
    sections = [Section("Samples", [quality, draw("pca", caption, (7, 4), partial(_pca, groups, *components[:2]))])]
    for contrast in contrasts:
        caption = "Left: p-values, which lie flat where nothing differs. Right: genes that "
        caption += "are up (red) or down (blue)." if contrast.is_signed else "change (red), by their mean."
        rows = contrast.table.nsmallest(_TABLE_ROWS, "p").filter(["gene", "log2fc", "mean", "t", "f", "p", "padj"])
        blocks: list[Block] = [
            f"Genes: {contrast.counted}, at an adjusted p below {options.padj:g}"
            + (f" and a |log2 fold change| above {options.lfc:g}." if options.lfc else ".")
            + (f" In genes.tsv, this test's columns end in {contrast.suffix}." if contrast.suffix else ""),
            draw(f"volcano{contrast.suffix}", caption, (10, 4), partial(_contrast, contrast)),
            Table(rows, {"log2fc": "log2 fold change", "padj": "adjusted p"}),
        ]
        sections.append(Section(contrast.title, blocks))
    if "up_both" in lists:
        names = [name for name in lists if name.endswith(("_first", "_second", "_both"))]
        rows = pd.DataFrame(
            {"list": [f"run:{options.name}:{name}" for name in names], "genes": [len(lists[name]) for name in names]}
        )
        text = f"The first contrast is {contrasts[0].title}, and the second {contrasts[1].title}."
        sections.append(Section("Six classes", [text, Table(rows, bars=["genes"])]))
    if heat_map:
        which = f"The {len(heat_map.values):,} most significant changed genes"
        sections.append(Section("Changed genes", [heat_map_figure(heat_map, which)]))
    cited = [citations.MODERATED_T, *([citations.TMM, citations.VOOM] if scale == "counts" else [])]
    cited += [_CONSENSUS_CORRELATION] if is_correlated else []
    statistics = " and ".join(dict.fromkeys("t" if contrast.is_signed else "F" for contrast in contrasts))
    methods = _methods(options, scale, f"{model}, and tested by the moderated {statistics}", least_samples)
    return Report("differential expression", sections, methods, cited)


def _methods(options: DeOptions, scale: str, model: str, least_samples: int) -> str:
    counted = (
        f"Genes above {options.min_cpm:g} counts per million in at least {least_samples} "
        "samples were kept, libraries scaled by TMM, and counts "
        + ("logged per million with a prior count of 3. " if options.trend else "logged and weighted by voom. ")
    )
    prepared = counted if scale == "counts" else "Values were taken on the log2 scale. "
    return (
        f"{prepared}{model}{' with a variance trend' if options.trend else ''}. "
        "p-values were adjusted by Benjamini and Hochberg's method within each contrast."
    )


def _pca(groups: pd.Series, places: np.ndarray, shares: np.ndarray, canvas: Canvas) -> None:
    axes = canvas.subplots()
    levels = sorted(groups.unique())
    area = 36 if len(groups) < 200 else 10
    marks = [
        axes.scatter(*places[groups == level].T, area, marker=_MARKERS[number % len(_MARKERS)])
        for number, level in enumerate(levels)
    ]
    axes.set(xlabel=f"first component ({shares[0]:.0%})", ylabel=f"second component ({shares[1]:.0%})")
    labels = [shortened(level, 24) for level in levels[:16]]
    canvas.legend(marks[:16], labels, title=shortened(groups.name, 24), loc="outside right upper")


def _contrast(contrast: Contrast, canvas: Canvas) -> None:
    histogram, volcano = canvas.subplots(1, 2, width_ratios=[2, 3])
    table = contrast.table.assign(height=-np.log10(contrast.table["p"].clip(1e-300)))
    table["across"] = table["log2fc" if contrast.is_signed else "mean"]
    histogram.stairs(*np.histogram(table["p"].dropna(), 20, (0, 1)), fill=True, color=GREY)
    histogram.set(xlabel="p", ylabel="genes")
    for sign, colour in ((0, GREY), (1, VERMILION), (-1, BLUE)):
        rows = table[contrast.directions == sign]
        volcano.plot(rows["across"], rows["height"], ".", color=colour, markersize=3, rasterized=True)
    volcano.set(xlabel="log2 fold change" if contrast.is_signed else "mean log2 expression", ylabel="-log10 p")
    volcano.margins(x=0.12)
    _label_best(volcano, table[contrast.directions != 0].nlargest(3 * _LABELLED, "height"))


def _label_best(axes: Axes, rows: pd.DataFrame) -> None:
    """Names the highest points, skipping any whose label would cover another."""
    room = np.array([0.13 * np.ptp(axes.get_xlim()), 0.045 * np.ptp(axes.get_ylim())])
    taken = np.empty((0, 2))
    for gene, *point in rows[["gene", "across", "height"]].itertuples(index=False):
        if len(taken) < _LABELLED and not (np.abs(taken - point) < room).all(axis=1).any():
            axes.annotate(shortened(gene, 16), tuple(point), (3, 1), textcoords="offset points", fontsize=8)
            taken = np.vstack([taken, point])
