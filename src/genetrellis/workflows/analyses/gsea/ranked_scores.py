"""The column of `--ranks` that ranks the genes: high for genes that are up, and low for those that are down."""

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named, is_p_value
from genetrellis.workflows.selection.gene_scores import GeneScores

_SIGNED_STATISTIC = "Rank by a statistic that is high for genes that are up, such as t or a fold change."
_MOST_PLACES_BY_CHANCE = 20


def ranked_scores(source: GeneScores, wanted: str | None) -> pd.Series:
    """Of a file, an object or a source of scores."""
    column = source.find(wanted) if wanted else _default_column(source)
    scores = _directed(source, column)
    if len(scores) > _MOST_PLACES_BY_CHANCE and _are_places(source.rows(column)):
        problem = f"column '{column}' holds places in a ranking, which do not say how much the genes differ"
        raise FileError(source.name, problem, _SIGNED_STATISTIC)
    return scores if has_signs(scores.to_numpy()) else scores.rename(f"{scores.name}, which has no sign")


def scores_of_results(source: GeneScores, column: str) -> pd.Series:
    """Of the main table of one of our analyses."""
    scores = _directed(source, source.find(column))
    if source.table is None or "seed" not in source.table:
        return scores
    # Seeds were put at the top by hand, and would only find the sets that they came from.
    return scores[~scores.index.isin(source.table["gene"][source.table["seed"]])]


def has_signs(scores: np.ndarray) -> bool:
    """A likelihood ratio has none, although a failed fit can leave it a little below 0."""
    return bool(-scores[scores < 0].sum() > 0.02 * np.nansum(np.abs(scores)))


def _directed(source: GeneScores, column: str) -> pd.Series:
    if is_p_value(column):
        problem = "holds p-values, which have no direction and would weigh the least significant genes most"
        raise FileError(source.name, f"column '{column}' {problem}", _SIGNED_STATISTIC)
    return source.column(column)


def _are_places(scores: pd.Series) -> bool:
    return np.array_equal(np.sort(scores), np.arange(1, len(scores) + 1))


def _default_column(source: GeneScores) -> str:
    def is_signed(column: str) -> bool:
        return has_signs(source.rows(column).to_numpy())

    usable = [column for column in source.columns if not is_p_value(column)]
    if not source.columns:
        raise FileError(source.name, "there is no column of numbers", "Test a plain list with `analyze enrich`.")
    if not usable or (len(source.columns) == 1 and not is_named(usable[0], known.UNSIGNED_STATISTIC)):
        return source.columns[0]
    for name in (*known.TEST_STATISTIC, *known.LOG_FOLD_CHANGE, *known.FOLD_CHANGE):
        named = [column for column in usable if is_named(column, (name,))]
        if len(named) > 1:
            raise FileError(source.name, f"several columns are named {name!r}", "Keep the one that you mean.")
        if named and (name not in known.TEST_STATISTIC or is_signed(named[0])):
            return named[0]
    if len(usable) == 1 and not is_named(usable[0], known.STATISTIC) and is_signed(usable[0]):
        return usable[0]
    choices = ", ".join(f"column '{column}'" for column in usable)
    problem = f"no column clearly says which genes are up and which are down: {choices}"
    raise FileError(source.name, problem, "Name the one that ranks the genes with --column.")
