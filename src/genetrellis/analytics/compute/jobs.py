"""Independent tasks (folds, permutations, restarts and seed sets) through joblib: on threads, or on a Dask cluster.

A task owns its random numbers and results come back in order, so the answer is the same wherever it runs.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from joblib import Parallel, delayed, effective_n_jobs, parallel_config
from joblib.parallel import get_active_backend

from genetrellis.analytics.compute.threads import core_count, is_task, on_one_core, single_threaded_blas
from genetrellis.errors import GenetrellisError, InputError
from genetrellis.progress import progress_bar
from genetrellis.version import __version__

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_BATCHES_FOR_A_WORKER = 4
_WAIT_SECONDS = 15


def spread(work: Callable[[_Task], _Result], tasks: Iterable[_Task], description: str | None) -> Iterator[_Result]:
    """The results, in the order of the tasks. Without a description the caller shows the progress."""
    tasks = list(tasks)
    if is_task():
        yield from map(work, tasks)
        return
    with progress_bar(description, len(tasks), "tasks") as bar:
        for results in _batches(work, tasks):
            bar.update(len(results))
            yield from results


def _batches(work: Callable[[_Task], _Result], tasks: list[_Task]) -> Iterator[list[_Result]]:
    if getattr(get_active_backend(prefer="threads")[0], "uses_threads", False):
        if len(tasks) < max(2, core_count() // 2) or core_count() == 1:
            yield from ([work(task)] for task in tasks)  # their own threads fill the cores better
            return
        jobs, size = core_count(), 1
    else:
        jobs = effective_n_jobs(-1)
        size = max(1, -(-len(tasks) // (_BATCHES_FOR_A_WORKER * jobs)))
    # The data travels inside each call. As an argument joblib would scatter it, and it would die with its worker.
    calls = (delayed(partial(_run, work, tasks[at : at + size]))() for at in range(0, len(tasks), size))
    with single_threaded_blas():
        yield from Parallel(jobs, prefer="threads", batch_size=1, return_as="generator")(calls)


def _run(work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> list[_Result]:
    return [on_one_core(work, task) for task in tasks]


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Sends the tasks to a Dask scheduler, which gives those of a lost worker to another."""
    import dask
    from distributed import Client, KilledWorker
    from distributed.comm import CommClosedError

    remedy = "Check --scheduler, and that `dask scheduler` and `dask worker` run."
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
        try:
            client = Client(address, timeout=_WAIT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot reach a Dask scheduler at {address}. {remedy}") from error
        with client, client.as_current():
            try:
                client.wait_for_workers(1, _WAIT_SECONDS)
                versions = set(client.run(_version, on_error="return").values())
            except TimeoutError as error:
                raise InputError(f"The scheduler at {address} has no workers. {remedy}") from error
            except ImportError:
                versions = set()
            if versions != {__version__}:
                raise InputError(f"Not every worker of {address} has genetrellis {__version__}. Install it there.")
            logging.getLogger(__name__).info("Computing on %d workers.", len(client.nthreads()))
            try:
                with parallel_config("dask", client=client):
                    yield
            except (KilledWorker, CommClosedError, CancelledError, TimeoutError) as error:
                raise GenetrellisError(
                    f"The cluster failed: {error}\nNothing was stored; run the command again."
                ) from error


def _version() -> str:
    return __version__
