"""Read GO annotations from a GAF, from NCBI's gene2go, or from a list of genes with their terms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.genes.forms import RNA_ACCESSION, has_form
from genetrellis.loaders.genes.organisms import taxa_of
from genetrellis.loaders.genesets.obo import Ontology
from genetrellis.loaders.networks.interactions import apply_filters, matches, refuse_cells, taxon_numbers
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.files import MEGABYTE, read_blocks
from genetrellis.loaders.text.rows import SAMPLE_ROWS, Dialect, Row, read_head, read_rows
from genetrellis.loaders.text.tables import FileTable, open_table

# gene2go holds every organism, and only the project's rows are kept in memory.
MAX_GENE2GO_BYTES = 65_536 * MEGABYTE
EVIDENCE_GROUPS = {
    "experimental": ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"),
    "phylogenetic": ("IBA", "IBD", "IKR", "IRD"),
    "computational": ("ISS", "ISO", "ISA", "ISM", "IGC", "RCA"),
    "author": ("TAS", "NAS"),
    "curator": ("IC", "ND"),
    "electronic": ("IEA",),
}

_TERM = r"GO:\d{7}"
_UNNAMED_RNA = rf"^{RNA_ACCESSION}$|^[A-Z][a-z]+ [a-z]+ .* "  # its accession, or "Homo sapiens (human) tRNA"
_PLAIN, _NOT_RECORDED = "genes with their terms", "NR"
_GAF = {"gene": 1, "symbol": 2, "qualifier": 3, "term": 4, "evidence": 6, "type": 11, "taxon": 12}
_GENE2GO = {"taxon": 0, "gene": 1, "term": 2, "evidence": 3, "qualifier": 4}

_Cells = dict[str, pa.DictionaryArray]


@dataclass(frozen=True)
class Annotations:
    format: str
    rows: pd.DataFrame  # gene (a position in identifiers), term (a row of the ontology's terms), evidence
    identifiers: list[str]
    names: dict[str, str]
    counts: dict[str, int]


def read_annotations(
    path: Path, ontology: Ontology, organism: int, evidence: Sequence[str] = (), without: Sequence[str] = ()
) -> Annotations:
    """The organism's annotations to current terms, without NOT rows. `evidence` and `without` filter by code."""
    wanted, unwanted = evidence_codes(evidence), evidence_codes(without)
    file_format, cells, lines = _read_rows(path, organism)
    if (wanted or unwanted) and file_format == _PLAIN:
        raise FileError(path, "the file has no evidence codes", "Leave out --evidence and --exclude-evidence.")
    _check_cells(path, cells, lines)
    ours = matches(cells["taxon"], rf"^(taxon:|NCBITaxon:)?({'|'.join(map(str, taxa_of(organism)))})(\.0+$|\||$)")
    if not ours.any():
        remedy = "Use the annotations of the project's organism, or a project made with `init --organism`."
        raise FileError(path, f"no annotation is of organism {organism}", remedy)
    term, moved, obsolete = _look_up_terms(cells["term"], ontology)
    codes = pc.utf8_upper(cells["evidence"].dictionary)
    refused = np.array([code in unwanted or (bool(wanted) and code not in wanted) for code in codes.to_pylist()])
    code = cells["evidence"].indices.to_numpy()
    filters = {
        "rows of other organisms": ~ours,
        "NOT rows": matches(cells["qualifier"], r"\bNOT\b"),
        "rows of protein complexes": matches(cells["type"], "complex") if "type" in cells else np.zeros_like(ours),
        "rows of RNAs without a gene symbol": matches(cells.get("symbol", cells["gene"]), _UNNAMED_RNA),
        "rows with other evidence": refused[code],
        "rows of obsolete terms with no replacement": obsolete,
        "rows of terms that the ontology lacks": term < 0,
    }
    kept, left_out = apply_filters(filters)
    counts = {"rows read": len(lines)} | {f"{reason}, left out": count for reason, count in left_out.items()}
    if not kept.any():
        reasons = "; ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        raise FileError(path, f"no annotation is left ({reasons})", "Check the ontology and the evidence filter.")
    counts["rows moved to a replacing term"] = int(np.count_nonzero(kept & moved))
    gene, identifiers, names = _number_genes(cells, np.flatnonzero(kept))
    rows = {"gene": gene, "term": term[kept], "evidence": codes.take(code[kept]).to_pandas()}
    return Annotations(file_format, pd.DataFrame(rows, copy=False), identifiers, names, counts)


def evidence_codes(words: Sequence[str]) -> set[str]:
    """Codes and names of groups, one a word or separated by commas, as codes."""
    every = {code for codes in EVIDENCE_GROUPS.values() for code in codes}
    codes: set[str] = set()
    for word in re.findall(r"[^,\s]+", ",".join(words)):
        codes.update(EVIDENCE_GROUPS.get(word.lower(), [word.upper()]))
    if unknown := codes - every:
        raise InputError(
            f"{', '.join(sorted(unknown))} is not an evidence code of GO. Give codes such as IDA and IEA, or the "
            f"groups {', '.join(EVIDENCE_GROUPS)}."
        )
    return codes


def _term_column(rows: list[Row]) -> int | None:
    for column in (_GAF["term"], _GENE2GO["term"]):
        if any(re.fullmatch(_TERM, row.cells[column]) for row in rows if column < len(row.cells)):
            return column
    return None


