"""Genes and gene sets as a call without a project gives them."""

import os.path
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.analytics.genesets.memberships import Memberships, positions_in
from genetrellis.loaders.genes.forms import BLANK, has_form
from genetrellis.options.base import Genes, GeneTableOptions, Options, flag
from genetrellis.options.genesets import GeneSetOptions
from genetrellis.options.objects import TableTerm
from genetrellis.workflows.ingest.checked_sets import checked_sets
from genetrellis.workflows.selection.gene_tables import Listed, listed_genes
from genetrellis.workflows.selection.set_table import GeneSets

_COLLECTION = "sets"
_PLAIN = r"[\w.@-]+"


class _Given(Options):
    genes: Genes


def given_genes(genes: Any, option: str, notes: list[str], layout: GeneTableOptions | None = None) -> Listed:
    """Of a list, a text such as `TP53,MDM2`, a table or a file. A gene may repeat."""
    is_checked = isinstance(genes, list) and set(map(type, genes)) <= {str, TableTerm}
    terms = genes if is_checked else _Given.checked(genes=genes).genes
    if len(terms) == 1 and (isinstance(terms[0], TableTerm) or os.path.isfile(terms[0])):  # noqa: PTH113 (Path raises on long lists)
        listed = listed_genes(terms[0], option, layout)
        if listed.rule:
            notes.append(f"{flag(option)} takes {listed.rule}.")
        return listed
    return Listed(" ".join(terms).replace(",", " ").replace(";", " ").split())


def given_sets(sets: Any) -> GeneSets:
    """In order of name, as a project gives them."""
    if isinstance(sets, Mapping) and (plain := _plain_sets(sets)):
        return plain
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
    unknown = positions_in(known, written) < 0
    if not unknown.any():
        return written
    capitals = known.str.upper()
    first = positions_in(capitals, written.str.upper())
    if not (respelt := unknown & (first >= 0)).any():
        return written
    respelt &= ~capitals.duplicated(keep=False)[first]
    return written.where(~respelt, known[first])


def _plain_sets(sets: Mapping[Any, Any]) -> GeneSets | None:
    """A dict of lists of plain symbols, in which the readers would change nothing, and take ten times as long."""
    if not sets or not all(isinstance(name, str) and isinstance(genes, list) and genes for name, genes in sets.items()):
        return None
    names = sorted(sets)
    members = _plain_texts(list(chain.from_iterable(sets[name] for name in names)))
    if members is None or not all(name and name == name.strip() for name in names):
        return None
    order = pc.sort_indices(members.dictionary).to_numpy()
    genes = pd.Index(members.dictionary.take(order), dtype="str")
    owners = np.repeat(np.arange(len(names)), [len(sets[name]) for name in names])
    positions = np.argsort(order)[members.indices.to_numpy()]
    table = pd.DataFrame({"set": names, "collection": _COLLECTION, "id": ""})
    return GeneSets(table, Memberships.from_pairs(genes, len(names), owners, positions))


def _plain_texts(items: list[Any]) -> pa.DictionaryArray | None:
    """None if any is no text, is blank, or may hold several identifiers."""
    try:
        texts = pa.array(items, pa.large_string()).dictionary_encode()
    except pa.ArrowException:
        return None
    is_plain = not texts.null_count and has_form(texts.dictionary, _PLAIN).all()
    return texts if is_plain and not has_form(texts.dictionary, BLANK).any() else None
