"""`--weights`: how much each seed counts, from a column of scores."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named, is_p_value
from genetrellis.workflows.selection.gene_scores import GeneScores
from genetrellis.workflows.selection.gene_tables import HIGH_P, SIGNIFICANT
from genetrellis.workflows.wording import listing


def seed_weights(source: GeneScores, wanted: str | None, seeds: Sequence[str] | None, notes: list[str]) -> pd.Series:
    """The positive weights by seed. Without `seeds`, the source says which genes those are."""
    if seeds is not None and not seeds:
        raise InputError("There are no seeds: --seeds holds no gene. Relax its condition, or choose other genes.")
    column = source.find(wanted) if wanted else _default_column(source)
    values = source.column(column)
    if seeds is None:
        seeds = _significant(source, column, notes)
    weights, how = _as_weights(values if seeds is None else values[values.index.isin(seeds)], column)
    weights = weights[weights > 0]
    if weights.empty:
        raise InputError(f"No seed has a weight above 0 in {values.name}. Check --weights and --column.")
    if seeds is not None and (left_out := sorted(set(seeds).difference(weights.index))):
        notes.append(f"These seeds have no weight above 0, and do not count: {listing(left_out, 30)}.")
    notes.append(f"Seeds are weighted by {how}{values.name}.")
    return weights


def _default_column(source: GeneScores) -> str:
    ranked_by = source.entry.properties.get("ranked_by") if source.entry else None
    fitting = [*filter(None, [ranked_by]), *source.named(known.WEIGHT, known.RAW_P, known.ADJUSTED_P)]
    if not fitting and len(source.columns) != 1:
        raise InputError(f"Name the column of weights with --column. {source.name} has: {listing(source.columns, 40)}.")
    return source.find((fitting or source.columns)[0])


def _significant(source: GeneScores, column: str, notes: list[str]) -> list[str] | None:
    """A whole table of results stands for its significant genes, as it does in --seeds. None for any other table."""
    known_tests = source.named(known.ADJUSTED_P, known.RAW_P)
    tests = [column] if is_p_value(column) and column not in known_tests else known_tests
    if not tests or (p := source.column(tests[0])).max() < HIGH_P:
        return None
    is_adjusted = is_named(tests[0], known.ADJUSTED_P) or tests[0].casefold().endswith("fdr")
    rule = f"{p.name}{'' if is_adjusted else ', adjusted by the method of Benjamini and Hochberg,'} below {SIGNIFICANT}"
    genes = p.index[(p if is_adjusted else benjamini_hochberg(p.to_numpy())) < SIGNIFICANT].tolist()
    if not genes:
        raise InputError(f"There are no seeds, since no gene has {rule}. Choose them with --seeds.")
    notes.append(f"The seeds are the {len(genes):,} genes with {rule}.")
    return genes


def _as_weights(values: pd.Series, column: str) -> tuple[pd.Series, str]:
    """Also the words that say what was done to the values."""
    name = re.sub(r"_\d+$", "", column)  # as in t_2, of a second contrast
    if is_named(name, known.RANK):
        raise InputError(f"{values.name} holds places in a ranking, so its best genes would weigh least. Use a score.")
    if is_p_value(column):
        if not values.between(0, 1).all():
            raise InputError(f"{values.name} has values outside 0 to 1, so they are not p-values. Rename the column.")
        # A p-value that was rounded to 0 is at least as strong as the lowest other one.
        lowest = values[values.between(0, 1, "neither")].min()
        return -np.log10(values.clip(lower=np.finfo(float).tiny if pd.isna(lowest) else lowest)), "-log10 of "
    if is_named(name, known.FOLD_CHANGE) and (values > 0).all():
        return np.log2(values).abs(), "the absolute log2 of "
    if not (values < 0).any():
        return values, ""
    if is_named(name, known.SIGNED_CHANGE):
        return values.abs(), "the absolute value of "
    raise InputError(
        f"A weight cannot be negative, and {values.name} is negative for {listing(values.index[values < 0], 5)}. "
        "Give absolute values, or choose seeds whose values are positive with --seeds."
    )
