"""Tell a matrix's genes and samples from its other columns, and refuse a table that is no matrix."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

from genetrellis.errors import FileError
from genetrellis.loaders.genes.forms import ACCESSION, ENSEMBL, NUMBER, PROBE
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.column_names import is_named, name_key
from genetrellis.loaders.text.tables import FileTable, is_number

IDENTIFIERS = (*known.GENE, *known.PROBE_ID, *known.TRANSCRIPT_ID, *known.ACCESSION_ID)
PICK_SAMPLES = "Pick the samples with --columns, as in --columns '*_count' or --columns '!age'."

_NO_SAMPLES = (*IDENTIFIERS, *known.GENE_FACT, *known.STATISTIC, *known.DECOY, "id", "name", "index", "unnamed_0")
_MEASURED = re.compile(r"[-+\u2212<>]?\s*(?:[\d.,' \u00a0\u202f]+%?|inf|infinity)|#.*", re.IGNORECASE)
_SYMBOL_FORM = r"[A-Za-z][\w.@-]{1,24}(?:(?: /// |;).*)?"

WHAT_FITS = "Give a table with a header of sample names, and a gene or probe at the start of each row."
AS_SAMPLES = "Give the expression matrix here, and this file with --samples."

_SAMPLE = r"(?:GSM|[SED]R[RXS]|SAM[NED])\d{4,}.*|TCGA-\w\w-.*|GTEX-.*|.*\.(?:CEL|bam)|(?:sample|patient)[-_. ]?\d+"
# Nearly every table of all genes holds several of these, and few experiments name their samples so.
_USUAL_GENES = {"A1BG", "A2M", "AAAS", "ACTB", "B2M", "EGFR", "GAPDH", "GUSB", "HPRT1", "MYC", "TBP", "TP53", "ZYX"}
_KINDS = (*known.MEASURE, *known.STATISTIC, "peptides", "detection", "norm", "normalized", "normalised", "raw")


@dataclass(frozen=True)
class MatrixColumns:
    identifier: int
    symbol: int | None
    samples: list[int]
    sample_names: int | None = None  # in a long table, which has a row for each gene and sample


def describes_rows(name: str) -> bool:
    """Whether a column of this name is never a sample. A short name, such as limma's B, may be one."""
    return len(name_key(name)) > 1 and is_named(name, _NO_SAMPLES)


def find_matrix_columns(table: FileTable, gene_column: str | None, patterns: Sequence[str]) -> MatrixColumns:
    text = {column for column in range(table.width) if _is_text(table, column)}
    identifier = _identifier_column(table, gene_column, text)
    long = next((c for c, name in enumerate(table.header) if c != identifier and is_named(name, known.SAMPLE)), None)
    others = [column for column in range(table.width) if column != identifier]
    samples = _sample_columns(table, [column for column in others if column != long], identifier, text)
    if len(samples) > 1 and long is not None and long not in text:
        samples, long = sorted([*samples, long]), None
    if patterns:
        samples = pick(table.path, table.header, patterns, others, samples)
    notes = sorted(set(others).difference(samples))
    return MatrixColumns(identifier, symbol_column(table, identifier, notes), samples, long)


def pick(path: Path, names: list[str], patterns: Sequence[str], among: Sequence[int], usual: list[int]) -> list[int]:
    """The columns that fit a pattern, without those that fit one after `!`. Such patterns alone narrow `usual`."""
    wanted, unwanted = set[int](), set[int]()
    for pattern in patterns:
        glob = pattern.removeprefix("!")
        fits = [c for c in among if names[c] == glob] or [c for c in among if fnmatch(names[c], glob)]
        if not fits:
            raise FileError(path, f"--columns {glob!r} fits no column", f"The columns are: {listed(names, 30)}.")
        (wanted if glob == pattern else unwanted).update(fits)
    if not (picked := sorted((wanted or set(usual)) - unwanted)):
        raise FileError(path, "--columns leaves no sample", f"The columns are: {listed(names, 30)}.")
    return picked


def symbol_column(table: FileTable, identifier: int, notes: Sequence[int]) -> int | None:
    """The column among `notes` that gives a symbol for each accession."""
    header = table.header or [""] * table.width
    if is_named(header[identifier], known.SYMBOL):
        return None
    named = [column for column in notes if is_named(header[column], known.SYMBOL)]
    if is_named(header[identifier], known.PROTEIN_ID) or mostly(table.peek(identifier), ACCESSION):
        named += [column for column in notes if is_named(header[column], ("", "gene", "genes", "name", "description"))]
    return next((c for c in named if mostly(table.peek(c), _SYMBOL_FORM) > mostly(table.peek(c), ACCESSION)), None)


