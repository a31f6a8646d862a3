"""Whose each sample is, and what that means for a test between groups."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.text.column_names import SUBJECT, is_named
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


def paired_subjects(groups: pd.Series, subjects: pd.Series, pair: tuple[str, str]) -> int:
    """How many subjects have samples in both groups."""
    case, control = (set(subjects[groups.index[groups == name]]) for name in pair)
    return len(case & control)


def are_paired(groups: pd.Series, subjects: pd.Series, pairs: Sequence[tuple[str, str]]) -> bool:
    """A paired test learns only from the pairs, so these must hold half of the smaller group in every contrast."""
    sizes = subjects[groups.index].groupby(groups).nunique()
    return all(paired_subjects(groups, subjects, pair) >= max(2, sizes[list(pair)].min() / 2) for pair in pairs)


def _known_subject(traits: pd.DataFrame) -> str | None:
    known = [
        str(name)
        for name in traits
        if is_named(str(name), SUBJECT) and 1 < traits[name].nunique() < traits[name].count()
    ]
    if len({tuple(pd.factorize(traits[name])[0]) for name in known}) > 1:
        raise InputError(f"Each of {listing(known)} may say whose a sample is. Name the right one with --subject.")
    return known[0] if known else None
