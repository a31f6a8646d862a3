"""The figures and tables of a panel's accuracy, which the reports of `biomarkers` and `predict` share."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from genetrellis.reports.blocks import Figure, Table

MEASURES = {"auc": "AUC", "concordance": "concordance", "r2": "R\N{SUPERSCRIPT TWO}"}
MEANINGS = {
    "auc": "The AUC is the probability that a sample of a class gets a higher score for that class than a sample of "
    "another class. Guessing gives 0.5.",
    "concordance": "The concordance is the probability that, of two patients, the one with the earlier event has "
    "the higher score. Guessing gives 0.5.",
    "r2": f"{MEASURES['r2']} is the share of the variance that the predictions explain. Guessing the mean gives 0.",
}


def measures_table(table: pd.DataFrame, measure: str) -> Table:
    name = MEASURES[measure]
    headings = {measure: name, f"{measure}_low": "from", f"{measure}_high": "to"}
    headings[f"{measure}_new_batch"] = f"{name} on a new batch"
    columns = ["method", *headings, "correlation", "sensitivity", "specificity", "accuracy", "genes"]
    return Table(table.filter(columns), headings)


def roc_figure(curves: Mapping[str, tuple[np.ndarray, np.ndarray]], samples: str) -> Figure:
    rates = {name: np.array(curve) for name, curve in curves.items()}
    return Figure("roc", "panels.roc", f"ROC curves of {samples}.", {"rates": rates})


def risk_groups_figure(curves: Mapping[str, pd.DataFrame], time: str, p: float, samples: str) -> Figure:
    caption = (
        f"Kaplan-Meier curves of {samples}, split at their median score (log-rank p = {p:.2g}). "
        "A tick marks a censored patient, and the numbers below count the patients at risk."
    )
    return Figure("survival", "panels.kaplan_meier", caption, {"curves": dict(curves), "time": time})


def scatter_figure(observed: pd.Series, scores: pd.Series, samples: str) -> Figure:
    data = {"samples": pd.DataFrame({"observed": observed, "score": scores}), "trait": str(observed.name)}
    return Figure("predicted", "panels.predicted", f"The scores of {samples}, against their {observed.name}.", data)
