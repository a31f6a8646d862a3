"""STRING's protein identifiers, and the protein.info or protein.aliases file that gives their symbols."""

import re
from pathlib import Path

import numpy as np

from genetrellis.errors import FileError
from genetrellis.loaders.networks.interactions import matches
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.tables import FileTable, open_table

_PROTEIN = re.compile(r"(\d{1,9})\.[A-Za-z_]\S*|(\d{1,9})\.\d\S*[A-Za-z_]\S*")
_RELEASE = re.compile(r"\.v\d+(\.\d+)?(?=\.|$)")
# The sources in protein.aliases that name a gene, the best first.
_NAMING_SOURCES = (
    "Ensembl_HGNC_symbol|BioMart_HUGO",
    "SGD_NAME|Ensembl_MGI|Ensembl_RGD",
    "(?:BLAST_|Ensembl_)?UniProt_GN(?:_Name)?",
    "KEGG_NAME",
    "Ensembl_gene",
)


def taxon_of(identifiers: list[str]) -> int | None:
    """Return the taxon that starts every identifier, as 9606 does `9606.ENSP00000269305`."""
    taxa = {found and (found[1] or found[2]) for found in map(_PROTEIN.fullmatch, identifiers)}
    taxon = taxa.pop() if len(taxa) == 1 else None
    return int(taxon) if taxon else None


def find_protein_info(links: Path, taxon: int) -> Path | None:
    """Find the protein.info file of the same organism and release beside a links file."""
    release = _RELEASE.search(links.name)
    found = sorted(links.parent.glob(f"{taxon}.protein.info{release[0] if release else ''}.*"))
    found = [path for path in found if path.suffix.lower() in (".txt", ".tsv", ".gz", ".zip")]
    releases = {match and match[0] for match in (_RELEASE.search(path.name) for path in found)}
    return found[0] if len(releases) == 1 else None


def read_protein_names(path: Path, identifiers: list[str]) -> dict[str, str]:
    """Return the symbols that a protein.info or protein.aliases file gives these identifiers."""
    table = open_table(path)
    protein, symbol = table.find("string_protein_id", "protein_external_id"), table.find("preferred_name")
    alias, source = table.find("alias"), table.find("source")
    remedy = "Give STRING's protein.info or protein.aliases of the same organism and release as the network."
    if protein is not None and symbol is not None:
        proteins, symbols = read_columns(table, text=[protein, symbol]).text
        known = dict(zip(proteins.to_pylist(), symbols.to_pylist(), strict=True))
    elif protein is not None and alias is not None and source is not None:
        known = _best_aliases(table, [protein, alias, source])
    else:
        raise FileError(path, "the columns string_protein_id and preferred_name are not both there", remedy)
    names = {identifier: known[identifier] for identifier in identifiers if known.get(identifier)}
    if not names:
        raise FileError(path, f"it names none of the network's proteins, such as {identifiers[0]}", remedy)
    return names


def _best_aliases(table: FileTable, columns: list[int]) -> dict[str, str]:
    """Each protein's alias from the best source; of several, the first in sort order."""
    proteins, aliases, sources = read_columns(table, text=columns).text
    known: dict[str, str] = {}
    for source in reversed(_NAMING_SOURCES):
        rows = np.flatnonzero(matches(sources, f"(?:^| )(?:{source})(?: |$)"))
        pairs = zip(proteins.take(rows).to_pylist(), aliases.take(rows).to_pylist(), strict=True)
        known.update(sorted(pairs, reverse=True))
    return known
