"""Read a study file: sources and runs in TOML, each with the options of its command."""

import os.path
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.text.files import MEGABYTE, read_blocks
from genetrellis.options.analyses import ANALYSES
from genetrellis.options.base import Mark, Options, RunOptions, SourceOptions
from genetrellis.options.fetch import PUBLISHERS, SourceFetchOptions
from genetrellis.options.init import InitOptions
from genetrellis.options.sources import SOURCES

_Options = TypeVar("_Options", bound=Options)
_TABLES = ("name", "project", "sources", "runs")
_FETCHED = {name: model for name, model in PUBLISHERS.items() if issubclass(model, SourceFetchOptions)}
# Text options that may also name a file.
_MAY_BE_FILES = ("ranks", "scores", "weights", "regions", "background", "genes")


@dataclass(frozen=True)
class Study:
    name: str
    project: InitOptions
    sources: dict[str, tuple[str, SourceOptions | SourceFetchOptions]]
    """Each one's command and options."""
    runs: dict[str, tuple[str, RunOptions]]


def read_study(path: Path, data: Path | None, *, download: bool) -> Study:
    """Files are found from `data`, or else from the study's folder. With `download`, they are fetched instead."""
    try:
        content = tomllib.loads(b"".join(block.data for block in read_blocks(path, MEGABYTE)).decode())
    except tomllib.TOMLDecodeError as error:
        remedy = "Put text in quotes, and write paths with / or in 'single quotes'."
        raise FileError(path, f"this is not valid TOML: {error}", remedy) from error
    if strays := content.keys() - _TABLES:
        raise FileError(
            path, f"a study cannot hold {min(strays)!r}", "Use name, [project], [sources.NAME] and [runs.NAME]."
        )
    reader = _Reader(path, (data or path.parent).absolute())
    sources = {name: reader.source(name, table, download) for name, table in reader.tables(content, "sources").items()}
    runs = {name: reader.run(name, table) for name, table in reader.tables(content, "runs").items()}
    if not (sources or runs) or sources.keys() & runs.keys():
        problem = "a source and a run share a name" if sources else "it has no source and no run"
        raise FileError(path, problem, "Give each a table of its own, such as [sources.string] or [runs.bone].")
    project = reader.options(
        "project", InitOptions, reader.tables({"": {"project": content.get("project", {})}}, "")["project"]
    )
    return Study(str(content.get("name", path.stem)), project, sources, runs)


@dataclass(frozen=True)
class _Reader:
    path: Path
    folder: Path

    def tables(self, content: dict[str, Any], key: str) -> dict[str, dict[str, Any]]:
        tables = content.get(key, {})
        if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
            raise FileError(
                self.path, f"{key or 'project'} must hold tables", "Write [project], [sources.NAME] or [runs.NAME]."
            )
        return {name: {key.replace("-", "_"): value for key, value in table.items()} for name, table in tables.items()}

    def source(
        self, name: str, table: dict[str, Any], download: bool
    ) -> tuple[str, SourceOptions | SourceFetchOptions]:
        place, fetched = f"sources.{name}", table.pop("download", None)
        if download and isinstance(fetched, dict):
            table = self.tables({"download": {name: fetched}}, "download")[name]
        if "fetch" in table:
            command = self._command(place, table, "fetch", _FETCHED)
            return command, self.options(place, _FETCHED[command], {**table, "name": name})
        command = self._command(place, table, "ingest", SOURCES)
        return command, self.options(place, SOURCES[command], {**table, "name": name})

    def run(self, name: str, table: dict[str, Any]) -> tuple[str, RunOptions]:
        command = self._command(f"runs.{name}", table, "analyze", ANALYSES)
        if strays := table.keys() & {"replace", "cascade"}:
            raise FileError(
                self.path, f"[runs.{name}] has {min(strays)}", "Leave it out: a study replaces what changed."
            )
        return command, self.options(f"runs.{name}", ANALYSES[command], {**table, "name": name})

    def options(self, place: str, model: type[_Options], values: dict[str, Any]) -> _Options:
        try:
            return model.checked(**{key: self._located(model, key, value) for key, value in values.items()})
        except InputError as error:
            raise InputError(f"{self.path}, [{place}]: {error}") from None

    def _command(self, place: str, table: dict[str, Any], key: str, commands: Mapping[str, object]) -> str:
        command = str(table.pop(key, None))
        if command not in commands:
            raise FileError(
                self.path, f"[{place}] needs {key} with the name of a command", f"Choose from: {', '.join(commands)}."
            )
        return command

    def _located(self, model: type[Options], key: str, value: Any) -> Any:
        field = model.fields().get(key)
        if isinstance(value, list):
            return [self._located(model, key, item) for item in value]
        if field is None or not isinstance(value, str):
            return value
        written = os.path.expanduser(value)  # noqa: PTH111 (Path raises on a formula such as ~ sex)
        if key == "out":
            return self.path.parent.absolute() / written
        path = self.folder / written
        if field.annotation in (Path, Path | None, list[Path]):
            if not path.exists():
                raise InputError(f"there is no file {path}. Check its name, or name the files' folder with --data.")
            return path
        may_be_file = Mark.GENES in field.metadata or key in _MAY_BE_FILES
        return str(path) if may_be_file and len(value) < 256 and path.is_file() else value
