"""Names modules and subnetworks by the gene sets that they are enriched for."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from genetrellis.analytics.genesets.enrichment import hypergeometric_tail
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.store.inputs import Inputs

_SET_SIZES = (10, 500)
_NAMING_LEVEL = 0.05


def naming_sets(inputs: Inputs, collections: Sequence[str]) -> GeneSets | None:
    """The sets of these collections, or of all. A project need not have any."""
    has_sets = collections or inputs.of_kind("Collection", "Ontology")
    return pull_sets(inputs, list_sets(inputs, collections)) if has_sets else None


def group_names(sets: GeneSets | None, genes: pd.Series, numbers: pd.Series, count: int) -> pd.DataFrame:
    """name and name_padj: each group's most enriched set, if any is. The sets' genes are the background."""
    rows: list[tuple[str | None, float]] = [(None, np.nan)] * count
    if sets and (sized := (sets.members.sizes >= _SET_SIZES[0]) & (sets.members.sizes <= _SET_SIZES[1])).any():
        sets = sets.take(sized)
        background, sizes = sets.members.genes, sets.members.sizes
        places = numbers - 1, background.get_indexer(genes)
        groups = sparse.csr_array((np.ones(len(genes), np.float32), places), (count, len(background)))
        shared = (groups @ sets.members.matrix().T).toarray().astype(int)
        for group, (hits, drawn) in enumerate(zip(shared, np.diff(groups.indptr), strict=True)):
            # One shared gene names nothing, and most sets share no more.
            p = hypergeometric_tail(np.where(hits > 1, hits, 0), len(background), sizes, int(drawn))
            small = p[p < _NAMING_LEVEL]
            if len(small) and (padj := benjamini_hochberg(small).min() * len(p) / len(small)) < _NAMING_LEVEL:
                rows[group] = sets.table["set"][p.argmin()], padj
    return pd.DataFrame(rows, columns=["name", "name_padj"]).astype({"name": "str", "name_padj": float})
