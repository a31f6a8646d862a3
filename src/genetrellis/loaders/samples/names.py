"""Find which sample a name in a sheet stands for."""

import re
from collections.abc import Callable, Sequence

import pandas as pd

_ENDING = re.compile(
    r"(?:[._-]?(?:ReadsPerGene|Aligned|sortedByCoord)|[._-](?:out|tab|txt|tsv|csv|xlsx|gz|zip|[bs]am|cram|sf|sorted"
    r"|htseq|counts?|rna_seq|augmented_star_gene_counts|star_gene_counts|genes|results)|\.(?:cel|fastq|fq|idat|gpr))$",
    re.IGNORECASE,
)


def without_endings(name: str) -> str:
    """Drop what instruments and counting programs add to the name of a sample's file."""
    while ending := _ENDING.search(name):
        name = name[: ending.start()]
    return name


def _stem(name: str) -> str:
    """Drop a file's endings and folder. A slash in any other name is part of it."""
    name = name.casefold()
    stem = without_endings(name[-200:])
    return re.split(r"[/\\]", stem)[-1] if stem != name or name.startswith(("/", "./", "../")) else name


def _mangled(name: str) -> str:
    """R turns `20-1T` into `X20.1T`."""
    return re.sub(r"^x(?=[\d.])", "", re.sub(r"[\W_]", ".", name.casefold()))


def _accession(name: str) -> str:
    """GEO's raw files are named `GSM123_anything`."""
    found = re.match(r"gsm\d+(?=[._-]|$)", _stem(name))
    return found[0] if found else ""


_SPELLINGS: list[Callable[[str], str]] = [
    str,
    str.casefold,
    _mangled,
    _stem,
    lambda name: _mangled(_stem(name)),
    _accession,
]


class SampleNames:
    """One name for each sample, found by the strictest spelling that fits it alone."""

    def __init__(self, names: Sequence[str]) -> None:
        self._places: list[dict[str, int | None]] = []
        for spell in _SPELLINGS:
            places: dict[str, int | None] = {}
            for place, name in enumerate(names):
                if key := spell(name.strip()):
                    places[key] = None if key in places else place
            self._places.append(places)

    def match(self, cells: Sequence[str]) -> list[int | None]:
        """Return the position of each cell's sample."""
        found = {cell: self._find(cell) for cell in set(cells)}
        return [found[cell] for cell in cells]

    def _find(self, cell: str) -> int | None:
        for spell, places in zip(_SPELLINGS, self._places, strict=True):
            if (key := spell(cell)) in places:
                return places[key]
        return None


def namings(samples: Sequence[str], known: pd.DataFrame | None) -> list[SampleNames]:
    """Return the samples' own names, then each known trait that tells them all apart."""
    found = [SampleNames(samples)]
    if known is not None:
        for name, column in known.reindex(samples).items():
            # Ages or scores may be distinct, but only by chance.
            is_name = name == "title" or not pd.api.types.is_numeric_dtype(column)
            if is_name and column.notna().all() and column.is_unique:
                found.append(SampleNames([str(value) for value in column]))
    return found
