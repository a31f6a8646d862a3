"""Tables with a row for each member of a set: two columns in either order, or more under known or given names."""

import re
from functools import partial
from pathlib import Path

import numpy as np

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import ListedSet, SetColumns, SetFile, looks_like_gene, mostly_genes
from genetrellis.loaders.networks.edge_columns import is_edge_header
from genetrellis.loaders.text import column_names as names
from genetrellis.loaders.text.column_names import is_named
from genetrellis.loaders.text.columns import read_text
from genetrellis.loaders.text.rows import Row
from genetrellis.loaders.text.tables import FileTable, is_number, names_any, open_table

SET_OPTIONS = "--set-column and --gene-column"
_SETS, _GENES = (*names.SET_NAME, *names.SET_ID), (*names.GENE, *names.LISTED_GENE)


def has_set_header(rows: list[Row]) -> bool:
    """Say whether a header names a column of sets and one of genes, and no row runs on as a GMT's does."""
    for index, row in enumerate(rows[:5]):
        if names_any(row, _SETS) and names_any(row, _GENES):
            is_gmt_header = len(row.cells) > 2 and is_named(row.cells[1], names.DESCRIPTION, ("url",))
            return not (is_gmt_header and any(below.extent > 3 for below in rows[index + 1 :]))
    return False


def read_set_table(path: Path, chosen: SetColumns) -> SetFile:
    table = open_table(path, is_header=partial(_is_header, chosen))
    name = table.pick(chosen.sets, "--set-column") if chosen.sets else table.find(*_SETS)
    gene = table.pick(chosen.genes, "--gene-column") if chosen.genes else table.find(*_GENES)
    if gene is None or name is None:
        name, gene = _two_columns(table, name, gene, chosen)
    if name == gene:
        raise table.unsettled(f"{table.label(name)} cannot hold both the sets and the genes", SET_OPTIONS)
    wanted = {"name": name, "gene": gene, "id": None, "description": None}
    # The table's ids and descriptions are those of its own sets, not of another column that the user chose.
    if name == table.find(*_SETS):
        wanted |= {"id": table.find(*names.SET_ID), "description": table.find(*names.SET_DESCRIPTION)}
    rows = read_text(table, {field: column for field, column in wanted.items() if column is not None})
    rows = rows.reindex(columns=list(wanted), fill_value="")
    rows["name"] = (
        rows["name"].str.normalize("NFC").str.replace("\N{NO-BREAK SPACE}", " ")
    )  # or one set would split in two
    complete = (rows["name"] != "") & (rows["gene"] != "")
    if (nameless := rows.index[(rows["name"] == "") & (rows["gene"] != "")]).size:
        raise FileError(path, "this gene has no set", "Write the set's name on each row.", int(nameless[0]))
    rows = rows[complete]
    if rows["name"].str.fullmatch(r"GO:\d{7}([,;| ]+GO:\d{7})+").any():
        raise FileError(path, "each row lists a gene's GO terms", "Load it with `genetrellis ingest go`.")
    lines, genes = rows.index.to_numpy(), rows["gene"].to_numpy(object)
    several = rows["gene"].str.contains(r"[,;\s]").any()
    notes, sets = rows["description"].to_numpy(object), []
    groups = rows.groupby(["name", "id"], sort=False).indices
    for key, at in sorted(groups.items(), key=lambda group: group[1][0]):
        title, identifier = np.array(key, object)
        members = [gene for cell in genes[at] for gene in _split(cell)] if several else genes[at].tolist()
        sets.append(ListedSet(int(lines[at[0]]), title, members, notes[at[0]], identifier))
    taken = f"sets from {table.label(name)}, genes from {table.label(gene)}"
    return SetFile(path, "set table", sets, {"rows without a gene": int((~complete).sum())}, taken)


def _split(cell: str) -> list[str]:
    return [cell] if "///" in cell else re.split(r"[,;\s]+", cell)


def _is_header(chosen: SetColumns, rows: list[Row]) -> bool:
    if given := tuple(name for name in (chosen.sets, chosen.genes) if name and not name.isdecimal()):
        return names_any(rows[0], given) or _is_header(SetColumns(), rows)
    first = rows[0].filled
    if any(first[0] in row.cells or first[-1] in row.cells for row in rows[1:]):
        return False
    words = all(not looks_like_gene(cell) or (cell.istitle() and cell.isalpha()) for cell in first)
    # A mouse gene is written like a word, so words count only above genes in capitals.
    capitals = all(any(cell.isupper() or cell.isdigit() for cell in row.cells) for row in rows[1:])
    return names_any(rows[0], _GENES) or (words and (capitals or names_any(rows[0], _SETS))) or is_edge_header(rows)


def _two_columns(table: FileTable, name: int | None, gene: int | None, chosen: SetColumns) -> tuple[int, int]:
    """Return the columns of sets and genes, where neither the header nor the options name both."""
    if table.width != 2:
        raise table.unsettled("the columns of the sets and of the genes are not both known", SET_OPTIONS)
    if any(is_number(cell) and float(cell.replace(",", ".")) % 1 for at in (0, 1) for cell in table.peek(at)):
        raise table.unsettled("this is not a file of gene sets: it holds measurements", SET_OPTIONS)
    if name is not None:
        return name, 1 - name
    rows = read_text(table, {"first": 0, "second": 1})
    values = [sorted({part for cell in set(rows[side]) for part in _split(cell)} - {""}) for side in rows]
    genelike = [mostly_genes(side) for side in values]
    if gene is None and all(genelike):
        genelike = [chosen.are_catalogued(side) for side in values]
    if gene is None and genelike[0] != genelike[1]:
        gene = genelike.index(True)
    # Genes beside their descriptions are no sets.
    if gene is None or (rows.iloc[:, 1 - gene].is_unique and len(values[gene]) <= len(rows) and not chosen.genes):
        problem = "neither column is clearly one of sets: this may be a network or an annotated list of genes"
        raise table.unsettled(problem, SET_OPTIONS)
    return 1 - gene, gene
