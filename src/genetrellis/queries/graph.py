"""The connection to Neo4j: transactions, retries and the writers' lock."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock, Timer
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, ClientError, ConfigurationError, DriverError, Neo4jError

from genetrellis.errors import InputError, ServerError
from genetrellis.queries.statements import Statement, stored

log = logging.getLogger(__name__)

_RETRY_SECONDS = 15
_PAUSES = (0.1, 0.5, 2, 5)
_REPEAT = "Incomplete results are never used. Fix the cause, and run the command again."

# The driver warns of each retry. Parallel batches meet now and then, which is expected and no news to a user.
logging.getLogger("neo4j.session").addFilter(lambda record: "DeadlockDetected" not in record.getMessage())


class HaltedError(ServerError):
    """The server runs, but takes no transaction until it is restarted."""


@dataclass(frozen=True)
class Login:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None


class Graph:
    """An open database. Threads may share it."""

    def __init__(self, driver: neo4j.Driver, database: str | None) -> None:
        self._driver = driver
        self._database = database
        self._lock: neo4j.Transaction | None = None
        self._lock_guard = Lock()
        self.in_step = False
        """True while a step of a longer command writes, under that command's lock."""

    def read(self, statement: Statement) -> list[neo4j.Record]:
        with self.session(neo4j.READ_ACCESS) as session:
            # A writer acts on what it reads, so in a cluster it asks the leader, and no member that may lag.
            return (session.execute_write if self._lock else session.execute_read)(_run_all, [statement])

    def write(self, *statements: Statement | Callable[[], Statement]) -> list[neo4j.Record]:
        """Runs the statements in one transaction, and returns the last one's rows. A function is called in its turn."""

        def run(transaction: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            self._check_lock()
            return _run_all(transaction, statements)

        with self.session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(run)

    def write_in_batches(self, statement: Statement) -> None:
        """For `CALL ... IN TRANSACTIONS`, which commits by itself and so must be safe to repeat."""
        for pause in (*_PAUSES, None):
            self._check_lock()
            try:
                with self.session(neo4j.WRITE_ACCESS) as session:
                    session.run(statement.text, statement.parameters).consume()
                return
            except (DriverError, Neo4jError) as error:
                if pause is None or not error.is_retryable():
                    raise
                time.sleep(pause)

    @contextmanager
    def writers_lock(self) -> Iterator[None]:
        """Waits until no other command writes to the project, and keeps others waiting meanwhile."""
        with self._step() if self._lock else self._locked():
            yield

    @contextmanager
    def _step(self) -> Iterator[None]:
        before, self.in_step = self.in_step, True
        try:
            yield
        finally:
            self.in_step = before

    @contextmanager
    def _locked(self) -> Iterator[None]:
        note = Timer(2, log.info, ["Waiting for another command to finish writing to this project."])
        with self.session(neo4j.WRITE_ACCESS) as session, session.begin_transaction(timeout=0) as transaction:
            note.start()
            try:
                transaction.run(stored("project/take_lock").text).consume()
            finally:
                note.cancel()
            self._lock = transaction
            try:
                yield
            finally:
                self._lock = None
            # Nothing of it needs to last, and a commit would cost a write to the disk.
            transaction.rollback()

    def _check_lock(self) -> None:
        """A restart of the server frees the lock, and the driver's retries would carry on without it."""
        with self._lock_guard:
            try:
                if self._lock:
                    self._lock.run("RETURN 1").consume()
            except (DriverError, Neo4jError) as error:
                raise ServerError(f"The connection to Neo4j broke: {_describe(error)}\n{_REPEAT}") from error

    def session(self, access: str, fetch_size: int = -1, **settings: Any) -> neo4j.Session:
        return self._driver.session(
            database=self._database,
            default_access_mode=access,
            bookmark_manager=self._driver.execute_query_bookmark_manager,
            fetch_size=fetch_size,
            **settings,
        )


@contextmanager
def connect(login: Login) -> Iterator[Graph]:
    """Opens the database, and turns the driver's errors into ours while it is open."""
    try:
        with _interrupts_kept(), _open_driver(login) as driver:
            yield Graph(driver, login.database)
    except (DriverError, Neo4jError) as error:
        if "needs to be restarted" in _describe(error):
            raise HaltedError(f"Neo4j at {login.uri} halted, as it does on a full disk.\n{_REPEAT}") from error
        raise ServerError(f"Neo4j at {login.uri} failed: {_describe(error)}\n{_REPEAT}") from error


@contextmanager
def _interrupts_kept() -> Iterator[None]:
    """After Ctrl-C in the middle of a message, the driver's clean-up fails with errors of its own."""
    try:
        yield
    except Exception as error:
        cause: BaseException | None = error
        while cause := cause and cause.__context__:
            if isinstance(cause, KeyboardInterrupt):
                raise cause from None
        raise


@contextmanager
def _open_driver(login: Login) -> Iterator[neo4j.Driver]:
    refusal = InputError(f"{login.uri} is not a Neo4j address. Give one such as bolt://HOST:7687 or neo4j+s://HOST.")
    # The driver also speaks HTTP, where the writers' lock would lapse.
    if not login.uri.lower().startswith(("bolt", "neo4j")):
        raise refusal
    try:
        driver = neo4j.GraphDatabase.driver(
            login.uri,
            auth=(login.username, login.password),
            connection_timeout=10,
            max_transaction_retry_time=_RETRY_SECONDS,
            # A deadlock between parallel batches is over at once; the default would wait a second.
            initial_retry_delay=0.05,
            retry_delay_multiplier=1.4,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        raise refusal from error
    with driver:
        _check_login(driver, login)
        yield driver


def _check_login(driver: neo4j.Driver, login: Login) -> None:
    try:
        # Outside a managed transaction, so that a wrong address fails at once instead of being retried.
        with driver.session(database=login.database, default_access_mode=neo4j.READ_ACCESS) as session:
            session.run(stored("project/server_version").text).consume()
    except AuthError as error:
        raise InputError(
            f"Neo4j at {login.uri} refused the password of user {login.username!r}. "
            "Set NEO4J_PASSWORD to the right one."
        ) from error
    except ClientError as error:
        raise InputError(
            f"Neo4j at {login.uri} refused the login: {_describe(error)}\n"
            "Check NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE."
        ) from error
    except ConfigurationError as error:
        raise InputError(f"Neo4j at {login.uri} is too old. Use 5.26 or later. The driver says: {error}") from error
    except (DriverError, ValueError, OSError) as error:
        raise InputError(
            f"Cannot reach Neo4j at {login.uri}: {str(error).splitlines()[0]}\n"
            "Check that the server runs, and that the address names its Bolt port (usually 7687)."
            + " If its certificate is your own, name that in SSL_CERT_FILE."
            * ("+s:" in login.uri)
        ) from error


def _describe(error: Exception) -> str:
    return getattr(error, "message", None) or str(error)


def _run_all(
    transaction: neo4j.ManagedTransaction, statements: Sequence[Statement | Callable[[], Statement]]
) -> list[neo4j.Record]:
    ready = (statement() if callable(statement) else statement for statement in statements)
    return [list(transaction.run(statement.text, statement.parameters)) for statement in ready][-1]
