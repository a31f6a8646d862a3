"""The labelled samples of a panel: their outcome, subjects, batches and covariates."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from genetrellis.analytics.biomarkers.outcomes import Amounts, Classes, Outcome, Survival
from genetrellis.errors import InputError
from genetrellis.options.biomarkers import BiomarkerOptions
from genetrellis.workflows.selection.follow_up import follow_up, require_events, times_of
from genetrellis.workflows.selection.samples import complete, control_of, covariates, grouped, is_split, level, picked
from genetrellis.workflows.selection.subjects import describe_subjects, subjects_of
from genetrellis.workflows.selection.trait_types import refuse_censored, stated_type, trait, typed
from genetrellis.workflows.wording import listing

Kind = Literal["classes", "survival", "number"]

_LEAST_IN_A_CLASS = 4
_LEAST_EVENTS = 8
_LEAST_SUBJECTS = 12
_MOST_CLASSES = 30


@dataclass(frozen=True)
class Observed:
    """An outcome in the samples' own words."""

    kind: Kind
    table: pd.DataFrame
    """By sample: the class, the number, or the time and the event."""
    levels: list[str]
    """The classes. Of two, the second is the positive one."""

    @property
    def values(self) -> pd.Series:
        return self.table.iloc[:, 0]

    @property
    def outcome(self) -> Outcome:
        if self.kind == "classes":
            return Classes(pd.Index(self.levels).get_indexer(self.values))
        if self.kind == "number":
            return Amounts(self.values.to_numpy(float))
        return Survival(**vars(times_of(self.table)))

    def of(self, samples: pd.Index) -> "Observed":
        return Observed(self.kind, self.table.loc[samples], self.levels)

    def describe(self) -> str:
        if self.kind == "classes":
            sizes = self.values.value_counts()
            counted = [f"{name} ({sizes[name]})" for name in self.levels[::-1]]
            return (" against " if len(self.levels) == 2 else ", ").join(counted)
        if self.kind == "number":
            return f"{self.values.name} as a number, in {len(self.table):,} samples"
        events = self.table.iloc[:, 1].sum()
        return f"survival by {self.values.name}, in {len(self.table):,} samples with {events:,.0f} events"


@dataclass(frozen=True)
class Labelled:
    observed: Observed
    """In order of the samples' names."""
    covariates: pd.DataFrame
    """With the batch first, if there is one."""
    subjects: pd.Series | None

    @property
    def names(self) -> pd.Index:
        return self.observed.table.index

    def describe(self) -> str:
        return self.observed.describe() + describe_subjects(self.subjects)


def labelled_samples(traits: pd.DataFrame, options: BiomarkerOptions, notes: list[str]) -> Labelled:
    observed = _observed(traits, picked(traits, options.where).sort_index(), options)
    if observed.kind != "classes" and options.lfc:
        raise InputError("--lfc is a fold change between classes, and this outcome has none. Leave it out.")
    batch = [f"{trait(traits, options.batch).name}:factor"] if options.batch else []
    adjusted = covariates(traits, [*batch, *options.covariate]).loc[observed.table.index]
    if observed.kind != "classes" and len(twice := adjusted.columns.intersection(observed.table.columns)):
        raise InputError(f"{twice[0]} is the outcome, so it cannot also be a batch or a covariate. Leave that out.")
    observed = observed.of(complete(pd.concat([observed.table, adjusted], axis=1), notes).index)
    subjects = subjects_of(traits.loc[observed.table.index], options.subject, observed.values.name)
    _require_enough(observed, subjects)
    return Labelled(observed, adjusted.loc[observed.table.index], subjects)


def _observed(traits: pd.DataFrame, chosen: pd.DataFrame, options: BiomarkerOptions) -> Observed:
    if options.time and options.event:
        return Observed("survival", follow_up(chosen, options.time, options.event), [])
    by = str(options.by)
    if not is_split(traits, by):
        name, stated = stated_type(traits, by)
        refuse_censored(traits, name, stated)
        if stated == "number" or not (options.case or options.control):
            values = typed(traits, by)[chosen.index]
            # Two values are two classes, whatever they are called.
            if values.dtype == float and (stated or values.nunique() != 2):
                if options.case or options.control:
                    raise InputError(f"--by {by} has no classes for --case and --control. Leave them out.")
                return Observed("number", values.to_frame(), [])
        by = name
    groups, holding = grouped(chosen, by)
    levels = _levels(groups, options.case or (None if options.control else holding), options.control)
    return Observed("classes", groups[groups.isin(levels) | groups.isna()].to_frame(), levels)


def _require_enough(observed: Observed, subjects: pd.Series | None) -> None:
    units, word = (observed.table.index.to_series(), "samples") if subjects is None else (subjects, "subjects")
    if observed.kind == "classes":
        sizes = units.groupby(observed.values).nunique().reindex(observed.levels, fill_value=0)
        if sizes.min() < _LEAST_IN_A_CLASS:
            raise InputError(
                f"The class {sizes.idxmin()} has {sizes.min()} {word}, and a panel needs at least "
                f"{_LEAST_IN_A_CLASS}. Leave it out with --where, or add samples."
            )
    elif units.nunique() < _LEAST_SUBJECTS:
        raise InputError(
            f"Only {units.nunique()} {word} have {listing(observed.table.columns)}, which is too few: a panel needs "
            f"at least {_LEAST_SUBJECTS}. Select more samples with --where, or add samples."
        )
    elif observed.kind == "survival":
        require_events(observed.table, subjects, _LEAST_EVENTS)
    elif units[observed.values != observed.values.mode().iloc[0]].nunique() < _LEAST_IN_A_CLASS:
        raise InputError(f"All or nearly all {word} have the same {observed.values.name}, so it cannot be predicted.")


def _levels(groups: pd.Series, case: str | None, control: str | None) -> list[str]:
    levels = sorted(groups.dropna().unique())
    if not 2 <= len(levels) <= _MOST_CLASSES:
        raise InputError(
            f"{groups.name} has {len(levels)} levels ({listing(levels)}), but a panel takes 2 to {_MOST_CLASSES}. "
            "Give --by a trait that names each sample's class."
        )
    if len(levels) == 2 and not (case or control):
        control = control_of(groups, None)
    named = [level(groups, name) for name in (control, case) if name]
    if len(named) == 1 and len(levels) == 2:
        [other] = set(levels).difference(named)
        return [other, *named] if case else [*named, other]
    if named and len(set(named)) != 2:
        raise InputError(f"Give --case and --control as two of {listing(levels)}, or neither to tell all apart.")
    return named or levels
