"""Read expression data from one file or several, recognising the format from the content."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.expression import count_files, gct, geo, h5ad
from genetrellis.loaders.expression.matrix import Matrix
from genetrellis.loaders.expression.matrix_columns import (
    AS_SAMPLES,
    describes_rows,
    find_matrix_columns,
    listed,
    other_table,
    pick,
    refuse_mixed_columns,
)
from genetrellis.loaders.expression.text_matrix import read_values
from genetrellis.loaders.genes.forms import ENSEMBL
from genetrellis.loaders.samples.cls import is_cls
from genetrellis.loaders.text.column_names import MEASURE, ROW_NAME, SAMPLE, is_named
from genetrellis.loaders.text.columns import MAX_CELLS
from genetrellis.loaders.text.files import read_start
from genetrellis.loaders.text.tables import MISSING, FileTable, is_number, open_table
from genetrellis.options.objects import InMemory

_FEATURE_COUNTS = "featureCounts"


@dataclass(frozen=True)
class Choices:
    """What the user says of the files."""

    gene_column: str | None = None
    columns: Sequence[str] = ()
    has_gene_table: bool = False
    unstranded: bool = False


def read_expression(paths: Sequence[Path], choices: Choices | None = None) -> Matrix:
    """Read one matrix, or join files that hold the same genes in different samples."""
    if not paths:
        raise InputError("No expression file was given. Give a matrix, or one file of counts for each sample.")
    if twice := [path for path, count in Counter(path.resolve() for path in paths).items() if count > 1]:
        raise FileError(twice[0], "the file is given twice", "Give each file once.")
    choices = choices or Choices()
    parts = _read_files(paths, choices)
    formats = {part.format for part in parts}
    # The unstranded column is the only one that is valid for every library.
    if len(formats) > 1 and all(name.startswith(count_files.STAR) for name in formats):
        parts = _read_files(paths, replace(choices, unstranded=True))
    matrix = _join(parts)
    if choices.gene_column and matrix.format != "matrix":
        raise FileError(paths[0], f"the format ({matrix.format}) says where the genes are", "Leave out --gene-column.")
    if not choices.columns or matrix.format == "matrix":
        return matrix
    every = list(range(len(matrix.samples)))
    return matrix.of_samples(pick(paths[0], matrix.samples, choices.columns, every, every))


def _read_files(paths: Sequence[Path], choices: Choices) -> list[Matrix]:
    parts, cells = [_read_file(paths[0], choices)], 0
    for path in paths[1:]:
        parts.append(_in_order_of(parts[0], _read_file(path, choices)))
        cells += parts[-1].values.size
        if cells + parts[0].values.size > MAX_CELLS:
            problem = f"with this file there are more than the limit of {MAX_CELLS:,} values"
            raise FileError(path, problem, "Give only the samples you need.")
    return parts


def _read_file(path: Path, choices: Choices) -> Matrix:
    if isinstance(path, InMemory) and path.kind == "DataFrame":
        return _read_table(open_table(path), choices)
    if isinstance(path, InMemory) or h5ad.is_hdf5(path):
        return h5ad.read_h5ad(path)
    if geo.is_geo(path):
        return geo.read_geo(path)
    head = read_start(path)
    start = head[:1000].decode(errors="ignore")
    if version := gct.gct_version(start):
        return gct.read_gct(path, version)
    if is_cls(path, head):
        raise FileError(path, "this is a CLS file of sample classes, not an expression matrix", AS_SAMPLES)
    if start.startswith("%%MatrixMarket"):
        remedy = "Read its folder with scanpy's read_10x_mtx, save it with write_h5ad, and give the h5ad file."
        raise FileError(path, "this is a Matrix Market file, which names neither genes nor samples", remedy)
    table = open_table(path)
    if not choices.gene_column and _is_data(table):
        table = open_table(path, is_header=lambda rows: False)
    return _read_table(table, choices)


def _read_table(table: FileTable, choices: Choices) -> Matrix:
    if matrix := count_files.read_one_sample(table, choices.unstranded, choices.has_gene_table):
        return matrix
    if count_files.is_feature_counts(table):
        return replace(read_values(table, find_matrix_columns(table, None, ()), _FEATURE_COUNTS), scale="counts")
    return _read_matrix(replace(table, keeps_minus_infinity=True), choices)


def _read_matrix(table: FileTable, choices: Choices) -> Matrix:
    layout = find_matrix_columns(table, choices.gene_column, choices.columns)
    if not (choices.gene_column and layout.samples) and (found := other_table(table, layout)):
        raise FileError(table.path, *found)
    names_a_measure = len(layout.samples) == 1 and is_named(table.header[layout.samples[0]], MEASURE)
    matrix = read_values(table, layout, "matrix", [count_files.file_as_sample(table.path)] if names_a_measure else None)
    if (logs_of_zero := np.isinf(matrix.values)).any():
        matrix = replace(matrix, values=np.where(logs_of_zero, np.nan, matrix.values), scale="log2")
    if not choices.columns and layout.sample_names is None:
        refuse_mixed_columns(table, layout, matrix.values)
    others = [name for name in table.header if name and not describes_rows(name) and name not in matrix.samples]
    usual_rows = np.quantile(list(Counter(matrix.identifiers).values()), 0.5, method="lower")
    if usual_rows > 1 and len(others) > names_a_measure and not choices.gene_column:
        remedy = "If that column holds the samples' names, call it sample. If not, confirm the genes by --gene-column."
        raise FileError(table.path, f"most genes have several rows, which {listed(others)} may tell apart", remedy)
    return matrix


def _is_data(table: FileTable) -> bool:
    """Whether the row taken for the header is a gene's. Samples may be named by numbers, too."""
    first, *cells = table.header
    if re.fullmatch(f"{ENSEMBL}.*", first):
        return True
    if not first or describes_rows(first) or is_named(first, SAMPLE, ROW_NAME):
        return False
    if not any(map(is_number, cells)):
        return cells == [""] and table.is_numeric(1)
    pairs = enumerate(cells[:100], 1)
    return all(is_number(cell) or cell in MISSING or not table.is_numeric(column) for column, cell in pairs)


