"""Tables and figures as bytes. Reading them back runs no code, as a pickle would."""

import json
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from genetrellis.reports.blocks import Figure

Piece = tuple[str, str, bytes]
"""Its kind, name and content."""
_PIECE = "\0piece"


def packed_pieces(pieces: Sequence[Piece], compression: str | None = None) -> bytes:
    """An Arrow stream with a row for each."""
    return _stream(pa.table(list(zip(*pieces, strict=True)), ["kind", "name", "content"]), compression)


def unpacked_pieces(content: bytes) -> list[Piece]:
    return [tuple(row.values()) for row in pa.ipc.open_stream(content).read_all().to_pylist()]


def packed_table(table: pd.DataFrame) -> bytes:
    # Arrow takes no name twice and no column of mixed types, and a user's traits can bring either.
    numbered = table.set_axis([f"column {position}" for position in range(table.shape[1])], axis=1)
    mixed = [name for name, column in numbered.items() if pd.api.types.infer_dtype(column).startswith("mixed")]
    arrow = pa.Table.from_pandas(numbered.astype(dict.fromkeys(mixed, "str")), nthreads=1)
    names = {b"names": json.dumps(table.columns.tolist())}
    return _stream(arrow.replace_schema_metadata(arrow.schema.metadata | names))


def unpacked_table(content: bytes) -> pd.DataFrame:
    arrow = pa.ipc.open_stream(content).read_all()
    return arrow.to_pandas().set_axis(json.loads(arrow.schema.metadata[b"names"]), axis=1)


def packed_figure(figure: Figure) -> bytes:
    """JSON, in which each table, series and array is the number of a piece."""
    pieces: list[Piece] = []

    def as_json(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        pieces.append(_piece(value))
        return {_PIECE: len(pieces) - 1}

    outline = json.dumps(vars(figure), default=as_json)
    return packed_pieces([*pieces, ("outline", "", outline.encode())])


def unpacked_figure(content: bytes) -> Figure:
    *pieces, (_, _, outline) = unpacked_pieces(content)

    def from_json(fields: Mapping[str, Any]) -> object:
        return _value(pieces[fields[_PIECE]]) if fields.keys() == {_PIECE} else fields

    return Figure(**json.loads(outline, object_hook=from_json))


def _piece(value: object) -> Piece:
    if isinstance(value, pd.DataFrame):
        return "table", "", packed_table(value)
    if isinstance(value, pd.Series):
        return "series", "", packed_table(value.to_frame(value.name))
    if isinstance(value, np.ndarray):
        saved = BytesIO()
        np.save(saved, value, allow_pickle=False)
        return "array", "", saved.getvalue()
    raise TypeError(f"A figure cannot keep a {type(value).__name__}.")


def _value(piece: Piece) -> object:
    kind, _, content = piece
    if kind == "array":
        return np.load(BytesIO(content), allow_pickle=False)
    table = unpacked_table(content)
    return table if kind == "table" else table.iloc[:, 0]


def _stream(table: pa.Table, compression: str | None = None) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema, options=pa.ipc.IpcWriteOptions(compression=compression)) as writer:
        writer.write(table)
    return sink.getvalue().to_pybytes()
