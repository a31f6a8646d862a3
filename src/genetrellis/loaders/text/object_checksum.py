"""The checksum of an object's content, whatever types pandas holds it in."""

import hashlib
import json
from collections.abc import Iterator

import numpy as np
import pandas as pd

from genetrellis.loaders.expression.h5ad import dense_values
from genetrellis.loaders.text.frames import as_frame, as_text, cell_text
from genetrellis.options.objects import InMemory


def object_checksum(path: InMemory) -> str:
    """For an object that has been read."""
    digest = hashlib.sha256()
    for frame in _tables(path):
        for name, column in frame.items():
            if column.dtype.kind in "iuf":
                texts, values = [], column.to_numpy(np.float64, na_value=np.nan)
            else:
                encoded = as_text(column)
                texts, values = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
            digest.update(json.dumps([str(name), len(values), texts]).encode())
            digest.update(np.ascontiguousarray(values).data)
    return digest.hexdigest()


def _tables(path: InMemory) -> Iterator[pd.DataFrame]:
    if path.kind == "AnnData" and path.frame is None:  # read for its values, and not only for its samples
        yield from (pd.DataFrame(dense_values(path.content), copy=False), path.content.var.reset_index(names=""))
        yield path.content.obs.reset_index(names="")
    elif path.kind == "Graph":
        # A graph that was built in another order is the same graph.
        edges = pd.DataFrame({name: as_text(cells).to_pylist() for name, cells in as_frame(path).items()})
        edges = edges.sort_index(axis=1)
        ends = ["source node", "target node"]
        edges[ends] = np.sort(edges[ends].to_numpy(object))
        yield edges.sort_values(list(edges), ignore_index=True)
        nodes = [cell_text([node, *sorted(map(cell_text, data.items()))]) for node, data in path.content.nodes.items()]
        yield pd.DataFrame({"nodes": sorted(nodes)})
    else:
        yield as_frame(path)
