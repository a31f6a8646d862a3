"""Where a project's store lies: in the project, or on another disk."""

import logging
import os
import tempfile
from pathlib import Path

import psutil

from genetrellis.errors import InputError
from genetrellis.whole_files import write_private

log = logging.getLogger(__name__)

_VARIABLE = "GENETRELLIS_STORE"
_INSIDE, _POINTER, _OWNER = "neo4j", "store", "project"
_NETWORK_DISKS = {"afs", "beegfs", "ceph", "cifs", "fuse.sshfs", "gpfs", "lustre", "nfs", "nfs4", "smb3", "smbfs"}


def choose_place(private_folder: Path) -> None:
    """For a project that has no store yet. The choice is kept, so that no later variable can hide the data."""
    if (private_folder / _INSIDE).exists() or (private_folder / _POINTER).exists():
        return
    if chosen := os.environ.get(_VARIABLE):
        parent = Path(chosen).expanduser().resolve()
        try:
            parent.mkdir(parents=True, exist_ok=True)
            home = Path(tempfile.mkdtemp(prefix=f"{private_folder.resolve().parent.name}-", dir=parent))
        except OSError as error:
            raise InputError(
                f"Cannot write to {parent}: {error.strerror}. Set {_VARIABLE} to another folder."
            ) from error
        write_private(home / _OWNER, str(private_folder.resolve()))
        write_private(private_folder / _POINTER, str(home))
        log.info("The project's database is kept in %s.", home)
    if _is_on_network(home := store_folder(private_folder)):
        log.warning(
            "%s is on a network disk, which Neo4j does not support: the database can be slow, and can be damaged. "
            "Set %s to a folder on a local disk before you create a project.",
            home,
            _VARIABLE,
        )


def store_folder(private_folder: Path) -> Path:
    pointer = private_folder / _POINTER
    if (home := _named_in(pointer)) is None:
        return private_folder / _INSIDE
    anew = f"delete {pointer}, and run `genetrellis db restore BACKUP --replace`"
    if (owner := _named_in(home / _OWNER)) is None:
        raise InputError(
            f"The project's database should be in {home}, but it is not there. Work on the computer that has this "
            f"folder. If you moved the folder, write its new path into {pointer}. If it is lost, {anew}."
        )
    if not (owner.exists() and owner.samefile(private_folder)):
        if _named_in(owner / _POINTER) == home:
            raise InputError(
                f"This project is a copy of {owner.parent}, and both point to the database in {home}. To give the "
                f"copy its own database, run `genetrellis db backup BACKUP` in the original. Then {anew} here."
            )
        write_private(home / _OWNER, str(private_folder.resolve()))  # the project has moved
    return home


def _named_in(file: Path) -> Path | None:
    return Path(file.read_text(encoding="utf-8").rstrip("\r\n")) if file.is_file() else None


def _is_on_network(path: Path) -> bool:
    disks = [disk for disk in psutil.disk_partitions(all=True) if path.resolve().is_relative_to(disk.mountpoint)]
    innermost = max(disks, key=lambda disk: len(disk.mountpoint), default=None)
    return innermost is not None and (innermost.fstype in _NETWORK_DISKS or "remote" in innermost.opts.split(","))
