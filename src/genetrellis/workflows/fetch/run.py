"""What every `fetch` shares: the organism, and the step from downloaded files to the project."""

import shlex
from importlib import import_module
from pathlib import Path
from types import ModuleType

from genetrellis.options.base import Options, SourceOptions
from genetrellis.options.fetch import HgncOptions, SourceFetchOptions
from genetrellis.options.init import HUMAN, InitOptions
from genetrellis.options.sources import SOURCES
from genetrellis.results import SourceResult
from genetrellis.workflows.database.init import init
from genetrellis.workflows.fetch.organisms import Target
from genetrellis.workflows.store.sources import ingest
from genetrellis.workflows.store.workspace import Workspace


def fetch(workspace: Workspace, publisher: str, options: Options) -> SourceResult | str:
    """The loaded source or, for a catalogue, a sentence on what became of it."""
    if isinstance(options, HgncOptions):
        path, organism = _module(publisher).catalogue(_target(workspace), options)
        return _use_catalogue(workspace, path, organism, options.uri)
    if not isinstance(options, SourceFetchOptions):
        raise TypeError(f"{type(options).__name__} are not options of fetch")
    return ingest(workspace, options.kind, downloaded(workspace, publisher, options))


def downloaded(workspace: Workspace, publisher: str, options: SourceFetchOptions) -> SourceOptions:
    """Gets the files, and returns the options of the `ingest` that loads them."""
    if options.name is not None:
        SourceOptions.checked(name=options.name)  # before a long download
    model = SOURCES[options.kind]
    given = options.model_dump(include=options.model_fields_set & model.model_fields.keys(), exclude_none=True)
    return model.checked(**{**_module(publisher).source(_target(workspace), options), **given})


def _module(publisher: str) -> ModuleType:
    return import_module(f"genetrellis.workflows.fetch.{publisher}")


def _target(workspace: Workspace) -> Target:
    if not workspace.exists():
        return Target(HUMAN, has_catalogue=True)
    with workspace.open() as project:
        return Target(project.record.organism, project.record.catalogue_checksum != "none")


def _use_catalogue(workspace: Workspace, path: Path, organism: int, uri: str | None) -> str:
    if workspace.exists():
        return (
            f"The catalogue is in {path}. This project keeps its own, which was fixed at its creation. Create another "
            f"with:\n  genetrellis init --project FOLDER --organism {organism} --genes {shlex.quote(str(path))}"
        )
    init(workspace, InitOptions.checked(organism=organism, genes=str(path), uri=uri))
    return f"The project in {workspace.folder} is ready, for organism {organism} with the catalogue {path.name}."
