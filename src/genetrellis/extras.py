"""Names the extra to install when one of its libraries is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from genetrellis.errors import InputError

_EXTRAS = {
    **dict.fromkeys(("memelite", "pybigtools", "pysam"), "epigenome"),
    **dict.fromkeys(("anndata", "h5py"), "h5ad"),
    **dict.fromkeys(("dask", "distributed"), "dask"),
    "py2neo": "py2neo",
}
_LIMITS = {
    "pybigtools": " From Python 3.14 on, also run `pip install pybigtools`, which then needs a Rust compiler.",
    "pysam": " It does not exist for Windows.",
}


@contextmanager
def explained_extras() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _EXTRAS:
            raise
        extra = _EXTRAS[error.name]
        raise InputError(
            f'This needs {error.name}, of the extra {extra}. Install it with `pip install ".[{extra}]"` '
            f"in the folder of genetrellis's source.{_LIMITS.get(error.name, '')}"
        ) from error
