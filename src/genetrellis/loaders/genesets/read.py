"""Recognise each file's format of gene sets, and join the files into one collection."""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, islice
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.genes.lists import read_gene_list
from genetrellis.loaders.genesets.gmt import read_gmt
from genetrellis.loaders.genesets.gmx import is_gmx, read_gmx
from genetrellis.loaders.genesets.json_sets import read_json_sets
from genetrellis.loaders.genesets.kegg import is_kegg_links, is_kegg_list, read_kegg
from genetrellis.loaders.genesets.objects import read_object_sets
from genetrellis.loaders.genesets.set_file import WHAT_FITS, ListedSet, SetColumns, SetFile, has_suffix, looks_like_gene
from genetrellis.loaders.genesets.set_tables import has_set_header, read_set_table
from genetrellis.loaders.text.files import read_bytes
from genetrellis.loaders.text.rows import SAMPLE_ROWS, Dialect, Row, read_head
from genetrellis.loaders.text.tables import counts_rows, is_json
from genetrellis.options.objects import InMemory

MAX_SETS = 1_000_000


@dataclass(frozen=True)
class SetCollection:
    format: str
    identifiers: list[str]  # distinct and as written
    sets: pd.DataFrame  # name, description, file and, if any set has one, id
    set_index: np.ndarray  # int32, one entry for each membership
    member_index: np.ndarray  # int32 indices into identifiers
    files: list[Path]
    counts: dict[str, int]
    organisms: dict[str, Path]  # each organism that a file states, as it names it
    columns: str  # which columns of tables were taken as what


def read_gene_sets(paths: Sequence[Path], chosen: SetColumns | None = None) -> SetCollection:
    """Read files as one collection, in which a name may come twice only with different ids."""
    if not paths:
        raise InputError(f"No file of gene sets was given. {WHAT_FITS}")
    places: dict[tuple[str, str], tuple[Path, int]] = {}
    sets: list[tuple[str, str, str, str | None]] = []
    sizes, members, organisms = [], list[str](), {}
    counts = Counter({"sets read": 0})
    files = list(_read_files(paths, chosen or SetColumns()))
    for file in files:
        counts.update(file.counts)
        before = len(sets)
        for listed in file.sets:
            written = list(filter(None, listed.genes))
            if not written:
                counts["sets without genes, left out"] += 1
                continue
            _claim_name(places, file.path, listed)
            genes = dict.fromkeys(written)
            members.extend(genes)
            sets.append((listed.name, listed.description, file.path.name, listed.id or None))
            sizes.append(len(genes))
            counts["genes repeated in a set"] += len(written) - len(genes)
            if listed.organism:
                organisms[listed.organism] = file.path
        if len(sets) == before:
            raise FileError(file.path, "no set has a gene", WHAT_FITS)
    counts["sets read"] = len(sets)
    member_index, identifiers = pd.factorize(np.array(members, object))
    return SetCollection(
        format=", ".join(dict.fromkeys(file.format for file in files)),
        identifiers=identifiers.tolist(),
        sets=_with_unique_names(pd.DataFrame(sets, columns=["name", "description", "file", "id"], dtype=object)),
        set_index=np.repeat(np.arange(len(sets), dtype=np.int32), sizes),
        member_index=member_index.astype(np.int32),
        files=list(paths),
        counts=dict(+counts),
        organisms=organisms,
        columns="; ".join(dict.fromkeys(file.columns for file in files if file.columns)),
    )


def _read_files(paths: Sequence[Path], chosen: SetColumns) -> Iterator[SetFile]:
    links, lists = [], []
    for path in paths:
        if isinstance(path, InMemory):
            yield read_object_sets(path, chosen)
            continue
        if chosen.sets or chosen.genes:
            yield read_set_table(path, chosen)
            continue
        if is_json(read_bytes(path, 100).removeprefix(BOM_UTF8)):
            yield read_json_sets(path)
            continue
        dialect, head = read_head(path)
        rows = list(islice(dialect.split(head), SAMPLE_ROWS))
        if 2 * sum(row.extent > 1 for row in rows[:6]) >= len(rows[:6]):
            rows = list(dropwhile(lambda row: row.extent < 2, rows))  # titles
        if is_kegg_links(rows):
            links.append(dialect)
        elif is_kegg_list(rows):
            lists.append(dialect)
        else:
            yield _read_file(dialect, rows, chosen)
    yield from read_kegg(links, lists)


def _read_file(dialect: Dialect, rows: list[Row], chosen: SetColumns) -> SetFile:
    path = dialect.path
    if has_set_header(rows):
        return read_set_table(path, chosen)
    if has_suffix(path, ".gmt") and any(row.extent > 2 for row in rows):
        return read_gmt(dialect, rows)
    if is_gmx(dialect, rows):
        return read_gmx(dialect, rows)
    if _is_list(rows) and not has_suffix(path, ".gmt"):
        name = re.sub(r"(\.(txt|tsv|csv|grp|list|lst|xlsx))?(\.(gz|zip))?$", "", path.name, flags=re.IGNORECASE)
        return SetFile(path, "gene list", [ListedSet(rows[0].line, name or path.name, read_gene_list(path))])
    if 2 * sum(row.extent == 2 for row in rows) > len(rows):
        return read_set_table(path, chosen)
    return read_gmt(dialect, rows)


def _is_list(rows: list[Row]) -> bool:
    """One gene a line, all on one line, or one beside each of the row numbers that R and pandas write."""
    if len(rows) == 1 and all(map(looks_like_gene, rows[0].filled)):
        return True
    numbered = counts_rows([row.cells[0] if row.extent == 2 else "" for row in rows[1:] or rows])
    return numbered or all(len(row.filled) == 1 for row in rows[len(rows) // 2 :] + rows[3:])


def _claim_name(places: dict[tuple[str, str], tuple[Path, int]], path: Path, listed: ListedSet) -> None:
    if not listed.name:
        raise FileError(path, "a set has no name", "Name it, or remove its genes.", listed.line)
    if earlier := places.get((listed.name, listed.id)):
        problem = f"the set '{listed.name}' is already in {earlier[0]}, line {earlier[1]}"
        raise FileError(path, problem, "Rename or remove one of the two.", listed.line)
    if len(places) == MAX_SETS:
        raise FileError(path, f"there are more than the limit of {MAX_SETS:,} sets", "Split the collection.")
    places[listed.name, listed.id] = (path, listed.line)


def _with_unique_names(sets: pd.DataFrame) -> pd.DataFrame:
    """WikiPathways has different pathways of one name."""
    shared = sets["name"].duplicated(keep=False) & sets["id"].notna()
    sets.loc[shared, "name"] += " (" + sets["id"][shared] + ")"
    return sets.dropna(axis="columns", how="all")
