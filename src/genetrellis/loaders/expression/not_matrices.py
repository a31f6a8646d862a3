"""Refuse a table that is no matrix of genes by samples, or whose columns of numbers are not all samples."""

import re

import numpy as np

from genetrellis.errors import FileError
from genetrellis.loaders.expression.matrix_columns import (
    IDENTIFIERS,
    PICK_SAMPLES,
    MatrixColumns,
    describes_rows,
    listed,
    mostly,
)
from genetrellis.loaders.genes.forms import ENSEMBL, PROBE
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named
from genetrellis.loaders.text.tables import FileTable

WHAT_FITS = "Give a table with a header of sample names, and a gene or probe at the start of each row."
AS_SAMPLES = "Give the expression matrix here, and this file with --samples."
AS_PROBES = "Give the expression matrix here, and this file with --probes."

_SAMPLE = r"(?:GSM|[SED]R[RXS]|SAM[NED])\d{4,}.*|TCGA-\w\w-.*|GTEX-.*|.*\.(?:CEL|bam)|(?:sample|patient)[-_. ]?\d+"
# Nearly every table of all genes holds several of these, and few experiments name their samples so.
_USUAL_GENES = {"A1BG", "A2M", "AAAS", "ACTB", "B2M", "EGFR", "GAPDH", "GUSB", "HPRT1", "MYC", "TBP", "TP53", "ZYX"}
_KINDS = (*known.MEASURE, *known.STATISTIC, "peptides", "detection", "norm", "normalized", "normalised", "raw")


def other_table(table: FileTable, layout: MatrixColumns) -> tuple[str, str] | None:
    """What the table is, if it is no matrix, and where it belongs."""
    rows, title = table.peek(layout.identifier), table.header[layout.identifier]
    names = [table.header[column] for column in layout.samples]
    if "Assigned" in rows and any(row.startswith("Unassigned") for row in rows):
        return "this is featureCounts' summary of assigned reads", "Give the file of the same name without .summary."
    if not is_named(title, IDENTIFIERS) and not _are_genes(rows):
        if _are_genes(names):
            return "the samples are in rows and the genes in columns", "Transpose the table."
        has_text = any(not describes_rows(name) for name in set(table.header) - {title, "", *names})
        marks = (has_text, is_named(title, known.SAMPLE, known.SUBJECT), table.find(*known.GROUP, "age") is not None)
        if sum(marks) + mostly(rows, _SAMPLE) > 1:
            return "this is a sample sheet, or a matrix with samples in rows", f"{AS_SAMPLES} Transpose such a matrix."
    if mostly(rows, _SAMPLE):
        return "each row is a sample", "Transpose a matrix so that each row is a gene; give a sheet with --samples."
    if any(table.find(first) is not None and table.find(second) is not None for first, second in known.GENE_PAIRS[:22]):
        return "this is a network, not an expression matrix", "Load it with `ingest network`."
    if names:
        return None
    if table.find(*known.P_VALUE, *known.LOG_FOLD_CHANGE) is not None:
        return "this is a table of test results, with no values of samples", WHAT_FITS
    if layout.symbol is not None or (table.width > 1 and mostly(rows, f"{PROBE}|{ENSEMBL}.*")):
        return "this table says which gene each probe or identifier is, and holds no values", AS_PROBES
    return "no column holds the values of a sample", f"{WHAT_FITS} A sample sheet goes with --samples."


def refuse_mixed_columns(table: FileTable, layout: MatrixColumns, values: np.ndarray) -> None:
    """Samples are alike. A part of a name may show that columns are not, but never picks among them."""
    names = [table.header[column] for column in layout.samples]
    has_letters = any(len(name) == 1 and name.isalpha() and not is_named(name, _KINDS) for name in names)
    words = [re.findall(r"[a-z][a-z\d]{2,}" + "|^[a-z]$" * (not has_letters), name.lower()) for name in names]
    by_name = [tuple(word for word in own if is_named(word, _KINDS)) for own in words]
    fractions, varies = (values[:1000] % 1 > 0).sum(axis=0), (np.diff(values[:1000], axis=0) > 0).sum(axis=0) > 2
    by_value = (fractions == 0) & varies & (np.mean(2 * fractions > len(values[:1000])) >= 0.5)
    by_side = [column < layout.identifier for column in layout.samples]
    for kinds in (by_name, by_value.tolist(), by_side):
        if len(set(kinds)) > 1:
            groups = ([n for n, own in zip(names, kinds, strict=True) if own == kind] for kind in dict.fromkeys(kinds))
            problem = f"its columns of numbers are not of one kind ({'; '.join(map(listed, groups))})"
            raise FileError(table.path, problem, PICK_SAMPLES)


def _are_genes(names: list[str]) -> bool:
    return mostly(names[:200], f"{PROBE}|{ENSEMBL}.*") or len(_USUAL_GENES & set(map(str.upper, names))) >= 3
