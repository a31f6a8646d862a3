"""A project's own Neo4j.

Every command passes through here, so what only a real start needs is imported when one happens.
"""

import math
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from genetrellis.errors import InputError, ServerError
from genetrellis.server.full_disk import note_if_full
from genetrellis.server.processes import end_processes, is_serving
from genetrellis.server.record import HOST, RECORD_FILE, USERNAME, Ports, Record, read_record, write_record

_NO_PID = -1


class OtherHostError(InputError):
    """Another computer uses the project's folder."""


@dataclass(frozen=True)
class Endpoint:
    """How to reach a running server."""

    bolt_uri: str
    browser_url: str
    username: str
    password: str = field(repr=False)
    pid: int


class LocalServer:
    """The server whose store, settings and logs are in `home`. The first start creates that folder."""

    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self.password_file = self.home / "password"
        self._use_file = self.home / "used"
        self._host = socket.gethostname()

    def endpoint(self) -> Endpoint | None:
        """The way in, if the server is running and ready."""
        record = self._record()
        if record and is_serving(record.pid, self.home) and self.password_file.exists():
            return self._endpoint_of(record)
        return None

    def start(self) -> Endpoint:
        """Install and start the server as needed, and return when its database is online."""
        self._record()  # a refused command must not keep the other computer's server awake
        with suppress(OSError):
            self._use_file.touch()
        if running := self.endpoint():
            return running
        with self._exclusively():
            return self.endpoint() or self._launch()

    def stop(self, unless_used_since: float = math.inf) -> bool:
        """Stop the server and wait for it to exit. False if it was not running."""
        if not self.home.exists():
            return False
        with self._exclusively():
            return self._end(unless_used_since)

    def stop_halted(self) -> None:
        """For a server that takes no more transactions. It has nothing left to save, so it is killed."""
        with self._exclusively():
            self._end(gently=False)

    def forget(self, pid: int) -> None:
        """Frees the folder for other computers after this server has died."""
        if (record := self._record()) and record.pid == pid:
            with self._exclusively():
                if self._record() == record and not is_serving(pid, self.home):
                    self._release()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Keeps the server from running. Commands wait meanwhile."""
        with self._exclusively():
            self._end()
            self._claim()
            try:
                yield
            finally:
                self._release()

    def replay_log(self) -> None:
        """Within `stopped`. A start brings the store of a killed server up to date, and no command is let in."""
        from genetrellis.server.launch import launch

        launch(self.home, self.password_file, Ports(0, 0))
        end_processes(self.home)

    def last_use(self) -> float:
        with suppress(OSError):
            return self._use_file.stat().st_mtime
        return 0

    def _launch(self) -> Endpoint:
        from genetrellis.server.launch import launch

        # An interrupted start or a move of the project may have left a process behind.
        self._end()
        claim = self._claim()
        try:
            pid, ports = launch(self.home, self.password_file, claim.ports)
        except BaseException:
            self._release()
            raise
        record = claim._replace(pid=pid, ports=ports)
        write_record(self.home, record)
        self._use_file.touch()
        return self._endpoint_of(record)

    def _end(self, unless_used_since: float = math.inf, *, gently: bool = True) -> bool:
        # The pid goes first, so that nobody is sent to a server that is shutting down.
        if record := self._record():
            with suppress(OSError):  # a full disk must not keep the server alive
                write_record(self.home, record._replace(pid=_NO_PID))
            # A command marks its use before it reads the pid, so one of the two sees the other.
            if self.last_use() > unless_used_since:
                write_record(self.home, record)
                return False
        was_running = end_processes(self.home, gently=gently)
        note_if_full(self.home)
        self._release()
        return was_running

    def _record(self) -> Record | None:
        """Refuses a folder that another computer uses, whose processes cannot be seen from here."""
        record = read_record(self.home)
        if record and record.host not in ("", self._host) and record.is_of(self.home):
            raise OtherHostError(
                f"The project's database is in use on the computer {record.host}, and this is {self._host}. "
                f"Work on {record.host}, or run `genetrellis db stop` there first. If Neo4j no longer runs there, "
                f"as after a crash or the end of a cluster job, delete {self.home / RECORD_FILE}; the graph is kept."
            )
        return record

    def _claim(self) -> Record:
        last = self._record()
        # On the original's ports, a copy would get the original's clients, which know its password too.
        ports = last.ports if last and last.is_of(self.home) else Ports(0, 0)
        claim = Record(_NO_PID, ports, self._host, str(self.home), self.home.stat().st_ino)
        write_record(self.home, claim)
        return claim

    def _release(self) -> None:
        if record := self._record():
            with suppress(OSError):
                write_record(self.home, record._replace(pid=_NO_PID, host=""))

    def _endpoint_of(self, record: Record) -> Endpoint:
        bolt, http = record.ports
        return Endpoint(
            bolt_uri=f"bolt://{HOST}:{bolt}",
            browser_url=f"http://{HOST}:{http}/browser/?dbms=bolt://{USERNAME}@{HOST}:{bolt}",
            username=USERNAME,
            password=self.password_file.read_text(encoding="utf-8").strip(),
            pid=record.pid,
        )

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.home.chmod(0o700)  # a copied or unpacked project may have lost it
            with FileLock(self.home / "server.lock"):
                yield
        except OSError as error:
            raise ServerError(
                f"Cannot run Neo4j in {self.home}: {error}. "
                "Keep the project in a folder that you own, on a disk with free space."
            ) from error
