"""The indexes of a gene catalogue, each built when it is first needed."""

from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.loaders.genes.forms import as_r_names


class Lookup:
    """Keys and the genes, by row of the catalogue, that bear them. A key may fit several genes."""

    def __init__(self, keys: pa.Array, rows: np.ndarray) -> None:
        self._keys = keys
        self._rows = rows

    def for_r_names(self) -> "Lookup":
        return Lookup(as_r_names(self._keys), self._rows)

    def find(self, wanted: pa.Array) -> tuple[np.ndarray, np.ndarray]:
        """Every fit, as a position in `wanted` and a row of the catalogue, in order and without repeats."""
        encoded = wanted.dictionary_encode()
        codes = pc.index_in(self._keys, value_set=encoded.dictionary).fill_null(-1).to_numpy()
        found = codes >= 0
        fits = pd.DataFrame({"code": codes[found], "row": self._rows[found]}).drop_duplicates()
        asked = pd.DataFrame({"code": encoded.indices.to_numpy(), "position": np.arange(len(wanted))})
        pairs = asked.merge(fits, on="code")
        return pairs["position"].to_numpy(), pairs["row"].to_numpy()


class Lookups:
    """All keys but those of `symbol` are in upper case."""

    def __init__(self, genes: pd.DataFrame) -> None:
        self._genes = genes

    @cached_property
    def symbol(self) -> Lookup:
        return Lookup(self._column("symbol"), np.arange(len(self._genes)))

    @cached_property
    def upper_symbol(self) -> Lookup:
        return self._single("symbol")

    @cached_property
    def dotted_symbol(self) -> Lookup:
        return self.upper_symbol.for_r_names()

    @cached_property
    def dotted_previous(self) -> Lookup:
        return self.previous.for_r_names()

    @cached_property
    def entrez(self) -> Lookup:
        return self._single("entrez")

    @cached_property
    def ensembl(self) -> Lookup:
        return self._single("ensembl")

    @cached_property
    def previous(self) -> Lookup:
        return self._joined("previous")

    @cached_property
    def aliases(self) -> Lookup:
        return self._joined("aliases")

    @cached_property
    def accessions(self) -> Lookup:
        return self._joined("accessions")

    def _column(self, name: str) -> pa.Array:
        column = pa.array(self._genes[name].astype("str"), pa.large_string())
        return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column

    def _single(self, name: str) -> Lookup:
        return Lookup(pc.ascii_upper(self._column(name)), np.arange(len(self._genes)))

    def _joined(self, name: str) -> Lookup:
        lists = pc.split_pattern(pc.ascii_upper(self._column(name)), "|")
        return Lookup(lists.flatten(), pc.list_parent_indices(lists).to_numpy())
