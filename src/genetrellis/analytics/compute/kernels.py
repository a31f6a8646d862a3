"""How loops are compiled, and the random numbers that they draw."""

import atexit
import logging
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numba import config, njit
from numba.core import event

log = logging.getLogger(__name__)

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compiled once and cached on disk. It frees the interpreter's lock, and may add floats in any order."""
    compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc"})
    try:
        return compiled(function)
    except RuntimeError:  # Numba can write neither beside the package nor in the home folder
        config.CACHE_DIR = str(_other_cache())
        return compiled(function)


def _other_cache() -> Path:
    from genetrellis.downloads import cache_folder

    try:
        (folder := cache_folder() / "numba").mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@kernel
def random_below(state: np.ndarray, limit: int) -> int:
    """Advances `state`, one uint64, as SplitMix64 does. Tasks that own their state agree on any number of threads."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(((bits >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)))


def random_state(*keys: int) -> np.ndarray:
    return np.random.SeedSequence(keys).generate_state(1, np.uint64)


@cache
def _say_compiling() -> None:
    log.info("Compiling the code of this method. This happens only once after installing.")


class _CompilingNote(event.Listener):  # type: ignore[misc]
    def on_start(self, happening: Any) -> None:
        if happening.data["dispatcher"].py_func.__module__.startswith("genetrellis."):
            _say_compiling()

    def on_end(self, happening: Any) -> None:
        pass


event.register("numba:compile", _CompilingNote())
