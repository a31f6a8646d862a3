"""What the reader of each network format returns, and the steps that they share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.errors import FileError
from genetrellis.loaders.text.rows import SPREADSHEET_ERROR
from genetrellis.loaders.text.tables import FileTable

NO_GENE = rf"^$|[\x00-\x1f\x7f]|^{SPREADSHEET_ERROR.pattern}$"


@dataclass(frozen=True)
class Interactions:
    """The rows that a format's own rules keep."""

    format: str
    first: pa.DictionaryArray
    second: pa.DictionaryArray
    counts: dict[str, int]
    scores: np.ndarray | None = None
    from_string: bool = False  # the scores are STRING's, brought to 0-1
    symbols: dict[str, str] = field(default_factory=dict)  # what the file itself calls each accession
    lone: list[str] = field(default_factory=list)  # genes listed without a partner
    columns: str = ""  # which were taken as what, where the format does not fix that


@dataclass(frozen=True)
class RecordFilter:
    """Which records of an interaction database to keep."""

    taxa: Sequence[int]
    genetic: bool = False


def count_rows(rows: int, above: Sequence[str]) -> dict[str, int]:
    skipped = sum(bool(line.strip("\t,; ")) for line in above)
    return {"rows read": rows} | ({"title or comment lines skipped": skipped} if skipped else {})


def describe_columns(genes: Sequence[str], score: str | None) -> str:
    scored = f"score from {score}" if score else "no score (--score-column names one)"
    return f"genes from {' and '.join(genes)}; {scored}"


def matches(column: pa.DictionaryArray, pattern: str) -> np.ndarray:
    """Which rows hold the pattern, in any letter case."""
    found = pc.match_substring_regex(column.dictionary, pattern, ignore_case=True)
    return found.to_numpy(zero_copy_only=False).take(column.indices.to_numpy())


def extract(column: pa.DictionaryArray, *patterns: str) -> pa.StringArray:
    """Each row's text for the one named group of the first pattern that it holds, or null."""
    found = [pc.struct_field(pc.extract_regex(column.dictionary, pattern), 0) for pattern in patterns]
    return pc.coalesce(*found).take(column.indices)


def refuse_cells(
    table: FileTable, position: int, column: pa.Array, faulty: np.ndarray, lines: np.ndarray, of: str
) -> None:
    """Blame the first faulty cell of a column that should hold `of`."""
    if faulty.any():
        row = int(faulty.argmax())
        cell = column[row].as_py()
        problem = f"{table.label(position)} " + (f"holds {cell[:40]!r}, not {of}" if cell else "is empty")
        raise FileError(table.path, problem, f"Put in {of} or remove the row.", int(lines[row]))


def name_partners(
    accessions: Sequence[pa.StringArray], symbols: Sequence[pa.StringArray]
) -> tuple[pa.DictionaryArray, pa.DictionaryArray, dict[str, str]]:
    """Call both partners by accession, else by symbol, and give each accession's symbol. Null is neither."""
    first, second = (pc.coalesce(*ways).dictionary_encode() for ways in zip(accessions, symbols, strict=True))
    pairs = pa.table({"accession": pa.chunked_array(accessions), "symbol": pa.chunked_array(symbols)}).drop_null()
    # Of several symbols the first in sort order wins, whatever the order of the rows.
    named = pairs.group_by("accession").aggregate([("symbol", "min")])
    return first, second, dict(zip(named["accession"].to_pylist(), named["symbol_min"].to_pylist(), strict=True))


def apply_filters(reasons: Mapping[str, np.ndarray]) -> tuple[np.ndarray, dict[str, int]]:
    """Return a mask of the rows that no reason marks, and count the others, each under its first reason."""
    kept, counts = np.ones_like(next(iter(reasons.values()))), {}
    for reason, rows in reasons.items():
        counts[reason] = int(np.count_nonzero(kept & rows))
        kept &= ~rows
    return kept, counts


def select_records(
    path: Path,
    selection: RecordFilter,
    taxa: Sequence[np.ndarray],
    genetic: np.ndarray,
    unfit: Mapping[str, np.ndarray],
) -> tuple[np.ndarray, dict[str, int]]:
    """Return a mask of the rows to keep, and how many were left out for each reason."""
    commonest = int(pc.mode(np.concatenate(taxa))[0]["mode"].as_py())
    wanted = selection.taxa or [commonest]
    own = np.isin(taxa[0], wanted) & np.isin(taxa[1], wanted)
    reasons = {
        **unfit,
        "rows with a partner of another organism": ~own,
        "genetic interactions": genetic & (not selection.genetic),
    }
    kept, counts = apply_filters(reasons)
    counts = {reason: count for reason, count in counts.items() if count}
    if not kept.any():
        problem = f"no row joins two genes of organism {wanted[0]} physically ("
        problem += "; ".join(f"{reason}: {count:,}" for reason, count in counts.items()) + ")"
        remedy = "Download the interactions of the project's organism."
        if "genetic interactions" in counts:
            remedy = "Add --genetic to keep genetic interactions."
        elif commonest and commonest not in wanted:
            remedy = f"Add --orthologs TABLE, or use a project made with `genetrellis init --organism {commonest}`."
        raise FileError(path, problem, remedy)
    return kept, {f"{reason}, left out": count for reason, count in counts.items()}


def taxon_numbers(column: pa.DictionaryArray) -> np.ndarray:
    """Each row's taxon, from `9606` or `taxid:9606(human)`; 0 where there is none."""
    found = pc.extract_regex(column.dictionary, r"^(?i:taxid:)?(?P<taxon>\d{1,9})(?:\.0+$|[(|]|$)")
    return pc.struct_field(found, 0).fill_null("0").cast(pa.int32()).to_numpy()[column.indices.to_numpy()]
