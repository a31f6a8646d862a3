"""Read motifs in the formats of JASPAR, MEME and HOMER."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from genetrellis.errors import FileError
from genetrellis.loaders.text.files import MEGABYTE, read_blocks

MAX_MOTIFS, MAX_WIDTH = 20_000, 200
_MAX_BYTES = 64 * MEGABYTE
_SITES, _MEME_SITES = 100, 20
"""What a matrix of frequencies is taken to rest on, where the file does not say."""
_ROW = re.compile(r"\s*(?:([ACGT])\b[\s:|]*)?\[?((?:\s*[-+]?[\d.]+(?:e[-+]?\d+)?)+)\s*\]?\s*", re.IGNORECASE)
_TITLE = re.compile(r"\s*(>|MOTIF\s)\s*(.*)")


@dataclass(frozen=True)
class Motif:
    id: str
    name: str
    family: str | None
    frequencies: np.ndarray
    """A, C, G and T by position, with one site's worth of pseudocounts."""


def read_motifs(path: Path) -> list[Motif]:
    lines = b"".join(block.data for block in read_blocks(path, _MAX_BYTES)).decode().split("\n")
    titles = [number for number, text in enumerate(lines) if _TITLE.fullmatch(text)]
    if not 0 < len(titles) <= MAX_MOTIFS:
        problem = f"it holds {len(titles):,} motifs" + (f", more than the limit of {MAX_MOTIFS:,}" if titles else "")
        raise FileError(path, problem, "Give motifs in JASPAR's, MEME's minimal or HOMER's format.")
    motifs: dict[str, Motif] = {}
    for first, beyond in zip(titles, [*titles[1:], len(lines)], strict=True):
        motif = _motif(path, first + 1, lines[first], lines[first + 1 : beyond])
        key = motif.id if motif.id not in motifs else f"{motif.id} (line {first + 1})"
        motifs[key] = Motif(key, motif.name, motif.family, motif.frequencies)
    return list(motifs.values())


def _motif(path: Path, line: int, title: str, body: list[str]) -> Motif:
    is_meme, words = not title.lstrip().startswith(">"), title.strip().lstrip(">").split()
    text = "\n".join(body)
    if is_meme:
        # MEME's full output also prints sites and log odds.
        text = text.partition("letter-probability")[2].partition("log-odds")[0]
    rows = [row for row in map(_ROW.fullmatch, text.split("\n")) if row]
    is_homer = not is_meme and len(words) > 2 and bool(re.fullmatch("[ACGTRYKMSWBDHVN]+", words[0]))
    is_homer = is_homer and not any(row[1] for row in rows)
    try:
        matrix = np.array([row[2].split() for row in sorted(rows, key=lambda row: (row[1] or "").upper())], float)
    except ValueError:
        matrix = np.empty(0)
    matrix = matrix.T if is_meme or is_homer else matrix
    if matrix.ndim != 2 or len(matrix) != 4 or (matrix < 0).any() or not matrix.sum(axis=0).all() or not words:
        problem = "the motif does not give four counts or frequencies for each position"
        raise FileError(path, problem, "Give DNA motifs, and check that the file is whole.", line)
    if matrix.shape[1] > MAX_WIDTH:
        raise FileError(path, f"the motif is wider than the limit of {MAX_WIDTH}", "Remove it.", line)
    if (width := re.search(r"\bw=\s*(\d+)", text)) and int(width[1]) != matrix.shape[1]:
        raise FileError(path, f"the motif has {matrix.shape[1]} of its {width[1]} rows", "Copy the file again.", line)
    stated = re.search(r"nsites=\s*([1-9]\d*)", text)
    if matrix.sum(axis=0).max() < 1.1:
        matrix = matrix * (int(stated[1]) if stated else _MEME_SITES if is_meme else _SITES)
    frequencies = (matrix + 0.25) / (matrix + 0.25).sum(axis=0)
    if is_homer:
        full = title.split("\t")[1] if "\t" in title.strip() else words[1]
        named = re.match(r"([^/(]*)(?:\(([^)?/]+)\))?", full)
        return Motif(full, named[1] or full if named else full, named[2] if named else None, frequencies)
    words = words[1:] if is_meme else words
    return Motif(words[0], words[1] if words[1:] and words[1] != "width" else words[0], None, frequencies)
