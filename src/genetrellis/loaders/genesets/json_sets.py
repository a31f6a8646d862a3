"""Gene sets in JSON: under each set's name its genes, or MSigDB's record with `geneSymbols`."""

import json
from pathlib import Path
from typing import Any

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.set_file import MAX_SET_BYTES, WHAT_FITS, ListedSet, SetFile
from genetrellis.loaders.text.files import MEGABYTE, read_bytes


def read_json_sets(path: Path) -> SetFile:
    try:
        # As pairs, so that a name that comes twice is seen.
        pairs = json.loads(read_bytes(path, MAX_SET_BYTES), object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        problem = f"the JSON is damaged, cut off or larger than the limit of {MAX_SET_BYTES // MEGABYTE} MB ({error})"
        raise FileError(path, problem, "Download it again, or give the GMT file.") from error
    if not isinstance(pairs, tuple):
        raise FileError(path, "this JSON does not list genes under the names of sets", WHAT_FITS)
    return SetFile(path, "JSON", [_listed(path, name, content) for name, content in pairs])


def _listed(path: Path, name: str, content: Any) -> ListedSet:
    record = dict(content) if isinstance(content, tuple) else {"geneSymbols": content}
    genes = record.get("geneSymbols")
    if not isinstance(genes, list) or not all(type(gene) in (str, int) for gene in genes):
        raise FileError(path, f"{name[:40]!r} in this JSON is not a set with a list of genes", WHAT_FITS)
    link, identifier = (str(record.get(key) or "") for key in ("msigdbURL", "systematicName"))
    return ListedSet(1, name.strip(), [str(gene).strip() for gene in genes], link, identifier)
