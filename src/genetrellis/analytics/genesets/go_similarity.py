"""Semantic similarity of genes in one branch of GO: Lin's measure, combined by best-match average.

A term's information content is -log of the share of annotations at or below it. Two terms score twice that of their
most informative common ancestor, over the sum of their own. Two genes score the mean, over the terms of both, of each
term's best match in the other gene. No terms-by-terms matrix is kept: common ancestors are found down the hierarchy
for a block of terms at a time.
"""

import numpy as np
from scipy import sparse

from genetrellis.analytics.compute.kernels import kernel
from genetrellis.analytics.compute.threads import core_count, in_parallel
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.genesets.ontology import Hierarchy

_BLOCK = 64


class SemanticSimilarity:
    def __init__(self, hierarchy: Hierarchy, annotation_counts: np.ndarray) -> None:
        """`annotation_counts` holds each term's direct annotations, in the whole organism; 0 outside the branch."""
        descendants = hierarchy.descendants()
        below = descendants @ annotation_counts.astype(float)
        shares = np.where(below > 0, below / max(annotation_counts.sum(), 1), 1)
        self._information = -np.log(shares).astype(np.float32)
        self._ancestors = descendants.T.tocsr()
        links = np.ones(len(hierarchy.children), dtype=bool), (hierarchy.children, hierarchy.parents)
        self._parents = sparse.csr_array(links, descendants.shape)

    def between(self, direct: Memberships) -> np.ndarray:
        """Genes by genes, given each term's directly annotated genes. A gene with no informative term scores 0."""
        genes_of = direct.matrix()
        used = np.flatnonzero((direct.sizes > 0) & (self._information > 1e-6))
        # A parent has fewer ancestors than its child, so this order runs down the hierarchy.
        needed = np.unique(self._ancestors[used].indices)
        needed = needed[np.argsort(np.diff(self._ancestors.indptr)[needed], kind="stable")]
        parents, ancestors = self._parents[needed][:, needed], self._ancestors[used][:, needed]
        place = np.zeros(len(self._information), np.int64)
        place[needed] = np.arange(len(needed))
        lists = [
            (part.indptr.astype(np.int64), part.indices.astype(np.int64))
            for part in (parents, ancestors, genes_of[used])
        ]
        size = len(direct.genes)

        def add_matches(blocks: np.ndarray) -> np.ndarray:
            return _best_matches(blocks, place[used], self._information[needed], *lists[0], *lists[1], *lists[2], size)

        first, *others = in_parallel(add_matches, np.array_split(np.arange(0, len(used), _BLOCK), min(core_count(), 4)))
        total = sum(others, first)
        counts = genes_of[used].sum(axis=0)
        return (total + total.T) / np.maximum(counts + counts[:, None], 1)


@kernel
def _best_matches(
    blocks: np.ndarray,
    terms: np.ndarray,
    information: np.ndarray,
    parent_starts: np.ndarray,
    parents: np.ndarray,
    ancestor_starts: np.ndarray,
    ancestors: np.ndarray,
    gene_starts: np.ndarray,
    genes: np.ndarray,
    size: int,
) -> np.ndarray:
    """For each pair of genes, the sum over the first's terms in these blocks of their best match in the second."""
    total, own, lin = np.zeros((size, size), np.float32), np.ones(_BLOCK, np.float32), np.empty(_BLOCK, np.float32)
    for start in blocks:
        common, best = np.zeros((len(information), _BLOCK), np.float32), np.zeros((size, _BLOCK), np.float32)
        stop = min(start + _BLOCK, len(terms))
        for term in range(start, stop):
            own[term - start] = information[terms[term]]
            for ancestor in ancestors[ancestor_starts[term] : ancestor_starts[term + 1]]:
                common[ancestor, term - start] = information[ancestor]
        for child in range(len(information)):
            for parent in parents[parent_starts[child] : parent_starts[child + 1]]:
                _raise_to(common[child], common[parent])
        for term, row in enumerate(terms):
            for column in range(_BLOCK):
                lin[column] = np.float32(2) * common[row, column] / (own[column] + information[row])
            for gene in genes[gene_starts[term] : gene_starts[term + 1]]:
                _raise_to(best[gene], lin)
        by_term = best.T.copy()
        for term in range(start, stop):
            for gene in genes[gene_starts[term] : gene_starts[term + 1]]:
                sums, matches = total[gene], by_term[term - start]
                for other in range(size):
                    sums[other] += matches[other]
    return total


@kernel
def _raise_to(values: np.ndarray, floor: np.ndarray) -> None:
    for column in range(len(values)):
        values[column] = floor[column] if floor[column] > values[column] else values[column]
