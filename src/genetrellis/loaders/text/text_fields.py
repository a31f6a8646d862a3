"""Read named columns of a table as a frame of text."""

from collections.abc import Mapping

import pandas as pd

from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.tables import FileTable


def read_text(table: FileTable, fields: Mapping[str, int]) -> pd.DataFrame:
    """Return the column at each position under its field's name, indexed by line."""
    distinct = list(dict.fromkeys(fields.values()))
    columns = read_columns(table, text=distinct)
    texts = {field: columns.text[distinct.index(at)].dictionary_decode().to_pandas() for field, at in fields.items()}
    return pd.DataFrame(texts).set_axis(columns.lines)
