"""Copies a stopped server's database to a dump, and back."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from genetrellis.errors import ServerError
from genetrellis.server.install import install
from genetrellis.server.java import Neo4jPrograms
from genetrellis.server.local import LocalServer
from genetrellis.server.memory import plan_memory, usable_memory

_DUMP = "neo4j.dump"
_NOT_STOPPED_CLEANLY = "Active logical log detected"


@contextmanager
def dumped(server: LocalServer) -> Iterator[Path]:
    """The graph, without the accounts. The server stays stopped meanwhile."""
    with server.stopped(), _scratch(server.home) as folder:
        dump = partial(_programs(server.home).run_admin, "database", "dump", "neo4j", f"--to-path={folder.name}")
        try:
            dump()
        except ServerError as error:
            # Windows can only kill a process, and elsewhere a slow stop ends in a kill.
            if _NOT_STOPPED_CLEANLY not in str(error):
                raise
            server.replay_log()
            dump()
        yield folder / _DUMP


def load(home: Path, dump: IO[bytes]) -> None:
    """The old database stays in place until the new one is whole, and is kept until `forget_replaced`."""
    with _scratch(home) as folder:
        with (folder / _DUMP).open("wb") as copy:
            shutil.copyfileobj(dump, copy)
        (folder / "conf").mkdir()
        (folder / "conf" / "neo4j.conf").write_text("db.tx_log.preallocate=false\n")
        _programs(folder).run_admin("database", "load", "neo4j", "--from-path=.")
        if (home / "data").exists():
            forget_replaced(home)
            (home / "data").rename(home / "replaced")
        (folder / "data").rename(home / "data")


def bring_back_replaced(home: Path) -> None:
    if (home / "replaced").exists():
        shutil.rmtree(home / "data")
        (home / "replaced").rename(home / "data")


def forget_replaced(home: Path) -> None:
    shutil.rmtree(home / "replaced", ignore_errors=True)


def _programs(home: Path) -> Neo4jPrograms:
    return Neo4jPrograms(home, install(), plan_memory(usable_memory()).heap)


@contextmanager
def _scratch(home: Path) -> Iterator[Path]:
    folder = home / "scratch"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
