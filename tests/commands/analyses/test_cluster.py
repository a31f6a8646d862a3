"""`--scheduler`, with a real scheduler and worker processes on loopback."""

import json
import os
import subprocess
import sys
import threading
import time

import pandas as pd
import pytest
from distributed import Client
from stored_project import fill

RUNS = [
    (
        "modules",
        {"by": "group", "prior": "net", "max_modules": 4, "permutations": 300, "phenotype": "group", "top": 40},
    ),
    ("biomarkers", {"by": "group", "size": 4, "genes": "run:changed:30", "repeats": 1}),
    ("prioritize", {"seeds": "set:FIRST", "method": "diffusion", "validate": True}),
    ("prioritize", {"each_set": True}),
    ("associate", {"gene": "G001"}),
    ("gsea", {"ranks": "changed", "rotations": 500}),
]


@pytest.fixture
def cluster(tmp_path):
    file, processes = tmp_path / "scheduler.json", []

    def start(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--scheduler-file",
            file,
        ]
        command += ["--dashboard-address", "127.0.0.1:0"]
        processes.append(
            subprocess.Popen(command, stderr=subprocess.DEVNULL, env={**os.environ, "OMP_NUM_THREADS": "1"})
        )

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--no-nanny", "--nthreads", "2")
        with Client(scheduler_file=str(file), set_as_default=False, timeout=60) as client:
            client.wait_for_workers(2, 60)
            yield json.loads(file.read_text())["address"], client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_gives_the_same_tables_also_when_a_worker_dies(project, cluster):
    address, client, workers = cluster
    fill(project)

    def kill_a_busy_worker():
        while sum(map(bool, client.processing().values())) < 2:
            time.sleep(0.01)
        workers[0].kill()

    threading.Thread(target=kill_a_busy_worker, daemon=True).start()
    for number, (method, options) in enumerate(RUNS):
        there = project.analyze(method, name=f"there{number}", scheduler=address, **options)
        here = project.analyze(method, name=f"here{number}", **options)
        for name, table in here.tables.items():
            pd.testing.assert_frame_equal(there.tables[name], table, check_exact=True, obj=f"{method} {name}")
    assert [worker.poll() for worker in workers] == [-9, None]
    [tasks] = client.run(lambda dask_worker: dask_worker.state.executed_count).values()
    assert tasks > 20
