"""The report of `analyze de`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.options.de import DeOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Block, Figure, Report, Section, Table
from genetrellis.reports.figures.heat_map import HeatMap, heat_map_figure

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
    sections = []
    for contrast in contrasts:
        rows = contrast.table.sort_values("p", kind="stable").filter(["gene", "log2fc", "mean", "t", "f", "p", "padj"])
        blocks: list[Block] = [
            f"Genes: {contrast.counted}, {_thresholds(options)}."
            + (f" In genes.tsv, this test's columns end in {contrast.suffix}." if contrast.suffix else ""),
            *contrast_figures(contrast.table, contrast.directions, contrast.suffix),
            Table(rows, {"log2fc": "log2 fold change", "padj": "adjusted p"}, genes=["gene"]),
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
    places, shares, variable = components
    caption = (
        f"The samples are placed by the principal components of the {variable:,} most variable genes, before any "
        "adjustment."
    )
    pca = Figure("pca", "samples.pca", caption, {"places": places, "shares": shares, "groups": groups})
    sections.append(Section("Samples", [quality, pca]))
    cited = [citations.MODERATED_T, *([citations.TMM, citations.VOOM] if scale == "counts" else [])]
    cited += [_CONSENSUS_CORRELATION] if is_correlated else []
    statistics = " and ".join(dict.fromkeys("t" if contrast.is_signed else "F" for contrast in contrasts))
    test = (
        " by Cox's score test, whose z is in the column t. Up means higher with an early event" if options.time else ""
    )
    methods = _methods(options, scale, model + (test or f", and tested by the moderated {statistics}"), least_samples)
    return Report("differential expression", sections, methods, cited)


def _thresholds(options: DeOptions) -> str:
    change = f" and a |log2 fold change| above {options.lfc:g}" if options.lfc else ""
    return f"at an adjusted p below {options.padj:g}{change}"


def _methods(options: DeOptions, scale: str, model: str, least_samples: int) -> str:
    counted = (
        f"Genes above {options.min_cpm:g} counts per million in at least {least_samples} "
        "samples were kept, libraries scaled by TMM, and counts "
        + ("logged per million with a prior count of 3. " if options.trend else "logged and weighted by voom. ")
    )
    prepared = counted if scale == "counts" else "Values were taken on the log2 scale. "
    return (
        f"{prepared}{model}{' with a variance trend' if options.trend else ''}. "
        "p-values were adjusted by Benjamini and Hochberg's method within each contrast. Genes were taken as "
        f"changed {_thresholds(options)}."
    )


def contrast_figures(table: pd.DataFrame, directions: np.ndarray, suffix: str) -> list[Figure]:
    if "t" in table:
        column, across, caption = "log2fc", "log2 fold change", "Red genes are up, and blue genes are down."
    else:
        column, across, caption = (
            "mean",
            "mean log2 expression",
            "The genes are placed by their mean expression, and the changed ones are red.",
        )
    genes = table[["gene", column, "p"]].set_axis(["gene", "x", "p"], axis=1).assign(direction=directions)
    counts = np.histogram(table["p"].dropna(), 20, (0, 1))[0]
    flat = "This histogram of the p-values is flat if no gene differs."
    return [
        Figure(f"volcano{suffix}", "differences.volcano", caption, {"genes": genes, "across": across}),
        Figure(f"p_values{suffix}", "differences.p_values", flat, {"counts": counts}),
    ]
