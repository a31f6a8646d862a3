"""Recognise a network file's format, read it and apply the minimum score."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.genes.organisms import taxa_of
from genetrellis.loaders.networks.biogrid import is_biogrid, read_biogrid
from genetrellis.loaders.networks.edge_columns import ColumnChoice, is_edge_header
from genetrellis.loaders.networks.edge_tables import read_edge_table, string_scale
from genetrellis.loaders.networks.graph_formats import graph_format, read_graph
from genetrellis.loaders.networks.interactions import Interactions, RecordFilter
from genetrellis.loaders.networks.mitab import is_mitab, read_mitab
from genetrellis.loaders.networks.objects import read_object
from genetrellis.loaders.networks.sif import is_sif, read_sif, sif_dialect
from genetrellis.loaders.networks.string import (
    STRING_SCALE,
    find_protein_info,
    parse_channels,
    read_protein_names,
    taxon_of,
)
from genetrellis.loaders.text.rows import SAMPLE_ROWS, read_head
from genetrellis.loaders.text.tables import open_table
from genetrellis.options.init import HUMAN
from genetrellis.options.objects import InMemory

_PERCENT = 100


@dataclass(frozen=True)
class EdgeList:
    """The rows of a network file. Self-loops and repeats stay, since mapping to genes makes more."""

    format: str
    identifiers: list[str]  # distinct and as written; only those on kept rows
    first: np.ndarray  # int32 indices into identifiers
    second: np.ndarray
    lone: np.ndarray  # listed without a partner
    scores: np.ndarray | None  # float64; STRING's on a scale of 0-1, others as given
    names: dict[str, str]  # identifier to symbol, from protein.info or protein.aliases
    symbols: dict[str, str]  # identifier to symbol, from the network's own rows
    organism: int | None
    files: list[Path]
    counts: dict[str, int]
    columns: str


def read_network(
    path: Path,
    *,
    names: Path | None = None,
    min_score: float | None = None,
    channels: Sequence[str] = (),
    organism: int | None = HUMAN,
    genetic: bool = False,
    gene_columns: Sequence[str] = (),
    score_column: str | None = None,
) -> EdgeList:
    """Read the edges whose score is at least `min_score`, which for STRING may be 0.7 or 700.

    `channels` chooses STRING's evidence. `organism` and `genetic` choose the rows of BioGRID and MITAB;
    without an organism, the file's commonest is taken.
    """
    if min_score is not None and not math.isfinite(min_score):
        raise InputError(f"The minimum score is {min_score}. Give a number, such as 0.7.")
    choice = ColumnChoice(gene_columns, score_column)
    rows = _read_format(
        path, parse_channels(channels), RecordFilter(taxa_of(organism) if organism else (), genetic), choice
    )
    lone = pa.array(rows.lone, pa.string()).dictionary_encode()
    identifiers, ends = _share_identifiers(rows.first, rows.second, lone)
    scores, counts = rows.scores, dict(rows.counts)
    if min_score is not None:
        if scores is None:
            remedy = "Name the column with --score-column, or leave out the minimum score."
            raise FileError(path, "there is no score column to apply the minimum score to", remedy)
        kept = _at_least(path, scores, min_score, rows.from_string)
        counts["rows below the threshold"] = len(scores) - len(kept)
        scores, ends = scores[kept], [ends[0][kept], ends[1][kept], ends[2]]

    written, (first, second, alone) = _drop_unused(identifiers, ends)
    taxon = taxon_of(written)
    info = names or (find_protein_info(path, taxon) if taxon and not rows.symbols else None)
    return EdgeList(
        format=rows.format,
        identifiers=written,
        first=first,
        second=second,
        lone=alone,
        scores=scores,
        names=read_protein_names(info, written) if info else {},
        symbols=rows.symbols,
        organism=taxon,
        files=[path, info] if info else [path],
        counts=counts,
        columns=rows.columns,
    )


def _read_format(path: Path, channels: list[str], selection: RecordFilter, choice: ColumnChoice) -> Interactions:
    if kind := graph_format(path):
        rows = read_graph(path, kind, choice)
    elif isinstance(path, InMemory):
        rows = read_object(path, channels, selection, choice)
    else:
        rows = _read_text(path, channels, selection, choice)
    if channels and (kind or not rows.columns):
        raise FileError(path, f"this is {rows.format}, which has no evidence channels", "Leave out --channel.")
    if (choice.genes or choice.score) and not rows.columns:
        raise FileError(path, f"{rows.format} has fixed columns", "Leave out --gene-column and --score-column.")
    return rows


def _read_text(path: Path, channels: list[str], selection: RecordFilter, choice: ColumnChoice) -> Interactions:
    dialect, head = read_head(path)
    if is_mitab(list(islice(dialect.split(head), SAMPLE_ROWS))):
        return read_mitab(path, selection)
    spaced = sif_dialect(dialect, head)
    if not (choice.genes or choice.score) and is_sif(spaced, lines := list(islice(spaced.split(head), SAMPLE_ROWS))):
        return read_sif(spaced, lines)
    named = {name for name in choice.genes if not name.isdigit()}
    table = open_table(path, is_header=lambda rows: bool(named & {*rows[0].cells}) or is_edge_header(rows))
    return read_biogrid(table, selection) if is_biogrid(table) else read_edge_table(table, channels, choice)


def _share_identifiers(*ends: pa.DictionaryArray) -> tuple[pa.StringArray, list[np.ndarray]]:
    identifiers = pa.concat_arrays([end.dictionary for end in ends]).unique()
    return identifiers, [pc.index_in(end.dictionary, identifiers).take(end.indices).to_numpy() for end in ends]


def _at_least(path: Path, scores: np.ndarray, min_score: float, from_string: bool) -> np.ndarray:
    # Scaled in decimal, so that the threshold is the very float that a score of that value became.
    factor = _threshold_factor(path, scores, min_score, from_string)
    kept = np.flatnonzero(scores >= float(Decimal(str(min_score)) * factor))
    if not len(kept):
        problem = f"no edge has a score of {min_score:g} or more; the highest is {scores.max() / float(factor):g}"
        raise FileError(path, problem, "Lower the minimum score.")
    return kept


def _threshold_factor(path: Path, scores: np.ndarray, min_score: float, from_string: bool) -> Decimal:
    """What brings the minimum score to the scale of the scores."""
    if from_string:
        return Decimal(1) / (STRING_SCALE if min_score > 1 else 1)
    if not 0 < min_score < 1 or string_scale(scores) != STRING_SCALE:
        return Decimal(1)
    if scores.max() <= _PERCENT:
        problem = f"the scores are whole numbers up to {scores.max():g}, so a minimum of {min_score:g} is unclear"
        raise FileError(path, problem, "Give the minimum score as a whole number.")
    return Decimal(STRING_SCALE)


def _drop_unused(identifiers: pa.StringArray, ends: list[np.ndarray]) -> tuple[list[str], list[np.ndarray]]:
    used = np.zeros(len(identifiers), bool)
    for end in ends:
        if not used.all():
            used[end] = True
    if not used.all():
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        ends = [renumbered[end] for end in ends]
    return identifiers.filter(used).to_pylist(), ends
