"""The labelled samples of a panel: their classes, subjects, batches and covariates."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.biomarkers import BiomarkerOptions
from genetrellis.workflows.selection.samples import complete, control_of, covariates, grouped, level, picked
from genetrellis.workflows.selection.subjects import describe_subjects, subjects_of
from genetrellis.workflows.selection.trait_types import trait
from genetrellis.workflows.wording import listing

_LEAST_SUBJECTS = 4
_MOST_CLASSES = 30


@dataclass(frozen=True)
class Labelled:
    groups: pd.Series
    """By sample, in order of name."""
    levels: list[str]
    """Of two, the second is the positive class."""
    covariates: pd.DataFrame
    """With the batch first, if there is one."""
    subjects: pd.Series | None

    @property
    def classes(self) -> np.ndarray:
        return pd.Index(self.levels).get_indexer(self.groups)

    def describe(self) -> str:
        sizes = self.groups.value_counts()
        counted = [f"{name} ({sizes[name]})" for name in self.levels[::-1]]
        return (" against " if len(self.levels) == 2 else ", ").join(counted) + describe_subjects(self.subjects)


def labelled_samples(traits: pd.DataFrame, options: BiomarkerOptions, notes: list[str]) -> Labelled:
    chosen = picked(traits, options.where).sort_index()
    groups, holding = grouped(chosen, options.by)
    levels = _levels(groups, options.case or (None if options.control else holding), options.control)
    groups = groups[groups.isin(levels) | groups.isna()]
    batch = [f"{trait(traits, options.batch).name}:factor"] if options.batch else []
    adjusted = covariates(traits, [*batch, *options.covariate]).loc[groups.index]
    groups = groups[complete(pd.concat([groups, adjusted], axis=1), notes).index]
    subjects = subjects_of(traits.loc[groups.index], options.subject, groups.name)
    sizes = (
        (groups.index.to_series() if subjects is None else subjects)
        .groupby(groups)
        .nunique()
        .reindex(levels, fill_value=0)
    )
    if sizes.min() < _LEAST_SUBJECTS:
        raise InputError(
            f"The class {sizes.idxmin()} has {sizes.min()} {'samples' if subjects is None else 'subjects'}, and "
            f"a panel needs at least {_LEAST_SUBJECTS}. Leave it out with --where, or add samples."
        )
    return Labelled(groups, levels, adjusted.loc[groups.index], subjects)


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
