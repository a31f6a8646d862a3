"""Read an AnnData file, whose rows are samples or cells. This needs the extra `h5ad`."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.expression.matrix import Matrix
from genetrellis.loaders.expression.text_matrix import ROWS_READ, check_distinct
from genetrellis.loaders.samples.sheet import typed_traits
from genetrellis.loaders.text.column_names import SYMBOL, is_named
from genetrellis.loaders.text.columns import MAX_CELLS
from genetrellis.loaders.text.frames import cell_text, with_categories
from genetrellis.options.objects import InMemory

_RESAVE = "Save it again with AnnData's write_h5ad, with the values in X."


def is_hdf5(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stored:
            return stored.read(8) == b"\x89HDF\r\n\x1a\n"
    except OSError:
        return False  # the text reader says why


def read_h5ad(path: Path) -> Matrix:
    values, obs, var = _of_object(path) if isinstance(path, InMemory) else _read_parts(path)
    if not values.size or np.isinf(values).any():
        raise FileError(path, "X is empty or holds infinite values", "Put finite values in X.")
    samples, identifiers = ([str(name).strip() for name in frame.index] for frame in (obs, var))
    check_distinct(path, samples)
    symbols: Any = next((var[column] for column in var if is_named(str(column), SYMBOL)), [])
    pairs = zip(identifiers, symbols, strict=False)
    names = {gene: symbol for gene, symbol in pairs if isinstance(symbol, str) and symbol not in ("", gene)}
    traits = obs.astype(object).astype("str").set_axis(samples) if len(obs.columns) else None
    if traits is not None and isinstance(path, InMemory):
        traits = with_categories(typed_traits(obs.astype(object).map(cell_text).set_axis(samples)), obs)
    kind = path.kind if isinstance(path, InMemory) else "h5ad"
    return Matrix(kind, identifiers, samples, values, [path], {ROWS_READ: len(identifiers)}, names, traits)


def dense_values(data: Any) -> np.ndarray:
    """A copy of X, as genes by samples."""
    values = data.X.to_memory() if hasattr(data.X, "to_memory") else data.X
    return np.array(values.toarray() if hasattr(values, "toarray") else values, np.float64).T


def _of_object(path: InMemory) -> tuple[np.ndarray, pd.DataFrame, pd.DataFrame]:
    data = path.content
    if data.X is None:
        raise FileError(path, "it has no matrix X", "Put the layer that you mean in X.")
    _check_shape(path, *data.shape)
    return dense_values(data), data.obs, data.var


def _read_parts(path: Path) -> tuple[np.ndarray, pd.DataFrame, pd.DataFrame]:
    import anndata
    import h5py

    try:
        with h5py.File(path) as stored:
            _check_size(path, stored)
        # AnnData warns about the age of a file and about repeated names, which are checked here.
        with warnings.catch_warnings(action="ignore"):
            data = anndata.read_h5ad(path)
        return dense_values(data), data.obs, data.var
    except FileError:
        raise
    except Exception as error:  # AnnData's errors share no other base
        raise FileError(path, f"the h5ad file is cut off or cannot be read ({error})", _RESAVE) from error


def _check_size(path: Path, stored: Any) -> None:
    if not {"X", "obs", "var"} <= set(stored):
        raise FileError(path, "this HDF5 file is not AnnData with a matrix X", _RESAVE)
    matrix = stored["X"]
    cells, genes = map(int, matrix.attrs.get("shape", matrix.attrs.get("h5sparse_shape", getattr(matrix, "shape", ()))))
    _check_shape(path, cells, genes)


def _check_shape(path: Path, cells: int, genes: int) -> None:
    if cells * genes > MAX_CELLS:
        problem = f"{cells:,} cells by {genes:,} genes is more than the limit of {MAX_CELLS:,} values"
        raise FileError(path, problem, "Sum the cells of each sample, or keep only the cells and genes you need.")
