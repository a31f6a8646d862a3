"""Breaks commands at random moments, and checks that nothing is lost and that the same command finishes the job.

The full disk is a small tmpfs, which takes root on Linux; without that those trials are left out.
"""

import logging
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from genetrellis import Project
from genetrellis.server.install import install, read_lock

_QUICKEST = ("--method", "overlap")
JOBS = {
    "ingest": ["ingest", "network", "extra.tsv", "--name", "extra"],
    "write-back": ["analyze", "prioritize", "--name", "fresh", "--network", "extra", "--seeds", "G1,G2,G3", *_QUICKEST],
    "drop": ["drop", "extra", "--cascade"],
}
_ROOM = 2**19
CONTENT = """
MATCH (g:Gene) WITH count(g.fresh_rank) AS ranks, count(g.kept_rank) AS kept, sum(g.kept_rank) AS sum
RETURN ranks, kept, sum, COUNT { (:Hit_fresh) } AS hits, COUNT { (:Hit_kept) } AS kept_hits,
  COUNT { ()-[:SCORED]->(:Run) } AS scores, COUNT { ()-[:INTERACTS_BASE]->() } AS base,
  CASE WHEN EXISTS { (:Network {name: 'extra'}) } THEN COUNT { ()-[:INTERACTS_EXTRA]->() } ELSE 0 END AS extra
"""


def launch(folder, arguments, **variables):
    environment = {**os.environ, **variables, "GENETRELLIS_PROJECT": str(folder)}
    command = [sys.executable, "-m", "genetrellis", *arguments]
    return subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        # A shell that runs this in the background would pass on that Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finish(process, *codes):
    message = process.communicate(timeout=300)[1]
    if (codes and process.returncode not in codes) or "Traceback" in message:
        raise AssertionError(f"{process.args[3:]} ended with {process.returncode}: {message}")
    return process.returncode


class Trials:
    """One project, which each round of the three jobs brings back to where it was."""

    def __init__(self, folder, genes=15_000, edges=120_000):
        self.folder, self.project = folder, Project(folder).init(genes="none")
        draws = np.random.default_rng(0)
        for name, count in (("base", genes), ("extra", edges)):
            ends = pd.DataFrame(draws.integers(0, genes, (count, 2)), columns=["gene_a", "gene_b"])
            ("G" + ends.astype(str)).to_csv(folder / f"{name}.tsv", sep="\t", index=False)
        self.project.ingest_network(folder / "base.tsv", name="base")
        self.project.prioritize(name="kept", method="overlap", seeds=",".join(f"G{number}" for number in range(40)))
        self.before, self.after, self.seconds = {}, {}, {}
        for job, arguments in JOBS.items():
            self.before[job], start = self.shown(), time.perf_counter()
            finish(launch(folder, arguments), 0)
            self.seconds[job], self.after[job] = time.perf_counter() - start, (self.shown(), self.everything())

    def shown(self):
        """What the project presents as complete."""
        kept = {path.name: path.read_bytes() for path in (self.folder / "results/kept").iterdir()}
        return self.project.list()["name"].tolist(), self.project.query(CONTENT).iloc[0].to_dict(), kept

    def everything(self):
        counts = self.project.query("RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS relationships")
        # The gene page's files are named after their entry's id, which is new in each round.
        paths = (path.relative_to(self.folder).as_posix() for path in self.folder.glob("results/*/*"))
        files = sorted(re.sub("[0-9a-f]{24}", "ID", path) for path in paths)
        return counts.iloc[0].to_dict(), files

    def run(self, job, fault, moment):
        """Whether the fault broke the command. `moment` is a share of its usual time, or of the room on a disk."""
        server = self.project.db_start().pid
        with filled(self.folder, int(moment * _ROOM)) if fault == "disk full" else ExitStack():
            process, start = launch(self.folder, JOBS[job]), time.perf_counter()
            with suppress(subprocess.TimeoutExpired):
                process.wait(moment * self.seconds[job])
                # The server has warmed up, and later faults must come sooner.
                self.seconds[job] = time.perf_counter() - start
            if fault == "client killed":
                process.kill()
            elif fault == "Ctrl-C":
                process.send_signal(signal.SIGINT)
            elif fault == "server killed" and process.poll() is None:
                psutil.Process(server).kill()
            code = finish(process)
        # A commit that was on its way when its client died may land between `list` and `query`.
        earlier, shown = None, self.shown()
        while shown != earlier:
            earlier, shown = shown, self.shown()
        if shown not in (self.before[job], self.after[job][0]):
            raise AssertionError(f"After '{fault}' in {job} the project shows {shown[:2]}")
        # A drop that got to its end has nothing left to drop.
        finish(launch(self.folder, JOBS[job]), 0, *[2] * (job == "drop" and shown != self.before[job]))
        if (self.shown(), self.everything()) != self.after[job]:
            raise AssertionError(f"After '{fault}', {job} again left {self.everything()}, not {self.after[job][1]}")
        return code != 0


