"""Times calls and whole commands, and prints them beside their peers."""

import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from genetrellis import Project

# A child's peak memory starts at its parent's, so a small process in between does the measuring.
_MEASURE = """
import re, resource, subprocess, sys, time
start = time.perf_counter()
printed = subprocess.run(sys.argv[1:], check=True, stdout=subprocess.PIPE).stdout
last = re.search(rb"(?:^|\\s)(\\d+\\.\\d+)\\s*$", printed)
seconds = time.perf_counter() - start
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, float(last[1]) if last else 0)
"""
_WITHOUT_STORING = """
import gc, json, pathlib, sys
gc.set_threshold(500_000)
from genetrellis.options.analyses import ANALYSES
from genetrellis.reports.delimited import to_tsv
from genetrellis.workflows.store.runs import plan_run
from genetrellis.workflows.store.workspace import Workspace
folder, method, options = pathlib.Path(sys.argv[1]), sys.argv[2], json.loads(sys.argv[3])
with Workspace(folder).open() as project:
    findings = plan_run(project, method, ANALYSES[method].checked(name="unstored", **options)).compute()
for name, table in findings.tables.items():
    (folder / f"unstored_{name}.tsv").write_bytes(to_tsv(table))
gc.freeze()
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float | None = None
    printed: float = 0
    """The seconds that a peer's script gave for its computation."""

    @property
    def computation(self):
        return Timing(self.printed or self.seconds)


@dataclass(frozen=True)
class Row:
    job: str
    ours: Timing
    peer: str = ""
    theirs: Timing | None = None


def timed(call, repeats=5, warm_up=True):
    """The median time of a call in this process."""
    if warm_up:
        call()
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return Timing(statistics.median(seconds))


def timed_once(call):
    return timed(call, repeats=1, warm_up=False)


def timed_process(command, repeats=5, warm_up=True):
    """The median time and the peak memory of a whole process. `_{}` in an argument takes the repeat's number."""
    # Installed programs have their bytecode cached.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    runs = []
    for repeat in range(repeats + warm_up):
        arguments = [str(argument).replace("_{}", f"_{repeat}") for argument in command]
        done = subprocess.run([sys.executable, "-c", _MEASURE, *arguments], capture_output=True, env=environment)
        if done.returncode:
            raise RuntimeError(done.stderr.decode())
        runs.append([float(value) for value in done.stdout.split()])
    seconds, peaks, printed = zip(*runs[warm_up:], strict=True)
    return Timing(
        statistics.median(seconds),
        max(peaks) / (2**20 if sys.platform == "darwin" else 2**10),
        statistics.median(printed),
    )


def timed_command(project, *arguments, **settings):
    return timed_process([sys.executable, "-m", "genetrellis", "--project", project.folder, *arguments], **settings)


def timed_without_storing(project, method, options, **settings):
    """A whole process that reads from the project, computes and writes the tables. It stores and draws nothing."""
    command = [sys.executable, "-c", _WITHOUT_STORING, project.folder, method, json.dumps(options)]
    return timed_process(command, **settings)


@contextmanager
def scratch_project(**options):
    """A project with a local server of its own, deleted afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder).init(**options)
        try:
            yield project
        finally:
            project.db_stop()


def real_data():
    """The folder of publishers' files that the tests also use."""
    folder = Path(os.environ.get("GENETRELLIS_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        sys.exit("This benchmark needs the real data: set GENETRELLIS_TEST_DATA.")
    return folder


def describe_machine():
    memory = psutil.virtual_memory().total / 2**30
    return f"{os.cpu_count()} cores, {memory:.0f} GB, {platform.system()}, Python {platform.python_version()}"


def print_rows(rows):
    """A benchmark yields rows, and may yield text of its own."""
    header = "| Job | Ours (s) | Peak (MB) | Peer | Peer (s) | Peak (MB) | Ratio |\n"
    header += "|---|--:|--:|---|--:|--:|--:|\n"
    texts = []
    for row in rows:
        if isinstance(row, str):
            texts.append(row)
        else:
            print(f"{header}| {' | '.join(_cells(row))} |", flush=True)
            header = ""
    for text in texts:
        print(f"\n{text}")


def _cells(row):
    cells = [
        row.job,
        f"{row.ours.seconds:.3g}",
        f"{row.ours.megabytes:.0f}" if row.ours.megabytes else "",
        row.peer,
    ]
    if row.theirs is None:
        return [*cells, "", "", ""]
    ratio = row.theirs.seconds / row.ours.seconds
    return [
        *cells,
        f"{row.theirs.seconds:.3g}",
        f"{row.theirs.megabytes:.0f}" if row.theirs.megabytes else "",
        f"{ratio:.3g}x",
    ]
