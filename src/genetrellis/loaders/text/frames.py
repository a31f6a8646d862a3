"""Read a DataFrame, Series or dict as a table. Its header is known, and its numbers never become text."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.errors import FileError
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.columns import MAX_CELLS, Columns
from genetrellis.loaders.text.rows import SAMPLE_ROWS, Dialect, Row
from genetrellis.loaders.text.tables import MISSING, FileTable
from genetrellis.options.objects import InMemory

_SAMPLE_CELLS = 4_000
_LEAST_SAMPLE_ROWS = 20
_NAMES_ROWS = (*known.GENE, *known.SAMPLE, *chain.from_iterable(known.GENE_PAIRS))


def as_frame(path: InMemory) -> pd.DataFrame:
    """The object as a table whose columns are named by text. An index that names the rows is also its first columns."""
    if path.frame is None:
        frame = _table_of(path)
        if isinstance(frame.columns, pd.MultiIndex):
            names = ["_".join(filter(None, map(cell_text, levels))) for levels in frame.columns]
        else:
            names = list(map(cell_text, frame.columns))
        frame, index = frame.set_axis(names, axis=1), frame.index
        levels = [index.get_level_values(level) for level in range(index.nlevels)]
        named = [
            pd.Series(level.array, index, name=cell_text(level.name))
            for level in levels
            if cell_text(level.name) not in filter(None, names) and (path.kind == "dict" or _names_rows(level, names))
        ]
        path.frame = pd.concat([*named, frame], axis=1) if named else frame
    return path.frame


def frame_table(path: InMemory) -> FileTable:
    frame = as_frame(path)
    if frame.empty:
        raise FileError(path, "it is empty", "Check the steps that made it.")
    width = frame.shape[1]
    head = frame.iloc[: min(SAMPLE_ROWS, max(_LEAST_SAMPLE_ROWS, _SAMPLE_CELLS // width))].astype(object).to_numpy()
    rows = [Row(line, list(map(cell_text, cells))) for line, cells in enumerate(head.tolist(), 2)]
    return FileTable(Dialect(path, "\t", ""), [], list(frame) if any(frame) else [], False, rows, width, width)


def frame_columns(table: FileTable, text: Sequence[int], numbers: Sequence[int]) -> Columns:
    frame = as_frame(table.path)  # type: ignore[arg-type]
    if len(frame) * (len(text) + len(numbers)) > MAX_CELLS:
        problem = f"the table has more than the limit of {MAX_CELLS:,} values"
        raise FileError(table.path, problem, "Keep only the rows and columns you need.")
    chosen = frame.iloc[:, list(numbers)]
    if not all(dtype.kind in "iuf" for dtype in chosen.dtypes):
        chosen = pd.DataFrame({column: _parsed(table, column, frame.iloc[:, column]) for column in numbers})
    values = chosen.to_numpy(np.float64, copy=True, na_value=np.nan)
    if (infinite := table.refuses(values)).any():
        row, place = np.argwhere(infinite)[0]
        raise _no_number(table, numbers[place], row, values[row, place])
    words = [as_text(frame.iloc[:, column]) for column in text]
    return Columns(words, values, np.arange(2, len(frame) + 2, dtype=np.uint32))


def as_text(values: pd.Series | pd.Index) -> pa.DictionaryArray:
    """Only the distinct values are converted. A missing one is empty."""
    try:
        codes, distinct = pd.factorize(values, use_na_sentinel=False)
    except TypeError:  # lists and sets have no hash
        codes, distinct = pd.factorize(values.map(cell_text))
    if pd.api.types.infer_dtype(distinct) == "string":
        texts = pc.utf8_trim_whitespace(pa.array(distinct.array, from_pandas=True).cast(pa.string()).fill_null(""))
    else:
        texts = pa.array(map(cell_text, distinct), pa.string())
    texts = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
    return texts.dictionary_encode().take(codes)


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float | np.floating):
        # pandas turns whole numbers, such as Entrez identifiers, into floats as soon as one is missing.
        return str(cell).removesuffix(".0") if cell == cell else ""
    if isinstance(cell, Collection):
        return ";".join(map(cell_text, members(cell)))
    return "" if pd.isna(cell) else str(cell).removesuffix(" 00:00:00")


def members(value: Any) -> list[Any]:
    """The items of a dict's value. A set has no order of its own, so it is sorted."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return list(value) if pd.api.types.is_list_like(value) else [value]


def with_categories(traits: pd.DataFrame, given: pd.DataFrame) -> pd.DataFrame:
    """A categorical column holds labels, even if they are numbers, as those of batches often are."""
    labelled = traits.columns.intersection(given.select_dtypes("category").columns)
    labels = {name: traits[name].astype(object).map(cell_text, na_action="ignore").astype("str") for name in labelled}
    return traits.assign(**labels)


def _table_of(path: InMemory) -> pd.DataFrame:
    content = path.content
    if path.kind == "AnnData":
        return content.obs
    if path.kind == "dict":
        items = list(map(members, content.values()))
        keys = pd.Index(list(content), dtype=object, tupleize_cols=False).repeat(list(map(len, items)))
        content = pd.Series(list(chain.from_iterable(items)), keys, object)
    return content.to_frame(cell_text(content.name)) if isinstance(content, pd.Series) else content


def _names_rows(index: pd.Index, columns: list[str]) -> bool:
    """Whole numbers may be Entrez identifiers, or what is left of the rows' numbers after sorting and filtering."""
    if index.name is not None or not pd.api.types.is_integer_dtype(index):
        return True
    is_count = 0 in index or (isinstance(index, pd.RangeIndex) and index.start != 1 and len(index) > 2)
    return not is_count and not any(known.is_named(name, _NAMES_ROWS) for name in columns)


def _parsed(table: FileTable, column: int, cells: pd.Series) -> np.ndarray:
    """A column of mixed types, or of numbers as text."""
    values = np.empty(len(cells))
    for row, cell in enumerate(cells.tolist()):
        try:
            values[row] = float(cell)
        except (TypeError, ValueError):
            if cell_text(cell) not in MISSING:
                raise _no_number(table, column, row, cell) from None
            values[row] = np.nan
    return values


def _no_number(table: FileTable, column: int, row: int, cell: object) -> FileError:
    problem = f"'{cell_text(cell)[:40]}' in {table.label(column)} is not a finite number"
    return FileError(table.path, problem, "Correct the value.", int(row) + 2)
