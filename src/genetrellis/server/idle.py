"""How long a server may be idle, and the start of the process that watches it."""

import math
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from genetrellis.errors import InputError
from genetrellis.server.processes import DETACHED

_VARIABLE, _MINUTES = "GENETRELLIS_IDLE_MINUTES", 30
_WATCHER = "genetrellis.server.watcher"
_PASSED_ON = ("PATH", "PYTHONHOME", "PYTHONPATH", "SYSTEMROOT", "HOME", "USERPROFILE", "APPDATA", "LANG", "LC_ALL")


def idle_seconds() -> float:
    with suppress(ValueError):
        if 0 <= (minutes := float(os.environ.get(_VARIABLE) or _MINUTES)) < math.inf:
            return 60 * minutes
    raise InputError(f"{_VARIABLE} cannot be {os.environ[_VARIABLE]!r}. Give minutes, or 0 to keep the server running.")


def start_watching(home: Path, pid: int, seconds: float) -> None:
    if seconds:
        watcher = subprocess.Popen(
            [sys.executable, "-m", _WATCHER, str(home), str(pid), str(seconds)],
            cwd=home.anchor,
            env={name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **DETACHED,
        )
        threading.Thread(target=watcher.wait, daemon=True).start()
