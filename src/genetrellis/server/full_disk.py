"""Remembers that the disk was full, since only then may the end of the transaction log be cut."""

import shutil
from contextlib import suppress
from pathlib import Path

_SIGNS = ("No space left on device", "Disk quota exceeded", "not enough space on the disk")
_FULL_BELOW_BYTES = 1 << 20


def full_disk_marker(home: Path) -> Path:
    """An empty file, which needs no room. The next good start removes it."""
    return home / "halted"


def note_if_full(home: Path, logged: str = "") -> None:
    """On the evidence of the disk as it is now, or of what the last server logged."""
    with suppress(OSError):
        if any(sign in logged for sign in _SIGNS) or shutil.disk_usage(home).free < _FULL_BELOW_BYTES:
            full_disk_marker(home).touch()
