"""Tables as text that a spreadsheet opens safely."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_NAME_COLUMNS = ("gene", "partner", "seed", "set", "id", "sample", "name", "motif", "chrom", "mark", "group")
_LABEL_COLUMNS = ("predicted", "observed", "condition", "leading_edge", "first_genes", "list", "against")
_SIGNS_OR_NUMBER = r"\s*[+-]([\s/+-]*|[\d.]+([eE][+-]?\d+)?)"


def to_tsv(table: pd.DataFrame) -> bytes:
    safe = inert(table)
    return tab_separated(safe.columns.to_frame().T) + tab_separated(safe)


def tab_separated(table: pd.DataFrame) -> bytes:
    """The rows as `DataFrame.to_csv` writes them, in a fraction of its time."""
    if table.empty:
        return b""
    columns = [_cells(column) for _, column in table.items()]
    if len(columns) == 1:
        # Readers would skip an empty line.
        columns = [pc.replace_substring_regex(columns[0], "^$", '""')]
    lines = pc.binary_join_element_wise(*columns, pa.scalar("\t", pa.large_string()))
    whole = pc.binary_join(pa.LargeListArray.from_arrays([0, len(lines)], lines), pa.scalar("\n", pa.large_string()))
    return whole[0].as_buffer().to_pybytes() + b"\n"


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype == np.float64:
        return _decimals(column.to_numpy()).fill_null("")
    if pd.api.types.is_integer_dtype(column):
        return pa.array(column).cast(pa.large_string()).fill_null("")
    texts = column.astype("str").fillna("")
    if (is_special := texts.str.contains('[\t\r\n"]')).any():
        texts = texts.mask(is_special, '"' + texts.str.replace('"', '""') + '"')
    return pa.table({"texts": texts})["texts"].combine_chunks()


def _decimals(values: np.ndarray) -> pa.Array:
    """Arrow finds the same digits as Python, and faster. It differs in whole numbers and in its use of exponents."""
    texts = pa.array(values, from_pandas=True).cast(pa.large_string())
    differs = (np.abs(values) < 1e-4) | (np.abs(values) >= 1e9) | (values == np.floor(values))
    return pc.replace_with_mask(texts, differs, pa.array(map(repr, values[differs].tolist()), pa.large_string()))


def from_tsv(path: Path) -> pd.DataFrame:
    """A table that `to_tsv` wrote, as it was."""
    settings = {"keep_default_na": False, "na_values": [""], "low_memory": False}
    table = pd.read_csv(path, sep="\t", dtype=dict.fromkeys(_NAME_COLUMNS + _LABEL_COLUMNS, "str"), **settings)
    for name, texts in table.select_dtypes("str").items():
        table[name] = _unquoted(texts)
    return table.set_axis(_unquoted(pd.Series(table.columns, dtype="str")), axis=1)


def inert(table: pd.DataFrame) -> pd.DataFrame:
    """Puts an apostrophe before each text that a spreadsheet would run as a formula."""
    safe = table.set_axis(_quoted(pd.Series(table.columns, dtype="str")), axis=1)
    for position, (_, column) in enumerate(table.items()):
        if pd.api.types.is_string_dtype(column.dtype):
            safe.isetitem(position, _quoted(column.astype("str")))
    return safe


def _quoted(texts: pd.Series) -> pd.Series:
    is_formula = _is_formula(texts)
    return texts.mask(is_formula, "'" + texts) if is_formula.any() else texts


def _unquoted(texts: pd.Series) -> pd.Series:
    return texts.mask(texts.str.startswith("'") & _is_formula(texts.str[1:]), texts.str[1:])


def _is_formula(texts: pd.Series) -> pd.Series:
    """Signs alone, as in a strand or the genotype +/-, and a signed number are none.

    Text that already has the apostrophe gets another, so that it reads back with its own.
    """
    is_formula = texts.str.contains("[=@+-]")
    # pandas tries these two patterns on one text after another, so they get only the few that can match.
    signed = texts[is_formula]
    is_formula[is_formula] = (signed.str.match(r"'*\s*[=@+-]") & ~signed.str.fullmatch(_SIGNS_OR_NUMBER)).to_numpy()
    return is_formula
