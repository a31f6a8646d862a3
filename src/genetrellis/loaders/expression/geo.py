"""Read expression data as GEO ships it: a series matrix, a family SOFT file or a DataSet."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from genetrellis.errors import FileError
from genetrellis.loaders.expression import soft
from genetrellis.loaders.expression.geo_traits import Traits
from genetrellis.loaders.expression.matrix import Matrix
from genetrellis.loaders.expression.probes import platform_names
from genetrellis.loaders.expression.soft import DOWNLOAD_AGAIN, Field, SoftTable
from genetrellis.loaders.genes.organisms import taxon_named
from genetrellis.loaders.text.columns import MAX_CELLS

_PLATFORM_TABLE = re.compile(rb'\s*"?#ID = ')
_NO_SYMBOL = re.compile(r"([A-Z]\d{5}|[A-Z]{2}\d{6}|[A-Z]{2}_\d+)(\.\d+)?|-.*|")


def is_geo(path: Path) -> bool:
    """Say whether the file starts as one of GEO's does. A platform's counts, so that `read_geo` can explain."""
    start = soft.peek(path)
    return soft.has_metadata(start) or _PLATFORM_TABLE.match(start) is not None


def read_geo(path: Path) -> Matrix:
    """Read the values by probe and GSM accession, with the samples' traits."""
    fields: list[Field] = []
    family = _Family(path)
    for item in soft.walk(path):
        if isinstance(item, Field):
            fields.append(item)
            family.add_field(item)
        elif item.kind in ("series_matrix", "dataset"):
            return _from_one_table(item, fields)
        else:
            family.add_table(item)
    if family.samples:
        return family.matrix(fields)
    keys = {field.key for field in fields}
    if keys & {"^platform", "^annotation", "#id"} and "^series" not in keys:
        remedy = "Give the series matrix or DataSet as the data, and this file with --probes."
        raise FileError(path, "this is the annotation of a platform, not expression data", remedy)
    raise FileError(path, "the file is cut off: it ends before the table of values", DOWNLOAD_AGAIN)


def read_geo_traits(path: Path) -> pd.DataFrame:
    """Read the traits of a series matrix's samples, by GSM accession. The file need not have a table of values."""
    fields = [item for item in soft.walk(path) if isinstance(item, Field)]
    if not (samples := _values(fields, "!sample_geo_accession")) or _values(fields, "^sample"):
        remedy = "Give the series matrix file, or a table with a row for each sample."
        raise FileError(path, "this GEO file cannot serve as a sample sheet", remedy)
    _add_series_traits(traits := Traits(), path, fields, samples)
    return traits.frame(samples)


def _from_one_table(section: SoftTable, fields: list[Field]) -> Matrix:
    table = section.layout()
    if table is None:
        raise _no_table(section.path, fields)
    is_dataset = section.kind == "dataset"
    # A full DataSet has annotation after its samples.
    columns = [i for i, name in enumerate(table.header) if i and (not is_dataset or name.upper().startswith("GSM"))]
    samples = [table.header[column] for column in columns]
    if not samples or not all(samples) or len(set(samples)) < len(samples):
        problem = "the table's header does not name each sample once"
        raise FileError(section.path, problem, DOWNLOAD_AGAIN, section.line + 1)
    symbol = table.find("IDENTIFIER") if is_dataset else None
    read = section.read(table, text=[0, symbol] if symbol else [0], numbers=columns)
    if np.isnan(read.numbers[0]).all() and np.isnan(read.numbers).all():
        raise _no_table(section.path, fields)
    probes = read.text[0].to_pylist()
    traits, names = Traits(), {}
    if symbol:
        pairs = zip(probes, read.text[1].to_pylist(), strict=True)
        names = {probe: name for probe, name in pairs if name != probe and not _NO_SYMBOL.fullmatch(name)}
    if is_dataset:
        traits.add_dataset(fields)
        names |= platform_names(section)
    else:
        _add_series_traits(traits, section.path, fields, samples)
    return Matrix(
        _format("GEO DataSet" if is_dataset else "GEO series matrix", fields),
        probes,
        samples,
        read.numbers,
        [section.path],
        names=names,
        traits=traits.frame(samples),
        organism=_organism(fields),
        probes=True,
    )


def _add_series_traits(traits: Traits, path: Path, fields: list[Field], samples: list[str]) -> None:
    # The table's columns may have been moved or removed, so the metadata's own accessions say whose it is.
    described = next((field.values for field in fields if field.key == "!sample_geo_accession"), samples)
    for field in fields:
        if field.key.startswith("!sample_characteristics") and any(field.values[len(described) :]):
            raise FileError(path, "the line has more values than there are samples", DOWNLOAD_AGAIN, field.line)
        for sample, value in zip(described, field.values, strict=False):
            traits.add_field(sample, field.key, value)


