"""Stops a server that nobody uses. This runs as a small process of its own for each server, and ends with it."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from genetrellis.errors import ServerError
from genetrellis.server.full_disk import note_if_full
from genetrellis.server.local import LocalServer, OtherHostError
from genetrellis.server.processes import is_serving

_LOOKS_AT_MOST_EVERY = 3


def _watch(local: LocalServer, server: psutil.Process, seconds: float) -> None:
    seen = time.time()
    while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
        time.sleep(min(seconds / 4, _LOOKS_AT_MOST_EVERY))
        note_if_full(local.home)
        if any(connection.status == psutil.CONN_ESTABLISHED for connection in server.net_connections()):
            seen = time.time()
        elif time.time() - max(seen, local.last_use()) > seconds:
            _stop(local, server, time.time() - seconds)


def _stop(local: LocalServer, server: psutil.Process, unless_used_since: float) -> None:
    with suppress(OtherHostError):
        if is_serving(server.pid, local.home):
            local.stop(unless_used_since)
            return
    # Its folder is gone, has moved or was given to another computer, so a gentle stop would write in the wrong place.
    server.kill()


if __name__ == "__main__":
    watched, watched_pid = LocalServer(Path(sys.argv[1])), int(sys.argv[2])
    with suppress(ServerError, OtherHostError):
        with suppress(psutil.Error):
            _watch(watched, psutil.Process(watched_pid), float(sys.argv[3]))
        watched.forget(watched_pid)
