"""Takes a stopped server to the point where its database answers, or explains why it cannot."""

import base64
import http.client
import json
import logging
import re
import subprocess
import time
from contextlib import closing
from pathlib import Path

from genetrellis.errors import ServerError
from genetrellis.progress import working
from genetrellis.server.full_disk import full_disk_marker, note_if_full
from genetrellis.server.idle import idle_seconds, start_watching
from genetrellis.server.install import install
from genetrellis.server.java import Neo4jPrograms
from genetrellis.server.memory import plan_memory, usable_memory
from genetrellis.server.password import ensure_password
from genetrellis.server.processes import end_processes
from genetrellis.server.record import HOST, USERNAME, Ports
from genetrellis.server.settings import CUT_LOG_SETTING, free_ports, write_settings
from genetrellis.server.transaction_log import cut_after_last_commit, ends_whole, keep_logs

logger = logging.getLogger(__name__)

_PORT_ATTEMPTS = 4
_START_SECONDS = 600  # recovery after a crash replays the whole of the last load
_PORT_TAKEN = "already in use"
_FAILED_RECOVERY = (CUT_LOG_SETTING, "org.neo4j.kernel.recovery.Recovery.performRecovery")
_REMEDIES = {
    _PORT_TAKEN: "Run the command again.",
    "lock": "Another Neo4j uses this folder, perhaps on another machine: stop it there.",
    "no space left": "Free some disk space.",
    "memory|heap": "Free some memory, for example with `genetrellis db stop` in other projects.",
    "permission denied": "Make yourself the owner of all files in the project's .genetrellis folder.",
}


def launch(home: Path, password_file: Path, last_ports: Ports) -> tuple[int, Ports]:
    """Start a server on a folder where none runs, and give its pid and ports. If this fails, no process is left."""
    log, marker = home / "logs" / "debug.log", full_disk_marker(home)
    note_if_full(home, _read(log))
    if log.exists():
        # A full disk of long ago must not count as evidence at a later start.
        log.replace(log.with_name("debug.previous.log"))
    started = _launch_with_repair(home, password_file, last_ports)
    marker.unlink(missing_ok=True)
    return started


def _launch_with_repair(home: Path, password_file: Path, last_ports: Ports) -> tuple[int, Ports]:
    log, marker = home / "logs" / "debug.log", full_disk_marker(home)
    earlier = _read(log)
    try:
        return _launch(home, password_file, last_ports, cut_log=False)
    except ServerError as error:
        logged = _read(log).removeprefix(earlier)
        # Only a server that held the store's lock gets as far as these, so no other one is writing the log.
        if not any(sign in logged for sign in _FAILED_RECOVERY):
            raise
        problem = (
            f"Neo4j did not start: it cannot replay its transaction log ({_logged_cause(logged)}). Its log is {log}."
        )
        if not marker.exists():
            raise ServerError(
                f"{problem} Nothing was cut. If the disk was full, create the empty file {marker} and run the command "
                "again, which cuts off the damaged end. Otherwise fix that cause, or restore a backup."
            ) from error
        if kept := cut_after_last_commit(home):
            logger.warning("A full disk left half a transaction in Neo4j's log. It is cut off, and kept in %s.", kept)
            return _launch_with_repair(home, password_file, last_ports)
        if CUT_LOG_SETTING not in logged or not ends_whole(home):
            raise ServerError(
                f"{problem} Free some disk space and memory. If the error continues, restore a backup."
            ) from error
    # The log of checkpoints can end in the same way, and that one Neo4j repairs when told to.
    logger.warning("A full disk damaged Neo4j's logs. They are repaired, and kept as they were in %s.", keep_logs(home))
    return _launch(home, password_file, last_ports, cut_log=True)


def _launch(home: Path, password_file: Path, last_ports: Ports, *, cut_log: bool) -> tuple[int, Ports]:
    memory, idle = plan_memory(usable_memory()), idle_seconds()
    programs = Neo4jPrograms(home, install(), memory.heap)
    log = home / "logs" / "console.log"
    logger.info("Starting Neo4j")
    try:
        for _ in range(_PORT_ATTEMPTS):
            ports = free_ports(last_ports)
            write_settings(home, ports, memory.page_cache, cut_log=cut_log)
            password = ensure_password(password_file, programs)
            server = programs.spawn_server(log)
            start_watching(home, server.pid, idle)
            if _comes_up(server, log):
                _check_database(ports, password, password_file, programs)
                return server.pid, ports
            if _PORT_TAKEN not in _read(log):
                break
        raise _failure(log, programs, f"it exited with code {server.returncode}")
    except BaseException:
        end_processes(home)
        raise


@working("Waiting for Neo4j")
def _comes_up(server: "subprocess.Popen[bytes]", log: Path) -> bool:
    # The log is asked, and not the port, on which another project's server may have come first.
    deadline = time.monotonic() + _START_SECONDS
    while not re.search(r"INFO +Started\.$", _read(log), re.MULTILINE):
        if server.returncode is not None:
            return False
        if time.monotonic() > deadline:
            raise ServerError(
                f"Neo4j did not start within {_START_SECONDS} s. Its log is {log}. "
                "Try again when the machine is less busy."
            )
        time.sleep(0.03)
    return True


def _check_database(ports: Ports, password: str, password_file: Path, programs: Neo4jPrograms) -> None:
    """Neo4j also starts when its database does not, so log in and open a transaction."""
    login = base64.b64encode(f"{USERNAME}:{password}".encode()).decode()
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    log = programs.home / "logs" / "debug.log"
    try:
        with closing(http.client.HTTPConnection(HOST, ports.http, timeout=_START_SECONDS)) as connection:
            connection.request("POST", "/db/neo4j/tx/commit", '{"statements": []}', headers)
            response = connection.getresponse()
            errors = json.load(response)["errors"]
    except (OSError, http.client.HTTPException, ValueError) as error:
        raise _failure(log, programs, f"it does not answer ({error})") from error
    if response.status == http.HTTPStatus.UNAUTHORIZED:
        raise ServerError(
            f"Neo4j refuses the password in {password_file}. If you changed the password, write the new one "
            "there. Or delete that file to get a new password: the graph is kept."
        )
    if errors:
        raise _failure(log, programs, errors[0]["message"])


def _failure(log: Path, programs: Neo4jPrograms, symptom: str) -> ServerError:
    cause = _logged_cause(_read(log)) or symptom
    otherwise = (
        f"If the log reports an error in a jar or a class, delete {programs.jars} to download Neo4j again. If it "
        f"reports an error in the store, move {programs.home / 'data'} away and load your data again."
    )
    words = cause.replace(str(programs.home), "").lower()
    remedy = next((remedy for sign, remedy in _REMEDIES.items() if re.search(rf"\b({sign})\b", words)), otherwise)
    return ServerError(f"Neo4j did not start: {cause.rstrip('.')}. Its log is {log}. {remedy}")


def _logged_cause(log: str) -> str:
    """The innermost exception of the last failure, else the last error, else what Java itself said."""
    for pattern in (r"^Caused by: (?:[\w.$]+\.)?(\w+: .+)", r" ERROR +(.+)"):
        if found := re.findall(pattern, log, re.MULTILINE):
            return found[-1]
    said_by_java = [line.strip("# ") for line in log.splitlines() if re.match(r"[# ]*[A-Z]", line)]
    return " ".join(said_by_java[:2])


def _read(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
