"""From similarities between genes to the sparse, normalised prior that KMF and gene selection take."""

import numpy as np
from scipy import sparse

from genetrellis.analytics.genesets.memberships import Memberships

_NEIGHBOURS = 10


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


def shared_sets(sets: Memberships) -> np.ndarray:
    """The cosine of the genes' memberships, in which a small set counts for more."""
    weighted = (sparse.diags_array(np.maximum(sets.sizes, 1) ** -0.5) @ sets.matrix()).astype(np.float32)
    shared = (weighted.T @ weighted).toarray()
    lengths = np.sqrt(np.maximum(shared.diagonal(), 1e-12))
    return shared / lengths / lengths[:, None]
