"""Read what the counting programs write: featureCounts, HTSeq, STAR, RSEM, Salmon and kallisto."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from genetrellis.errors import FileError
from genetrellis.loaders.expression.matrix import Matrix
from genetrellis.loaders.expression.matrix_columns import WHAT_FITS, MatrixColumns, mostly, symbol_column
from genetrellis.loaders.expression.text_matrix import SUMMARY_ROWS, read_values
from genetrellis.loaders.samples.names import without_endings
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.tables import FileTable

STAR = "STAR gene counts"
# The share of the stranded reads that one strand must hold for a library to count as stranded.
STRANDED_SHARE = 0.8

_STRANDS = ("unstranded", "stranded_first", "stranded_second")


def is_feature_counts(table: FileTable) -> bool:
    return list(map(known.name_key, table.header[:6])) == ["geneid", "chr", "start", "end", "strand", "length"]


def read_one_sample(table: FileTable, unstranded: bool, has_gene_table: bool) -> Matrix | None:
    """Read a file of one sample, which takes the file's path as its name. Return None for any other table."""
    strands = [column for column in map(table.find, _STRANDS) if column is not None]
    if len(strands) == len(_STRANDS):
        return _read_star(table, strands, unstranded)
    if not table.header and table.width == 4 and "N_noFeature" in table.peek(0):
        return _read_star(table, [1, 2, 3], unstranded)
    if not table.header:
        return _read_htseq(table)
    estimated = table.find(*known.ESTIMATED_COUNT)
    if estimated is None or table.find(*known.SAMPLE) is not None:
        return None
    # Salmon calls the first column Name in its files of transcripts and of genes alike.
    may_be_either = table.find("Name") == 0 and not mostly(table.peek(0), r"ENS[A-Z]*G\d.*")
    are_transcripts = table.find(*known.TRANSCRIPT_ID) == 0 or mostly(table.peek(0), r"ENS[A-Z]*T\d.*|[NX][MR]_.*")
    if not (are_transcripts or (may_be_either and has_gene_table)):
        return replace(_read_columns(table, [estimated], "estimated counts"), scale="counts")
    tpm, length = table.find("TPM"), table.find(*known.EFFECTIVE_LENGTH)
    if tpm is None or length is None or not has_gene_table:
        remedy = "Give the files whole, and a table of transcripts and their genes with --probes."
        raise FileError(table.path, "these are counts of transcripts", remedy)
    matrix = _read_columns(table, [estimated, tpm, length], "counts of transcripts")
    return replace(matrix, values=matrix.values[:, :1], transcripts=matrix.values[:, None, 1:], scale="counts")


def short_names(paths: list[str]) -> list[str]:
    """Name samples by their files without endings, else by their folders, else by their whole paths."""
    parts = [re.split(r"[/\\]", path) for path in paths]
    stems = [without_endings(part[-1]) for part in parts]
    choices = [stems] + [[part[-depth:][0] for part in parts] for depth in (2, 3) if len(set(stems)) == 1]
    choices.append(["_".join([*part[-2:-1], stem]) for part, stem in zip(parts, stems, strict=True)])
    return next((names for names in choices if all(names) and len(set(names)) == len(paths)), paths)


def file_as_sample(path: Path) -> str:
    return str(path.absolute())


def _read_columns(table: FileTable, columns: list[int], file_format: str) -> Matrix:
    layout = MatrixColumns(0, symbol_column(table, 0, range(1, min(columns))), columns)
    return read_values(table, layout, file_format, [file_as_sample(table.path)])


def _read_htseq(table: FileTable) -> Matrix:
    last = table.width - 1
    if not last or any(map(table.is_numeric, range(1, last))):
        problem = "there is no header of sample names" if last else "there is only one column"
        raise FileError(table.path, problem, WHAT_FITS, table.sample[0].line)
    matrix = _read_columns(table, [last], "HTSeq counts")
    is_whole = (matrix.values == np.abs(np.round(matrix.values))).all()
    if is_whole or SUMMARY_ROWS in matrix.counts:
        return replace(matrix, scale="counts")
    return replace(matrix, format="values of one sample a file")


def _read_star(table: FileTable, columns: list[int], unstranded: bool) -> Matrix:
    matrix = _read_columns(table, columns, STAR)
    totals = np.nansum(matrix.values, axis=0)
    stranded = (strand for strand in (1, 2) if totals[strand] > STRANDED_SHARE * totals[1:].sum())
    strand = 0 if unstranded else next(stranded, 0)
    label = ("unstranded", "first-read strand", "second-read strand")[strand]
    return replace(matrix, format=f"{STAR}, {label} column", values=matrix.values[:, [strand]], scale="counts")
