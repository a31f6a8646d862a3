"""Read a table with one edge a row: any edge list, STRING's links files and its web exports."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.errors import FileError
from genetrellis.loaders.networks.edge_columns import ColumnChoice, find_edge_columns
from genetrellis.loaders.networks.interactions import (
    NO_GENE,
    Interactions,
    count_rows,
    describe_columns,
    extract,
    name_partners,
    refuse_cells,
)
from genetrellis.loaders.networks.string import (
    STRING_SCALE,
    channel_columns,
    check_channels,
    combine_channels,
    taxon_of,
)
from genetrellis.loaders.text.columns import Columns, read_columns
from genetrellis.loaders.text.tables import FileTable

_EDGE_NAME = r"^(?P<first>\S+) \(.*\) (?P<second>\S+)$"  # Cytoscape's: TP53 (interacts with) MDM2


def read_edge_table(table: FileTable, channels: Sequence[str], choice: ColumnChoice) -> Interactions:
    joined = None if choice.genes else _edge_names(table)
    pair, score = find_edge_columns(table, choice, joined)
    check_channels(table, channels)
    proteins = [] if choice.genes else _protein_columns(table, pair)
    scored = [] if score is None else [score]
    columns = read_columns(table, text=[*pair, *proteins], numbers=scored)
    _check_cells(table, pair, score, columns)
    first, second = columns.text[:2] if joined is None else _split_names(table, joined, columns)
    taken = describe_columns(list(map(table.label, pair)), None if score is None else table.label(score))
    counts = count_rows(len(first), table.above)
    symbols: dict[str, str] = {}
    if proteins:
        accessions = [extract(column, r"^(?P<protein>\d+\.[[:graph:]]+)$") for column in columns.text[2:]]
        first, second, symbols = name_partners(accessions, [end.dictionary_decode() for end in (first, second)])
    of_proteins = taxon_of(first.dictionary.to_pylist() + second.dictionary.to_pylist()) is not None
    kind = "STRING web export" if proteins else "STRING links" if of_proteins else "edge list"
    if not scored and not channels:
        return Interactions(kind, first, second, counts, symbols=symbols, columns=taken)

    is_combined = score == table.find("combined_score") or (of_proteins and not table.header)
    is_combined = is_combined or len(channel_columns(table)) > 2
    scale = string_scale(columns.numbers) if scored and is_combined else None
    if channels and scale is None:
        remedy = "Give the file as STRING wrote it, or leave out --channel."
        raise FileError(table.path, "there is no combined_score on a scale of 0-1 or 0-1000", remedy)
    scores = columns.numbers[:, 0]
    scores /= scale or 1
    if channels and scale:
        scores = combine_channels(table, channels, scores, scale)
        taken, kept = f"{taken.partition(';')[0]}; score from the channels {', '.join(channels)}", scores > 0
        if not kept.any():
            raise FileError(table.path, f"no row has evidence from {', '.join(channels)}", "Choose other channels.")
        counts["rows without evidence in these channels, left out"] = int((~kept).sum())
        first, second, scores = first.filter(kept), second.filter(kept), scores[kept]
    return Interactions(kind, first, second, counts, scores, scale is not None, symbols, columns=taken)


def string_scale(scores: np.ndarray) -> int | None:
    """Return the top of the scale, if the scores are on one of STRING's two."""
    low, high = scores.min(), scores.max()
    if low < 0 or high > STRING_SCALE or (high > 1 and (scores != scores.astype(np.int16)).any()):
        return None
    return STRING_SCALE if high > 1 else 1


def _edge_names(table: FileTable) -> int | None:
    column = table.find("shared name", "name")
    return column if column is not None and re.match(_EDGE_NAME, "".join(table.peek(column)[:1])) else None


def _split_names(table: FileTable, column: int, columns: Columns) -> list[pa.DictionaryArray]:
    ends = pc.extract_regex(columns.text[0].dictionary_decode(), _EDGE_NAME)
    faulty = ends.is_null().to_numpy(zero_copy_only=False)
    refuse_cells(table, column, columns.text[0], faulty, columns.lines, "an edge's name such as 'A (pp) B'")
    return [end.dictionary_encode() for end in ends.flatten()]


def _protein_columns(table: FileTable, pair: list[int]) -> list[int]:
    """The columns in which a web export gives the STRING identifiers of its symbols."""
    found = [table.find(f"node{side}_string_id", f"node{side}_external_id") for side in "12"]
    columns = [column for column in found if column is not None and column not in pair]
    return columns if len(columns) == 2 else []


def _check_cells(table: FileTable, pair: list[int], score: int | None, columns: Columns) -> None:
    for position, genes in zip(pair, columns.text, strict=False):
        # Joined files repeat their header. A short name, such as TF, may also be a gene.
        name = table.header[position] if table.header else ""
        faulty = pc.match_substring_regex(genes.dictionary, NO_GENE)
        faulty = pc.or_(faulty, pc.equal(genes.dictionary, name if len(name) > 3 else ""))
        if pc.any(faulty).as_py():
            rows = faulty.take(genes.indices).to_numpy(zero_copy_only=False)
            refuse_cells(table, position, genes, rows, columns.lines, "a gene")
    missing = np.flatnonzero(np.isnan(columns.numbers))
    if score is not None and len(missing):
        problem = f"the score in {table.label(score)} is missing"
        raise FileError(table.path, problem, "Fill it in, or add --score-column none.", int(columns.lines[missing[0]]))
