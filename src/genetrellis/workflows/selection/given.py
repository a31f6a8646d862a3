"""Genes and gene sets as a call without a project gives them."""

import os.path
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.options.base import Genes, GeneTableOptions, Options, flag
from genetrellis.options.genesets import GeneSetOptions
from genetrellis.options.objects import TableTerm
from genetrellis.workflows.ingest.checked_sets import checked_sets
from genetrellis.workflows.selection.gene_tables import Listed, listed_genes
from genetrellis.workflows.selection.set_table import GeneSets

_COLLECTION = "sets"


class _Given(Options):
    genes: Genes


def given_genes(genes: Any, option: str, notes: list[str], layout: GeneTableOptions | None = None) -> Listed:
    """Of a list, a text such as `TP53,MDM2`, a table or a file."""
    terms = (
        genes
        if isinstance(genes, list) and genes and isinstance(genes[0], TableTerm)
        else _Given.checked(genes=genes).genes
    )
    if len(terms) == 1 and (isinstance(terms[0], TableTerm) or os.path.isfile(terms[0])):  # noqa: PTH113 (Path raises on long lists)
        listed = listed_genes(terms[0], option, layout)
        if listed.rule:
            notes.append(f"{flag(option)} takes {listed.rule}.")
        return listed
    return Listed(list(dict.fromkeys(filter(None, re.split(r"[,;\s]+", " ".join(terms))))))


def given_sets(sets: Any) -> GeneSets:
    """In order of name, as a project gives them."""
    checked = checked_sets(GeneSetOptions.checked(name=_COLLECTION, files=sets))
    ids = checked.sets["id"].fillna("") if "id" in checked.sets else ""
    table = pd.DataFrame({"set": checked.sets["name"], "collection": _COLLECTION, "id": ids}).reset_index(drop=True)
    table = table.sort_values("set")
    members = [checked.members[row] for row in table.index.tolist()]
    memberships = Memberships.from_sizes(pd.Index(checked.genes), list(map(len, members)), np.concatenate(members))
    return GeneSets(table.reset_index(drop=True), memberships)


def spelt_as(known: pd.Index, identifiers: Sequence[str] | pd.Index) -> pd.Index:
    """An identifier that fits one known gene but for its letter case becomes that gene. The others stay."""
    written = pd.Index(identifiers, dtype="str")
    unknown = known.get_indexer(written) < 0
    if not unknown.any():
        return written
    capitals = known.str.upper()
    is_clear = ~capitals.duplicated(keep=False)
    found = capitals[is_clear].get_indexer(written.str.upper())
    respelt = unknown & (found >= 0)
    return written.where(~respelt, known[is_clear][found]) if respelt.any() else written