class _Family:
    """Gathers a family file, in which each sample has a table of its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.samples: list[str] = []
        self._traits = Traits()
        self._names: dict[str, str] = {}
        self._platforms: set[str] = set()
        self._columns: dict[str, tuple[np.ndarray, np.ndarray]] = {}  # rows and values
        self._rows: dict[tuple[str, int], int] = {}  # by probe and its repeat within a table
        self._last: tuple[pa.Array, np.ndarray] | None = None

    def add_field(self, field: Field) -> None:
        value = field.values[0]
        if field.key == "^sample":
            if not value or value in self.samples:
                raise FileError(self.path, "the sample has no accession of its own", DOWNLOAD_AGAIN, field.line)
            self.samples.append(value)
        elif self.samples:
            self._traits.add_field(self.samples[-1], field.key, value)
            if field.key == "!sample_platform_id":
                self._platforms.add(value)

    def add_table(self, section: SoftTable) -> None:
        if section.kind == "platform":
            self._names = platform_names(section)
        elif section.kind == "sample" and self.samples and len(self._platforms) < 2 and (table := section.layout()):
            value = table.find("VALUE")
            if not value:
                raise FileError(self.path, "the sample's table has no VALUE column", DOWNLOAD_AGAIN, section.line)
            read = section.read(table, text=[0], numbers=[value])
            self._columns[self.samples[-1]] = self._place(read.text[0].dictionary_decode()), read.numbers[:, 0]
            if len(self._rows) * len(self._columns) > MAX_CELLS:
                problem = f"the series has more than the limit of {MAX_CELLS:,} values"
                raise FileError(self.path, problem, "Give a table of only the samples you need.")

    def matrix(self, fields: list[Field]) -> Matrix:
        self._check_whole(fields)
        values = np.full((len(self._rows), len(self._columns)), np.nan, order="F")
        for place, (rows, column) in enumerate(self._columns.values()):
            values[rows, place] = column
        if np.isnan(values).all():
            raise _no_table(self.path, fields)
        samples, empty = list(self._columns), len(self.samples) - len(self._columns)
        return Matrix(
            _format("GEO family SOFT", fields),
            [probe for probe, _ in self._rows],
            samples,
            values,
            [self.path],
            counts={"samples without values, left out": empty} if empty else {},
            names=self._names,
            traits=self._traits.frame(samples),
            organism=_organism(fields),
            probes=True,
        )

    def _place(self, probes: pa.Array) -> np.ndarray:
        """Return the row of each probe. Most samples list them as the one before did."""
        if self._last is None or not self._last[0].equals(probes):
            seen: Counter[str] = Counter()
            rows = []
            for probe in probes.to_pylist():
                seen[probe] += 1
                rows.append(self._rows.setdefault((probe, seen[probe]), len(self._rows)))
            self._last = probes, np.array(rows, np.intp)
        return self._last[1]

    def _check_whole(self, fields: list[Field]) -> None:
        if len(self._platforms) > 1:
            problem = f"the series has samples of several platforms ({', '.join(sorted(self._platforms))})"
            raise FileError(self.path, problem, "Download the series matrix file of one platform and give that.")
        lacking = [sample for sample in _values(fields, "!series_sample_id") if sample not in self.samples]
        tableless = sum(field.key == "!sample_data_row_count" and field.values == ["0"] for field in fields)
        if (
            self._columns
            and self.samples[-1] not in self._columns
            and len(self._columns) + tableless < len(self.samples)
        ):
            lacking.insert(0, self.samples[-1])
        if lacking:
            raise FileError(self.path, f"the file is cut off: it lacks the values of {lacking[0]}", DOWNLOAD_AGAIN)


def _values(fields: list[Field], *keys: str) -> list[str]:
    """Return the distinct values of the first of these keys that has any."""
    found = ([value for field in fields if field.key == key for value in field.values if value] for key in keys)
    return list(dict.fromkeys(next(filter(None, found), [])))


def _format(name: str, fields: list[Field]) -> str:
    return ", ".join([name, *_values(fields, "!sample_platform_id", "!dataset_platform", "!series_platform_id")])


def _organism(fields: list[Field]) -> int | None:
    """The platform's organism comes first, as the probes are named after its genes."""
    for key in ("!series_platform_taxid", "!dataset_platform_organism", "!sample_taxid_ch1"):
        match _values(fields, key):
            case [taxon] if re.fullmatch(r"[0-9]{1,9}", taxon) and taxon != "32630":  # a synthetic construct
                return int(taxon)
            case [name] if not name.isdecimal() and (named := taxon_named(name)):  # as a DataSet gives it
                return named
    return None


def _no_table(path: Path, fields: list[Field]) -> FileError:
    series = next(iter(_values(fields, "!series_geo_accession", "^series")), "the series")
    files = [address.rpartition("/")[2] for address in _values(fields, "!series_supplementary_file")]
    listed = f" ({', '.join(files[:5])})" if files else ""
    remedy = f"Download the counts from the supplementary files of {series}{listed} and give those."
    return FileError(path, "the series has no table of values, as is usual for RNA-seq", remedy)
