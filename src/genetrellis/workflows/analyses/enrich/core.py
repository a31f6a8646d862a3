"""Over-representation on data in memory."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.enrichment import group_near_duplicates, over_representation
from genetrellis.analytics.genesets.memberships import Memberships, positions_in
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.options.enrich import ListTestOptions
from genetrellis.reports.text import Bookkeeping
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
    query: pd.Index, sets: GeneSets, background: pd.Index, origin: str, options: ListTestOptions, notes: list[str]
) -> tuple[GeneSets, np.ndarray]:
    """The sets to test, and a mask of the query over the background. `origin` says which genes the background holds."""
    places = positions_in(background, query)
    in_query = np.zeros(len(background), dtype=bool)
    in_query[places[places >= 0]] = True
    if outside := sorted(set(query[places < 0].tolist())):
        if not in_query.any():
            raise InputError(f"None of the genes is among {origin}: {listing(outside)}. Check --background.")
        notes.append(Bookkeeping(f"{len(outside):,} of the genes are not in the background: {listing(outside, 30)}."))
    if 3 * in_query.sum() > len(background):
        notes.append(
            f"The {in_query.sum():,} genes are {in_query.mean():.0%} of the background, so few sets can be enriched. "
            "Give fewer genes, or test a whole ranking with `analyze gsea`."
        )
    return sets.within(background).sized(options.min_size, options.max_size, "the background"), in_query


def over_represented(
    sets: GeneSets, in_query: np.ndarray, options: ListTestOptions, notes: list[str]
) -> OverRepresented:
    # The table is built once, from arrays: each step in pandas would cost more than the test of a few sets.
    tests = {name: column.to_numpy() for name, column in over_representation(sets.members, in_query).items()}
    names, collections = sets.table["set"].array, sets.table["collection"].array
    families, hits = collections.factorize()[0], sets.members.restricted(in_query)
    padj = benjamini_hochberg(tests["p"], families)
    by_name = np.lexsort((collections.to_numpy(), names.to_numpy()))
    order = by_name[np.lexsort((tests["p"][by_name], padj[by_name]))]
    enriched = order[padj[order] < options.padj]
    leaders = enriched[group_near_duplicates(hits.take(enriched))]
    leader_of = np.full(len(order), -1)
    leader_of[enriched] = leaders
    columns = {
        "set": names,
        "collection": collections,
        **{name: tests[name] for name in ("size", "hits", "p")},
        "padj": padj,
        **{name: tests[name] for name in ("expected", "fold")},
        "group": names.take(leader_of, allow_fill=True),
        "id": sets.table["id"].array,
        "genes": pd.array(hits.listings(), dtype="str"),
    }
    table = pd.DataFrame({name: column[order] for name, column in columns.items()}, order, copy=False)
    if not len(enriched):
        notes.append(f"No set is enriched: the lowest adjusted p is {table['padj'].min():.2g}.")
    return OverRepresented(table, hits, enriched, leaders)
