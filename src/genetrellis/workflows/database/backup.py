"""`db backup` and `db restore`. A backup is a zip of backup.json, Neo4j's dump and the result files."""

import json
import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from genetrellis.errors import FileError, InputError, ServerError
from genetrellis.loaders.text.files import open_stored
from genetrellis.queries.entries import finished_entries
from genetrellis.queries.project import check_format
from genetrellis.server import dumps
from genetrellis.version import __version__
from genetrellis.whole_files import PRIVATE, drafted, write_whole
from genetrellis.workflows.store.index_page import write_index
from genetrellis.workflows.store.result_files import ResultFolder
from genetrellis.workflows.store.workspace import Settings, Workspace
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)

_ABOUT, _GRAPH, _FILES = "backup.json", "neo4j.dump", "files/"


def backup(workspace: Workspace, path: Path, *, replace: bool) -> Path:
    _check_local(workspace, "Back it up")
    if path.is_dir() or (path.exists() and not replace):
        raise FileError(path, "this already exists", "Name another file, or add --replace.")
    server, was_running = workspace.server, workspace.server.endpoint()
    with workspace.open() as project, project.graph.writers_lock():
        entries = finished_entries(project.graph)
    record, folders = (
        project.record,
        {name: ResultFolder.of(workspace.folder, entry.properties) for name, entry in entries.items()},
    )
    about = {"format": record.format, "id": record.id, "version": __version__, "created": datetime.now(UTC).isoformat()}
    log.info("Stopping Neo4j to copy its store.")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with dumps.dumped(server) as dump:
            files = [
                file for name, folder in folders.items() for file in folder.listed(entries[name].id) if file.exists()
            ]
            files += [
                file for file in workspace.folder.glob("results/**/*") if file.is_file() and file != path.absolute()
            ]
            _write(workspace, path, about, dump, sorted({file for file in files if _is_result_path(workspace, file)}))
    finally:
        if was_running:
            server.start()
    outside = [name for name, folder in folders.items() if not _is_result_path(workspace, folder.path)]
    if left_out := outside + [name for name, entry in entries.items() if entry.kind == "Tracks"]:
        log.warning("The backup has the graph of %s, but not their files, which lie elsewhere.", listing(left_out))
    return path


def _write(workspace: Workspace, path: Path, about: dict[str, Any], dump: Path, files: list[Path]) -> None:
    try:
        with drafted(path, PRIVATE) as draft, ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_ABOUT, json.dumps(about, indent=2))
            archive.write(dump, _GRAPH, ZIP_STORED)
            for file in files:
                archive.write(file, _FILES + file.resolve().relative_to(workspace.folder.resolve()).as_posix())
    except OSError as error:
        raise FileError(path, f"the backup cannot be written ({error.strerror})", "Choose another place.") from error


def restore(workspace: Workspace, path: Path, *, replace: bool) -> None:
    with _opened(path) as (archive, about):
        names = [name for name in archive.namelist() if name.startswith(_FILES) and not name.endswith("/")]
        files = {workspace.folder / name.removeprefix(_FILES): name for name in names}
        if not all(_is_result_path(workspace, file) for file in files):
            raise FileError(path, "it names files outside a project's results", "Use a file that `db backup` wrote.")
        if workspace.exists():
            _check_local(workspace, "Restore into another folder, or load it")
        taken = [file for file, name in files.items() if file.exists() and file.read_bytes() != archive.read(name)]
        if not replace and (workspace.exists() or (workspace.server.home / "data").exists() or taken):
            raise InputError(
                f"{workspace.folder} already holds {taken[0] if taken else 'a project'}. "
                "Restore into another folder with --project, or add --replace to overwrite it."
            )
        before = workspace.settings() if workspace.exists() else None
        workspace.make_room_for_server()
        server = workspace.server
        with server.stopped(), archive.open(_GRAPH) as dump:
            dumps.load(server.home, dump)
            workspace.save(Settings(about["id"]))
        with _undone_if_broken(workspace, before), workspace.open() as project:
            for file, name in files.items():
                file.parent.mkdir(parents=True, exist_ok=True)
                write_whole(file, archive.read(name))
            write_index(project)
    if left := [file.parent.name for file in workspace.folder.glob("results/*/run.json") if file not in files]:
        log.warning("These runs are not in the backup, and only their folders in results/ remain: %s.", listing(left))
    dumps.forget_replaced(server.home)


def _check_local(workspace: Workspace, remedy: str) -> None:
    if uri := workspace.settings().uri:
        raise InputError(f"The server at {uri} is not run by genetrellis. {remedy} there, with neo4j-admin.")


def _is_result_path(workspace: Workspace, path: Path) -> bool:
    resolved = path.resolve()
    return resolved.is_relative_to(workspace.folder.resolve()) and not resolved.is_relative_to(
        workspace.private_folder.resolve()
    )


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
    """Checked from end to end, before anything is touched."""
    with open_stored(path):
        pass
    try:
        with ZipFile(path) as archive:
            about = json.loads(archive.read(_ABOUT))
            about = {"format": int(about["format"]), "id": str(about.get("id"))}
            check_format(about["format"], f"The backup {path}")
            if archive.testzip() or not archive.getinfo(_GRAPH):
                raise BadZipFile
    except InputError:
        raise
    except (BadZipFile, KeyError, TypeError, ValueError, EOFError, zlib.error) as error:
        raise FileError(
            path, "this is not a whole backup", "Give a file that `db backup` wrote, or copy it again."
        ) from error
    with ZipFile(path) as archive:
        yield archive, about


@contextmanager
def _undone_if_broken(workspace: Workspace, before: Settings | None) -> Iterator[None]:
    try:
        yield
    except (ServerError, InputError):
        if before:
            with workspace.server.stopped():
                dumps.bring_back_replaced(workspace.server.home)
                workspace.save(before)
        raise
