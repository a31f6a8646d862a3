"""A run's tables and files as the graph keeps them, so that a stored run is returned without computing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from genetrellis.reports.delimited import to_tsv
from genetrellis.workflows.store.packing import packed_pieces, packed_table, unpacked_pieces, unpacked_table


@dataclass(frozen=True)
class Archive:
    tables: Mapping[str, pd.DataFrame]
    preview: pd.DataFrame
    files: Mapping[str, bytes]
    """Figures, the report and the rest. The tables' own files are written from the tables."""
    figures: Mapping[str, bytes] = field(default_factory=dict)
    """What each figure is drawn from, still packed."""

    @cached_property
    def all_files(self) -> dict[str, bytes]:
        return {**{f"{name}.tsv": to_tsv(table) for name, table in self.tables.items()}, **self.files}

    def packed(self) -> bytes:
        pieces = [
            ("preview", "", packed_table(self.preview)),
            *(("table", name, packed_table(table)) for name, table in self.tables.items()),
            *(("file", name, content) for name, content in self.files.items()),
            *(("figure", name, content) for name, content in self.figures.items()),
        ]
        return packed_pieces(pieces, "zstd")

    @classmethod
    def unpacked(cls, content: bytes) -> "Archive":
        (_, _, preview), *pieces = unpacked_pieces(content)
        return cls(
            {name: unpacked_table(piece) for kind, name, piece in pieces if kind == "table"},
            unpacked_table(preview),
            {name: piece for kind, name, piece in pieces if kind == "file"},
            {name: piece for kind, name, piece in pieces if kind == "figure"},
        )
