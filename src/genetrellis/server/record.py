"""What is remembered of the last server that became ready, and which computer uses its folder.

Neo4j's own pid file will not do: a second server on the same folder deletes it.
"""

import json
from pathlib import Path
from typing import NamedTuple

from genetrellis.whole_files import write_private

HOST = "127.0.0.1"
USERNAME = "neo4j"
RECORD_FILE = "server.json"


class Ports(NamedTuple):
    bolt: int
    http: int


class Record(NamedTuple):
    pid: int
    ports: Ports
    host: str = ""
    """The computer that uses the folder, from before a start until after the stop."""
    path: str = ""
    inode: int = 0
    """The folder for which this was written."""

    def is_of(self, home: Path) -> bool:
        """False in a copy. Hosts may mount a shared disk at different paths, or number its files differently."""
        return self.path == str(home) or self.inode == home.stat().st_ino


def read_record(home: Path) -> Record | None:
    try:
        saved = json.loads((home / RECORD_FILE).read_text())
        ports = Ports(int(saved.pop("bolt")), int(saved.pop("http")))
        return Record(int(saved.pop("pid")), ports, **saved)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None


def write_record(home: Path, record: Record) -> None:
    fields = record._asdict()
    ports = fields.pop("ports")
    write_private(home / RECORD_FILE, json.dumps(fields | ports._asdict()))
