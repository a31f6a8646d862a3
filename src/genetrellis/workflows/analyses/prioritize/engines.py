"""The ranking methods on a stored network, and the choice between the two engines of the overlap.

The compiled methods are imported late, so that a run in Cypher never loads Numba.
"""

import sys
from collections.abc import Sequence

import numpy as np
import pandas as pd

from genetrellis.analytics.ranking.ranks import SeedWeights
from genetrellis.options.prioritize import Engine, PrioritizeOptions
from genetrellis.queries.entries import Entry
from genetrellis.queries.overlap import pull_overlaps
from genetrellis.workflows.analyses.prioritize.core import Methods, every_method, native_overlap
from genetrellis.workflows.selection.network_edges import pull_identified, pull_while_numba_loads
from genetrellis.workflows.store.inputs import Inputs

# Measured costs in seconds. Only their ratios matter, and benchmarks/engines.py checks the choice they give.
_CYPHER_STEP = 0.3e-6
_CYPHER_ROW = 4e-6
_NATIVE_EDGE = 0.02e-6
_LOADING_NUMBA = 0.35


class CypherOverlap:
    """The overlap with some seeds, computed by the server. Genes are rows of the network's table of genes."""

    batch = 500

    def __init__(self, symbols: pd.Index, table: pd.DataFrame) -> None:
        self._size = len(symbols)
        self._seeds, self._genes = symbols.get_indexer(table["gene"]), symbols.get_indexer(table["other"])
        self._similarity = table["similarity"].to_numpy()

    def scores(self, seed_sets: Sequence[np.ndarray], weights: SeedWeights = None) -> np.ndarray:
        columns = np.zeros((self._size, len(seed_sets)))
        for place, seeds in enumerate(seed_sets):
            of_genes = np.bincount(seeds, None if weights is None else weights[place], self._size)
            columns[:, place] = np.bincount(self._genes, self._similarity * of_genes[self._seeds], self._size)
        return columns

    def lift(self, genes: np.ndarray, seeds: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        rows, columns = pd.Index(genes).get_indexer(self._genes), pd.Index(seeds).get_indexer(self._seeds)
        wanted = (rows >= 0) & (columns >= 0)
        matrix = np.zeros((len(genes), len(seeds)))
        matrix[rows[wanted], columns[wanted]] = self._similarity[wanted]
        return matrix * weights


def overlap_alone(inputs: Inputs, network: Entry, genes: pd.DataFrame, seeds: np.ndarray, choice: Engine) -> Methods:
    """The overlap, for any sets drawn from `seeds`."""
    if choice == "auto":
        choice = "cypher" if _cypher_is_faster(genes["relationships"].to_numpy(), seeds) else "native"
    if choice == "native":
        edges = pull_while_numba_loads(inputs, network, genes, with_scores=False)
        return native_overlap(len(genes), edges)
    edges, symbols = pull_identified(inputs, network, genes, with_scores=False), pd.Index(genes["gene"])
    table = pull_overlaps(inputs.graph, network, genes, edges, symbols[seeds].tolist())
    return Methods(choice, edges.degrees(len(genes)), edges, lambda: {"overlap": CypherOverlap(symbols, table)})


def pull_methods(
    inputs: Inputs, network: Entry, genes: pd.DataFrame, options: PrioritizeOptions, seeds: np.ndarray
) -> Methods:
    """Reads the network for the methods that the options need."""
    if options.overlap_alone:
        return overlap_alone(inputs, network, genes, seeds, options.engine)
    edges = pull_while_numba_loads(inputs, network, genes, with_scores=options.weighs_edges)
    return every_method(network.name, len(genes), edges)


def _cypher_is_faster(degrees: np.ndarray, seeds: np.ndarray) -> bool:
    # A neighbour is more likely a hub than a random gene is, so its expected degree is weighted by degree.
    steps = degrees[seeds] * (degrees.astype(float) @ degrees / max(degrees.sum(), 1))
    cypher = steps.sum() * _CYPHER_STEP + np.minimum(steps, len(degrees)).sum() * _CYPHER_ROW
    native = degrees.sum() / 2 * _NATIVE_EDGE + (0 if "numba" in sys.modules else _LOADING_NUMBA)
    return bool(cypher < native)
