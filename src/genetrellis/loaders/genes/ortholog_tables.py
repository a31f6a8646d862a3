"""Read ortholog tables: two columns, Ensembl BioMart's exports, HCOP's and MGI's homology reports."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.species import taxon_named
from genetrellis.loaders.text import column_names as names
from genetrellis.loaders.text.column_names import name_key
from genetrellis.loaders.text.rows import Row
from genetrellis.loaders.text.tables import FileTable, is_number, open_table
from genetrellis.loaders.text.text_fields import read_text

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
