"""Tables as text that a spreadsheet opens safely."""

from pathlib import Path

import pandas as pd

_NAME_COLUMNS = ("gene", "partner", "seed", "set", "id", "sample", "name", "motif", "chrom", "mark", "group")
_LABEL_COLUMNS = ("predicted", "observed", "condition", "leading_edge", "first_genes", "list", "against")
_SIGNS_OR_NUMBER = r"\s*[+-]([\s/+-]*|[\d.]+([eE][+-]?\d+)?)"


def to_tsv(table: pd.DataFrame) -> bytes:
    return inert(table).to_csv(sep="\t", index=False, lineterminator="\n").encode()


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
    return texts.mask(_is_formula(texts), "'" + texts)


def _unquoted(texts: pd.Series) -> pd.Series:
    return texts.mask(texts.str.startswith("'") & _is_formula(texts.str[1:]), texts.str[1:])


def _is_formula(texts: pd.Series) -> pd.Series:
    """Signs alone, as in a strand or the genotype +/-, and a signed number are none.

    Text that already has the apostrophe gets another, so that it reads back with its own.
    """
    return texts.str.match(r"'*\s*[=@+-]") & ~texts.str.fullmatch(_SIGNS_OR_NUMBER)
