"""Open a table with scores for genes: a .rnk file, or a table of results such as limma's or DESeq2's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.forms import has_form
from genetrellis.loaders.genes.lists import find_gene_column
from genetrellis.loaders.genes.result_blocks import check_one_block, read_cells
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.rows import SPREADSHEET_ERROR, Row
from genetrellis.loaders.text.tables import TOTALS, FileTable, counts_rows, names_any, open_table, tops_numbers

_BAD_SCORE = re.compile(rf"(?i)\W?inf(inity)?|\W*\d[\W\d]*(e\W?\d+)?|{SPREADSHEET_ERROR.pattern}")
_NAME_THE_GENES = "Name the column of genes with --gene-column; in R, write the table with its row names."


@dataclass(frozen=True)
class ScoreFile:
    table: FileTable
    genes: int

    @property
    def others(self) -> list[int]:
        return [column for column in range(self.table.width) if column != self.genes]

    def name(self, column: int) -> str:
        return (self.table.header[column] if self.table.header else "") or f"column {column + 1}"

    def read(self, *, text: Sequence[int] = (), numbers: Sequence[int] = ()) -> pd.DataFrame:
        """These columns under their positions, by identifier as written. An identifier may repeat or be empty."""
        read = read_columns(self.table, text=[self.genes, *text], numbers=numbers)
        identifiers, *texts = (column.dictionary_decode() for column in read.text)
        rows = pd.DataFrame(
            {column: cells.to_pandas() for column, cells in zip(text, texts, strict=True)}
            | dict(zip(numbers, read.numbers.T, strict=True))
        )
        rows = rows.set_axis(pd.Index(identifiers.to_pandas()))[~has_form(identifiers, TOTALS)]
        if not any(rows.index):
            raise FileError(self.table.path, "there is no column of genes beside the scores", _NAME_THE_GENES)
        return rows

    def numbers(self, column: int) -> pd.Series:
        """Of a table that holds one test of each gene. Probes and transcripts may still repeat a gene."""
        scores = self.read(numbers=[column])[column]
        if scores.index.has_duplicates:
            check_one_block(self.table.path, *read_cells(self.table, self.genes))
        return scores[scores.index != ""]


def open_score_file(path: Path, gene_column: str | None = None) -> ScoreFile:
    table = open_table(path, is_header=_is_header)
    if not table.header and table.width > 1 and not any(map(table.is_numeric, range(table.width))):
        table = open_table(path)  # nothing sets a header apart from rows of text
    genes = find_gene_column(table, gene_column, _NAME_THE_GENES) or 0
    file = ScoreFile(table, genes)
    if not gene_column and not is_named(file.name(genes), known.GENE) and counts_rows(table.peek(genes) or [""]):
        raise table.unsettled(f"{table.label(genes)} only numbers the rows, and names no genes", "--gene-column")
    return file


def _is_header(rows: list[Row]) -> bool:
    """A sorted list often starts with Inf, which is a score to blame and not the name of a column."""
    first = rows[0]
    if len(first.filled) > 1 and names_any(Row(first.line, first.cells[:1]), known.GENE):
        return True
    if first.cells[0] and not is_named(first.cells[0], known.GENE, known.ROW_NAME):
        first = Row(first.line, ["0" if _BAD_SCORE.fullmatch(cell) else cell for cell in first.cells])
    return tops_numbers([first, *rows[1:]])
