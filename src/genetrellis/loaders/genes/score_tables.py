"""Read every column of a table with rows for genes, as numbers or as text."""

import logging
import re
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.score_files import ScoreFile, open_score_file
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named
from genetrellis.loaders.text.tables import INFINITY, MISSING, FileTable, counts_rows, is_number

log = logging.getLogger(__name__)

MAX_COLUMNS = 100
_MISSING_TEXT = ("", "NA", "#N/A")  # in a column of text, a dash or None may be a value
_STRAY_SHARE = 0.02
_LARGEST_WHOLE = 2**53


@dataclass(frozen=True)
class ScoreTable:
    file: ScoreFile
    rows: pd.DataFrame
    """By identifier as written, under names that Cypher takes without quotes."""
    empty: list[str]
    """The columns that were left out, since they hold no value."""


def read_score_table(path: Path, gene_column: str | None, wanted: list[str]) -> ScoreTable:
    file = open_score_file(path, gene_column)
    file = replace(file, table=replace(file.table, keeps_infinity=True))
    cells = file.read(text=_chosen(file, wanted))
    cells = cells.mask(cells.isin(_MISSING_TEXT))
    empty = [column for column in cells if cells[column].isna().all()]
    if (cells := cells.drop(columns=empty)).columns.empty:
        problem = "there is no column of values beside the genes"
        raise FileError(path, problem, "Give a plain list of genes directly, as in --genes FILE.")
    numeric = [column for column in cells if _holds_numbers(file, column, cells[column])]
    for column, numbers in file.read(numbers=numeric).items() if numeric else ():
        cells[column] = _whole_if_possible(numbers)
    rows = cells.set_axis(_property_names(file, cells.columns.tolist()), axis=1)
    return ScoreTable(file, rows, list(map(file.name, empty)))


def _chosen(file: ScoreFile, wanted: list[str]) -> list[int]:
    table = file.table
    if wanted:
        picked = {column for term in wanted for column in _picked(table, term)}
        columns = [column for column in file.others if column in picked]
    else:
        columns = [column for column in file.others if not _numbers_the_rows(table, column)]
    if len(columns) > MAX_COLUMNS:
        problem = f"it has {len(columns):,} columns, and a source of scores takes at most {MAX_COLUMNS}"
        raise FileError(table.path, problem, "Choose some with --columns, or load samples with `ingest expression`.")
    return columns


def _picked(table: FileTable, term: str) -> list[int]:
    """By a name, a number, a pattern such as neg*, or several of those with commas."""
    if term not in table.header:
        if "," in term:
            return [column for part in term.split(",") if part.strip() for column in _picked(table, part.strip())]
        if re.search(r"[*?]", term):
            fitting = [at for at, name in enumerate(table.header) if fnmatchcase(name.casefold(), term.casefold())]
            if not fitting:
                raise table.unsettled(f"no column fits {term!r}", "--columns")
            return fitting
    return [table.pick(term, "--columns")]


def _numbers_the_rows(table: FileTable, column: int) -> bool:
    is_unnamed = bool(table.header) and is_named(table.header[column], known.ROW_NUMBER)
    return is_unnamed and bool(table.peek(column)) and counts_rows(table.peek(column))


def _holds_numbers(file: ScoreFile, column: int, cells: pd.Series) -> bool:
    """A few stray cells do not turn numbers into text: reading them as numbers names the line to correct."""
    name, values = file.name(column), cells[~cells.isin(MISSING)].dropna()
    if values.empty or is_named(name, known.GENE, known.CHROMOSOME):
        return False
    words = [cell for cell in values.tolist() if not is_number(cell) and not INFINITY.fullmatch(cell)]
    if is_named(name, known.STATISTIC) and len(words) < len(values):
        return True
    if 2 * len(words) > len(values):
        return False
    if len(words) <= max(1, _STRAY_SHARE * len(values)):
        return not values.str.fullmatch(r"0\d+").any()  # a code such as 007
    log.warning("The column %s is kept as text, since it holds words such as %r among its numbers.", name, words[0])
    return False


def _whole_if_possible(numbers: pd.Series) -> pd.api.extensions.ExtensionArray:
    values = numbers.dropna().to_numpy()
    is_whole = (np.abs(values) < _LARGEST_WHOLE).all() and (values == np.rint(values)).all()
    return numbers.astype("Int64" if is_whole else float).array


def _property_names(file: ScoreFile, columns: list[int]) -> list[str]:
    names: dict[str, int] = {}
    for column in columns:
        header = file.table.header[column] if file.table.header else ""
        name = _property_name(header) or ("score" if len(columns) == 1 else f"column_{column + 1}")
        if name in names:
            both = f"columns {names[name] + 1} and {column + 1} ({file.name(names[name])}, {file.name(column)})"
            remedy = "Rename one of them, or choose the columns by number with --columns."
            raise FileError(file.table.path, f"{both} would both be named {name}", remedy)
        names[name] = column
    return list(names)


def _property_name(header: str) -> str:
    """`neg|p-value` becomes neg_p_value. Signs that change the meaning become words, as in minus_log10_p."""
    spelt = re.sub(r"^[-\N{MINUS SIGN}]", "minus_", header).replace("%", "_percent_").replace("+", "_plus_")
    name = "_".join(re.findall(r"[^\W_]+", spelt))
    return "given_gene" if name == "gene" else name  # `gene` heads the symbols in every table
