"""What `biomarkers` and `predict` say and draw of a panel's accuracy."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.outcomes import Classes, Outcome, Survival
from genetrellis.analytics.biomarkers.validation import BOTH, COVARIATES, OURS, Validation
from genetrellis.analytics.stats.classification import roc_curve
from genetrellis.reports.analyses.accuracy import MEASURES, risk_groups_figure, roc_figure, scatter_figure
from genetrellis.reports.blocks import Figure
from genetrellis.workflows.analyses.biomarkers.labelled import Observed
from genetrellis.workflows.wording import listing


def stated(measure: str, row: Mapping[str, float]) -> str:
    return f"{MEASURES[measure]} {row[measure]:.3f} ({row[f'{measure}_low']:.3f} to {row[f'{measure}_high']:.3f})"


def accuracy_figure(observed: Observed, predictions: Mapping[str, np.ndarray], samples: str) -> Figure:
    """`predictions` are repeats by samples by columns, the panel's first. `samples` says which those are."""
    outcome, repeats = observed.outcome, next(iter(predictions.values()))
    if isinstance(outcome, Classes):
        labels = np.tile(outcome.labels, len(repeats))
        return roc_figure({name: roc_curve(np.vstack(list(own)), labels) for name, own in predictions.items()}, samples)
    scores = pd.Series(repeats.mean(axis=0)[:, 0], observed.table.index)
    if not isinstance(outcome, Survival):
        return scatter_figure(observed.values, scores, samples)
    is_high = (scores > scores.median()).to_numpy()
    groups = {"high risk": is_high, "low risk": ~is_high}
    curves = {name: outcome.take(np.flatnonzero(held)).kaplan_meier() for name, held in groups.items() if held.any()}
    p = outcome.score_tests(is_high[None].astype(float), np.empty((len(scores), 0)))["p"][0]
    return risk_groups_figure(curves, str(observed.values.name), p, samples)


def gain_over_covariates(validation: Validation, measure: str) -> str | None:
    if validation.gain is None:
        return None
    (gain, low, high), accuracy = validation.gain, validation.table.set_index("method")[measure]
    return (
        f"The panel {'adds to' if low > 0 else 'does not clearly add to'} the covariates: {MEASURES[measure]} "
        f"{accuracy[COVARIATES]:.3f} with them alone, and {accuracy[BOTH]:.3f} with the panel too "
        f"(a gain of {gain:+.3f} beyond them and chance, from {low:+.3f} to {high:+.3f})."
    )


def verdicts(validation: Validation, outcome: Outcome, *, has_batch: bool) -> list[str]:
    notes, measure, name = [], outcome.measure, MEASURES[outcome.measure]
    table = validation.table.set_index("method").drop(BOTH, errors="ignore")
    if table[f"{measure}_low"][OURS] <= outcome.chance:
        notes.append(f"The panel is no better than chance: the interval of its {name} reaches {outcome.chance:g}.")
    elif len(winners := table[table[measure].round(3) > round(table[measure][OURS], 3)]):
        named = [
            f"{method} ({row[measure]:.3f}, {'clearly' if row['clearly_better'] else 'within the noise'})"
            for method, row in winners.iterrows()
        ]
        notes.append(f"A baseline has a higher {name}: {listing(named)}.")
    if COVARIATES in table.index and table[f"{measure}_low"][COVARIATES] > outcome.chance:
        notes.append(
            "Batch or covariates alone predict the outcome. Adjusting removed them, and any signal that they share."
        )
    if gain := gain_over_covariates(validation, measure):
        notes.append(gain)
    if has_batch and f"{measure}_new_batch" not in table:
        notes.append("No batch could be left out: its outcomes must differ, and the rest must hold all kinds of them.")
    return notes
