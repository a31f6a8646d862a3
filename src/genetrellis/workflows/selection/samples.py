"""A data set's samples as an analysis takes them: picked, grouped and with covariates."""

import operator
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.text.column_names import CONTROL_LEVEL, is_named
from genetrellis.workflows.selection.trait_types import NUMBER, as_levels, as_numbers, refuse_censored, trait, typed
from genetrellis.workflows.wording import listing

if TYPE_CHECKING:
    from genetrellis.queries.entries import Entry
    from genetrellis.workflows.store.inputs import Inputs

_CONDITION = re.compile(r"\s*(.+?)\s*(>=|<=|!=|==?|>|<)\s*(.*?)\s*")
_COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_OPPOSITES = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "!=", "!=": "="}


def identify_traits(inputs: "Inputs", dataset: "Entry", traits: pd.DataFrame) -> None:
    """Each under its own name, so that a trait which is added later makes no earlier run differ."""
    for name, values in traits.sort_index().items():
        inputs.identify(dataset, f"trait {name}", values.index.tolist(), as_levels(values).fillna("").tolist())


def level(groups: pd.Series, name: str) -> str:
    """The level of that name, in any letter case."""
    levels = sorted(groups.dropna().unique())
    fitting = [name] if name in levels else [held for held in levels if held.casefold() == name.strip().casefold()]
    if len(fitting) != 1:
        raise InputError(f"No chosen sample has {groups.name} {name!r}. The levels are: {listing(levels, 30)}.")
    return fitting[0]


def control_of(groups: pd.Series, holding: str | None) -> str:
    """The control where no option names it: the other side of a split, or the one of two levels with a known name."""
    levels = sorted(groups.dropna().unique())
    control = next((name for name in levels if name != holding), None) if holding else known_control(levels)
    if len(levels) != 2 or control is None:
        raise InputError(
            f"Say what to compare: name the control group with --control. {groups.name} has: {listing(levels, 30)}."
        )
    return str(control)


def known_control(levels: list[str]) -> str | None:
    """The only level with the name of a control, or the 0 of 0 and 1."""
    known = ["0"] if levels == ["0", "1"] else [name for name in levels if is_named(name, CONTROL_LEVEL)]
    return known[0] if len(known) == 1 else None


def picked(traits: pd.DataFrame, where: Sequence[str]) -> pd.DataFrame:
    """The samples that meet every condition. Equalities on one trait are alternatives."""
    masks: dict[str, pd.Series] = {}
    for condition in where:
        if not (parts := _CONDITION.fullmatch(condition)):
            raise InputError(f"--where {condition} is not a condition. Write group=A, group!=B or 'age>70'.")
        holds = _holds(traits, *parts.groups()).fillna(False)
        key = parts[1].casefold() if parts[2] in ("=", "==") else condition
        masks[key] = masks.get(key, False) | holds
    chosen = traits[pd.DataFrame(masks, traits.index).all(axis=1)]
    if not len(chosen):
        raise InputError(f"No sample meets {' and '.join(where)}. Loosen --where.")
    return chosen


def is_split(traits: pd.DataFrame, by: str) -> bool:
    return by not in traits and bool(_CONDITION.fullmatch(by))


def grouped(traits: pd.DataFrame, by: str) -> tuple[pd.Series, str | None]:
    """Each sample's group, and for a split such as `age>70` the level at which it holds."""
    parts = None if by in traits else _CONDITION.fullmatch(by)
    if parts is None:
        return as_levels(trait(traits, by)), None
    name, comparison, value = parts[1], parts[2].replace("==", "="), parts[3]
    if comparison in _COMPARISONS:
        refuse_censored(traits, name)
    levels = {True: f"{name}{comparison}{value}", False: f"{name}{_OPPOSITES[comparison]}{value}"}
    return _holds(traits, name, comparison, value).map(levels).astype("str").rename(name), levels[True]


def covariates(traits: pd.DataFrame, terms: Sequence[str]) -> pd.DataFrame:
    """A column for each term: text for a factor, floats for a number."""
    columns = [typed(traits, term) for term in terms]
    return pd.DataFrame({values.name: values for values in columns}, traits.index)


def describe_covariates(table: pd.DataFrame) -> str:
    return ", ".join(
        f"{name} ({'a number' if values.dtype == float else f'{values.nunique()} levels'})"
        for name, values in table.items()
    )


def complete(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """The samples that have every one of these traits. The others are named."""
    for name, values in table.items():
        if values.isna().any():
            notes.append(f"Samples without {name} are left out: {listing(table.index[values.isna()])}.")
    return table.dropna()


def _holds(traits: pd.DataFrame, name: str, comparison: str, value: str) -> pd.Series:
    """True, false, or missing where the trait is."""
    by_name = name == "sample"
    values = traits.index.to_series(name=name) if by_name else trait(traits, name)
    if comparison in _COMPARISONS:
        if not re.fullmatch(NUMBER, value) or not as_levels(values).str.fullmatch(NUMBER).any():
            raise InputError(f"{name}{comparison}{value} needs numbers on both sides. For text, use = or !=.")
        numbers = as_numbers(values, f"needs numbers for {name}{comparison}{value}", "")
        holds = _COMPARISONS[comparison](numbers, float(value))
    else:
        levels = as_levels(values)
        wanted = [value] if (levels.str.casefold() == value.casefold()).any() else value.split(",")
        holds = levels.isin([level(levels, one) for one in wanted]) ^ (comparison == "!=")
    return holds.astype("boolean").mask(values.isna())