def _read_rows(path: Path, organism: int) -> tuple[str, _Cells, np.ndarray]:
    dialect, head = read_head(path, "#!")
    first = [_genes_and_terms(row) for row in islice(dialect.split(head), SAMPLE_ROWS)]
    if {len(genes) for genes, terms in first if terms} == {1}:
        return _PLAIN, *_read_plain(dialect, organism)
    table = open_table(path, is_header=lambda rows: _term_column(rows[:1]) is None, comments="#!")
    column = _term_column(table.sample)
    if column == _GAF["term"] and table.width > _GAF["taxon"]:
        read = read_columns(table, text=list(_GAF.values()))
        return "GAF", dict(zip(_GAF, read.text, strict=True)), read.lines
    if column == _GENE2GO["term"] and table.width > _GENE2GO["qualifier"]:
        return "gene2go", *_read_gene2go(table, taxa_of(organism))
    problem = "this is neither a GAF (GO ids in column 5) nor gene2go (column 3), nor a gene and its GO ids a line"
    raise FileError(table.path, problem, "Give go-basic.obo first, and the annotations second.", table.sample[0].line)


def _genes_and_terms(row: Row) -> tuple[list[str], list[str]]:
    words = re.findall(r"[^\s,;]+", " ".join(row.cells).replace("|GO:", " GO:"))
    terms = [word.upper() for word in words if word.upper().startswith("GO:")]
    return [word for word in words if word.upper() not in terms], terms


def _read_plain(dialect: Dialect, organism: int) -> tuple[_Cells, np.ndarray]:
    """On each line a gene and its terms, as goatools and topGO take them."""
    pairs = []
    for row in read_rows(dialect):
        genes, terms = _genes_and_terms(row)
        if terms and len(genes) != 1:
            raise FileError(dialect.path, "this is not one gene and its GO ids", "Fix or remove the row.", row.line)
        pairs += [(row.line, genes[0], term) for term in terms]
    rows = pd.DataFrame(pairs, columns=["line", "gene", "term"])
    rows = rows.assign(taxon=str(organism), qualifier="", evidence=_NOT_RECORDED)
    lines = rows.pop("line").to_numpy()
    return {name: pa.array(rows[name].tolist()).dictionary_encode() for name in rows}, lines


def _read_gene2go(table: FileTable, taxa: Sequence[int]) -> tuple[_Cells, np.ndarray]:
    """Of the many organisms' blocks, parse only the first and those that hold one of these taxa."""
    starts_a_line = re.compile(rf"\n[\" ]*({'|'.join(map(str, taxa))})\D".encode())
    blocks = (
        block
        for block in read_blocks(table.path, MAX_GENE2GO_BYTES)
        if block.line <= table.sample[0].line or starts_a_line.search(b"\n" + block.data)
    )
    read = read_columns(table, text=list(_GENE2GO.values()), blocks=blocks)
    numbers = taxon_numbers(read.text[0])
    refuse_cells(table, 0, read.text[0], numbers == 0, read.lines, "a taxon number")
    ours = np.isin(numbers, taxa)
    return {name: column.filter(ours) for name, column in zip(_GENE2GO, read.text, strict=True)}, read.lines[ours]


def _check_cells(path: Path, cells: _Cells, lines: np.ndarray) -> None:
    checks = {"term": (_TERM, "a GO id"), "gene": (r"\S+", "an identifier"), "evidence": (r"\S+", "an evidence code")}
    for column, (pattern, what) in checks.items():
        sound = has_form(cells[column].dictionary, pattern)
        if not sound.all() and len(faulty := np.flatnonzero(~sound[cells[column].indices.to_numpy()])):
            problem = f"{cells[column][faulty[0]].as_py()[:40]!r} is not {what}"
            raise FileError(path, problem, "Correct or remove the row.", int(lines[faulty[0]]))


def _look_up_terms(column: pa.DictionaryArray, ontology: Ontology) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each row's current term or -1, whether that replaces the one written, and whether that is obsolete for good."""
    ids = pa.array(ontology.terms["id"], pa.string())
    term = pc.index_in(column.dictionary, ids).fill_null(-1).to_numpy().astype(np.intp)
    moved, obsolete = np.zeros((2, len(term)), bool)
    lacking = np.flatnonzero(term < 0)
    written = column.dictionary.take(lacking).to_pylist()
    successors = pa.array(map(ontology.successors.get, written), pa.string())
    term[lacking] = pc.index_in(successors, ids).fill_null(-1).to_numpy()
    moved[lacking] = term[lacking] >= 0
    obsolete[lacking] = [name in ontology.obsolete for name in written]
    rows = column.indices.to_numpy().astype(np.intp)
    return term[rows], moved[rows], (obsolete & ~moved)[rows]


def _number_genes(cells: _Cells, rows: np.ndarray) -> tuple[np.ndarray, list[str], dict[str, str]]:
    """Number the genes of these rows as they come, and name each by the symbol on its first row."""
    gene, _ = pd.factorize(cells["gene"].indices.to_numpy()[rows])
    firsts = rows[np.flatnonzero(np.diff(np.maximum.accumulate(gene), prepend=-1))]
    identifiers = cells["gene"].take(firsts).dictionary_decode().to_pylist()
    symbols = cells["symbol"].take(firsts).dictionary_decode().to_pylist() if "symbol" in cells else []
    return gene, identifiers, dict(zip(identifiers, symbols, strict=False))
