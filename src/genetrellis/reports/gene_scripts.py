"""Tables as the scripts that the gene page loads. A page that is opened from disk can load nothing but scripts.

The rows are split into parts by their gene, so that one gene needs one small part. `gene_data.js` reads them.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.reports.numbers import is_number_column

SCRIPT_START = b"genetrellisData("
_CELLS_IN_A_PART = 50_000
_MOST_PARTS = 256


def script(content: Any) -> bytes:
    # Text that JSON.parse reads has no special key, whereas an object in a script has __proto__.
    return SCRIPT_START + json.dumps(json.dumps(content, separators=(",", ":"), allow_nan=False)).encode() + b");\n"


def count_parts(tables: Mapping[str, pd.DataFrame]) -> int:
    return min(1 + sum(table.size for table in tables.values()) // _CELLS_IN_A_PART, _MOST_PARTS)


def table_scripts(tables: Mapping[str, pd.DataFrame], about: Mapping[str, Any]) -> Iterator[bytes]:
    """First the head, which describes the columns, and then each part."""
    parts = count_parts(tables)
    filled = {name: table for name, table in tables.items() if len(table)}
    columns = {name: [_encoded(column) for _, column in table.items()] for name, table in filled.items()}
    yield script({**about, "tables": {name: [head for head, _ in encoded] for name, encoded in columns.items()}})
    split = {name: _split(table.index, parts) for name, table in filled.items()}
    for _ in range(parts):
        content = {}
        for name, pieces in split.items():
            genes, counts, rows = next(pieces)
            cells = [_cells(values[rows]) for _, values in columns[name]]
            content[name] = {"genes": genes, "counts": counts, "cells": cells}
        yield script(content)


def _encoded(column: pd.Series) -> tuple[dict[str, Any], np.ndarray]:
    """Numbers as they are, repeated texts as codes of their levels, and other values as JSON."""
    head: dict[str, Any] = {"name": column.name}
    if is_number_column(column):
        values = column.to_numpy(float, na_value=np.nan)
        return head | {"type": "float64", "isWhole": pd.api.types.is_integer_dtype(column)}, values
    if isinstance(column.dtype, pd.StringDtype) and 4 * column.nunique() < len(column):
        column = column.astype("category")
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = column.array.codes
        return head | {"type": codes.dtype.name, "levels": column.cat.categories.tolist()}, codes
    return head, column.to_numpy(object, na_value=None)


def _cells(values: np.ndarray) -> Any:
    return values.tolist() if values.dtype == object else b64encode(values.tobytes()).decode()


def _split(index: pd.Index, parts: int) -> Iterator[tuple[list[str], list[int], np.ndarray]]:
    """For each part, its genes, how many rows each has, and those rows."""
    codes, symbols = (index.codes, index.categories) if isinstance(index, pd.CategoricalIndex) else index.factorize()
    genes = symbols.to_numpy(object)
    part_of = np.array([zlib.crc32(gene.encode()) for gene in genes.tolist()], np.int64) % parts
    by_part = np.argsort(part_of, kind="stable")
    # Narrow numbers sort several times faster.
    places = np.argsort(by_part).astype(np.min_scalar_type(len(genes)))[codes]
    rows, counts = np.argsort(places, kind="stable"), np.bincount(places, minlength=len(genes))
    first_gene = np.searchsorted(part_of[by_part], np.arange(parts + 1))
    first_row = np.concatenate([[0], np.cumsum(counts)])[first_gene]
    for part in range(parts):
        chosen = slice(first_gene[part], first_gene[part + 1])
        yield genes[by_part[chosen]].tolist(), counts[chosen].tolist(), rows[first_row[part] : first_row[part + 1]]
