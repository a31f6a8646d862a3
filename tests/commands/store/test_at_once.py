"""Real processes on one local project: broken, at once, idle, and seen by another user."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from neo4j import GraphDatabase

from benchmarks.interruptions import JOBS, Trials, finish, launch, small_disk
from genetrellis import Project
from genetrellis.queries import settling
from genetrellis.queries.statements import Statement
from genetrellis.server.record import read_record

pytestmark = pytest.mark.slow
NOBODY = 65534


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project")
    with small_disk(folder) as can_fill:
        try:
            # Two first commands, which must start one server and make one project.
            for process in [launch(folder, ["init", "--genes", "none"]) for _ in range(2)]:
                finish(process, 0)
            trials = Trials(folder, edges=40_000)
            trials.can_fill = can_fill
            yield trials
        finally:
            Project(folder).db_stop()


def test_a_broken_command_loses_nothing_and_is_finished_by_the_same(trials):
    full = "disk full" if trials.can_fill else "Ctrl-C"
    faults = [full, "client killed", "Ctrl-C", "client killed", "server killed", "client killed"]
    broken = [trials.run(job, fault, 0.55) for job, fault in zip([*JOBS] * 2, faults, strict=True)]
    assert sum(broken) >= 2


def test_two_writers_both_succeed_and_a_reader_sees_each_run_whole(trials):
    project, command = (
        trials.project,
        ["analyze", "prioritize", "--method", "overlap", "--network", "base", "--seeds", "G1,G2,G3", "--name"],
    )
    writers, seen = [launch(trials.folder, [*command, name]) for name in ("one", "two")], set()
    while any(writer.poll() is None for writer in writers):
        seen |= set(project.query("MATCH (g:Gene) RETURN count(g.one_rank), count(g.two_rank)").iloc[0])
    assert [finish(writer) for writer in writers] == [0, 0]
    assert seen <= {0, len(project.scores("one"))} and len(project.scores("two")) == len(project.scores("one"))


def test_a_reader_that_comes_while_a_run_is_half_written_waits_for_it(trials, monkeypatch):
    project, half_written, copy_to_genes = trials.project, threading.Event(), settling.copy_to_genes
    cypher = "MATCH (g:Gene) RETURN count(g.late_rank) AS ranks, COUNT { (:Run {name: 'late'}) } AS runs"
    seen_by_others = []

    def copy_slowly(graph, run):
        seen_by_others.extend(graph.read(Statement(cypher, {}))[0])
        half_written.set()
        time.sleep(2)
        copy_to_genes(graph, run)

    monkeypatch.setattr(settling, "copy_to_genes", copy_slowly)
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(project.prioritize, name="late", network="base", seeds="G1,G2,G3", method="overlap")
        assert half_written.wait(120)
        seen = project.query(cypher).iloc[0].tolist()
    assert seen_by_others == [0, 1]
    assert seen == [len(writer.result().table), 1]


def test_the_password_stays_in_its_file(trials):
    status = trials.project.db_status()
    secret = status.password_file.read_bytes().strip()
    files = (path for path in trials.folder.rglob("*") if path.is_file() and path.stat().st_size < 2**24)
    assert [path for path in files if secret in path.read_bytes()] == [status.password_file]
    assert secret.decode() not in " ".join(psutil.Process(status.pid).cmdline())


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can act as another user")
def test_another_user_can_neither_read_the_store_nor_log_in(trials):
    def as_another(*command):
        return subprocess.run(
            command, cwd=trials.folder, user=NOBODY, group=NOBODY, extra_groups=[], capture_output=True
        )

    assert as_another("cat", "base.tsv").returncode == 0
    for path in (".genetrellis/neo4j/password", ".genetrellis/neo4j/data/databases/neo4j/neostore"):
        assert b"Permission denied" in as_another("cat", path).stderr
    for login in (None, ("neo4j", "neo4j")):
        with (
            GraphDatabase.driver(trials.project.db_status().uri, auth=login) as driver,
            pytest.raises(Exception, match="Unauthorized"),
        ):
            driver.verify_connectivity()


def test_an_idle_server_stops_unless_a_client_is_connected(trials, monkeypatch):
    trials.project.db_stop()
    monkeypatch.setenv("GENETRELLIS_IDLE_MINUTES", "0.03")
    monkeypatch.setenv("LD_LIBRARY_PATH", os.environ.get("LD_LIBRARY_PATH", "/cluster/lib"))
    status = trials.project.db_start()
    [watcher] = [
        child
        for child in psutil.Process().children()
        if str(status.pid) in child.cmdline() and sys.executable in child.cmdline()
    ]
    assert watcher.environ()["LD_LIBRARY_PATH"] == os.environ["LD_LIBRARY_PATH"]
    with GraphDatabase.driver(status.uri, auth=("neo4j", status.password_file.read_text().strip())) as driver:
        driver.verify_connectivity()
        time.sleep(4)
        assert trials.project.db_status().running
    assert not psutil.wait_procs([psutil.Process(status.pid), watcher], timeout=30)[1]
    assert read_record(status.password_file.parent).pid == -1
