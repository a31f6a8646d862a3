"""Read PSI-MITAB 2.5 to 2.8. Columns have fixed places, and each version only adds some at the end."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.loaders.genes.forms import ENSEMBL, UNIPROT
from genetrellis.loaders.networks.interactions import (
    Interactions,
    RecordFilter,
    count_rows,
    extract,
    matches,
    name_partners,
    refuse_cells,
    select_records,
    taxon_numbers,
)
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.rows import Row
from genetrellis.loaders.text.tables import open_table

# The second partner's column follows the first's.
_ID, _OTHER_IDS, _ALIASES, _TAXON, _MOLECULE = 0, 2, 4, 9, 20
_METHOD, _TYPE, _CONFIDENCE, _NEGATIVE = 6, 11, 14, 35
_USED = [*range(_METHOD + 1), _TAXON, _TAXON + 1, _TYPE, _CONFIDENCE, _MOLECULE, _MOLECULE + 1, _NEGATIVE]

_ENTREZ = "(?:entrez ?gene/locuslink|entrez ?gene|ncbigene|geneid)"
_ACCESSIONS = [
    rf'(?i)(?:^|\|){database}:"?(?P<accession>{form})(?:[{suffix}."(|]|$)'
    for database, form, suffix in ((_ENTREZ, r"\d+", ""), ("uniprot[^:|]*", UNIPROT, "-"), ("ensembl", ENSEMBL, "-"))
]
_GENE_NAME = r'(?i)(?:^|\|)[^:|]+:"?(?P<symbol>[^|"[:cntrl:]]+)"?\(gene name\)'
# BioGRID writes the official symbol as the first of the other identifiers that is filed under Entrez.
_BIOGRID_NAME = rf'(?:^|\|){_ENTREZ}:"?(?P<symbol>[^|"[:cntrl:]]*[A-Za-z][^|"[:cntrl:]]*)'
_MISCORE = r"(?:^|\|)intact-miscore:(?P<score>\d(?:\.\d+)?)(?:[(|]|$)"
_GENETIC_TYPE = "MI:(0208|0794|0796|0799|236[89]|237[0-8]|2402)|genetic|sensu biogrid"
_INDIRECT_TYPE = "^[^|]*MI:(2286|1110)[^|]*$"
_GENETIC_METHOD = "MI:0254"
_CHEMICAL_ID = "^(chebi|chembl|pubchem|drugbank)[^:]*:"
_SMALL_MOLECULE = "MI:0328"
_COMPLEX_OR_SET = r"MI:(0314|1302|1304)|\(.*complex\)"

_Cells = dict[int, pa.DictionaryArray]


def is_mitab(rows: list[Row]) -> bool:
    records = sum(len(row.cells) > _CONFIDENCE and "taxid:" in row.cells[_TAXON].lower() for row in rows)
    return records > 0 and 3 * records >= len(rows)


def read_mitab(path: Path, selection: RecordFilter) -> Interactions:
    table = open_table(path, is_header=lambda rows: ":" not in "".join(rows[0].cells[:2]))
    # A table whose usual row is too short is read at the least width, so that the row is blamed.
    table = replace(table, width=max(table.width, _CONFIDENCE + 1), span=max(table.span, _CONFIDENCE + 1))
    positions = [position for position in _USED if position < table.width]
    columns = read_columns(table, text=positions)
    cells, lines = dict(zip(positions, columns.text, strict=True)), columns.lines
    for position in (_TAXON, _TAXON + 1):
        refuse_cells(table, position, cells[position], ~matches(cells[position], "^(taxid:|-$)"), lines, "a taxid")

    first, second, symbols = name_partners(
        [_accessions(cells, side) for side in (0, 1)], [_symbols(cells, side) for side in (0, 1)]
    )
    nameless = pc.or_(first.is_null(), second.is_null()).to_numpy(zero_copy_only=False)
    molecules = (_MOLECULE, _MOLECULE + 1)
    chemical = _any(cells, _CHEMICAL_ID, _ID, _ID + 1) | _any(cells, _SMALL_MOLECULE, *molecules)
    unfit = {
        "negative interactions": _any(cells, "^true$", _NEGATIVE),
        "functional or predicted interactions": _any(cells, _INDIRECT_TYPE, _TYPE),
        "rows with a small molecule": chemical,
        "rows with a partner that is no gene": nameless | _any(cells, _COMPLEX_OR_SET, *molecules),
    }
    taxa = [taxon_numbers(cells[_TAXON + side]) for side in (0, 1)]
    genetic = _any(cells, _GENETIC_TYPE, _TYPE) | _any(cells, _GENETIC_METHOD, _METHOD)
    kept, left_out = select_records(path, selection, taxa, genetic, unfit)

    counts = count_rows(len(lines), table.above) | left_out
    miscores = extract(cells[_CONFIDENCE], _MISCORE).filter(kept)
    if 0 < miscores.null_count < len(miscores):
        counts["rows without intact-miscore, so no score is stored"] = miscores.null_count
    scores = None if miscores.null_count else miscores.cast(pa.float64()).to_numpy()
    return Interactions("PSI-MITAB", first.filter(kept), second.filter(kept), counts, scores, symbols=symbols)


def _accessions(cells: _Cells, side: int) -> pa.StringArray:
    return pc.coalesce(*(extract(cells[place + side], *_ACCESSIONS) for place in (_ID, _OTHER_IDS)))


def _symbols(cells: _Cells, side: int) -> pa.StringArray:
    aliases, others = cells[_ALIASES + side], cells[_OTHER_IDS + side]
    return pc.coalesce(extract(aliases, _GENE_NAME), extract(others, _GENE_NAME, _BIOGRID_NAME))


def _any(cells: _Cells, pattern: str, *positions: int) -> np.ndarray:
    """Which rows hold the pattern in one of these columns, which older versions may lack."""
    found = np.zeros(len(cells[_ID]), bool)
    for position in cells.keys() & positions:
        found |= matches(cells[position], pattern)
    return found