def _in_order_of(first: Matrix, other: Matrix) -> Matrix:
    """Give `other` the rows of `first`, which it then shares, to save memory."""
    rows: slice | np.ndarray = slice(None)
    if other.identifiers != first.identifiers:
        ours, theirs = Counter(first.identifiers), Counter(other.identifiers)
        if strays := [*(ours - theirs), *(theirs - ours)]:
            problem = f"its genes differ from those of {first.files[0]} in {len(strays):,} ({listed(strays)})"
            remedy = "Give whole files that were made with the same annotation."
            raise FileError(other.files[0], problem, remedy)
        order, place = (np.argsort(np.array(part.identifiers, object), kind="stable") for part in (other, first))
        rows = order[np.argsort(place)]
    other = replace(other, transcripts=None if other.transcripts is None else other.transcripts[rows])
    values = other.values[rows]
    return replace(other, identifiers=first.identifiers, values=values, names={} if first.names else other.names)


def _join(parts: list[Matrix]) -> Matrix:
    first = parts[0]
    for part in parts[1:]:
        if (part.format, part.organism) != (first.format, first.organism):
            kinds = f"{part.format} and {first.format}" if part.format != first.format else "different organisms"
            problem = f"this file and {first.files[0]} do not belong together ({kinds})"
            raise FileError(part.files[0], problem, "Ingest them as separate datasets.")
    samples = _sample_names(parts)
    if len(parts) == 1:
        return replace(first, samples=samples)
    traits = [part.traits for part in parts if part.traits is not None]
    transcripts = [part.transcripts for part in parts if part.transcripts is not None]
    return replace(
        first,
        samples=samples,
        values=np.hstack([part.values for part in parts]),
        files=[file for part in parts for file in part.files],
        counts={"files joined": len(parts), **first.counts},
        names={identifier: name for part in parts for identifier, name in part.names.items()},
        traits=pd.concat(traits).reindex(samples) if traits else None,
        transcripts=np.hstack(transcripts) if transcripts else None,
    )


def _sample_names(parts: list[Matrix]) -> list[str]:
    samples = [sample for part in parts for sample in part.samples]
    files = [count_files.file_as_sample(part.files[0]) for part in parts]
    if len(samples) == len(files) and (set(samples) & set(files) or len(set(samples)) == 1 < len(samples)):
        return count_files.short_names(files)
    seen: dict[str, Path] = {}
    for part in parts:
        for sample in part.samples:
            if seen.setdefault(sample, part.files[0]) != part.files[0]:
                problem = f"the sample {sample} is also in {seen[sample]}"
                raise FileError(part.files[0], problem, "Give each sample a name of its own.")
    return count_files.short_names(samples) if parts[0].format == _FEATURE_COUNTS else samples
