"""A panel as a small table and formulas for a spreadsheet."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.model import single_scores
from genetrellis.analytics.biomarkers.trained_panel import TrainedPanel


def formula_table(panel: TrainedPanel, columns: Sequence[str]) -> pd.DataFrame:
    """term, role and the weight `columns`. A score is the intercept plus the sum of each weight times its log2 value.

    The reference genes' weights cancel those of the panel's genes, so the values' unit does not matter.
    """
    means = panel.means[: panel.size]
    weights = single_scores(panel.model.gradients(means))
    of_references = np.tile(-weights.sum(axis=0) / max(panel.references, 1), (panel.references, 1))
    of_terms = -panel.levelled_effects[: panel.size].T @ weights
    usual = np.concatenate([means, panel.means[panel.reference_rows], panel.term_means])
    weights = np.vstack([weights, of_references, of_terms])
    intercepts = single_scores(panel.model.scores(means[:, None])) - usual @ weights
    terms = [name if level is None else f"{name}={level}" for name, level in panel.terms]
    table = pd.DataFrame(
        {
            "term": ["intercept", *panel.genes[: panel.size + panel.references], *terms],
            "role": np.repeat(
                ["intercept", "gene", "reference", "covariate"], [1, panel.size, panel.references, len(terms)]
            ),
        }
    )
    table[list(columns)] = np.vstack([intercepts, weights])
    return table


def spreadsheet_formulas(panel: TrainedPanel, weight_columns: int, *, is_logged: bool) -> dict[str, str]:
    """Formulas by their cells, with a sample's values in the first free column of `formula_table`.

    The last gives the score of the first column of weights. Not every spreadsheet takes the log of a whole range, so
    values that are not logged get a column for their logs.
    """
    values, logs, score = (_letters(2 + weight_columns + step) for step in range(3))
    ends = 3 + np.cumsum([0, panel.size, panel.references, len(panel.terms)])

    def cells(column: str, first: int, last: int, fixed: str = "") -> str:
        return f"{column}{fixed}{ends[first]}:{column}{fixed}{ends[last + 1] - 1}"

    if is_logged:
        return {f"{logs}2": f"=C2+SUMPRODUCT({cells('C', 0, 2)},{cells(values, 0, 2)})"}
    added = panel.pseudocount / 2 ** panel.means[panel.reference_rows].mean()
    covariates = f"+SUMPRODUCT({cells('C', 2, 2)},{cells(values, 2, 2)})" if panel.terms else ""
    return {
        cells(logs, 0, 0): f"=LOG({values}3/GEOMEAN({cells(values, 1, 1, '$')})+{added:.8E},2)",
        f"{score}2": f"=C2+SUMPRODUCT({cells('C', 0, 0)},{cells(logs, 0, 0)}){covariates}",
    }


def _letters(column: int) -> str:
    """A spreadsheet's name of a column that is counted from 0."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