def mostly(cells: Sequence[str], pattern: str) -> bool:
    form = re.compile(pattern, re.IGNORECASE)
    return 2 * sum(form.fullmatch(cell[:60]) is not None for cell in cells) > len(cells)


def listed(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(name[:60] for name in names[:most]) + (", ..." if len(names) > most else "")


def _identifier_column(table: FileTable, given: str | None, text: set[int]) -> int:
    """The column with a known name, or else the first if it can hold genes, or else the only one of text."""
    if given is not None:
        return table.pick(given, "--gene-column")
    first, cells, named = table.header[0], table.peek(0), table.find(*IDENTIFIERS)
    texts = [c for c in sorted(text) if not is_named(table.header[c], known.GENE_FACT)]
    if named is not None:
        # Beside a gene's name, a distinct identifier is a probe's, which --probes may need.
        is_own = 0 in texts and len(set(cells)) == len(cells) and is_named(table.header[named], known.SYMBOL)
        is_accession = mostly(cells, ACCESSION) and (0 in texts or is_named(first, ("id",)))
        return 0 if is_named(first, IDENTIFIERS) or is_own or is_accession else named
    numbers_rows = bool(texts) and cells[:2] in (["0", "1"], ["1", "2"])
    if 0 in texts or (is_named(first, ("",), known.ROW_NAME) and mostly(cells, NUMBER) and not numbers_rows):
        return 0
    if len(texts) != 1:
        raise table.unsettled("it is not clear which column holds the genes", "--gene-column")
    return texts[0]


def _sample_columns(table: FileTable, columns: list[int], identifier: int, text: set[int]) -> list[int]:
    """From the first column of values to the last, but for those whose name says otherwise."""
    header = table.header
    free = [c for c in columns if not describes_rows(header[c]) and (header[c] or table.peek(c))]
    free = [c for c in free if not (c == 0 < identifier and is_named(header[c], known.ROW_NUMBER, known.ROW_NAME))]
    numeric = [column for column in free if column not in text]
    samples = [column for column in free if numeric and numeric[0] <= column <= numeric[-1]]
    is_result = table.find(*known.ADJUSTED_P, *known.LOG_FOLD_CHANGE, "p_value") not in (None, *samples)
    letters = [column for column in samples if len(header[column]) == 1 and header[column].isalpha()]
    if is_result and all(is_named(header[column], known.STATISTIC) for column in letters):
        return [column for column in samples if column not in letters]
    return samples


def _is_text(table: FileTable, column: int) -> bool:
    # A column of badly written numbers is a sample, so that it is refused and not dropped.
    cells = table.peek(column)[:50]
    return 2 * sum(is_number(cell) or bool(_MEASURED.fullmatch(cell)) for cell in cells) < len(cells)


def other_table(table: FileTable, layout: MatrixColumns) -> tuple[str, str] | None:
    """What the table is, if it is no matrix, and where it belongs."""
    rows, title = table.peek(layout.identifier), table.header[layout.identifier]
    names = [table.header[column] for column in layout.samples]
    if "Assigned" in rows and any(row.startswith("Unassigned") for row in rows):
        return "this is featureCounts' summary of assigned reads", "Give the file of the same name without .summary."
    has_text = any(not describes_rows(name) for name in set(table.header) - {title, "", *names})
    marks = (has_text, is_named(title, known.SAMPLE, known.SUBJECT), table.find(*known.GROUP, "age") is not None)
    may_be_samples = not is_named(title, IDENTIFIERS) and not _are_genes(rows)
    if mostly(rows, _SAMPLE) or (may_be_samples and (_are_genes(names) or sum(marks) > 1)):
        return "this is a sample sheet, or a matrix whose samples are in rows", f"{AS_SAMPLES} Transpose such a matrix."
    if any(table.find(first) is not None and table.find(second) is not None for first, second in known.GENE_PAIRS[:22]):
        return "this is a network, not an expression matrix", "Load it with `ingest network`."
    if not names:
        remedy = f"{WHAT_FITS} A sample sheet goes with --samples, and a table of the probes' genes with --probes."
        return f"none of the columns ({listed(table.header, 12)}) holds the values of a sample", remedy
    return None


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
