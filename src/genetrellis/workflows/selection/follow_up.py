"""The censored times of `--time` and `--event`."""

import pandas as pd

from genetrellis.analytics.stats.survival import FollowUp
from genetrellis.errors import InputError
from genetrellis.loaders.text.column_names import CENSORED_LEVEL, CENSORING, EVENT_LEVEL, is_named
from genetrellis.workflows.selection.samples import grouped
from genetrellis.workflows.selection.trait_types import as_numbers, trait
from genetrellis.workflows.wording import listing

LEAST_EVENTS = 5


def follow_up(traits: pd.DataFrame, time: str, event: str) -> pd.DataFrame:
    """Two columns under the traits' names: the time, and 1 for an event or 0. Either may be missing."""
    times = as_numbers(trait(traits, time), "must be a number for --time", "")
    if len(negative := times[times < 0]):
        raise InputError(
            f"{times.name} is negative in {listing(negative.index)}, which no time of follow-up can be. "
            f"Correct it, or leave those samples out with --where '{times.name}>=0'."
        )
    groups, holding = grouped(traits, event)
    if str(groups.name).casefold() == str(times.name).casefold():
        raise InputError(f"--time and --event both name {times.name}. --event says whether the event was seen.")
    levels = sorted(groups.dropna().unique())
    codes = {level: level == holding for level in levels} if holding else _event_codes(str(groups.name), levels)
    return pd.concat([times, groups.map(codes).astype(float)], axis=1)


def times_of(table: pd.DataFrame) -> FollowUp:
    """Of a `follow_up` without gaps."""
    return FollowUp(table.iloc[:, 0].to_numpy(float), table.iloc[:, 1].to_numpy() == 1)


def of_subjects(table: pd.DataFrame, subjects: pd.Series) -> pd.DataFrame:
    """A row for each subject, since a patient's event counts once however many samples were taken."""
    by_subject = table.groupby(subjects[table.index])
    if (differs := by_subject.nunique() > 1).any(axis=None):
        name = differs.any().idxmax()
        raise InputError(
            f"The samples of {subjects.name} {differs[name].idxmax()} differ in {name}, but a patient has one "
            "survival time. Choose one sample of each patient with --where."
        )
    return by_subject.first()


def require_events(table: pd.DataFrame, subjects: pd.Series | None, least: int = LEAST_EVENTS) -> None:
    """`table` is a `follow_up` without gaps."""
    times, events = table.iloc[:, 0], table.iloc[:, 1] == 1
    count = events.sum() if subjects is None else subjects[events.index[events]].nunique()
    if count < least:
        raise InputError(
            f"{events.name} shows {f'an event in only {count}' if count else 'no event in any'} of the subjects, and "
            f"at least {least} events are needed. Check --event and --where, or add patients."
        )
    if times.nunique() < 2:
        raise InputError(f"All samples have the same {times.name}. To compare those with an event, give --by instead.")


def _event_codes(name: str, levels: list[str]) -> dict[str, bool]:
    is_plain = all(is_named(level, EVENT_LEVEL, CENSORED_LEVEL) and not {"-", "."} & set(level) for level in levels)
    if not is_plain or is_named(name, CENSORING):
        raise InputError(
            f"{name} has the values {listing(levels)}, which do not say which of them is the event. Name that value, "
            f"as in --event '{name}={levels[-1] if levels else 1}'. All others then count as censored."
        )
    return {level: is_named(level, EVENT_LEVEL) for level in levels}
