"""`scores:NAME:p<1e-5` in GENES: the genes of a run or source whose rows meet some conditions."""

import operator
import re

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.text.column_names import is_p_value
from genetrellis.loaders.text.tables import is_number
from genetrellis.workflows.selection.score_columns import find_column
from genetrellis.workflows.wording import listing

_SIGNS = {"<=": operator.le, ">=": operator.ge, "!=": operator.ne, "==": operator.eq}
_SIGNS |= {"<": operator.lt, ">": operator.gt, "=": operator.eq}
_CONDITION = re.compile(rf"\s*([^<>=!]+?)\s*({'|'.join(_SIGNS)})\s*(.+?)\s*")
# A comma inside a text or a number starts no condition.
_BETWEEN = re.compile(r"[,&:](?=[^,&:]*[<>=])")
_ABSOLUTE = re.compile(r"abs\((.+)\)|\|(.+)\|")


def filtered_genes(table: pd.DataFrame, name: str, conditions: str | None) -> tuple[list[str], list[str]]:
    """The genes with a row that meets all conditions and, if one is on a p-value, the genes that have that p-value."""
    meets, tested = pd.Series(True, table.index), None
    for condition in _BETWEEN.split(conditions) if conditions is not None else ():
        if not (parts := _CONDITION.fullmatch(condition)):
            raise InputError(
                f"{condition!r} is not a condition. Write one as in 'scores:{name}:p<1e-5', in quotes on the command "
                f"line. The columns are: {listing(table.columns[1:], 40)}."
            )
        wanted, sign, value = parts.groups()
        absolute = _ABSOLUTE.fullmatch(wanted)
        column = find_column(table.columns.tolist(), (absolute[1] or absolute[2]) if absolute else wanted, name)
        cells = table[column].dropna()
        meets &= _compared(cells, name, sign, value, is_absolute=bool(absolute)).reindex(table.index, fill_value=False)
        if is_p_value(column):
            tested = table[column].notna() if tested is None else tested & table[column].notna()
    return table["gene"][meets].unique().tolist(), [] if tested is None else table["gene"][tested].unique().tolist()


def _compared(cells: pd.Series, name: str, sign: str, value: str, *, is_absolute: bool) -> pd.Series:
    column, kind = f"The column {cells.name} of {name}", pd.api.types.infer_dtype(cells)
    if kind in ("integer", "floating", "mixed-integer-float", "empty"):
        if not is_number(value) or "," in value:
            raise InputError(
                f"{column} holds numbers, and {value!r} is not a number. Write a number such as 0.05 or 1e-5."
            )
        numbers = cells.astype(float)
        return _SIGNS[sign](numbers.abs() if is_absolute else numbers, float(value))
    if is_absolute or sign not in ("=", "==", "!="):
        raise InputError(f"{column} holds text. Compare it with = or !=.")
    texts, wanted = cells.astype(str).str.casefold(), value.strip("'\"").casefold()
    if not (texts == wanted).any():
        raise InputError(f"{column} has no value {value!r}. It has: {listing(cells.astype(str).unique(), 20)}.")
    return _SIGNS[sign](texts, wanted)
