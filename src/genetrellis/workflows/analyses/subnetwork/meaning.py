"""Which column is searched, and which of its values are strong. Whole names and the values settle it, or the user."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named
from genetrellis.options.subnetwork import SearchOptions, Strong
from genetrellis.workflows.selection.gene_scores import GeneScores
from genetrellis.workflows.wording import listing

_PREFERRED = (known.RAW_P, known.TEST_STATISTIC, known.UNSIGNED_STATISTIC, known.ADJUSTED_P, known.LOG_FOLD_CHANGE)
_UNNAMED = "column 2"
_CHOICES = (
    "Add --strong low if small values are strong, as p-values are, --strong high if large ones are, or --strong signed "
    "if those far from 0 on either side are."
)


@dataclass(frozen=True)
class SearchedScores:
    written: pd.Series
    """As the source has them. The name says which they are."""
    strengths: pd.Series
    """Large is strong or, if `signed`, far from 0."""
    signed: bool
    reading: str
    """How they were understood, in words."""
    fold_changes: pd.Series | None


def searched_scores(source: GeneScores, options: SearchOptions, ranked_by: str | None) -> SearchedScores:
    """`ranked_by` is the main column of one of our own analyses, whose further contrasts end in _2, _3 and so on."""
    column = source.find(options.column or ranked_by or _default_column(source))
    written = source.column(column)
    if written.nunique() < 2:
        raise InputError(f"The column {written.name} does not distinguish the genes. Choose another with --column.")
    name, contrast = column, ""
    if ranked_by and (parts := re.fullmatch(r"(.+)(_\d+)", column)):
        name, contrast = parts.groups()

    def companion(names: known.Names) -> pd.Series | None:
        """The one column of this kind that belongs to the same test."""
        found = [other for other in source.columns if other.endswith(contrast)]
        found = [other for other in found if is_named(other.removesuffix(contrast), names)]
        return source.column(found[0]) if len(found) == 1 and is_named(name, *_PREFERRED) else None

    fold_changes = companion(known.LOG_FOLD_CHANGE)
    if not options.strong and is_named(name, known.FOLD_CHANGE) and (written > 0).all():
        logs = written.transform("log2")
        return SearchedScores(written, logs, True, "ratios far from 1 are strong", logs)
    strong = options.strong or _strong_end(name, written, is_main=column == ranked_by)
    if not options.strong and is_named(name, known.P_VALUE):
        signs = companion(known.TEST_STATISTIC) if fold_changes is None else fold_changes
        if signs is not None and _has_both_signs(signs) and written.index.isin(signs.index).all():
            strengths = -np.log(written.clip(np.finfo(float).tiny)) * np.sign(signs[written.index])
            reading = f"low values are strong, with the sign of {signs.name}"
            return SearchedScores(written, strengths, True, reading, fold_changes)
    reading = "values far from 0 are strong" if strong == "signed" else f"{strong} values are strong"
    return SearchedScores(written, -written if strong == "low" else written, strong == "signed", reading, fold_changes)


def _default_column(source: GeneScores) -> str:
    found = next(filter(None, map(source.named, _PREFERRED)), source.columns)
    if len(found) != 1:
        raise InputError(
            f"It is not clear which column of {source.name} holds the scores. Choose one with --column: "
            f"{listing(source.columns, 30)}."
        )
    return found[0]


def _strong_end(name: str, values: pd.Series, *, is_main: bool) -> Strong:
    within_one = values.between(0, 1).all()
    if is_named(name, known.P_VALUE):
        if not within_one:
            raise InputError(
                f"The column {values.name} has values outside 0 to 1, so they are not p-values. {_CHOICES}"
            )
        return "low"
    if is_named(name, known.RANK):
        return "low"
    # A search of signed scores tries both ends, so nothing is guessed.
    if _has_both_signs(values) or is_named(name, known.LOG_FOLD_CHANGE):
        return "signed"
    if values.min() >= 0:
        if is_main or is_named(name, known.UNSIGNED_STATISTIC):
            return "high"
        could_be_p = within_one and not values.isin([0, 1]).all()
        could_be_ranks = values.equals(values.rank())
        if (name == _UNNAMED or is_named(name, known.TEST_STATISTIC)) and not (could_be_p or could_be_ranks):
            return "high"
    raise InputError(
        f"It is not clear which values are strong in the column {values.name}, which runs from {values.min():.3g} to "
        f"{values.max():.3g}. {_CHOICES}"
    )


def _has_both_signs(values: pd.Series) -> bool:
    return bool(values.min() < 0 < values.max())
