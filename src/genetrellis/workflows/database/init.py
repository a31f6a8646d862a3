"""`init`: creates a project, or joins the one that a database holds."""

import logging
import os
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders import shipped
from genetrellis.loaders.genes.catalogue import read_catalogue, shipped_catalogue
from genetrellis.loaders.text.files import checksum
from genetrellis.options.init import InitOptions
from genetrellis.queries.genes import replace_catalogue
from genetrellis.queries.project import ProjectRecord, find_project, prepare_database, save_project
from genetrellis.workflows.store.workspace import Settings, Workspace

log = logging.getLogger(__name__)


def init(workspace: Workspace, options: InitOptions) -> ProjectRecord:
    wanted, genes = _wanted_project(options)
    settings = _settings(workspace, options, wanted)
    if settings.uri is None:
        workspace.make_room_for_server()
    with workspace.connect(settings) as graph:
        if find_project(graph) is None:
            prepare_database(graph)
        with graph.writers_lock():
            record = find_project(graph)
            if record is None or not record.ready:
                save_project(graph, wanted)
                replace_catalogue(graph, genes)
                save_project(graph, record := replace(wanted, ready=True))
                log.info("Created a project in %s.", workspace.folder)
            _check_same(record, wanted, options)
            workspace.save(replace(settings, id=record.id))
    return record


def _wanted_project(options: InitOptions) -> tuple[ProjectRecord, pd.DataFrame]:
    if options.genes is None and options.organism in shipped.CATALOGUES:
        name, digest, genes = "shipped", "shipped", shipped_catalogue(options.organism)
    elif options.genes is None or options.genes.lower() == "none":
        name, digest, genes = "none", "none", pd.DataFrame()
    else:
        path = Path(options.genes)
        name, digest, genes = path.name, checksum(path), read_catalogue(path, options.organism)
    return ProjectRecord(uuid4().hex, options.organism, name, digest), genes


def _settings(workspace: Workspace, options: InitOptions, wanted: ProjectRecord) -> Settings:
    if options.uri and "@" in urlsplit(options.uri).netloc:
        raise InputError("Leave the login out of --uri, and set NEO4J_USERNAME and NEO4J_PASSWORD instead.")
    if workspace.exists():
        settings = workspace.settings()
        if options.uri not in (None, settings.uri):
            raise InputError(
                f"The project in {workspace.folder} keeps its data in {settings.uri or 'its local database'}. "
                f"Use another folder for {options.uri}."
            )
        return settings
    if options.uri is None:
        return Settings(wanted.id)
    username = os.environ.get("NEO4J_USERNAME") or "neo4j"
    return Settings(wanted.id, options.uri, username, os.environ.get("NEO4J_DATABASE") or None)


def _check_same(record: ProjectRecord, wanted: ProjectRecord, options: InitOptions) -> None:
    other_organism = "organism" in options.model_fields_set and record.organism != wanted.organism
    other_catalogue = options.genes is not None and record.catalogue_checksum != wanted.catalogue_checksum
    if other_organism or other_catalogue:
        raise InputError(
            f"This project already exists, for organism {record.organism} with the gene catalogue "
            f"{record.catalogue!r}, and neither can be changed. For another organism or catalogue, create another "
            "project."
        )
