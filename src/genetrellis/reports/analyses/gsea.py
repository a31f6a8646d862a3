"""The report of `analyze gsea`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from genetrellis.options.gsea import GseaOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Block, Report, Section, Table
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
    "p_mixed": "p, either direction",
    "padj_mixed": "adjusted p, either direction",
    "leading_edge": "leading edge",
    "similar": "similar sets",
    "group": "grouped under",
}
_PUBLISH = (
    "Publish the adjusted p (padj) to say that a set goes up or down, and padj_mixed to say that it changes in either "
    "direction, but not the preranked p, which takes genes as independent and is too small."
)
_PUBLISH_F = (
    "Publish the adjusted p (padj), which after an F test is for change in either direction, but not the preranked p, "
    "which takes genes as independent and is too small."
)
_PUBLISH_PRERANKED = (
    "Publish the adjusted p (padj) as that of a preranked test: it takes genes as independent, and is too small where "
    "a set's genes are correlated."
)
_SHIFT_METHOD = (
    "A set's p is the higher of that and the p of a t-test of its genes' mean effect, less that of all genes, against "
    "the same mean of the model's residuals. "
)
_MIXED_METHOD = (
    "For change in either direction, each gene was scored by the share of its moderated variance that the tested "
    "effect explains, and genes in many sets were weighted down. The higher of two p-values was taken, against random "
    "sets and against rotations of the samples, each from the first three moments of its distribution. "
)


@dataclass(frozen=True)
class Walk:
    """A set's places in the ranking, with the running sum before and after each."""

    positions: np.ndarray
    before: np.ndarray
    after: np.ndarray


def best_of_groups(sets: pd.DataFrame, level: float) -> pd.DataFrame:
    """The best set of each enriched group, then the sets that only change in either direction, then the others."""
    first = pd.concat([_leaders(sets), _mixed(sets[sets["padj"] >= level], level)])
    return pd.concat([first, sets.drop(first.index)])


def gsea_report(
    options: GseaOptions, sets: pd.DataFrame, walks: Sequence[Walk], scores: pd.Series, *, is_f_test: bool
) -> Report:
    level, has_samples = options.padj, "p_mixed" in sets
    shown = best_of_groups(sets, level)
    caption = "The running sums of the best sets, from the highest score (left) to the lowest. Ticks are their genes."
    inches = (10, 1.7 * ((len(walks) + 1) // 2))
    figure = draw("running_sums", caption, inches, partial(_walks, shown, walks, len(scores)), fit=False)
    advice = _PUBLISH_F if is_f_test else _PUBLISH if has_samples else _PUBLISH_PRERANKED
    sections = [
        Section("Enriched sets", [advice, *_enriched(sets, level)]),
        Section("Running sums", [figure]),
    ]
    methods = (
        f"Genes were ranked by {scores.name}. Enrichment scores were weighted by the scores to the power "
        f"{options.weight:g}, and normalised by the mean of random sets of the same size and sign. Preranked p-values "
        f"come from {options.permutations:,} random sets, refined by the multilevel method down to 1e-50. "
    )
    if has_samples and not is_f_test:
        sections.append(Section("Change in either direction", _either_direction(_mixed(sets, level), level)))
        methods += _SHIFT_METHOD
    if has_samples:
        methods += _MIXED_METHOD
    columns = ["set", "collection", "size", "es", "nes", "p", "padj", "padj_preranked", "group"]
    best = Table(sets.filter(columns).head(_TABLE_ROWS), _HEADINGS)
    sections.append(Section("All sets", [f"The best {len(best.rows):,} of {len(sets):,} tested sets.", best]))
    return Report(
        title="gene set enrichment analysis",
        sections=sections,
        methods=f"{methods}p-values were adjusted by Benjamini and Hochberg's method within each collection.",
        citations=[citations.GSEA, citations.MULTILEVEL, *([citations.PADOG] if has_samples else [])],
    )


def _leaders(sets: pd.DataFrame) -> pd.DataFrame:
    return sets[sets["set"] == sets["group"]].drop_duplicates("set")


def _mixed(sets: pd.DataFrame, level: float) -> pd.DataFrame:
    if "padj_mixed" not in sets:
        return sets.head(0)
    return sets[sets["padj_mixed"] < level].sort_values(["padj_mixed", "p_mixed"], kind="stable")


def _enriched(sets: pd.DataFrame, level: float) -> list[Block]:
    if (leaders := _leaders(sets)).empty:
        return [f"No set has an adjusted p below {level:g}."]
    rows = leaders.head(_TABLE_ROWS)
    rows = rows[["set", "collection", "size", "nes", "padj"]].assign(
        similar=rows["set"].map(sets["group"].value_counts()) - 1,
        leading_edge=list(map(_first_genes, rows["leading_edge"], rows["es"])),
    )
    text = (
        f"{sets['group'].count():,} sets have an adjusted p below {level:g}. Sets that share half of their leading "
        f"edge with a better one are grouped under it, which leaves {len(leaders):,}. A positive score means that a "
        "set gathers at the top of the ranking."
    )
    return [text, Table(rows, _HEADINGS)]


def _either_direction(mixed: pd.DataFrame, level: float) -> list[Block]:
    text = (
        "This test asks whether a set's genes change more than other genes do, even if some go up and others down. "
        f"Sets with an adjusted p below {level:g}: {len(mixed):,}."
    )
    rows = mixed[["set", "collection", "size", "p_mixed", "padj_mixed", "nes", "padj"]].head(_TABLE_ROWS)
    return [text, Table(rows, _HEADINGS)] if len(rows) else [text]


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
        axes.set_title(f"{shortened(row.set, 38)}, adjusted p = {row.padj:.2g}", y=1)
        axes.set_yticks([0, round(row.es, 2)])
        axes.spines["bottom"].set_visible(False)
