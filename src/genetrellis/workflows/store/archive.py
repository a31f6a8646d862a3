"""A run's tables and files as the graph keeps them, so that a stored run is returned without computing."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

from genetrellis.reports.delimited import to_tsv


@dataclass(frozen=True)
class Archive:
    tables: Mapping[str, pd.DataFrame]
    preview: pd.DataFrame
    files: Mapping[str, bytes]
    """Figures, the report and the rest. The tables' own files are written from the tables."""

    def all_files(self) -> dict[str, bytes]:
        return {**{f"{name}.tsv": to_tsv(table) for name, table in self.tables.items()}, **self.files}

    def packed(self) -> bytes:
        """An Arrow stream with a row for each piece. A table is itself such a stream."""
        pieces = [
            ("preview", "", _packed_table(self.preview)),
            *(("table", name, _packed_table(table)) for name, table in self.tables.items()),
            *(("file", name, content) for name, content in self.files.items()),
        ]
        return _stream(pa.table(list(zip(*pieces, strict=True)), ["kind", "name", "content"]), "zstd")

    @classmethod
    def unpacked(cls, content: bytes) -> "Archive":
        (_, _, preview), *pieces = (row.values() for row in pa.ipc.open_stream(content).read_all().to_pylist())
        return cls(
            {name: _unpacked_table(piece) for kind, name, piece in pieces if kind == "table"},
            _unpacked_table(preview),
            {name: piece for kind, name, piece in pieces if kind == "file"},
        )


def _stream(table: pa.Table, compression: str | None = None) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema, options=pa.ipc.IpcWriteOptions(compression=compression)) as writer:
        writer.write(table)
    return sink.getvalue().to_pybytes()


def _packed_table(table: pd.DataFrame) -> bytes:
    # Arrow takes no name twice and no column of mixed types, and a user's traits can bring either.
    numbered = table.set_axis([f"column {position}" for position in range(table.shape[1])], axis=1)
    mixed = [name for name, column in numbered.items() if pd.api.types.infer_dtype(column).startswith("mixed")]
    arrow = pa.Table.from_pandas(numbered.astype(dict.fromkeys(mixed, "str")), nthreads=1)
    names = {b"names": json.dumps(table.columns.tolist())}
    return _stream(arrow.replace_schema_metadata(arrow.schema.metadata | names))


def _unpacked_table(content: bytes) -> pd.DataFrame:
    arrow = pa.ipc.open_stream(content).read_all()
    return arrow.to_pandas().set_axis(json.loads(arrow.schema.metadata[b"names"]), axis=1)
