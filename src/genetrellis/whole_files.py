"""Writes a file under another name first, so that readers see the old file or the new one, never a part."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

PRIVATE = 0o600
_USUAL = 0o666


@contextmanager
def drafted(path: Path, mode: int = _USUAL, *, resumable: bool = False) -> Iterator[Path]:
    """A file to fill, which then takes the name.

    A resumable draft stays after a failure, and the next process gets the same one, so the caller must hold a lock.
    """
    draft = path.with_name(f"{path.name}.part" if resumable else f".{path.name}.{os.getpid()}.part")
    try:
        draft.touch(mode)
        yield draft
        draft.replace(path)
    finally:
        if draft.exists() and not (resumable and draft.stat().st_size):
            draft.unlink()


def write_whole(path: Path, content: bytes, mode: int = _USUAL) -> None:
    with drafted(path, mode) as draft:
        draft.write_bytes(content)


def write_private(path: Path, line: str) -> None:
    """Only its owner can read the file."""
    write_whole(path, f"{line}\n".encode(), PRIVATE)


def clear_drafts(folder: Path, names: Collection[str]) -> None:
    """Deletes the drafts of these files that a killed process left. The caller holds the writers' lock."""
    for draft in folder.glob(".*.part"):
        if draft.name[1:].rsplit(".", 2)[0] in names:
            draft.unlink()
