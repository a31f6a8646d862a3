"""From similarities between genes to the sparse, normalised prior that KMF and gene selection take."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from genetrellis.analytics.genesets.memberships import Memberships

RelationsOfRows = Callable[[np.ndarray], sparse.csr_array | None]

_NEIGHBOURS = 10
_GENES_IN_A_BLOCK = 2000
_FULL_WEIGHT = 0.7
_DEVIATIONS = 3


def nearest_relations(similarity: np.ndarray) -> sparse.csr_array:
    """Each gene's ten most similar, made symmetric and scaled to degrees of about 1.

    Dense similarities, or unequal degrees, would pull all modules into one, and change what alpha means.
    """
    count = min(_NEIGHBOURS + 1, len(similarity))
    rows = np.arange(len(similarity)).repeat(count)
    columns = np.concatenate(
        [np.argpartition(-block, count - 1)[:, :count].ravel() for block in np.array_split(similarity, 20)]
    )
    kept = (rows != columns) & (similarity[rows, columns] > 0)
    nearest = sparse.csr_array(
        (similarity[rows, columns][kept].astype(float), (rows[kept], columns[kept])), similarity.shape
    )
    nearest = nearest.maximum(nearest.T)
    scale = sparse.diags_array(np.maximum(nearest.sum(axis=1), 1e-12) ** -0.5)
    return sparse.csr_array(scale @ nearest @ scale)


def prior_votes(relations: RelationsOfRows, labels: np.ndarray, correlations: np.ndarray) -> tuple[np.ndarray, float]:
    """Genes by modules: how much of each gene's relations lead into the module. Also the weight that this earns.

    The weight is 0 unless related genes share a module more often than by chance. Many genes are related in blocks
    of those nearest to the same modules, so that no similarity of all pairs is formed.
    """
    votes, observed, expected = np.zeros_like(correlations), 0, 0.0
    order = np.argsort(np.where(labels < 0, correlations.argmax(axis=1), labels), kind="stable")
    for rows in np.array_split(order, -(-len(order) // _GENES_IN_A_BLOCK)):
        if (prior := relations(rows)) is None:
            break
        members = (labels[rows, None] == np.arange(votes.shape[1])).astype(np.float32)
        votes[rows] = prior @ members
        ends = (prior > 0) @ members
        degrees = ends.sum(axis=1) @ members
        observed += np.vdot(ends, members) / 2
        expected += (degrees**2).sum() / max(degrees.sum(), 1) / 2
    excess = max(observed - expected - _DEVIATIONS * np.sqrt(expected + 1), 0)
    return votes, round(float(_FULL_WEIGHT * excess / max(observed, 1)), 3)


def shared_sets(sets: Memberships) -> np.ndarray:
    """The cosine of the genes' memberships, in which a small set counts for more."""
    weighted = (sparse.diags_array(np.maximum(sets.sizes, 1) ** -0.5) @ sets.matrix()).astype(np.float32)
    shared = (weighted.T @ weighted).toarray()
    lengths = np.sqrt(np.maximum(shared.diagonal(), 1e-12))
    return shared / lengths / lengths[:, None]
