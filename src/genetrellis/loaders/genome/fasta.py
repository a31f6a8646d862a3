"""Read sequences from FASTA, plain or gzip, one at a time."""

import re
from collections.abc import Iterator
from pathlib import Path

from genetrellis.errors import FileError
from genetrellis.loaders.text.files import check_packing, read_start

_NOT_DNA = re.compile(r"[^ACGTURYKMSWBDHVNX.\s-]", re.IGNORECASE)


def is_fasta(path: Path) -> bool:
    return re.match(rb"(\s*[#;].*\n)*\s*>", read_start(path)) is not None


def read_fasta(path: Path) -> Iterator[tuple[str, bytes]]:
    import pysam

    if not is_fasta(path):
        raise FileError(path, "this is not FASTA: it does not start with >", "Convert 2bit and other formats to FASTA.")
    check_packing(path)
    count = 0
    try:
        with pysam.FastxFile(str(path)) as records:
            for record in records:
                sequence = record.sequence or ""
                if stray := _NOT_DNA.search(sequence[:10_000]):
                    raise FileError(path, f"the sequence {record.name} holds {stray[0]!r}", "Give DNA sequences.")
                count += 1
                yield record.name or "", sequence.encode().translate(None, b" \t")
    except (OSError, ValueError) as error:
        if isinstance(error, FileError):
            raise
        raise FileError(path, "the file is cut off, damaged or zipped", "Give plain or gzip FASTA.") from error
    if not count:
        raise FileError(path, "no sequence can be read", "Give plain or gzip FASTA.")
