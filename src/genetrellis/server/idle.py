"""How long a server may be idle, and the start of the process that watches it."""

import math
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from genetrellis.errors import InputError
from genetrellis.server.processes import DETACHED

_VARIABLE, _MINUTES = "GENETRELLIS_IDLE_MINUTES", 30
_WATCHER = "genetrellis.server.watcher"
# What Python needs in order to start, also from a cluster's modules. The rest may hold secrets.
_PASSED_ON = re.compile(r"PATH|PYTHON\w+|(LD|DYLD|LC)_\w+|LANG|HOME|SYSTEMROOT|USERPROFILE|APPDATA")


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
            env={name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **DETACHED,
        )
        threading.Thread(target=watcher.wait, daemon=True).start()
