"""The figures that follow from a run's tables alone, which is all that a run of format 1 keeps."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from genetrellis.reports.analyses.associate import targets_figures
from genetrellis.reports.analyses.de import contrast_figures
from genetrellis.reports.analyses.enrich import enrichment_figures
from genetrellis.reports.analyses.modules import interactions_figure
from genetrellis.reports.blocks import Figure


def figures_from_tables(
    method: str, parameters: Mapping[str, Any], tables: Mapping[str, pd.DataFrame], lists: Mapping[str, Sequence[str]]
) -> list[Figure]:
    """A table whose file was deleted is missing. The main one then has another name."""
    main = next(iter(tables.values()))
    if method == "de":
        suffixes = [column.removeprefix("log2fc") for column in main if column.startswith("log2fc")]
        return [figure for suffix in suffixes for figure in _of_contrast(main, lists, suffix)]
    if method == "enrich":
        return enrichment_figures(main, parameters["padj"])
    if method == "associate" and "targets" in tables:
        rows = main[["set", "collection"]].reset_index(names="row")
        return targets_figures(parameters["gene"], main, tables["targets"].merge(rows))
    if method == "modules" and {"modules", "interactions"} <= tables.keys() and len(tables["modules"]) > 1:
        return [interactions_figure(tables)]
    return []


def _of_contrast(genes: pd.DataFrame, lists: Mapping[str, Sequence[str]], suffix: str) -> list[Figure]:
    table = genes[["gene"]].assign(**{column: genes[column + suffix] for column in ("log2fc", "t", "p")})
    up, down = (genes["gene"].isin(lists.get(name + suffix, [])).to_numpy(int) for name in ("up", "down"))
    return contrast_figures(table, up - down, suffix)
