"""Carry another organism's genes into the project's: each gene is replaced by all its orthologs.

The table has two columns, or is an export of Ensembl BioMart, a table of HCOP or a homology report of MGI.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.organisms import taxa_of, taxon_named
from genetrellis.loaders.genesets.read import SetCollection
from genetrellis.loaders.text import column_names as names
from genetrellis.loaders.text.column_names import name_key
from genetrellis.loaders.text.columns import read_text
from genetrellis.loaders.text.rows import Row
from genetrellis.loaders.text.tables import FileTable, is_number, open_table
from genetrellis.options.init import HUMAN

# The kinds of identifier, in order of preference. What precedes one in a header names the organism.
_KINDS = {
    "symbol": names.SYMBOL,
    "entrez": names.ENTREZ_ID,
    "ensembl": names.ENSEMBL_ID,
    "other": (*names.ANY_GENE, "id", ""),
}
# In hgnc_symbol and mgi_symbol, the first word is the organism.
_ENDINGS = {
    kind: "|".join(name_key(name) for name in known if not taxon_named(name.partition("_")[0]))
    for kind, known in _KINDS.items()
}
_COLUMN = re.compile(rf"(.*?)(?:homolog|ortholog)?(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _ENDINGS.items())})(1?)")
_CLASS = ("DB Class Key", "HomoloGene ID")
_WHAT_FITS = (
    "Give two columns of genes, a BioMart export with both organisms' genes, "
    "MGI's HOM_MouseHumanSequence.rpt or an HCOP table."
)

_RODENTS = (10090, 10116)


@dataclass(frozen=True)
class Side:
    """One organism's genes. Genes of two sides that have the same index are orthologs."""

    label: str
    taxon: int | None
    genes: pd.DataFrame  # a column for each kind of identifier, the preferred first; missing where there is none


@dataclass(frozen=True)
class Orthologs:
    path: Path
    sides: list[Side]
    support: pd.Series | None = None  # how many databases assert each of HCOP's rows


def read_orthologs(path: Path) -> Orthologs:
    table = open_table(path, is_header=_is_header)
    key, taxon = table.find(*_CLASS), table.find("NCBI Taxon ID")
    groups = _columns_by_organism(table)
    if key is not None and taxon is not None and "" in groups:
        rows = _read(table, {"key": key, "taxon": taxon, **groups[""]}).dropna(subset="key").set_index("key")
        sides = _by_taxon(rows)
    else:
        sides = _sides(table, groups)
    if len(sides) < 2:
        raise FileError(path, "this is not an ortholog table: it does not pair two organisms' genes", _WHAT_FITS)
    if (support := table.find("support")) is None:
        return Orthologs(path, sides)
    databases = read_text(table, {"support": support})["support"]
    return Orthologs(path, sides, databases.map(lambda cell: len(set(cell.split(",")))))


def _is_header(rows: list[Row]) -> bool:
    parts = [_parse(cell) for cell in rows[0].filled if not is_number(cell)]
    return any(kind != "other" or not owner or (taxon_named(owner) and not owner.isdecimal()) for owner, kind in parts)


def _parse(name: str) -> tuple[str, str]:
    """Return the organism and the kind of identifier that a column's name gives."""
    parts = _COLUMN.fullmatch(name_key(name))
    if parts is None:
        return name, "other"
    # biomaRt's getLDS marks the second organism's columns with a 1.
    return parts[1] + parts[len(_KINDS) + 2], next(kind for kind in _KINDS if parts[kind] is not None)


def _columns_by_organism(table: FileTable) -> dict[str, dict[str, int]]:
    groups: dict[str, dict[str, int]] = {}
    for column, name in enumerate(table.header):
        owner, kind = _parse(name)
        if name and (kind != "other" or (taxon_named(owner) and not name_key(name).endswith("id"))):
            groups.setdefault(owner, {}).setdefault(kind, column)
    return {owner: {kind: found[kind] for kind in _KINDS if kind in found} for owner, found in groups.items()}


def _sides(table: FileTable, groups: dict[str, dict[str, int]]) -> list[Side]:
    numbered = int(table.width == 3 and table.header[:1] == [""])
    if len(groups) < 2 and table.width == 2 + numbered:
        return [
            _side(table, _parse("".join(table.header[at : at + 1]))[0], {"other": at})
            for at in (numbered, numbered + 1)
        ]
    sides: dict[int | str, Side] = {}
    for owner, columns in groups.items():
        if owner == "orthologspecies" and (species := table.find("ortholog_species")) is not None:
            sides |= {side.label: side for side in _by_taxon(_read(table, {"taxon": species, **columns}))}
            continue
        side = _side(table, owner, columns)
        if same := sides.get(side.taxon or owner):  # such as BioMart's Gene stable ID and HGNC symbol
            genes = same.genes.combine_first(side.genes)
            side = Side(same.label, same.taxon, genes[[kind for kind in _KINDS if kind in genes]])
        sides[side.taxon or owner] = side
    return list(sides.values())


def _side(table: FileTable, owner: str, columns: dict[str, int]) -> Side:
    genes = _read(table, columns)
    prefixes = [cell.rstrip("0123456789.") for cell in genes.head(200).stack().dropna() if re.search(r"\d{7}", cell)]
    taxon = next(filter(None, map(taxon_named, [owner.rstrip("0123456789"), *prefixes])), None)
    return Side(table.label(next(iter(columns.values()))), taxon, genes)


def _by_taxon(rows: pd.DataFrame) -> list[Side]:
    return [
        Side(f"organism {taxon}", taxon_named(str(taxon)), genes.drop(columns="taxon"))
        for taxon, genes in rows.groupby("taxon")
    ]


def _read(table: FileTable, fields: dict[str, int]) -> pd.DataFrame:
    rows = read_text(table, fields)
    # Here NA is what R wrote for a gene without an ortholog.
    return rows.mask(rows.isin(["", "-", "NA", "N/A", "#N/A"]))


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
        raise FileError(table.path, problem, "Name the columns after their organisms, such as 'human' and 'mouse'.")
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
