"""Clusters logged values for the heat map of a report."""

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.pca_and_clustering import correlation_tree, standardised
from genetrellis.reports.figures.heat_map import HeatMap


def heat_map_of(names: pd.Index, values: np.ndarray, traits: pd.DataFrame) -> HeatMap:
    scaled = standardised(values)
    return HeatMap(
        pd.DataFrame(scaled, names, traits.index), traits, correlation_tree(scaled), correlation_tree(scaled.T)
    )
