"""What the readers of each format of gene sets have in common."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from genetrellis.loaders.text.files import MEGABYTE
from genetrellis.loaders.text.tables import MISSING

MAX_SET_BYTES = 200 * MEGABYTE
WHAT_FITS = (
    "Give a GMT file (on each line a set's name, a description and its genes), a GMX file, MSigDB's JSON, "
    "a table with the columns 'set' and 'gene', KEGG's link table, or one gene a line."
)

_GENE = re.compile(r"[A-Z0-9][A-Z0-9.@-]*|[A-Za-z0-9.-]*\d[A-Za-z0-9.-]*|[A-Z][a-z]{1,5}|(HGNC|MGI):\d+")


class ListedSet(NamedTuple):
    line: int
    name: str
    genes: list[str]
    description: str = ""
    id: str = ""
    organism: str = ""


@dataclass(frozen=True)
class SetFile:
    path: Path
    format: str
    sets: Iterable[ListedSet]
    counts: Mapping[str, int] = field(default_factory=dict)
    columns: str = ""
    """For a table, which columns were taken as what."""


@dataclass(frozen=True)
class SetColumns:
    """What settles the columns of a table of sets, where its header does not."""

    sets: str | None = None
    genes: str | None = None
    are_catalogued: Callable[[list[str]], bool] = lambda identifiers: False


def looks_like_gene(cell: str) -> bool:
    return cell not in MISSING and _GENE.fullmatch(cell) is not None


def mostly_genes(cells: list[str]) -> bool:
    return 2 * sum(map(looks_like_gene, cells)) > len(cells)


def has_suffix(path: Path, suffix: str) -> bool:
    return suffix in map(str.lower, path.suffixes[-2:])
