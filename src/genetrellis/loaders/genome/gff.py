"""Read the genes of a GTF or GFF3 file."""

import re
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.errors import FileError
from genetrellis.loaders.genome.bed import check_bounds
from genetrellis.loaders.text.files import MEGABYTE, Block, read_blocks

_MAX_BYTES = 8192 * MEGABYTE
_ROW = re.compile(rb"^[^#\t\n][^\t\n]*\t[^\t\n]*\t[^\t\n]*\t\d+\t\d+\t[^\t\n]*\t[-+.?]\t[.012]\t(.*)", re.MULTILINE)
_BUILDS = {"hg19": rb"GRCh37|hg19", "hg38": rb"GRCh38|hg38"}
_NAMES = ("gene_name", "Name", "gene", "gene_symbol")


def gff_format(start: bytes) -> str | None:
    if not (row := _ROW.search(start)):
        return None
    described = next((text for text in _ROW.findall(start, row.start(), row.end() + 20_000) if len(text) > 2), b"")
    return "GFF3" if re.match(rb'\s*"?\w+=', described) else "GTF"


def stated_build(start: bytes) -> str | None:
    """The human build that the comments name, unless they name both, as a lifted-over file's do."""
    comments = b"\n".join(re.findall(rb"^#.*", start[:20_000], re.MULTILINE))
    named = [build for build, pattern in _BUILDS.items() if re.search(pattern, comments)]
    return named[0] if len(named) == 1 else None


def read_gff(path: Path, file_format: str, attribute: str | None) -> pd.DataFrame:
    """chrom, start (from 0), end, strand, id and name of each gene.

    A GTF gives a row for each transcript, as UCSC's reuse a gene_id for distant copies.
    A GFF3's gene is a row of a type that ends in "gene".
    """
    parts = []
    for block in read_blocks(path, _MAX_BYTES):
        features, *sequences = block.data.split(b"\n>", 1)
        rows = _rows(path, Block(block.line, features))
        if file_format == "GFF3":
            parts.append(rows[rows["type"].str.endswith("gene")])
        else:
            keys = {"id": _value(rows["attributes"], "gene_id"), "part": _value(rows["attributes"], "transcript_id")}
            parts.append(_spans(rows.assign(**keys).fillna({"part": ""}).dropna()))
        if sequences:
            break
    genes = pd.concat(parts, ignore_index=True)
    if genes.empty:
        problem = "no row is of type gene" if file_format == "GFF3" else "no row has a gene_id"
        raise FileError(path, problem, "Give an annotation of genes, such as GENCODE's or Ensembl's.")
    genes = _spans(genes) if file_format == "GTF" else genes.assign(id=_gff3_ids(genes["attributes"]))
    names = pd.concat([_value(genes["attributes"], key) for key in ([attribute] if attribute else _NAMES)], axis=1)
    if attribute and names.isna().all(axis=None):
        raise FileError(path, f"no gene has the attribute {attribute}", "Check --attribute.")
    # A transcript's rows may lack the name that its gene's row has.
    named = names.bfill(axis=1).iloc[:, 0]
    genes["name"] = (
        named.fillna(named.groupby(genes["id"]).transform("first")).fillna(genes["id"]).astype("str").fillna("")
    )
    if file_format == "GFF3":
        genes["name"] = genes["name"].map(unquote)
    genes["id"] = genes["name"] if attribute else genes["id"].fillna(genes["name"])
    return genes[["chrom", "start", "end", "strand", "id", "name"]]


def _rows(path: Path, block: Block) -> pd.DataFrame:
    lines = pc.split_pattern(pa.array([block.data], pa.binary()).cast(pa.string()), "\n").flatten()
    is_row = pc.match_substring_regex(lines, r'^\s*"?[^#\s"]').to_numpy(zero_copy_only=False)
    is_row = is_row & ~pc.match_substring_regex(lines, r"^(track|browser) ").to_numpy(zero_copy_only=False)
    numbers, cells = block.line + np.flatnonzero(is_row), pc.split_pattern(lines.filter(is_row), "\t", max_splits=8)
    problem, remedy = "the row lacks the nine tab-separated columns of GTF and GFF3", "Download the file again."
    if (short := pc.list_value_length(cells).to_numpy() < 9).any():
        raise FileError(path, problem, remedy, int(numbers[short.argmax()]))
    fields = {"chrom": 0, "type": 2, "start": 3, "end": 4, "strand": 6, "attributes": 8}
    columns = {field: pc.utf8_trim_whitespace(pc.list_element(cells, at)) for field, at in fields.items()}
    for field in ("start", "end"):
        is_whole = pc.match_substring_regex(columns[field], r"^\d{1,15}$").to_numpy(zero_copy_only=False)
        if not is_whole.all():
            raise FileError(path, f"the {field} is not a whole number", remedy, int(numbers[is_whole.argmin()]))
        columns[field] = columns[field].cast(pa.int64())
    rows = pa.table(columns).to_pandas()
    rows["start"] = (rows["start"] - 1).clip(0)
    check_bounds(path, rows["start"].to_numpy(), rows["end"].to_numpy(), numbers)
    return rows


def _spans(rows: pd.DataFrame) -> pd.DataFrame:
    genes = rows.groupby(["id", "part", "chrom", "strand"], sort=False, as_index=False)
    return genes.agg(start=("start", "min"), end=("end", "max"), attributes=("attributes", "first"))


def _value(attributes: pd.Series, key: str) -> pd.Series:
    return _extract(attributes, rf'(?:^|;)[ \xa0"]*{re.escape(key)}[ \xa0=]+"*(?P<value>[^";]+)')


def _extract(attributes: pd.Series, pattern: str) -> pd.Series:
    found = pc.struct_field(pc.extract_regex(pa.array(attributes), pattern), "value")
    return pd.Series(found, attributes.index, dtype="str")


def _gff3_ids(attributes: pd.Series) -> pd.Series:
    own = _value(attributes, "ID").str.replace(r"^gene[:-]", "", regex=True)
    return _value(attributes, "gene_id").fillna(_extract(attributes, r"GeneID:(?P<value>\d+)")).fillna(own)
