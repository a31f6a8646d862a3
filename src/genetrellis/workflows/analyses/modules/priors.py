"""How genes are related by what the project knows: GO, a network or a collection."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse

from genetrellis.analytics.genesets.go_similarity import SemanticSimilarity
from genetrellis.analytics.modules.gene_prior import nearest_relations, shared_sets
from genetrellis.options.modules import ModuleOptions
from genetrellis.queries.entries import Entry
from genetrellis.queries.genes import pull_symbols
from genetrellis.queries.networks import pull_edges, pull_genes
from genetrellis.workflows.selection.gene_sets import list_sets, pull_ontology, pull_sets
from genetrellis.workflows.store.inputs import Inputs

_Similarity = Callable[[pd.Index], np.ndarray]
Relations = Callable[[pd.Index], sparse.csr_array | None]


def prior_source(inputs: Inputs, options: ModuleOptions) -> Entry | None:
    if options.prior == "none":
        return None
    if options.prior:
        return inputs.use(inputs.find(options.prior, "Ontology", "Network", "Collection"))
    if options.network:
        return inputs.source("Network", options.network)
    if options.ontology or inputs.of_kind("Ontology"):
        return inputs.source("Ontology", options.ontology)
    inputs.notes.append("The project has no ontology, so the fit has no prior. --prior takes a network or collection.")
    return None


def relations_by(inputs: Inputs, source: Entry | None, candidates: pd.Index) -> Relations:
    """Pulls the source once, for any lists of genes among the candidates."""
    if source is None:
        return lambda genes: None
    if source.kind == "Ontology":
        similarity = go_similarity(inputs, source, "biological_process")
    elif source.kind == "Network":
        similarity = _of_network(inputs, source, candidates)
    else:
        similarity = _of_collection(inputs, source)
    return lambda genes: nearest_relations(similarity(genes))


def go_similarity(inputs: Inputs, ontology: Entry, namespace: str) -> _Similarity:
    pulled = pull_ontology(inputs, ontology, pull_symbols(inputs.graph))
    measure = SemanticSimilarity(
        pulled.hierarchy, pulled.annotation_counts * (pulled.terms["namespace"] == namespace).to_numpy()
    )
    return lambda genes: measure.between(pulled.direct.within(genes))


def _of_collection(inputs: Inputs, collection: Entry) -> _Similarity:
    members = pull_sets(inputs, list_sets(inputs, [collection.name])).members
    return lambda genes: shared_sets(members.within(genes))


def _of_network(inputs: Inputs, network: Entry, candidates: pd.Index) -> _Similarity:
    linked = pull_genes(inputs.graph, network)
    linked = linked[linked["gene"].isin(candidates)]
    edges = pull_edges(inputs.graph, network, linked, with_scores=True)
    inputs.identify(network, "edges", linked["gene"].tolist(), edges.first, edges.second, edges.scores)

    def similarity(genes: pd.Index) -> np.ndarray:
        positions, matrix = genes.get_indexer(linked["gene"]), np.zeros((len(genes),) * 2, np.float32)
        first, second = positions[edges.first], positions[edges.second]
        among = (first >= 0) & (second >= 0)
        matrix[first[among], second[among]] = np.asarray(edges.scores)[among]
        return np.maximum(matrix, matrix.T)

    return similarity
