"""Mends the end of Neo4j's transaction log after a full disk.

When a write to the log fails, Neo4j later writes part of the same buffer again. Its own repair reads that rubbish as
commands, and can die of a length that it finds there. The layout below is that of the release in `neo4j-lock.tsv`.
"""

import os
import re
import shutil
import tempfile
import time
from pathlib import Path

_LOGS = "data/transactions/neo4j"
_LOG_FORMAT = b"\x09"
_HEADER_BYTES = 128
# After the kernel's version: the entry's type, the transaction's number, the time in milliseconds, and a checksum.
_COMMIT = rb"\x05(.{5}\x00{3}).{5}[\x01-\x03]\x00{2}.{4}"


def cut_after_last_commit(home: Path) -> Path | None:
    """Removes what follows the newest commit, and gives the folder that keeps the uncut logs.

    None if nothing follows, or if no commit is found: then the damage is not at the end.
    """
    log = _newest_log(home)
    if log is None or (end := _end_of_last_commit(log)) is None or end == log.stat().st_size:
        return None
    kept = keep_logs(home)
    os.truncate(log, end)
    return kept


def ends_whole(home: Path) -> bool:
    """Whether the newest log ends with a commit, or is still empty."""
    log = _newest_log(home)
    return log is not None and log.stat().st_size in (_HEADER_BYTES, _end_of_last_commit(log))


def keep_logs(home: Path) -> Path:
    """A new folder with a copy of the logs."""
    kept = Path(tempfile.mkdtemp(prefix=time.strftime("uncut-logs-%Y-%m-%d-"), dir=home))
    try:
        return shutil.copytree(home / _LOGS, kept, dirs_exist_ok=True)
    except OSError:
        shutil.rmtree(kept)  # half a copy would fill the disk again
        raise


def _newest_log(home: Path) -> Path | None:
    logs = (home / _LOGS).glob("neostore.transaction.db.*[0-9]")
    return max(logs, key=lambda log: int(log.suffix[1:]), default=None)


def _end_of_last_commit(log: Path) -> int | None:
    if not (content := log.read_bytes()).startswith(_LOG_FORMAT):
        return None
    version = content[_HEADER_BYTES : _HEADER_BYTES + 1]
    commits = re.finditer(re.escape(version) + _COMMIT, content, re.DOTALL)
    # The rubbish may repeat commits, and `max` takes the first of equals.
    last = max(commits, key=lambda commit: int.from_bytes(commit[1], "little"), default=None)
    return last.end() if last else None
