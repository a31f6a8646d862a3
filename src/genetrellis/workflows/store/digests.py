"""A digest of arrays and tables that depends on their content alone, and not on how they lie in memory."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd


def content_digest(content: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for part in content:
        for values in _arrays(part):
            digest.update(str(values.shape).encode())
            digest.update(_canonical(values))
    return digest.hexdigest()[:16]


def _arrays(part: Any) -> Iterator[np.ndarray]:
    if isinstance(part, pd.DataFrame):
        yield from (part.columns.to_numpy(), part.index.to_numpy())
        yield from (column.to_numpy() for _, column in part.items())
    elif isinstance(part, pd.Series):
        yield from (part.index.to_numpy(), part.to_numpy())
    elif isinstance(part, list | tuple):
        yield np.fromiter(part, object, len(part))
    else:
        yield np.asarray(part)


def _canonical(values: np.ndarray) -> bytes | memoryview:
    if values.dtype.kind in "biuf":
        return np.ascontiguousarray(values).data
    return json.dumps(values.tolist(), default=_plain).encode()


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)
