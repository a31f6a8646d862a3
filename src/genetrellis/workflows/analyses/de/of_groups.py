"""The question of `--by` with `--case` and `--control`."""

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.design import GROUP
from genetrellis.analytics.expression.terms import Model
from genetrellis.errors import InputError
from genetrellis.options.de import ComparisonOptions
from genetrellis.workflows.analyses.de.question import Question
from genetrellis.workflows.selection.samples import control_of, covariates, grouped, is_split, level
from genetrellis.workflows.selection.subjects import complete_with_subjects, require_two_subjects, units_of
from genetrellis.workflows.selection.trait_types import NUMBER, stated_type, type_of
from genetrellis.workflows.wording import listing


def asks_for_groups(options: ComparisonOptions, traits: pd.DataFrame) -> bool:
    """A number gives a slope, unless some of its values are named as groups, or it holds only 0 and 1."""
    if not options.by or options.test or options.contrast:
        return False
    if is_split(traits, options.by):
        return True
    name, kind = stated_type(traits, options.by)
    if kind == "number" and (options.case or options.control):
        raise InputError(f"--by {options.by} asks for a slope, which has no --case or --control. Leave those out.")
    if kind:
        return kind == "factor"
    is_amount = type_of(traits[name]) == "number" and set(traits[name].dropna()) != {0, 1}
    return bool(options.case or options.control) or not is_amount


def question_of_groups(
    options: ComparisonOptions, traits: pd.DataFrame, chosen: pd.DataFrame, notes: list[str]
) -> Question:
    by = str(options.by)
    groups, holding = grouped(chosen, by if is_split(traits, by) else stated_type(traits, by)[0])
    adjusted = covariates(traits, options.covariate).loc[chosen.index]
    pairs = _pairs(options, groups, holding)
    known, subjects = complete_with_subjects(
        chosen, pd.concat([groups, adjusted], axis=1), options.subject, groups.name, notes
    )
    groups = _replicated(groups[known.index], subjects, pairs, notes)
    subjects = None if subjects is None else subjects[groups.index]
    table = pd.concat([groups.rename(GROUP), adjusted.loc[groups.index]], axis=1)
    model, sizes = Model.of([(name,) for name in table], table), units_of(groups, subjects).groupby(groups).nunique()
    return Question(
        table,
        model,
        [model.difference(GROUP, *pair) for pair in pairs],
        [f"{case} ({sizes[case]}) against {control} ({sizes[control]})" for case, control in pairs],
        [groups.index[groups.isin(pair)] for pair in pairs],
        [GROUP],
        groups,
        subjects,
    )


def _replicated(
    groups: pd.Series, subjects: pd.Series | None, pairs: list[tuple[str, str]], notes: list[str]
) -> pd.Series:
    """The groups that have at least two units."""
    for name in dict.fromkeys(name for pair in pairs for name in pair):
        if len(samples := groups.index[groups == name]) < 2:
            held = f"only the sample {samples[0]}" if len(samples) else "no complete sample"
            raise InputError(f"The group {name} has {held}. A comparison needs at least two in each group.")
        require_two_subjects(samples, name, subjects)
    sizes = units_of(groups, subjects).groupby(groups).nunique()
    if len(alone := sizes.index[sizes < 2]):
        notes.append(
            f"Groups of one sample or subject give no estimate of variance and are left out: {listing(alone)}."
        )
    return groups[~groups.isin(alone)]


def _pairs(options: ComparisonOptions, groups: pd.Series, holding: str | None) -> list[tuple[str, str]]:
    levels = sorted(groups.dropna().unique())
    cases, controls = ([level(groups, name) for name in names] for names in (options.case, options.control))
    if not cases and not controls and len(levels) > 2:
        raise InputError(
            f"Say what to compare: name the control group with --control, or test for any difference with --test "
            f"{groups.name}. {groups.name} has: {listing(levels, 30)}."
            + (f" For a slope, write --by {groups.name}:number." if groups.dropna().str.fullmatch(NUMBER).all() else "")
        )
    if not cases and not controls:
        controls = [control_of(groups, holding)]
    if controls and not cases:
        cases = [name for name in levels if name not in controls]
    if len(levels) == 2 and not controls and cases:
        controls = [name for name in levels if name not in cases]
    if not cases or not controls:
        raise InputError(f"Say what to compare with --case and --control. {groups.name} has: {listing(levels, 30)}.")
    pairs = [(str(case), str(control)) for case, control in np.broadcast(cases, controls)]
    if same := [case for case, control in pairs if case == control]:
        raise InputError(f"{same[0]} is both --case and --control. Name two different groups.")
    return list(dict.fromkeys(pairs))
