"""A project's folder, and the way from it to its database."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

from genetrellis.errors import FileError, InputError
from genetrellis.queries.graph import Graph, HaltedError, Login, connect
from genetrellis.queries.project import FORMAT, ProjectRecord, find_project, index_genes
from genetrellis.queries.settling import read_whole, settle, settle_runs
from genetrellis.server.local import LocalServer
from genetrellis.server.place import choose_place, store_folder
from genetrellis.whole_files import write_whole

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Settings:
    """Which database is the project's. It holds no password, and `uri` is None for the local server."""

    id: str
    uri: str | None = None
    username: str | None = None
    database: str | None = None


@dataclass(frozen=True)
class Workspace:
    folder: Path

    @property
    def private_folder(self) -> Path:
        return self.folder / ".genetrellis"

    @property
    def settings_file(self) -> Path:
        return self.private_folder / "project.json"

    @property
    def server(self) -> LocalServer:
        return LocalServer(store_folder(self.private_folder))

    def exists(self) -> bool:
        return self.settings_file.is_file()

    def settings(self) -> Settings:
        if not self.exists():
            raise InputError(
                f"There is no project in {self.folder}. Create one with `genetrellis init`, "
                "or name another folder with --project."
            )
        try:
            return Settings(**json.loads(self.settings_file.read_bytes()))
        except (ValueError, TypeError) as error:
            remedy = "Delete it and run `genetrellis init` as before; the database is kept."
            raise FileError(self.settings_file, "the project's settings are damaged", remedy) from error

    def make_room_for_server(self) -> None:
        self._make_private_folder()
        choose_place(self.private_folder)

    def _make_private_folder(self) -> None:
        self.private_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(self.private_folder / ".gitignore", b"*\n")

    def save(self, settings: Settings) -> None:
        self._make_private_folder()
        write_whole(self.settings_file, json.dumps(asdict(settings), indent=2).encode())

    def login(self, settings: Settings) -> Login:
        """Starts the local server if that is the project's."""
        if settings.uri is None:
            endpoint = self.server.start()
            return Login(endpoint.bolt_uri, endpoint.username, endpoint.password, "neo4j")
        if "NEO4J_PASSWORD" not in os.environ:
            raise InputError(f"The project's database is at {settings.uri}. Set NEO4J_PASSWORD to log in there.")
        return Login(settings.uri, settings.username or "neo4j", os.environ["NEO4J_PASSWORD"], settings.database)

    @contextmanager
    def connect(self, settings: Settings) -> Iterator[Graph]:
        with ExitStack() as stack:
            try:
                graph = stack.enter_context(connect(self.login(settings)))
            except HaltedError:
                if settings.uri:
                    raise
                self.server.stop_halted()
                graph = stack.enter_context(connect(self.login(settings)))
            yield graph

    @contextmanager
    def open(self, *, settled: bool = True) -> Iterator["OpenProject"]:
        """Unless `settled` is off, it first finishes what an interrupted run left on the genes."""
        settings = self.settings()
        with self.connect(settings) as graph:
            record = find_project(graph)
            if record is None or record.id != settings.id:
                raise InputError(
                    f"The database at {settings.uri or self.private_folder} no longer holds this project. To start "
                    f"again, or to connect to the project that it holds now, delete {self.settings_file} and run "
                    "`genetrellis init`."
                )
            if record.format < FORMAT:
                index_genes(graph)
            if settled:
                settle_runs(graph)
            yield OpenProject(self.folder, graph, record)

    @contextmanager
    def held(self) -> Iterator[tuple["Workspace", "OpenProject"]]:
        """For a command of several steps. They share one connection, and no other writer comes between them."""
        with self.open() as project, project.graph.writers_lock():
            settle(project.graph)
            yield _HeldWorkspace(self.folder, project), project

    def read(self, read: Callable[["OpenProject"], _Result]) -> _Result:
        """For a command that only reads: it never sees part of a run."""
        with self.open(settled=False) as project:
            return read_whole(project.graph, lambda: read(project))


@dataclass(frozen=True)
class OpenProject:
    folder: Path
    graph: Graph
    record: ProjectRecord


@dataclass(frozen=True)
class _HeldWorkspace(Workspace):
    project: OpenProject

    @contextmanager
    def open(self, *, settled: bool = True) -> Iterator[OpenProject]:
        yield self.project
