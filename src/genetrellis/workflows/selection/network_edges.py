"""A stored network's edges, as an input of a run."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pandas as pd

from genetrellis.queries.edges import Edges
from genetrellis.queries.entries import Entry
from genetrellis.queries.networks import pull_edges
from genetrellis.workflows.store.inputs import Inputs


def pull_identified(inputs: Inputs, network: Entry, genes: pd.DataFrame, *, with_scores: bool) -> Edges:
    """Every edge is read: nothing less shows that one was moved, or gives the degrees after an edit."""
    edges = pull_edges(inputs.graph, network, genes, with_scores=with_scores)
    inputs.identify(network, "edges", genes["gene"], edges.first, edges.second)
    if with_scores:
        inputs.identify(network, "edge scores", edges.scores)
    return edges


def pull_while_numba_loads(inputs: Inputs, network: Entry, genes: pd.DataFrame, *, with_scores: bool) -> Edges:
    with ThreadPoolExecutor(1) as background:
        pulling = background.submit(pull_identified, inputs, network, genes, with_scores=with_scores)
        import_module("genetrellis.analytics.ranking.network")
        return pulling.result()
