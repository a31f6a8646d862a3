"""The report of `analyze associate`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from genetrellis.reports.blocks import Block, Figure, NetworkPicture, Report, Section, Table
from genetrellis.reports.citations import OVERLAP_PAPER

DRAWN_SETS = 4
_EXPLORED_SETS = 10
_DRAWN_TARGETS = 6


def associate_report(
    gene: str, sets: pd.DataFrame, targets: pd.DataFrame, nulls: Sequence[np.ndarray], null_text: str
) -> Report:
    """`targets` names sets by `row`, and `nulls` holds draws for the first rows of `sets`."""
    drawn = sets.head(len(nulls))
    near = targets[targets["rank"] <= _DRAWN_TARGETS]
    listed = near.groupby("row")["gene"].agg(", ".join)
    rows = sets.assign(targets=listed)
    blocks: list[Block] = [
        f"The table gives the mean similarity of {gene} to the other genes of each set, and how often a random set "
        "was at least as similar.",
        _nulls(drawn, nulls),
        Table(rows, {"padj": "adjusted p", "targets": "likely targets"}, bars=["z"], genes=["targets"]),
    ]
    sections = [Section("Sets", blocks)]
    if figures := targets_figures(gene, drawn, targets):
        wider = near[near["row"] < _EXPLORED_SETS].assign(set=lambda rows: rows["row"].map(sets["set"]))
        groups = {"sets": wider["set"].tolist(), "targets": wider["gene"].tolist()}
        lines = wider[["set", "gene", "similarity"]]
        caption = "The network shows more of the most significant sets, with their likely targets."
        network = NetworkPicture(
            groups, lines.head(0), caption, other_lines={"is in the set": lines}, not_genes=groups["sets"]
        )
        sections.append(Section("Likely targets", [*figures, network]))
    return Report(
        title=f"the sets that {gene} is associated with",
        sections=sections,
        methods=f"A set's statistic is the mean similarity (of the Jaccard and Dice indices of neighbours) between "
        f"{gene} and the set's other members in the network. It was compared with {null_text}. p-values were adjusted "
        "by Benjamini and Hochberg's method across all tested sets.",
        citations=[OVERLAP_PAPER],
    )


def targets_figures(gene: str, sets: pd.DataFrame, targets: pd.DataFrame) -> list[Figure]:
    """None where the best sets have no member that is similar to the gene."""
    names = sets["set"].head(DRAWN_SETS).tolist()
    shown = targets[(targets["rank"] <= _DRAWN_TARGETS) & (targets["row"] < len(names))]
    caption = (
        f"These genes of the most significant sets are most similar to {gene}. A thicker line means a higher "
        "similarity."
    )
    data = {"gene": gene, "names": names, "members": shown[["row", "gene", "similarity"]]}
    return [Figure("targets", "gene_sets.targets", caption, data)] if len(shown) else []


def _nulls(sets: pd.DataFrame, nulls: Sequence[np.ndarray]) -> Figure:
    counts, edges = zip(*(np.histogram(null, 30) for null in nulls), strict=True)
    data = {"table": sets[["set", "similarity", "p"]], "counts": np.array(counts), "edges": np.array(edges)}
    return Figure(
        "null",
        "gene_sets.nulls",
        "The line is the similarity of each of the most significant sets. The similarities of random sets are grey.",
        data,
    )
