"""Values as people read them, in reports and in the terminal."""

import json
from typing import Any

import numpy as np
import pandas as pd


def readable(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating):
        return _rounded(float(value), 4)
    return str(value)


def readable_numbers(column: pd.Series) -> list[str]:
    """With three digits, unless all are whole numbers, as ranks and counts with gaps are."""
    values = column.to_numpy(float, na_value=np.nan)
    known = ~np.isnan(values)
    digits = 1 if np.array_equal(values[known], values[known].round()) else 3
    texts = np.full(len(values), "", object)
    is_whole = _shows_whole(values, digits)
    for chosen, style in ((is_whole, ".0f"), (known & ~is_whole, f"#.{digits}g")):
        texts[chosen] = [format(value, style).removesuffix(".") for value in values[chosen].tolist()]
    return texts.tolist()


def _rounded(value: float, digits: int) -> str:
    return f"{value:.0f}" if _shows_whole(value, digits) else f"{value:#.{digits}g}".removesuffix(".")


def _shows_whole(value: Any, digits: int) -> Any:
    return (value == 0) | ((10 ** (digits - 1) <= abs(value)) & (abs(value) < 1e15))


def is_number_column(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)


def p_floor(draws: int) -> str:
    return f"p cannot fall below {1 / (draws + 1):.2g} with {draws:,} permutations"
