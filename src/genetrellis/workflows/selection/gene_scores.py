"""RUN_SOURCE_OR_FILE: numbers by gene from a run, a source of scores, a file or an object from Python."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.genes.result_blocks import check_one_block
from genetrellis.loaders.genes.score_files import open_score_file
from genetrellis.loaders.text.column_names import Names, is_named
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.options.base import GeneTableOptions, Options, Ranks
from genetrellis.options.objects import path_of
from genetrellis.queries.entries import Entry
from genetrellis.reports.text import Bookkeeping
from genetrellis.workflows.selection.gene_notation import match_identifiers, names_a_run, pull_gene_table
from genetrellis.workflows.selection.given import spelt_as
from genetrellis.workflows.selection.score_columns import combined, find_column, rule_for
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_NO_LAYOUT = GeneTableOptions.checked()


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
    entry: Entry | None = None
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
            _note(self.notes, f"{counted} a gene, which takes {rule_for(column)}.")
        self.record(column, scores)
        return scores


def gene_scores(inputs: Inputs, term: str, layout: GeneTableOptions = _NO_LAYOUT) -> GeneScores:
    """`term` is the value of an option of the type `Ranks`. What it names is recorded as an input of the run."""
    if not (names_a_run(term) or term.startswith("scores:")):
        return _of_file(inputs, path_of(term), layout)
    entry = inputs.use(inputs.find(term.split(":", 1)[-1], "Run", "Scores"))
    if layout.gene_column or layout.sheet:
        what = "a run" if entry.kind == "Run" else "in the project"
        raise InputError(f"--gene-column and --sheet are for a file, and {entry.name} is {what}. Leave them out.")
    table = pull_gene_table(inputs, entry)
    if entry.kind == "Scores" and table["gene"].duplicated().any():
        check_one_block(entry.name, table["gene"], table.drop(columns="gene").astype(str).fillna(""))
    return replace(
        scores_of_table(table, entry.name, inputs.notes),
        record=lambda column, scores: inputs.identify(entry, f"scores of column {column}", scores),
        entry=entry,
    )


def scores_of_table(table: pd.DataFrame, name: str, notes: list[str]) -> GeneScores:
    """Of the main table of a run or source."""
    numbers = table.set_index("gene").select_dtypes("number").astype(float)
    return GeneScores(name, numbers.columns.tolist(), numbers.__getitem__, notes, table=table)


def given_scores(given: object, genes: pd.Index, notes: list[str], layout: GeneTableOptions = _NO_LAYOUT) -> GeneScores:
    """Without a project: of a path, Series, dict or DataFrame. Identifiers take the letter case of `genes`."""
    return _read(path_of(_Given.checked(scores=given).scores), layout, notes, partial(spelt_as, genes))


class _Given(Options):
    scores: Ranks


def _of_file(inputs: Inputs, path: Path, layout: GeneTableOptions) -> GeneScores:
    def symbols(identifiers: pd.Index) -> pd.Index:
        found, unknown = match_identifiers(inputs, identifiers.unique().tolist())
        if unknown:
            _note(inputs.notes, f"{len(unknown):,} identifiers match no gene of the project: {listing(unknown)}.")
        return pd.Index([found.get(identifier, identifier) for identifier in identifiers], dtype="str")

    def record(column: str, scores: pd.Series) -> None:
        # The file's checksum does not cover the identifiers that a later source teaches the project.
        inputs.provenance.add_content(f"the genes of column {column}", [scores.rename(None)])

    scores = _read(path, layout, inputs.notes, symbols)
    inputs.provenance.add_files([path])
    return replace(scores, record=record)


def _read(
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


def _note(notes: list[str], note: str) -> None:
    if note not in notes:
        notes.append(Bookkeeping(note))
