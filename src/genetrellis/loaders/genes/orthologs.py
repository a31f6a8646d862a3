"""Carry another organism's gene sets into the project's: each gene is replaced by all its orthologs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.organisms import taxa_of
from genetrellis.loaders.genes.ortholog_tables import Orthologs, Side
from genetrellis.loaders.genesets.read import SetCollection
from genetrellis.options.init import HUMAN

_RODENTS = (10090, 10116)


def ortholog_pairs(identifiers: Sequence[str], table: Orthologs, organism: int) -> tuple[pd.DataFrame, dict[str, int]]:
    """Return the pairs of `member`, a position in `identifiers`, and `ortholog`, and the counts for the summary."""
    written = _unversioned(pd.Series(identifiers, dtype="str"))
    source, target = _direction(table, written, organism)
    known = _identifiers(source)
    # Case is ignored only where nothing fits as written: in the fly, dl and Dl are two genes.
    spelling = pd.Series(known.to_numpy(), known.str.upper()).groupby(level=0).first()
    written = written.where(written.isin(known), written.str.upper().map(spelling))
    pairs = pd.DataFrame({"member": np.arange(len(written)), "gene": written.astype("str")}).dropna()
    pairs = pairs.merge(pd.DataFrame({"gene": known.to_numpy(), "row": known.index}).astype({"gene": "str"}))
    preferred = target.genes.bfill(axis="columns").iloc[:, 0].dropna()
    pairs = pairs.merge(pd.DataFrame({"ortholog": preferred.to_numpy(), "row": preferred.index}), on="row")
    if pairs.empty:
        raise FileError(table.path, "none of the genes to convert has an ortholog here", "Give the whole table.")
    strong = pairs
    if table.support is not None:
        support = pairs["row"].map(table.support)
        strong = pairs[2 * support >= support.groupby(pairs["member"]).transform("max")]
    distinct = strong.drop_duplicates(["member", "ortholog"])[["member", "ortholog"]]
    number = np.bincount(distinct["member"])
    return distinct, {
        "genes with one ortholog": int((number == 1).sum()),
        "genes with several orthologs, replaced by all": int((number > 1).sum()),
        "weakly supported orthologs, left out": len(pairs) - len(strong),
    }


def carry_over(sets: SetCollection, table: Orthologs, organism: int) -> tuple[SetCollection, list[str]]:
    """Return the sets in the organism's genes, and the identifiers that have no ortholog."""
    pairs, counts = ortholog_pairs(sets.identifiers, table, organism)
    codes, orthologs = pd.factorize(pairs["ortholog"])
    members = pd.DataFrame({"set": sets.set_index, "member": sets.member_index})
    members = members.merge(pd.DataFrame({"member": pairs["member"].to_numpy(), "ortholog": codes}))
    number = np.bincount(pairs["member"], minlength=len(sets.identifiers))
    counts["members with no ortholog, left out"] = int((number[sets.member_index] == 0).sum())
    carried = replace(
        sets,
        identifiers=orthologs.tolist(),
        set_index=members["set"].to_numpy(np.int32),
        member_index=members["ortholog"].to_numpy(np.int32),
        counts=sets.counts | counts,
    )
    return carried, [sets.identifiers[member] for member in np.flatnonzero(number == 0)]


def _direction(table: Orthologs, written: pd.Series, organism: int) -> tuple[Side, Side]:
    """The side that holds the genes to convert, and the project's."""
    scored = [(int(written.isin(_identifiers(side)).sum()), side) for side in table.sides]
    (most, source), (next_most, rival), *_ = sorted(scored, key=lambda pair: -pair[0])
    if not most:
        problem = f"none of the genes to convert, such as {written.iloc[0]!r}, is in this table"
        raise FileError(table.path, problem, "Give a table for their organism, with the same kind of identifier.")
    own = [side for side in table.sides if side.taxon in taxa_of(organism)]
    if own and own[0] is source and most == next_most:
        source = rival
    others = [side for side in table.sides if side is not source]
    targets = own or [side for side in others if side.taxon is None]
    if targets and (targets[0] is source or (not own and _runs_backwards(source, targets[0], organism))):
        problem = f"the genes to convert are in {source.label}, which is already of the project's organism, {organism}"
        raise FileError(table.path, problem, "Leave out --orthologs.")
    if not targets:
        problem = f"the table does not pair the genes to convert with those of the project's organism, {organism}"
        raise FileError(table.path, problem, "Give a table for these two organisms.")
    if len(targets) > 1 or (not own and source.taxon is None and 2 * next_most > most):
        problem = f"which side is the project's cannot be told: {source.label} and {rival.label} could both be"
        raise FileError(table.path, problem, "Head the columns with their organisms, such as 'human' and 'mouse'.")
    return source, targets[0]


def _runs_backwards(source: Side, target: Side, organism: int) -> bool:
    """Human symbols are in capitals, and those of mouse and rat are not."""
    if source.taxon is not None:
        return False
    capitals = [_in_capitals(side.genes.iloc[:, 0].dropna().tolist()) for side in (source, target)]
    return (organism == HUMAN and capitals == [True, False]) or (organism in _RODENTS and capitals == [False, True])


def _in_capitals(genes: Sequence[str]) -> bool | None:
    symbols = [gene for gene in genes if not gene.isdigit()]
    return 2 * sum(map(str.isupper, symbols)) > len(symbols) if symbols else None


def _identifiers(side: Side) -> pd.Series:
    return _unversioned(pd.concat([side.genes[kind].dropna() for kind in side.genes]))


def _unversioned(identifiers: pd.Series) -> pd.Series:
    return identifiers.str.replace(r"^(ENS[A-Z]*\d{11})\..*", r"\1", regex=True)
