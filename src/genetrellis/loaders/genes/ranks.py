"""Read a ranked list: a .rnk file, or a table of results such as limma's or DESeq2's."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.score_files import open_score_file
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.tables import FileTable

P_RANKS_NOTHING = "holds p-values, which have no direction and would weigh the least significant genes most"
SIGNED_STATISTIC = "Rank by a statistic that is high for genes that are up, such as t or a fold change."


def is_p_value(column: str) -> bool:
    """By its name, also for a later contrast, as in padj_2."""
    return is_named(re.sub(r"_\d+$", "", column), known.P_VALUE)


def has_signs(scores: np.ndarray) -> bool:
    """A likelihood ratio has none, although a failed fit can leave it a little below 0."""
    return bool(-scores[scores < 0].sum() > 0.02 * np.nansum(np.abs(scores)))


def read_ranks(path: Path, column: str | None = None, gene_column: str | None = None) -> pd.Series:
    """The scores by identifier, as written; NaN where missing. An identifier may repeat."""
    file = open_score_file(path, gene_column)
    table = file.table
    scores = _score_column(table, list(filter(table.is_numeric, file.others)), column)
    ranks = file.numbers(scores).rename(table.label(scores))
    if len(ranks) > 20 and np.array_equal(np.sort(ranks), np.arange(1, len(ranks) + 1)):
        problem = f"{table.label(scores)} holds places in a ranking, which do not say how far genes stand apart"
        raise FileError(path, problem, SIGNED_STATISTIC)
    return ranks


def _score_column(table: FileTable, numeric: list[int], wanted: str | None) -> int:
    choices = ", ".join(map(table.label, numeric))
    if not numeric:
        problem = "there is no column of scores beside the genes"
        raise FileError(table.path, problem, "Give each gene a score, or test a plain list with `analyze enrich`.")
    if wanted and table.find(wanted) not in numeric:
        raise FileError(table.path, f"there is no column of numbers named {wanted!r}", f"It has {choices}.")
    names = {position: table.header[position] if table.header else "" for position in numeric}
    offered = [position for position in numeric if not wanted or position == table.find(wanted)]
    if not (usable := [position for position in offered if not is_p_value(names[position])]):
        raise FileError(table.path, f"{table.label(offered[0])} {P_RANKS_NOTHING}", SIGNED_STATISTIC)
    if wanted or (len(numeric) == 1 and not is_named(names[usable[0]], known.UNSIGNED_STATISTIC)):
        return usable[0]
    for name in (*known.TEST_STATISTIC, *known.LOG_FOLD_CHANGE, *known.FOLD_CHANGE):
        named = [position for position in usable if is_named(names[position], (name,))]
        if len(named) > 1:
            raise FileError(table.path, f"several columns are named {name!r}", "Keep the one that you mean.")
        if named and (name not in known.TEST_STATISTIC or _is_signed(table, named[0])):
            return named[0]
    if len(usable) == 1 and not is_named(names[usable[0]], known.STATISTIC) and _is_signed(table, usable[0]):
        return usable[0]
    problem = f"no column is sure to say which genes are up and which are down: {', '.join(map(table.label, usable))}"
    raise FileError(table.path, problem, "Name the one that ranks the genes with --column.")


def _is_signed(table: FileTable, column: int) -> bool:
    return has_signs(read_columns(table, numbers=[column]).numbers[:, 0])
