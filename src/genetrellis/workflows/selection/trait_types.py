"""Whether a trait is a factor or a number. Every analysis takes the answer from here."""

import re
from typing import Literal

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.text.column_names import (
    BATCH,
    EVENT,
    FOLLOW_UP,
    GROUP,
    LABEL,
    QUANTITY,
    SUBJECT,
    SURVIVAL_TIME,
    is_named,
)
from genetrellis.workflows.wording import listing, suggestion

TraitType = Literal["factor", "number"]

NUMBER = r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?"
_MOST_CODES = 10


def type_of(values: pd.Series) -> TraitType | None:
    """None where neither the whole name nor the values settle it. `values` are those of all the data set's samples."""
    name, filled = str(values.name), values.dropna()
    if is_named(name, BATCH, SUBJECT, LABEL):
        return "factor"
    numbers = pd.to_numeric(filled, errors="coerce").dropna().astype(float)
    # Text among mostly numbers may be a slip, and is no reason to take each number as a level.
    if 2 * len(numbers) <= len(filled):
        return "factor"
    if is_named(name, QUANTITY, SURVIVAL_TIME):
        return "number"
    # Codes such as 01 and 1.10 were kept as text when the sheet was read.
    if len(numbers) == len(filled) and not pd.api.types.is_numeric_dtype(values):
        return "factor"
    if (numbers % 1 != 0).any():
        return "number"
    if filled.nunique() <= 2:
        return "factor"
    if not _may_be_codes(numbers):
        return "number"
    return "factor" if is_named(name, GROUP) else None


def stated_type(traits: pd.DataFrame, term: str) -> tuple[str, str | None]:
    """The trait's own name, and the type that `NAME:factor` or `NAME:number` states."""
    parts = None if term in traits else re.fullmatch(r"(.+):(factor|number)", term)
    return str(trait(traits, parts[1] if parts else term).name), parts[2] if parts else None


def typed(traits: pd.DataFrame, term: str) -> pd.Series:
    """The trait of `NAME`, `NAME:factor` or `NAME:number`: text for a factor, floats for a number."""
    name, kind = stated_type(traits, term)
    values = traits[name]
    kind = kind or type_of(values)
    if kind is None:
        held = listing(as_levels(values.dropna().drop_duplicates().sort_values()), 6)
        raise InputError(
            f"The values of {name} ({held}) may be labels or amounts, and the result depends on it. "
            f"Write {name}:factor for labels, or {name}:number for amounts."
        )
    return as_levels(values) if kind == "factor" else as_numbers(values, "is no number", f", or write {name}:factor")


def is_censored(traits: pd.DataFrame, name: str) -> bool:
    """Whether a trait is known to be a survival time: by its whole name, or as a `time` beside an `event`."""
    has_events = any(is_named(str(other), EVENT) for other in traits)
    return is_named(name, SURVIVAL_TIME) or (is_named(name, FOLLOW_UP) and has_events)


def refuse_censored(traits: pd.DataFrame, name: str, stated: str | None = None) -> None:
    """A `stated` type overrules only what the other traits suggest."""
    if is_named(name, SURVIVAL_TIME) or (is_censored(traits, name) and not stated):
        raise InputError(
            f"{name} is a survival time, and a patient whose follow-up ended early is no short survivor. "
            f"Give it as --time {name}, with --event for the trait that says whether the event was seen."
            + ("" if is_named(name, SURVIVAL_TIME) else f" If it is another kind of time, write {name}:number.")
        )


def all_typed(traits: pd.DataFrame, stated: pd.DataFrame) -> pd.DataFrame:
    """Every trait, for the tables that test them all. Those in `stated` keep the type that the run's options gave.

    A trait that is not settled counts as a factor, whose test is valid for labels and amounts alike. Text among
    numbers counts as missing. Survival times are left out, because no such test allows for censoring.
    """
    columns = {}
    for name, values in traits.items():
        if name not in stated and is_censored(traits, str(name)):
            continue
        is_number = stated[name].dtype == float if name in stated else type_of(values) == "number"
        columns[name] = pd.to_numeric(values, errors="coerce").astype(float) if is_number else as_levels(values)
    return pd.DataFrame(columns, traits.index)


def type_names(traits: pd.DataFrame) -> dict[str, TraitType]:
    """Of traits that have been given their types."""
    return {str(name): "number" if values.dtype == float else "factor" for name, values in traits.items()}


def trait(traits: pd.DataFrame, name: str) -> pd.Series:
    """The column of that name, in any letter case."""
    fitting = [name] if name in traits else [column for column in traits if column.casefold() == name.casefold()]
    if len(fitting) != 1:
        held = (
            f"They have: {listing(traits.columns, 30)}." if len(traits.columns) else "Add some with `ingest samples`."
        )
        raise InputError(f"The samples have no trait {name!r}.{suggestion(name, traits.columns)} {held}")
    return traits[fitting[0]]


def as_levels(values: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(values):
        values = values.astype(object).map(lambda number: f"{number:.15g}", na_action="ignore")
    return values.astype("str")


def as_numbers(values: pd.Series, fault: str, other_remedy: str) -> pd.Series:
    if not pd.api.types.is_numeric_dtype(values):
        filled = values.dropna().astype("str")
        if len(texts := filled[~filled.str.fullmatch(NUMBER)]):
            raise InputError(
                f"{values.name} {fault}: sample {texts.index[0]} has {texts.iloc[0]!r}. Leave the cell empty if its "
                f"value is unknown, then drop the data set and load it again{other_remedy}."
            )
    return values.astype(float)


def _may_be_codes(numbers: pd.Series) -> bool:
    """Whole numbers look like labels if they repeat and are few, or leave no gap, or all repeat equally often."""
    sizes = numbers.value_counts()
    are_few = len(sizes) <= min(_MOST_CODES, len(numbers) / 2)
    have_no_gap = len(sizes) == numbers.max() - numbers.min() + 1
    return bool(sizes.max() > 1 and (are_few or have_no_gap or sizes.nunique() == 1))
