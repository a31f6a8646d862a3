"""Whose each sample is, and what that means for a test between groups."""

from typing import TYPE_CHECKING

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.text.column_names import SUBJECT, is_named
from genetrellis.workflows.selection.samples import complete
from genetrellis.workflows.selection.trait_types import as_levels, trait
from genetrellis.workflows.wording import listing

if TYPE_CHECKING:
    from genetrellis.queries.entries import Entry
    from genetrellis.workflows.store.inputs import Inputs


def subjects_of(traits: pd.DataFrame, name: str | None, by: object = None) -> pd.Series | None:
    """By the named trait, or else by one with a known name. A sample whose subject is not known is its own.

    `by` is the trait that gives the groups, which cannot also give the subjects. The name `sample` makes each sample
    a subject.
    """
    name = name or _known_subject(traits.drop(columns=[by], errors="ignore"))
    if name in (None, "sample"):
        return None
    return as_levels(trait(traits, name)).fillna("unknown, of " + traits.index.to_series())


def identify_subjects(inputs: "Inputs", dataset: "Entry", subjects: pd.Series | None) -> None:
    """A trait of patients that is added later changes the test, although no option does."""
    inputs.identify(dataset, "subjects", [] if subjects is None else subjects.sort_index().tolist())


def describe_subjects(subjects: pd.Series | None) -> str:
    """The end of a summary."""
    return "" if subjects is None else f", with {subjects.name} as the subject"


def units_of(groups: pd.Series, subjects: pd.Series | None) -> pd.Series:
    """A subject's samples in one group count as one. This names each sample's unit, after its first sample."""
    samples = groups.index.to_series()
    return samples if subjects is None else samples.groupby([subjects[groups.index], groups]).transform("first")


def complete_with_subjects(
    traits: pd.DataFrame, needed: pd.DataFrame, name: str | None, by: object, notes: list[str]
) -> tuple[pd.DataFrame, pd.Series | None]:
    """The rows of `needed` that lack nothing, nor the subject if its trait is named, and their subjects."""
    named = None if name in (None, "sample") else trait(traits, str(name))
    table = pd.concat([needed, None if named is None or named.name in needed else named], axis=1)
    needed = needed.loc[complete(table, notes).index]
    if needed.empty:
        raise InputError(f"No chosen sample has all of {listing(table.columns)}. Leave out a trait that is missing.")
    return needed, subjects_of(traits.loc[needed.index], name, by)


def require_two_subjects(samples: pd.Index, group: str, subjects: pd.Series | None) -> None:
    if subjects is not None and len(samples) > 1 and subjects[samples].nunique() == 1:
        raise InputError(
            f"All samples of the group {group} have one {subjects.name}, {subjects[samples[0]]}. A comparison needs "
            "at least two subjects in each group. --subject names the trait that gives the patient or animal of each "
            "sample."
        )


def _known_subject(traits: pd.DataFrame) -> str | None:
    known = [
        str(name)
        for name in traits
        if is_named(str(name), SUBJECT) and 1 < traits[name].nunique() < traits[name].count()
    ]
    if len({tuple(pd.factorize(traits[name])[0]) for name in known}) > 1:
        raise InputError(
            f"Each of {listing(known)} could give the patient or animal of a sample. Name the right one with --subject."
        )
    return known[0] if known else None
