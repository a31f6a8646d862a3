"""Read BioGRID's TAB2 and TAB3 tables. Their scores are each study's own, so they are not read."""

import pyarrow.compute as pc

from genetrellis.errors import FileError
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
from genetrellis.loaders.text.tables import FileTable

_SYMBOL = r"^(?P<symbol>[^-#[:cntrl:]][^[:cntrl:]]*)$"


def is_biogrid(table: FileTable) -> bool:
    marks = table.find("BioGRID Interaction ID", "Experimental System Type")
    return marks is not None and table.width > 3


def read_biogrid(table: FileTable, selection: RecordFilter) -> Interactions:
    positions = [
        *(_column(table, f"Entrez Gene Interactor {side}") for side in "AB"),
        *(_column(table, f"Official Symbol Interactor {side}") for side in "AB"),
        *(_column(table, f"Organism ID Interactor {side}", f"Organism Interactor {side}") for side in "AB"),
        _column(table, "Experimental System Type"),
    ]
    columns = read_columns(table, text=positions)
    text, lines = columns.text, columns.lines
    refuse_cells(table, positions[6], text[6], ~matches(text[6], "^(physical|genetic)$"), lines, "physical or genetic")
    taxa = [taxon_numbers(column) for column in text[4:6]]
    for position, column, numbers in zip(positions[4:6], text[4:6], taxa, strict=True):
        refuse_cells(table, position, column, numbers == 0, lines, "a taxon number")
    first, second, symbols = name_partners(
        [extract(column, r"^(?P<entrez>\d+)(?:\.0+)?$") for column in text[:2]],
        [extract(column, _SYMBOL) for column in text[2:4]],
    )
    nameless = pc.or_(first.is_null(), second.is_null()).to_numpy(zero_copy_only=False)
    unfit = {"rows with a partner that is no gene": nameless}
    kept, left_out = select_records(table.path, selection, taxa, matches(text[6], "genetic"), unfit)
    layout = "BioGRID TAB2" if table.find("Organism ID Interactor A") is None else "BioGRID TAB3"
    counts = count_rows(len(lines), table.above) | left_out
    return Interactions(layout, first.filter(kept), second.filter(kept), counts, symbols=symbols)


def _column(table: FileTable, *names: str) -> int:
    position = table.find(*names)
    if position is None:
        remedy = "Give the TAB2 or TAB3 file with all its columns, or keep only the two columns of symbols."
        problem = f"this BioGRID table lacks the column '{names[0]}'"
        raise FileError(table.path, problem, remedy, len(table.above) + 1)
    return position
