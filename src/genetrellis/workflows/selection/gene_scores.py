"""Numbers by gene, from a table, a file or an object from Python."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.genes.score_files import open_score_file
from genetrellis.loaders.text.column_names import Names, is_named
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.options.base import GeneTableOptions, Options, Ranks
from genetrellis.options.objects import path_of
from genetrellis.reports.text import Bookkeeping
from genetrellis.workflows.selection.given import spelt_as
from genetrellis.workflows.selection.score_columns import combined, find_column, rule_for
from genetrellis.workflows.wording import listing

if TYPE_CHECKING:
    from genetrellis.queries.entries import Entry

NO_LAYOUT = GeneTableOptions.checked()


@dataclass(frozen=True)
class GeneScores:
    name: str
    """The run, source or file, for messages."""
    columns: list[str]
    """Those that hold numbers."""
    rows: Callable[[str], pd.Series]
    """One of those columns as it stands: a gene may repeat, and a value may be missing."""
    notes: list[str]
    record: Callable[[str, pd.Series], None] = lambda column, scores: None
    entry: "Entry | None" = None
    table: pd.DataFrame | None = None
    """All that a run or source holds."""

    def named(self, *known: Names) -> list[str]:
        """The columns that have one of these names, in the order of the names."""
        found = (column for names in known for name in names for column in self.columns if is_named(column, (name,)))
        return list(dict.fromkeys(found))

    def find(self, column: str) -> str:
        return find_column(self.columns, column, self.name, "column of numbers")

    def column(self, wanted: str) -> pd.Series:
        """One finite number for each gene that has any, in order of gene. It becomes part of the run's identity."""
        column = self.find(wanted)
        rows = self.rows(column).dropna()
        if np.isinf(rows).any():
            infinite = listing(rows.index[np.isinf(rows)], 5)
            raise InputError(f"The column {column} of {self.name} is infinite for {infinite}. Take another column.")
        scores = combined(rows, column).rename(f"{column} of {self.name}")
        if len(scores) < len(rows):
            repeats = len(rows) - len(scores)
            counted = "1 row repeats" if repeats == 1 else f"{repeats:,} rows repeat"
            note_once(self.notes, f"{counted} a gene, which takes {rule_for(column)}.")
        self.record(column, scores)
        return scores


def scores_of_table(table: pd.DataFrame, name: str, notes: list[str]) -> GeneScores:
    """Of the main table of a run or source."""
    numbers = table.set_index("gene").select_dtypes("number").astype(float)
    return GeneScores(name, numbers.columns.tolist(), numbers.__getitem__, notes, table=table)


def given_scores(given: object, genes: pd.Index, notes: list[str], layout: GeneTableOptions = NO_LAYOUT) -> GeneScores:
    """Without a project: of a path, Series, dict or DataFrame. Identifiers take the letter case of `genes`."""
    return read_scores(path_of(_Given.checked(scores=given).scores), layout, notes, partial(spelt_as, genes))


class _Given(Options):
    scores: Ranks


def read_scores(
    path: Path, layout: GeneTableOptions, notes: list[str], symbols: Callable[[pd.Index], pd.Index]
) -> GeneScores:
    file = open_score_file(in_sheet(path, layout.sheet), layout.gene_column)
    positions = [column for column in file.others if file.table.is_numeric(column)]
    if not positions:
        remedy = "Give each gene a score, or test a plain list with `analyze enrich`."
        raise FileError(path, "there is no column of scores beside the genes", remedy)
    columns = list(map(file.name, positions))
    genes: list[pd.Index] = []

    def rows(column: str) -> pd.Series:
        written = file.numbers(positions[columns.index(column)])
        if not genes:
            genes.append(symbols(written.index))
        return written.set_axis(genes[0])

    return GeneScores(path.name, columns, rows, notes)


def note_once(notes: list[str], note: str) -> None:
    if note not in notes:
        notes.append(Bookkeeping(note))
