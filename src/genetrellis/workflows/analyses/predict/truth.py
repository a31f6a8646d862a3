"""The known outcomes of new samples, in the words of a panel."""

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.biomarkers import PredictOptions
from genetrellis.workflows.analyses.biomarkers.labelled import Observed
from genetrellis.workflows.analyses.predict.stored_panel import StoredPanel
from genetrellis.workflows.selection.follow_up import follow_up
from genetrellis.workflows.selection.samples import grouped, level
from genetrellis.workflows.selection.trait_types import as_numbers, stated_type
from genetrellis.workflows.wording import listing


def true_outcomes(
    panel: StoredPanel, chosen: pd.DataFrame, options: PredictOptions, notes: list[str]
) -> Observed | None:
    """Of `--by`, or of `--time` and `--event`. Samples without one are left out."""
    if options.by if panel.kind == "survival" else options.time:
        wanted = "--time and --event, not --by" if panel.kind == "survival" else "--by, not --time and --event"
        what = "survival" if panel.kind == "survival" else panel.outcome
        raise InputError(f"{options.panel} predicts {what}. To measure its accuracy, give {wanted}.")
    if options.time and options.event:
        return Observed("survival", follow_up(chosen, options.time, options.event).dropna(), [])
    return known_outcomes(panel, chosen, options.by, options.case, notes) if options.by else None


def known_outcomes(panel: StoredPanel, traits: pd.DataFrame, by: str, case: str | None, notes: list[str]) -> Observed:
    if panel.kind == "number":
        values = as_numbers(traits[stated_type(traits, by)[0]], f"must be a number, as {panel.outcome} is", "")
    else:
        values = _classes(traits, by, case, panel.classes, notes)
    return Observed(panel.kind, values.dropna().to_frame(), panel.classes)


def _classes(traits: pd.DataFrame, by: str, case: str | None, classes: list[str], notes: list[str]) -> pd.Series:
    groups, holding = grouped(traits, by)
    levels, spelling = groups.dropna().unique(), {name.casefold(): name for name in classes}
    if (positive := case or holding) and len(classes) == 2 and (case or not set(levels) <= set(classes)):
        # The samples of one file may all be of the other class.
        if len(levels) > 1 or not spelling.get(positive.casefold()):
            positive = level(groups, positive) if case else positive
        return groups.map({name: classes[name.casefold() == positive.casefold()] for name in levels})
    truth = groups.map({name: spelling.get(name.casefold()) for name in levels})
    if len(others := groups[truth.isna()].dropna().unique()):
        if truth.nunique() < 2:
            raise InputError(
                f"{groups.name} has the levels {listing(levels)}, and the panel the classes {listing(classes)}. "
                f"With two classes, say by --case which level is {classes[-1]}."
            )
        notes.append(f"The samples of {listing(others)} count as unlabelled, because the panel does not know them.")
    return truth
