"""Read a sample sheet and join it to a dataset's samples by name."""

import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.expression.soft import peek
from genetrellis.loaders.samples.cls import is_cls, read_cls
from genetrellis.loaders.samples.names import SampleNames, namings
from genetrellis.loaders.text.column_names import ROW_NAME, SAMPLE, SEQUENCING_RUN, is_named
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.rows import SPREADSHEET_ERROR, Row
from genetrellis.loaders.text.tables import MISSING, THOUSANDS, FileTable, counts_rows, is_number, open_table

log = logging.getLogger(__name__)

RESERVED = ("sample", "sample_index")
MAX_TRAITS = 2_000

# An untreated sample is often written as one of these two.
_NO_VALUE = set(MISSING) - {"None", "-"}
_READS = re.compile(r"\.(fastq|fq|bam|cram)(\.gz)?$|^$")
_CODE = re.compile(r"[-+]?(0\d.*|\d{16,})")
_GENOTYPE = re.compile(r"(?i)(([a-z])/?\2[ ;]?)+")
_FRACTION = re.compile(r".*[.,]\d*[1-9]\d*")
_SHORTEST_WORD = 3
_WHOLE = re.compile(r"[-+]?\d+")


@dataclass(frozen=True)
class SampleSheet:
    traits: pd.DataFrame  # a row for each sample, in the dataset's order
    strays: list[str]  # the names in rows that match no sample
    missing: list[str]  # the samples that the sheet lacks


class _Join(NamedTuple):
    column: int
    places: list[int | None]  # the sample of each row
    by_own_name: bool

    @property
    def matched(self) -> int:
        return len(set(self.places) - {None})


def read_samples(path: Path, samples: Sequence[str], known: pd.DataFrame | None = None) -> SampleSheet:
    """Read the traits of `samples`. A sheet may also name them by a trait of `known`, such as GEO's titles."""
    index, start = pd.Index(samples, dtype="str"), peek(path)
    if is_cls(path, start):
        return SampleSheet(typed_traits(pd.DataFrame(read_cls(path, len(samples)), index=index)), [], [])
    names = namings(samples, known)
    table = open_table(path, is_header=partial(_is_header, names))
    if table.width > MAX_TRAITS:
        problem = f"the sheet has more than the limit of {MAX_TRAITS:,} columns"
        raise FileError(path, problem, "Write a row for each sample and a column for each trait.")
    read = read_columns(table, text=range(table.width))
    columns = [column.to_pylist() for column in read.text]
    join = _choose(table, _joins(names, columns), samples)
    header = table.header or ["group" if table.width == 2 else f"column_{i + 1}" for i in range(table.width)]
    rows = pd.DataFrame(dict(enumerate(columns)))[_trait_columns(table, columns, join.column)]
    places = pd.Series(join.places, dtype="Int64").dropna()
    levels = rows.loc[places.index].map(_level)
    differing = levels != levels.groupby(places).transform("first")
    # A sheet may have a row for each lane or run. What tells those apart is no trait of the sample.
    of_runs = [i for i in rows if is_named(header[i], SEQUENCING_RUN) or all(map(_READS.search, columns[i]))]
    rows = rows.drop(columns=[column for column in of_runs if differing[column].any()])
    if (clashes := differing[rows.columns].stack()).any():
        row, column = clashes.idxmax()
        first = read.lines[join.places.index(places[row])]
        problem = f"sample '{samples[places[row]]}' is also on line {first}, with another {header[column]}"
        raise FileError(path, problem, "Keep one row for each sample, or remove that column.", int(read.lines[row]))
    places = places.drop_duplicates()
    frame = rows.loc[places.index].set_axis(index[places.to_numpy(int)]).reindex(index)
    frame.columns = [header[column] or f"column_{column + 1}" for column in rows]
    keys = zip(columns[join.column], join.places, read.lines, strict=True)
    return SampleSheet(
        typed_traits(frame, decimal_comma=table.dialect.separator == ";"),
        [name or f"line {line}" for name, place, line in keys if place is None],
        index.delete(places.to_numpy(int)).tolist(),
    )


def typed_traits(frame: pd.DataFrame, *, decimal_comma: bool = False) -> pd.DataFrame:
    """Give each column its type and a name of its own. `1,234` stays text unless `decimal_comma` is set."""
    written = [str(name).strip() for name in frame.columns]
    columns: dict[str, pd.Series] = {}
    for place, name in enumerate(written):
        own, copy = name or f"column_{place + 1}", 1
        stem = own
        while own in columns or own in RESERVED or (copy > 1 and own in written):
            copy += 1
            own = f"{stem}_{copy}"
        cells = ["" if pd.isna(cell) else " ".join(str(cell).split()) for cell in frame.iloc[:, place]]
        columns[own] = _typed(own, cells, decimal_comma).set_axis(frame.index)
    return pd.DataFrame(columns, index=frame.index)


def _typed(trait: str, cells: list[str], decimal_comma: bool) -> pd.Series:
    filled = Counter(cell for cell in cells if _level(cell))
    if filled and _are_numbers(list(filled), decimal_comma) and not _are_sublevels(trait, list(filled)):
        numbers = pd.Series([float(cell.replace(",", ".")) if cell in filled else math.nan for cell in cells])
        return numbers.astype("Int64") if all(map(_WHOLE.fullmatch, filled)) else numbers
    levels = _levels(trait, filled)
    return pd.Series([levels.get(cell) for cell in cells], dtype="str")


