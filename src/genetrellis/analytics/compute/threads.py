"""Spreads work on shared arrays over this machine's cores.

Plain threads around NumPy and `nogil` kernels load faster than Numba's own pool, and stay safe in forked workers.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import cache
from itertools import pairwise
from typing import TypeVar

import numpy as np
from joblib import cpu_count
from threadpoolctl import ThreadpoolController

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_IS_TASK = ContextVar("is_task", default=False)
_ROWS_IN_A_RANGE = 1000
# Blocks of this many values stay in a core's cache through several NumPy steps.
_VALUES_IN_A_BLOCK = 100_000


def core_count() -> int:
    """The cores that this process may use, or OMP_NUM_THREADS."""
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(wanted)) if wanted.isdecimal() else _allowed_cores()


def in_parallel(work: Callable[[_Task], _Result], tasks: Iterable[_Task]) -> list[_Result]:
    tasks = list(tasks)
    if min(core_count(), len(tasks)) <= 1 or is_task():
        return list(map(work, tasks))
    with single_threaded_blas(), ThreadPoolExecutor(core_count()) as pool:
        return list(pool.map(work, tasks))


def on_one_core(work: Callable[[_Task], _Result], task: _Task) -> _Result:
    """For a task that runs beside others, and so must start no threads of its own."""
    token = _IS_TASK.set(True)
    try:
        return work(task)
    finally:
        _IS_TASK.reset(token)


def is_task() -> bool:
    return _IS_TASK.get()


def single_threaded_blas() -> AbstractContextManager[object]:
    """The linear algebra library's own threads would compete with ours."""
    return _libraries().limit(limits=1, user_api="blas")


def in_ranges(work: Callable[[int, int], object], rows: int) -> None:
    """Calls `work(start, stop)` on a few ranges for each core."""
    parts = min(1 + rows // _ROWS_IN_A_RANGE, 4 * core_count())
    in_parallel(lambda bounds: work(*bounds), pairwise(np.linspace(0, rows, parts + 1).astype(int).tolist()))


def in_blocks(work: Callable[[slice], _Result], rows: int, width: int) -> list[_Result]:
    """Calls `work` on small blocks of a matrix's rows."""
    step = max(1, _VALUES_IN_A_BLOCK // width)
    return in_parallel(work, (slice(start, start + step) for start in range(0, rows, step)))


_allowed_cores = cache(cpu_count)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
