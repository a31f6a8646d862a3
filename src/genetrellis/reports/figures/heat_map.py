"""A clustered heat map as the data of its drawing."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.reports.blocks import Figure

_MOST_TRAITS = 6
_NAMED_OF_MANY = 20
MOST_NAMES = 70
"""Of the rows or the columns, up to which all are named."""


@dataclass(frozen=True)
class HeatMap:
    values: pd.DataFrame
    """Standardised rows, the most important first, by samples."""
    traits: pd.DataFrame
    row_tree: np.ndarray | None
    sample_tree: np.ndarray | None


def heat_map_figure(heat_map: HeatMap, rows: str) -> Figure:
    values = heat_map.values
    caption = f"{rows}, standardised, and clustered by 1 - Pearson distance and complete linkage."
    named = values.index
    if len(values) > MOST_NAMES:
        named = named[:_NAMED_OF_MANY]
        caption += f" The first {len(named)} are named."
    row_order, row_forks = _dendrogram(heat_map.row_tree, len(values))
    sample_order, sample_forks = _dendrogram(heat_map.sample_tree, values.shape[1])
    data = {
        "values": values.to_numpy(np.float16)[np.ix_(row_order, sample_order)],
        "rows": values.index[row_order].tolist(),
        "traits": heat_map.traits.iloc[sample_order, :_MOST_TRAITS],
        "row_forks": row_forks,
        "sample_forks": sample_forks,
        "label": named.tolist(),
    }
    return Figure("heat_map", "heat_map.clustered", caption, data)


def _dendrogram(tree: np.ndarray | None, leaves: int) -> tuple[np.ndarray, np.ndarray]:
    """The order of the leaves, and the four corners of each fork, as shares of the tree's width and height."""
    # Late, because the process that draws needs this module too, and has no other use for SciPy.
    from scipy.cluster.hierarchy import leaves_list

    if tree is None:
        return np.arange(leaves), np.empty((0, 4, 2))
    order = leaves_list(tree)
    places, heights = ((np.argsort(order) + 0.5) / leaves).tolist(), [0.0] * leaves
    forks = []
    for (left, right), height in zip(tree[:, :2].astype(int).tolist(), tree[:, 2] / (tree[-1, 2] or 1), strict=True):
        corners = ((left, heights[left]), (left, height), (right, height), (right, heights[right]))
        forks.append([(places[node], y) for node, y in corners])
        places.append((places[left] + places[right]) / 2)
        heights.append(height)
    return order, np.array(forks, np.float32)