def _levels(trait: str, filled: Counter[str]) -> dict[str, str]:
    """The level of each spelling. Spellings are merged, under the commonest, only where they are plainly a slip."""
    groups: dict[str, list[str]] = {}
    for cell in sorted(filled, key=lambda cell: (-filled[cell], cell)):
        groups.setdefault(_level(cell), []).append(cell)
    levels = {cell: cell for cell in filled}
    for usual, *others in (group for group in groups.values() if len(group) > 1):
        is_word = sum(map(str.isalpha, usual)) >= _SHORTEST_WORD
        are_rare = 2 * sum(filled[cell] for cell in others) <= filled[usual]
        same_case = len({unicodedata.normalize("NFKC", cell) for cell in (usual, *others)}) == 1
        written = ", ".join(map(repr, others))
        if same_case or is_word + are_rare + (len(groups) > 1) >= 2:
            levels |= dict.fromkeys(others, usual)
            log.warning("%s: %s is read as %r.", trait, written, usual)
        else:
            log.warning(
                "%s: %r and %s stay different levels. If they mean the same, spell them the same way.",
                trait,
                usual,
                written,
            )
    return levels


def _are_sublevels(trait: str, numbers: list[str]) -> bool:
    """Whether two labels, such as 1.1 and 1.10, would become one number."""
    seen: dict[float, str] = {}
    for cell in filter(_FRACTION.fullmatch, sorted(numbers)):
        if (other := seen.setdefault(float(cell.replace(",", ".")), cell)) != cell and cell.startswith(other):
            log.warning("%s is kept as text, so that %s and %s stay apart.", trait, other, cell)
            return True
    return False


def _are_numbers(cells: list[str], decimal_comma: bool) -> bool:
    if not all(is_number(cell) and not _CODE.fullmatch(cell) for cell in cells):
        return False
    commas = [cell for cell in cells if "," in cell]
    if commas and (any("." in cell for cell in cells) or (all(map(THOUSANDS.fullmatch, commas)) and not decimal_comma)):
        return False
    return all(math.isfinite(float(cell.replace(",", "."))) for cell in cells)


def _level(cell: str) -> str:
    """Return what all spellings of a level share, and nothing for a missing value."""
    if cell in _NO_VALUE or SPREADSHEET_ERROR.fullmatch(cell):
        return ""
    plain = " ".join(unicodedata.normalize("NFKC", cell).split())
    # In aa, Aa and AA, the case is the meaning.
    return plain if _GENOTYPE.fullmatch(plain) else plain.casefold()


def _joins(names: list[SampleNames], columns: Sequence[Sequence[str]]) -> list[_Join]:
    joins = (
        _Join(column, naming.match(cells), naming is names[0])
        for naming in names
        for column, cells in enumerate(columns)
    )
    return [join for join in joins if join.matched]


def _is_header(names: list[SampleNames], rows: list[Row]) -> bool:
    """The first row is a header unless it names a sample, or shares a value with the rows below."""
    columns = [[row.cells[i] if i < len(row.cells) else "" for row in rows] for i in range(len(rows[0].cells))]
    columns = columns[:MAX_TRAITS]
    best = max(_joins(names, columns), key=lambda join: join.matched, default=None)
    if best is None:
        return True
    filled = [cells for column, cells in enumerate(columns) if cells[0] and column != best.column]
    is_stray = bool(filled) and all(cells[0] in cells[1:] or is_number(cells[0]) for cells in filled)
    return best.places[0] is None and (not is_stray or is_named(columns[best.column][0], SAMPLE, ROW_NAME))


def _choose(table: FileTable, joins: list[_Join], samples: Sequence[str]) -> _Join:
    """Return the column that names the most samples, unless one with nearly as many has a known name."""
    if not joins:
        problem = f"no column names any of the data's samples ({', '.join(samples[:3])})"
        raise FileError(table.path, problem, "Write a row for each sample, with its name as the data has it.")
    most = max(join.matched for join in joins)
    headed = [i for i, name in enumerate(table.header) if is_named(name, SAMPLE)]
    named = [join for join in joins if join.by_own_name and join.column in headed and 2 * join.matched > most]
    fitting = named or joins
    best = max(fitting, key=lambda join: join.matched)
    for other in fitting:
        if (other.matched, other.by_own_name) == (best.matched, best.by_own_name) and other.places != best.places:
            problem = f"{table.label(best.column)} and {table.label(other.column)} both fit the samples' names"
            raise FileError(table.path, problem, "Name the right one 'sample', and rename or remove the other.")
    return best


def _trait_columns(table: FileTable, columns: list[list[str]], key: int) -> list[int]:
    """Leave out the samples' names, and unnamed columns that are empty or only count the rows."""
    unnamed = [column for column, name in enumerate(table.header) if not name]
    idle = [column for column in unnamed if not any(columns[column]) or counts_rows(columns[column])]
    kept = [column for column in range(len(columns)) if column != key and column not in idle]
    if not kept:
        raise FileError(table.path, "the sheet names samples but no traits", "Add a column such as 'group'.")
    return kept
