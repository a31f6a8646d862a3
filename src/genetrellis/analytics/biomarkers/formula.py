"""A panel as a small table and one formula for a spreadsheet."""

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


def spreadsheet_formula(panel: TrainedPanel, weight_columns: int, *, is_logged: bool) -> str:
    """For the first column of weights, with a sample's values in the first free column of `formula_table`."""
    column = _letters(2 + weight_columns)
    ends = 3 + np.cumsum([0, panel.size, panel.references, len(panel.terms)])

    def cells(letters: str, first: int, last: int) -> str:
        return f"{letters}{ends[first]}:{letters}{ends[last + 1] - 1}"

    if is_logged:
        return f"=C2+SUMPRODUCT({cells('C', 0, 2)},{cells(column, 0, 2)})"
    added = panel.pseudocount / 2 ** panel.means[panel.reference_rows].mean()
    genes = f"LOG({cells(column, 0, 0)}/GEOMEAN({cells(column, 1, 1)})+{added:.8E},2)"
    covariates = f"+SUMPRODUCT({cells('C', 2, 2)},{cells(column, 2, 2)})" if panel.terms else ""
    return f"=C2+SUMPRODUCT({cells('C', 0, 0)},{genes}){covariates}"


def _letters(column: int) -> str:
    """A spreadsheet's name of a column that is counted from 0."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