@contextmanager
def filled(folder, room):
    ballast = folder / "ballast"
    with suppress(OSError), ballast.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(2**20))
    os.truncate(ballast, ballast.stat().st_size - room)
    try:
        yield
    finally:
        ballast.unlink()


@contextmanager
def small_disk(folder):
    """Yields whether the folder is now a disk of its own."""
    command = ["mount", "-t", "tmpfs", "-o", "size=1500m", "tmpfs", folder]
    mounted = bool(shutil.which("mount")) and subprocess.run(command, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def maven_on_loopback():
    """Serves the installed jars, and yields its address and an event for the first request."""
    jars, asked = {f"/{jar.repository_path}": install() / jar.name for jar in read_lock()}, threading.Event()

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            asked.set()
            return str(jars[path])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.handle_error = lambda *_: None
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}", asked
        site.shutdown()


def first_start(fault, seconds):
    """Breaks a first `init` so many seconds after its download began. That takes in the server's first start too."""
    with tempfile.TemporaryDirectory() as scratch, maven_on_loopback() as (address, asked):
        folder, arguments = Path(scratch), ["init", "--genes", "none"]
        variables = {"GENETRELLIS_CACHE": str(folder / "cache"), "GENETRELLIS_MAVEN_URL": address, "no_proxy": "*"}
        try:
            process = launch(folder, arguments, **variables)
            asked.wait(60)
            time.sleep(seconds)
            process.send_signal(signal.SIGINT if fault == "Ctrl-C" else signal.SIGKILL)
            code = finish(process)
            finish(launch(folder, arguments, **variables), 0)
            finish(launch(folder, ["list"], **variables), 0)
            return code != 0
        finally:
            Project(folder).db_stop() if (folder / ".genetrellis").exists() else None


def run():
    logging.getLogger("genetrellis").setLevel(logging.ERROR)
    draws, tried, broken = random.Random(0), Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch, small_disk(scratch) as can_fill:
        trials = Trials(Path(scratch))
        wanted = {"disk full": 6 * can_fill, "Ctrl-C": 15, "server killed": 9, "client killed": 84}
        jobs = cycle(JOBS)
        try:
            for fault, count in wanted.items():
                # A fault that comes too late breaks nothing, and does not count.
                while sum(broken[fault, job] for job in JOBS) < count:
                    job = next(jobs)
                    tried[fault, job] += 1
                    broken[fault, job] += trials.run(job, fault, draws.uniform(0.3, 1))
                    print(f"{sum(broken.values())}: {fault}, {job}", file=sys.stderr)
        finally:
            trials.project.db_stop()
    for fault in ["client killed"] * 8 + ["Ctrl-C"] * 2:
        tried[fault, "first download"] += 1
        broken[fault, "first download"] += first_start(fault, draws.choice([0.6, 0.6, 8]) * draws.random())
    rows = [f"| {fault} | {job} | {count} | {broken[fault, job]} |" for (fault, job), count in tried.items()]
    yield "\n".join(["| Fault | Job | Trials, all passed | Commands that it broke |", "|---|---|--:|--:|", *rows])
