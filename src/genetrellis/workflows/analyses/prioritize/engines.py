"""The ranking methods on a stored network, and the choice between the two engines of the overlap.

The compiled methods are imported late, so that a small overlap never loads Numba.
"""

import sys
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.ranking.pair_overlap import PairOverlap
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
_WALKED_STEP = 0.1e-6
_LOADING_NUMBA = 0.35


def overlap_alone(
    inputs: Inputs, network: Entry, genes: pd.DataFrame, seeds: np.ndarray, choice: Engine, *, each_set: bool = False
) -> Methods:
    """The overlap, for any sets drawn from `seeds`."""
    cypher, walking, compiled = _costs(genes["relationships"].to_numpy(), seeds)
    if each_set:
        # Every set would go through the pairs of all sets.
        walking = np.inf
    if choice == "auto":
        choice = "cypher" if cypher < min(walking, compiled) else "native"
    if choice == "native" and compiled < walking:
        return native_overlap(len(genes), pull_while_numba_loads(inputs, network, genes, with_scores=False))
    edges, symbols = pull_identified(inputs, network, genes, with_scores=False), pd.Index(genes["gene"])
    if choice == "native":
        overlap = partial(PairOverlap.walked, len(genes), edges.first, edges.second, seeds)
    else:
        table = pull_overlaps(inputs.graph, network, genes, edges, symbols[seeds].tolist())
        starts, ends = (symbols.get_indexer(table[end]) for end in ("gene", "other"))
        overlap = partial(PairOverlap, len(genes), starts, ends, table["similarity"].to_numpy())
    return Methods(choice, edges.degrees(len(genes)), edges, lambda: {"overlap": overlap()})


def pull_methods(
    inputs: Inputs, network: Entry, genes: pd.DataFrame, options: PrioritizeOptions, seeds: np.ndarray
) -> Methods:
    """Reads the network for the methods that the options need."""
    if options.overlap_alone:
        return overlap_alone(inputs, network, genes, seeds, options.engine, each_set=options.each_set)
    edges = pull_while_numba_loads(inputs, network, genes, with_scores=options.weighs_edges)
    return every_method(network.name, len(genes), edges)


def _costs(degrees: np.ndarray, seeds: np.ndarray) -> tuple[float, float, float]:
    """Of the overlap in Cypher, by walking the paths in NumPy, and by the compiled loops."""
    # A neighbour is more likely a hub than a random gene is, so its expected degree is weighted by degree.
    steps = degrees[seeds] * (degrees.astype(float) @ degrees / max(degrees.sum(), 1))
    cypher = steps.sum() * _CYPHER_STEP + np.minimum(steps, len(degrees)).sum() * _CYPHER_ROW
    edges = degrees.sum() / 2 * _NATIVE_EDGE
    return cypher, 2 * edges + steps.sum() * _WALKED_STEP, edges + (0 if "numba" in sys.modules else _LOADING_NUMBA)
