"""The report of `analyze gsea`."""

import numpy as np
import pandas as pd

from genetrellis.options.gsea import GseaOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Block, Figure, Report, Section, Table

_DRAWN_SETS = 6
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
    "Publish the adjusted p (padj) to say that a set goes up or down, and padj_mixed to say that it changes in "
    "either direction. Do not publish the preranked p, which assumes that genes are independent and is too small."
)
_PUBLISH_F = (
    "Publish the adjusted p (padj), which after an F test is for change in either direction. Do not publish the "
    "preranked p, which assumes that genes are independent and is too small."
)
_PUBLISH_PRERANKED = (
    "Publish the adjusted p (padj) as that of a preranked test: it assumes that genes are independent, and is too "
    "small if a set's genes are correlated."
)
_SHIFT_METHOD = (
    "Each set was also tested by a t-test of its genes' mean effect, minus that of all genes, against the same mean "
    "of the model's residuals, with the variance moderated across the sets. A set's p is the higher of the two "
    "p-values, and its adjusted p is the higher of the two adjusted p-values. "
)
_MIXED_METHOD = (
    "For change in either direction, each gene was scored by its moderated |t| and by the share of its variance that "
    "the tested effect explains, and genes in many sets were weighted down. The higher of two p-values was taken, "
    "against random sets and against rotations of the samples, pooled over the collection. The adjusted p is at least "
    "that of the set's own rotations. "
)


def best_of_groups(sets: pd.DataFrame, level: float) -> pd.DataFrame:
    """The best set of each enriched group, then the sets that only change in either direction, then the others."""
    first = pd.concat([_leaders(sets), _mixed(sets[sets["padj"] >= level], level)])
    return pd.concat([first, sets.drop(first.index)])


def gsea_report(
    options: GseaOptions,
    sets: pd.DataFrame,
    members: tuple[np.ndarray, np.ndarray],
    scores: pd.Series,
    *,
    is_f_test: bool,
) -> Report:
    """`members` gives where each row's genes start, and then their places in `scores`."""
    level, has_samples = options.padj, "p_mixed" in sets
    figure = running_sums(options, sets, members, scores)
    advice = _PUBLISH_F if is_f_test else _PUBLISH if has_samples else _PUBLISH_PRERANKED
    sections = [
        Section("Enriched sets", [*_enriched(sets, level), advice]),
        Section("Running sums", [figure]),
    ]
    methods = (
        f"Genes were ranked by {scores.name}, and sets with {options.min_size:,} to {options.max_size:,} ranked genes "
        "were tested. Enrichment scores were weighted by the scores to the power "
        f"{options.weight:g}, and normalised by the mean of random sets of the same size and sign. Preranked p-values "
        f"come from {options.permutations:,} random sets, refined by the multilevel method down to 1e-50. "
    )
    if has_samples and not is_f_test:
        sections.append(Section("Change in either direction", _either_direction(_mixed(sets, level), level)))
        methods += _SHIFT_METHOD
    if has_samples:
        methods += _MIXED_METHOD
    columns = ["set", "collection", "size", "es", "nes", "p", "padj", "padj_preranked", "group"]
    every = Table(sets.filter(columns), _HEADINGS)
    sections.append(Section("All sets", [every]))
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
    rows = leaders[["set", "collection", "size", "nes", "padj"]].assign(
        similar=leaders["set"].map(sets["group"].value_counts()) - 1,
        leading_edge=list(map(_strongest_first, leaders["leading_edge"], leaders["es"])),
    )
    text = (
        f"{sets['group'].count():,} sets have an adjusted p below {level:g}. Sets that share half of their leading "
        f"edge with a more significant set are grouped under it, which leaves {len(leaders):,}. A positive score "
        "means that a set is enriched at the top of the ranking."
    )
    return [text, Table(rows, _HEADINGS, genes=["leading_edge"])]


def _either_direction(mixed: pd.DataFrame, level: float) -> list[Block]:
    text = (
        "This test asks whether a set's genes change more than other genes do, even if some go up and others down. "
        f"Sets with an adjusted p below {level:g}: {len(mixed):,}."
    )
    rows = mixed[["set", "collection", "size", "p_mixed", "padj_mixed", "nes", "padj"]]
    return [text, Table(rows, _HEADINGS)] if len(rows) else [text]


def _strongest_first(genes: str, score: float) -> str:
    return ",".join(genes.split(",")[:: 1 if score > 0 else -1])


def running_sums(
    options: GseaOptions, sets: pd.DataFrame, members: tuple[np.ndarray, np.ndarray], scores: pd.Series
) -> Figure:
    caption = (
        "The curves are the running enrichment scores of the most significant sets. Genes are ranked from the "
        "highest score (left) to the lowest, and ticks mark the genes of each set."
    )
    data = {
        "table": sets[["set", "collection", "id", "es", "nes", "padj"]],
        # A set whose scores are all 0 walks in equal steps.
        "weights": (scores.abs() ** options.weight).clip(np.finfo(float).tiny),
        "starts": members[0],
        "members": members[1].astype(np.min_scalar_type(len(scores))),
        "sets": best_of_groups(sets, options.padj).index[:_DRAWN_SETS].tolist(),
    }
    return Figure("running_sums", "gene_sets.running_sums", caption, data)
