"""Read a table that says which gene each probe or accession stands for."""

import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from genetrellis.errors import FileError
from genetrellis.loaders.expression import soft
from genetrellis.loaders.genes.forms import NUMBER
from genetrellis.loaders.text import column_names as known
from genetrellis.loaders.text.columns import Columns, read_columns
from genetrellis.loaders.text.tables import MISSING, FileTable, names_any, open_table

# The best kind of name comes first. A probe that lacks it takes the next.
# On many platforms GENE_NAME is a description, so Entrez identifiers come before it.
_SYMBOLS = tuple(name for name in known.SYMBOL if "name" not in name)
_GENE_COLUMNS = (*_SYMBOLS, "gene_assignment", *known.ENTREZ_ID, *known.SYMBOL, *known.ANY_GENE, *known.ENSEMBL_ID)
_GENE_COLUMNS += ("orf", "platform_orf")
_PROBE_COLUMNS = ("ID", *known.PROBE_ID)
_HEADINGS = (*_PROBE_COLUMNS, *known.TRANSCRIPT_ID, *_GENE_COLUMNS)
_NO_GENE = {*MISSING, "--", "---", "."}
# Yeast has genes such as ARG5,6.
_BETWEEN_GENES = re.compile(r"/{2,}|;|,(?!\d\b)")
_WHOLE_NUMBER = re.compile(NUMBER)
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*")
_REMEDY = "Give the platform's GPL annotation from GEO, or a table with the columns 'probe' and 'symbol'."


def read_probes(path: Path, keys: known.Names = _PROBE_COLUMNS) -> dict[str, str]:
    """Return each probe's symbol, or another identifier of its gene. Several genes are joined by ` /// `."""
    names = _from_soft(path) if soft.has_metadata(soft.peek(path)) else _from_table(path, keys)
    if not names:
        raise FileError(path, "the file names no gene for any probe", _REMEDY)
    return names


def as_probe(written: str) -> str:
    """A probe's number that was saved as a float, 7892501.0, is the probe 7892501."""
    return written.partition(".")[0] if _WHOLE_NUMBER.fullmatch(written) else written


def platform_names(section: soft.SoftTable) -> dict[str, str]:
    """Return the genes of a GEO platform table, which may name none."""
    table = section.layout()
    if table is None:
        return {}
    return _read_names(table, partial(section.read, table), 0, _gene_columns(table.header))


def _from_soft(path: Path) -> dict[str, str]:
    names: dict[str, str] = {}
    with closing(soft.walk(path)) as items:  # type: ignore[type-var]
        for item in items:
            if isinstance(item, soft.Field) or item.kind == "series":
                continue
            if item.kind != "platform":
                break  # the platforms come before the data
            for probe, gene in platform_names(item).items():
                if names.setdefault(probe, gene) != gene:
                    problem = f"the file's platforms give probe '{probe}' different genes"
                    raise FileError(path, problem, "Give the annotation of one platform.", item.line)
    return names


def _from_table(path: Path, keys: known.Names) -> dict[str, str]:
    table = open_table(path, is_header=lambda rows: names_any(rows[0], _HEADINGS))
    genes = _gene_columns(table.header)
    # R and pandas write row numbers first, under no name.
    numbered = table.width > 2 and table.header[:1] == [""] and table.peek(0)[:1] in (["0"], ["1"])
    others = [column for column in range(numbered, table.width) if column not in genes[:1]]
    probe = table.find(*keys)
    if probe is None:
        probe = others[0] if others else 0
    if not genes and (len(others) == 2 or (keys == known.TRANSCRIPT_ID and not table.header)):
        genes = others[:2]
    genes = [column for column in genes if column != probe]
    if not genes or any(_FRACTION.fullmatch(cell) for cell in table.peek(genes[0])[:1]):
        raise FileError(path, "there is no column of genes beside the probes", _REMEDY)
    return _read_names(table, partial(read_columns, table), probe, genes)


def _gene_columns(header: list[str]) -> list[int]:
    columns = (c for name in _GENE_COLUMNS for c, own in enumerate(header) if known.is_named(own, (name,)))
    return list(dict.fromkeys(columns))


def _read_names(table: FileTable, read: Callable[..., Columns], probe: int, columns: list[int]) -> dict[str, str]:
    columns = [column for column in columns if column != probe]
    if not columns:
        return {}
    probes, *sources = (cells.to_pylist() for cells in read(text=[probe, *columns]).text)
    names: dict[str, str] = {}
    for column, cells in zip(columns, sources, strict=True):
        split = _assigned_genes if column == table.find("gene_assignment") else _BETWEEN_GENES.split
        found: dict[str, dict[str, None]] = {}
        for name, cell in zip(probes, cells, strict=True):
            if name and cell and name not in names:
                genes = [gene for gene in map(str.strip, split(cell)) if gene not in _NO_GENE]
                found.setdefault(name, {}).update(dict.fromkeys(genes))
        names |= {name: " /// ".join(genes) for name, genes in found.items() if genes}
    return names


def _assigned_genes(cell: str) -> list[str]:
    """Affymetrix writes `accession // symbol // title // band // Entrez` for each transcript."""
    return [symbol for transcript in cell.split("///") for symbol in transcript.split("//")[1:2]]
