"""The tests of a comparison as one table, and the lists of genes that `run:NAME:LIST` stands for."""

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.differential import Differential, directions, six_classes
from genetrellis.reports.analyses.de import Contrast
from genetrellis.workflows.analyses.de.comparison import Comparison


def contrasts_of(comparison: Comparison, genes: pd.Index, result: Differential) -> list[Contrast]:
    options, sizes = comparison.options, comparison.sizes
    return [
        Contrast(
            f"{case} ({sizes[case]}) against {control} ({sizes[control]})",
            "" if number == 1 else f"_{number}",
            table.assign(gene=genes),
            directions(table, options.lfc, options.padj),
        )
        for number, ((case, control), table) in enumerate(zip(comparison.pairs, result.tables, strict=True), 1)
    ]


def joined(genes: pd.Index, contrasts: list[Contrast]) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """All contrasts side by side, in the order of the first, and the lists of genes."""
    table = contrasts[0].table[["gene", "log2fc", "mean", "t", "p", "padj"]]
    masks = {
        "hits": np.any([contrast.directions for contrast in contrasts], axis=0),
        "tested": np.ones(len(genes), bool),
    }
    for contrast in contrasts:
        masks |= {f"up{contrast.suffix}": contrast.directions > 0, f"down{contrast.suffix}": contrast.directions < 0}
        if contrast.suffix:
            table = table.join(contrast.table[["log2fc", "t", "p", "padj"]].add_suffix(contrast.suffix))
    if len(contrasts) == 2:
        classes = six_classes(contrasts[0].directions, contrasts[1].directions)
        names = np.array(list(classes))
        table["class"] = [",".join(names[held]) or None for held in np.transpose(list(classes.values()))]
        masks |= classes
    table = table.iloc[np.lexsort((-table["t"].abs(), table["p"]))]
    masks["ranking"] = table["p"].sort_index().notna().to_numpy()
    return table, {name: table["gene"][mask[table.index]].tolist() for name, mask in masks.items()}
