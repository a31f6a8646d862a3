"""The report of `analyze gsea`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from genetrellis.options.gsea import GseaOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Report, Section, Table
from genetrellis.reports.figures.colours import BLUE, GREY, VERMILION
from genetrellis.reports.figures.drawing import draw, shortened

DRAWN_SETS = 6
_TABLE_ROWS = 500
_NAMED_GENES = 6
_HEADINGS = {
    "es": "score",
    "nes": "normalised",
    "padj": "adjusted p",
    "padj_preranked": "adjusted p, preranked",
    "leading_edge": "leading edge",
}


@dataclass(frozen=True)
class Walk:
    """A set's places in the ranking, with the running sum before and after each."""

    positions: np.ndarray
    before: np.ndarray
    after: np.ndarray


def gsea_report(options: GseaOptions, sets: pd.DataFrame, walks: Sequence[Walk], scores: pd.Series) -> Report:
    rotated = "p_preranked" in sets
    rows = sets.head(_TABLE_ROWS).drop(columns=["id", "p_preranked"], errors="ignore")
    rows["leading_edge"] = list(map(_first_genes, rows["leading_edge"], rows["es"]))
    text = f"The best {len(rows):,} of {len(sets):,} sets. A positive score means that a set gathers at the top."
    if rotated:
        text += (
            " The p-value allows for the correlation between a set's genes. The preranked one, as other tools give "
            "it, takes genes as independent, and is too small where they are not."
        )
    caption = "The running sums of the best sets, from the highest score (left) to the lowest. Ticks are their genes."
    inches = (10, 1.7 * ((len(walks) + 1) // 2))
    figure = draw("running_sums", caption, inches, partial(_walks, sets, walks, len(scores)), fit=False)
    null = (
        f"up to {options.rotations:,} rotations of the samples, so none is below {1 / (options.rotations + 1):.2g}, "
        "or from random sets where that is higher"
        if rotated
        else f"{options.permutations:,} random sets, refined by the multilevel method down to 1e-50"
    )
    return Report(
        title="gene set enrichment analysis",
        sections=[Section("Sets", [text, Table(rows, _HEADINGS)]), Section("Running sums", [figure])],
        methods=f"Genes were ranked by {scores.name}. Enrichment scores were weighted by the scores to the power "
        f"{options.weight:g}, and normalised by the mean of random sets of the same size and sign. p-values come from "
        f"{null}. They were adjusted by Benjamini and Hochberg's method within each collection.",
        citations=[citations.GSEA, citations.MULTILEVEL, *([citations.ROTATION] if rotated else [])],
    )


def _first_genes(listed: str, score: float) -> str:
    genes = listed.split(",")[:: 1 if score > 0 else -1]
    return ", ".join(genes[:_NAMED_GENES]) + (f" and {len(genes) - _NAMED_GENES} more" * (len(genes) > _NAMED_GENES))


def _walks(sets: pd.DataFrame, walks: Sequence[Walk], genes: int, canvas: Canvas) -> None:
    rows = (len(walks) + 1) // 2
    canvas.subplots_adjust(0.05, 0.04 / rows, 0.99, 1 - 0.16 / rows, wspace=0.14, hspace=0.35)
    for place, (row, walk) in enumerate(zip(sets.itertuples(), walks, strict=False), 1):
        axes = canvas.add_subplot(rows, 2, place, xlim=(0, genes), xticks=[])
        heights = np.column_stack([walk.before, walk.after]).ravel()
        floor, tick = min(heights.min(), 0), 0.14 * np.ptp([*heights, 0])
        axes.plot([0, genes], [0, 0], color=GREY, linewidth=0.8)
        axes.plot([0, *walk.positions.repeat(2), genes], [0, *heights, 0], color=VERMILION if row.es > 0 else BLUE)
        ticks = np.tile([floor - 0.3 * tick, floor - 1.3 * tick, np.nan], len(walk.positions))
        axes.plot(walk.positions.repeat(3), ticks, color="black", linewidth=0.4)
        axes.set_title(f"{shortened(row.set, 46)}, p = {row.p:.2g}", y=1)
        axes.set_yticks([0, round(row.es, 2)])
        axes.spines["bottom"].set_visible(False)
