"""The tests of a comparison as one table, and the lists of genes that `run:NAME:LIST` stands for."""

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.differential import Differential, six_classes
from genetrellis.reports.analyses.de import Contrast
from genetrellis.workflows.analyses.de.core import Comparison, has_six_classes, side_by_side, suffix_of


def contrasts_of(comparison: Comparison, genes: pd.Index, result: Differential) -> list[Contrast]:
    parts = zip(comparison.question.titles, result.tables, comparison.directions(result), strict=True)
    return [
        Contrast(title, suffix_of(contrast), table.assign(gene=genes), signs)
        for contrast, (title, table, signs) in enumerate(parts)
    ]


def joined(genes: pd.Index, contrasts: list[Contrast]) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """The main table and the lists of genes."""
    signs = [contrast.directions for contrast in contrasts]
    table = side_by_side(genes, [contrast.table for contrast in contrasts], signs)
    masks = {"hits": np.any(signs, axis=0), "tested": np.ones(len(genes), bool)}
    for contrast in contrasts:
        if contrast.is_signed:
            masks[f"up{contrast.suffix}"] = contrast.directions > 0
            masks[f"down{contrast.suffix}"] = contrast.directions < 0
        if len(contrasts) > 1:
            masks[f"changed{contrast.suffix}"] = contrast.directions != 0
    if has_six_classes([contrast.table for contrast in contrasts]):
        masks |= six_classes(*signs)
    masks["ranking"] = table["p"].sort_index().notna().to_numpy()
    lists = {name: table["gene"][mask[table.index]].tolist() for name, mask in masks.items()}
    # The first genes of a later contrast's lists are its own best.
    for contrast in contrasts[1:]:
        p = contrast.table.set_index("gene")["p"]
        for name in lists.keys() & {f"{start}{contrast.suffix}" for start in ("up", "down", "changed")}:
            lists[name] = p[lists[name]].sort_values(kind="stable").index.tolist()
    return table, lists
