"""Finds and pulls gene sets. An ontology serves as three collections of propagated terms: NAME.bp, .cc and .mf."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.errors import InputError
from genetrellis.queries.entries import Entry
from genetrellis.queries.genes import pull_symbols
from genetrellis.queries.genesets import pull_members, pull_set_names
from genetrellis.queries.ontology import pull_structure, pull_terms
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing, suggestion

if TYPE_CHECKING:
    from genetrellis.analytics.genesets.ontology import Hierarchy

_BRANCHES = {"biological_process": "bp", "cellular_component": "cc", "molecular_function": "mf"}


def list_sets(inputs: Inputs, collections: Sequence[str] = ()) -> pd.DataFrame:
    """The sets of these collections, or of all, without their genes."""
    sources = inputs.some([name.partition(".")[0] for name in collections], "Collection", "Ontology")
    sets = pd.concat([_sets_of(inputs, source) for source in sources], ignore_index=True)
    if unknown := set(collections).difference(sets["source"].unique(), sets["collection"].unique()):
        raise InputError(f"There is no collection {min(unknown)}. Choose from: {listing(sets['collection'].unique())}.")
    return sets[sets["collection"].isin(collections) | sets["source"].isin(collections)] if collections else sets


def pull_sets(inputs: Inputs, sets: pd.DataFrame, what: str | None = None) -> GeneSets:
    """Rows of `list_sets` with their genes, by source. They count for the run's identity.

    `what` names a choice of sets other than whole collections, since a run may make several.
    """
    genes = pull_symbols(inputs.graph)
    groups = list(sets.groupby("source", sort=False))
    parts = []
    for name, rows in groups:
        source = inputs.use(inputs.entries[name])
        parts.append(_members(inputs, source, rows["node"], genes))
        titles = rows[["set", "collection", "id"]].reset_index(drop=True)
        label = what or f"the sets of {listing(sorted(rows['collection'].dropna().unique()))}"
        inputs.identify(source, label, titles, *_by_symbol(parts[-1]))
    return GeneSets(pd.concat([rows for _, rows in groups], ignore_index=True), Memberships.joined(parts))


def sets_with_keyword(inputs: Inputs, keywords: Sequence[str], collections: Sequence[str]) -> GeneSets:
    """The sets with a keyword at the start of a word of their name, in any case and with spaces for underscores."""
    sets = list_sets(inputs, collections)
    plain_names = sets["set"].str.replace(r"[\s_-]+", " ", regex=True).str.lower()
    chosen = pd.Series(False, sets.index)
    for keyword in keywords:
        plain = re.sub(r"[\s_-]+", " ", keyword).lower().strip()
        if not plain:
            raise InputError("--keyword is empty. Give a word from the names of the sets, such as osteoblast.")
        start = re.compile(rf"(?<!\w){re.escape(plain)}")
        if not any(holds := [bool(start.search(name)) for name in plain_names.tolist()]):
            raise InputError(
                f"No set in {listing(sets['source'].unique())} has a word that starts with {keyword!r} in its name. "
                "Try a shorter or another word."
            )
        chosen |= np.array(holds)
    pulled = pull_sets(inputs, sets[chosen], "the sets of --keyword")
    taken = pulled.take(pulled.members.sizes > 0)
    inputs.notes.append(f"--keyword takes these sets: {listing(taken.table['set']) or 'none that has genes'}.")
    return taken


def named_sets(inputs: Inputs, names: Sequence[str], collections: Sequence[str] = ()) -> GeneSets:
    """Sets by `NAME`, `ID` or `COLLECTION/NAME`. A collection of a single set also goes by its own name."""
    sets = list_sets(inputs, collections)
    found = pd.concat([_find(sets, name) for name in names]).drop_duplicates("node")
    return pull_sets(inputs, found, f"the genes of {listing(sorted(names))}")


def _by_symbol(sets: Memberships) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The memberships in a form that depends neither on the order of the nodes nor on the project's other genes."""
    symbols = sets.genes[np.flatnonzero(np.bincount(sets.members))].sort_values()
    ordered = sets.within(symbols).ordered()
    return symbols.tolist(), ordered.starts, ordered.members


def _find(sets: pd.DataFrame, name: str) -> pd.DataFrame:
    prefix, slash, rest = name.partition("/")
    if slash and (within := (sets["source"] == prefix) | (sets["collection"] == prefix)).any():
        sets, name = sets[within], rest
    only_set = (sets["source"] == name) & ~sets["source"].duplicated(keep=False)
    by_id = (sets["id"].str.lower() == name.lower()) & bool(name)
    for matches in (sets["set"] == name, by_id, only_set, sets["set"].str.lower() == name.lower()):
        if matches.sum() == 1:
            return sets[matches]
        if matches.any():
            choices = listing("set:" + sets["collection"][matches] + "/" + sets["set"][matches])
            raise InputError(f"Several sets are named {name!r}. Write one of: {choices}.")
    hint = suggestion(name, sets["set"].tolist()) or " Check its spelling."
    raise InputError(f"There is no set named {name!r} in {listing(sets['source'].unique())}.{hint}")


def _sets_of(inputs: Inputs, source: Entry) -> pd.DataFrame:
    if source.kind == "Ontology":
        sets = pull_terms(inputs.graph, source)
        collection = f"{source.name}." + sets["namespace"].map(_BRANCHES)
    else:
        sets, collection = pull_set_names(inputs.graph, source), source.name
    return pd.DataFrame(
        {"set": sets["name"], "collection": collection, "id": sets["id"], "source": source.name, "node": sets["node"]}
    )


def _members(inputs: Inputs, source: Entry, nodes: pd.Series, genes: pd.Series) -> Memberships:
    if source.kind == "Collection":
        owners, members, _ = pull_members(inputs.graph, nodes).pairs(genes.to_numpy())
        return Memberships.from_pairs(genes.index, len(nodes), owners, members)
    from genetrellis.analytics.genesets.ontology import propagate

    pulled = _pull_ontology(inputs, source, genes)
    return propagate(pulled.hierarchy, pulled.direct, pd.Index(pulled.terms["node"]).get_indexer(nodes))


@dataclass(frozen=True)
class PulledOntology:
    terms: pd.DataFrame
    hierarchy: "Hierarchy"
    direct: Memberships
    annotation_counts: np.ndarray
    """Of each term, with a gene counted once for each evidence code."""


def pull_ontology(inputs: Inputs, source: Entry, genes: pd.Series) -> PulledOntology:
    """The whole ontology, which then counts for the run's identity."""
    pulled = _pull_ontology(inputs, source, genes)
    links = np.unique(np.column_stack([pulled.hierarchy.children, pulled.hierarchy.parents]), axis=0)
    content = (pulled.terms.drop(columns="node"), links, pulled.annotation_counts, *_by_symbol(pulled.direct))
    inputs.identify(source, "terms and annotations", *content)
    return pulled


def _pull_ontology(inputs: Inputs, source: Entry, genes: pd.Series) -> PulledOntology:
    from genetrellis.analytics.genesets.ontology import Hierarchy

    terms = pull_terms(inputs.graph, source)
    parents, annotated = pull_structure(inputs.graph, terms)
    hierarchy = Hierarchy(len(terms), *parents.pairs(terms["node"].to_numpy())[:2])
    direct = Memberships.from_pairs(genes.index, len(terms), *annotated.pairs(genes.to_numpy())[:2])
    return PulledOntology(terms, hierarchy, direct, annotated.sizes)
