"""The indexes of a gene catalogue, each built when it is first needed."""

from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.loaders.genes.forms import as_r_names

Spelling = Literal["as written", "upper", "upper with dots"]

_JOINED = ("previous", "aliases", "accessions")


class Lookups:
    """The keys in each column, and the genes, by row of the catalogue, that bear them. A key may fit several genes."""

    def __init__(self, genes: pd.DataFrame) -> None:
        self._genes = genes
        self._indexes: dict[tuple[str, Spelling], tuple[pa.Array, np.ndarray]] = {}

    def find(self, column: str, wanted: pa.Array, spelling: Spelling = "upper") -> tuple[np.ndarray, np.ndarray]:
        """Every fit, as a position in `wanted` and a row of the catalogue, in order and without repeats."""
        if (column, spelling) not in self._indexes:
            self._indexes[column, spelling] = self._index(column, spelling)
        keys, rows = self._indexes[column, spelling]
        encoded = wanted.dictionary_encode()
        codes = pc.index_in(keys, value_set=encoded.dictionary).fill_null(-1).to_numpy()
        found = codes >= 0
        fits = pd.DataFrame({"code": codes[found], "row": rows[found]}).drop_duplicates()
        asked = pd.DataFrame({"code": encoded.indices.to_numpy(), "position": np.arange(len(wanted))})
        pairs = asked.merge(fits, on="code")
        return pairs["position"].to_numpy(), pairs["row"].to_numpy()

    def _index(self, column: str, spelling: Spelling) -> tuple[pa.Array, np.ndarray]:
        keys, rows = pa.array(self._genes[column].astype("str"), pa.large_string()), np.arange(len(self._genes))
        if isinstance(keys, pa.ChunkedArray):
            keys = keys.combine_chunks()
        if spelling != "as written":
            keys = pc.ascii_upper(keys)
        if column in _JOINED:
            lists = pc.split_pattern(keys, "|")
            keys, rows = lists.flatten(), pc.list_parent_indices(lists).to_numpy()
        return as_r_names(keys) if spelling == "upper with dots" else keys, rows
