"""Over-representation on data in memory."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.enrichment import group_near_duplicates, over_representation
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.options.enrich import ListTestOptions
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.wording import listing

ALL_IN_SETS = "those in any of the sets"


@dataclass(frozen=True)
class OverRepresented:
    table: pd.DataFrame
    """The main table. Its index is each set's position."""
    hits: Memberships
    enriched: np.ndarray
    """The positions of the enriched sets, best first."""
    leaders: np.ndarray
    """For each enriched set, the position of the best of its near duplicates."""


def in_background(
    query: list[str], sets: GeneSets, background: pd.Index, origin: str, options: ListTestOptions, notes: list[str]
) -> tuple[GeneSets, np.ndarray]:
    """The sets to test, and a mask of the query over the background. `origin` says which genes the background holds."""
    in_query = background.isin(query)
    if outside := sorted(set(query).difference(background[in_query].tolist())):
        if not in_query.any():
            raise InputError(f"None of the genes is among {origin}: {listing(outside)}. Check --background.")
        notes.append(f"{len(outside):,} of the genes are not in the background: {listing(outside, 30)}.")
    if 3 * in_query.sum() > len(background):
        notes.append(
            f"The {in_query.sum():,} genes are {in_query.mean():.0%} of the background, so few sets can stand out. "
            "Give fewer genes, or test a whole ranking with `analyze gsea`."
        )
    return sets.within(background).sized(options.min_size, options.max_size, "the background"), in_query


def over_represented(
    sets: GeneSets, in_query: np.ndarray, options: ListTestOptions, notes: list[str]
) -> OverRepresented:
    table = sets.table[["set", "collection"]].join(over_representation(sets.members, in_query))
    table.insert(5, "padj", benjamini_hochberg(table["p"].to_numpy(), pd.factorize(table["collection"])[0]))
    hits = sets.members.restricted(in_query)
    table = table.assign(id=sets.table["id"], genes=hits.listings()).sort_values(["p", "set", "collection"])
    enriched = table.index[table["padj"] < options.padj].to_numpy()
    leaders = enriched[group_near_duplicates(hits.take(enriched))]
    table.insert(8, "group", table["set"][leaders].set_axis(enriched))
    if not len(enriched):
        notes.append(f"No set is enriched: the lowest adjusted p is {table['padj'].min():.2g}.")
    return OverRepresented(table, hits, enriched, leaders)
