"""`run`: brings a project up to date with a study file.

What is rebuilt is only put aside until the whole study has run, so a study that fails leaves the earlier results.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.study import Study, read_study
from genetrellis.loaders.text.files import checksum
from genetrellis.options.base import RunOptions, SourceOptions
from genetrellis.options.expression import SampleOptions
from genetrellis.options.fetch import SourceFetchOptions
from genetrellis.queries.entries import Entry, finished_entries, users_of
from genetrellis.queries.settling import settle
from genetrellis.queries.shelf import give_up_shelved, shelve
from genetrellis.results import StudyResult
from genetrellis.workflows.database.init import init
from genetrellis.workflows.ingest.samples import ingest_samples
from genetrellis.workflows.store.drop import delete_files
from genetrellis.workflows.store.index_page import index_path, write_index
from genetrellis.workflows.store.provenance import differences
from genetrellis.workflows.store.runs import carry_out, plan_run
from genetrellis.workflows.store.sources import Prepared, prepare_source, store_source, write_source_files
from genetrellis.workflows.store.stored_runs import write_run_files
from genetrellis.workflows.store.workspace import OpenProject, Workspace
from genetrellis.workflows.study.checks import check_run_names
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)


def run_study(workspace: Workspace, path: Path, data: Path | None, *, download: bool) -> StudyResult:
    study = read_study(path, data, download=download)
    init(workspace, study.project)
    sources = {name: _read(workspace, name, *source) for name, source in study.sources.items()}
    with workspace.held() as (held, project):
        before = finished_entries(project.graph)
        _check_names(study, before, sources)
        update = _Update(held, project, study)
        try:
            for name in study.sources:
                update.source(sources.pop(name))
            for method, options in study.runs.values():
                update.run(method, options)
        except (InputError, MemoryError):
            # After any other fault the server may be gone, and the next command undoes the rebuild.
            update.undo()
            raise
        update.finish()
        return _result(project, study, before)


@dataclass
class _Update:
    workspace: Workspace
    project: OpenProject
    study: Study
    shelved: list[Entry] = field(default_factory=list)
    unwritten: dict[str, Callable[[], object]] = field(default_factory=dict)
    """What writes each entry's files, by its id. While entries are put aside, their files must stay."""

    def source(self, prepared: Prepared) -> None:
        options, source, provenance = prepared
        earlier = finished_entries(self.project.graph).get(options.name)
        reasons = differences(earlier, source.kind, provenance, options) if earlier else []
        sheets = _added_sheets(earlier) if earlier and reasons else []
        if earlier and reasons:
            self._put_aside(earlier, reasons)
        entry, _ = store_source(self.project, prepared, self.study.name)
        for sheet in sheets:
            log.info("The traits of %s are added to %s again.", sheet, entry.name)
            ingest_samples(self.workspace, SampleOptions.checked(sheet=sheet, dataset=entry.name))
        self._stored(entry, partial(write_source_files, self.project, entry, source.resolution.unmatched()))

    def run(self, method: str, options: RunOptions) -> None:
        try:
            planned = plan_run(self.project, method, options)
            earlier = planned.inputs.entries.get(options.name)
            if earlier and (reasons := planned.differences(earlier)):
                self._put_aside(earlier, reasons)
                planned.inputs.entries = finished_entries(self.project.graph)
            if options.name not in planned.inputs.entries:
                log.info("Running %s.", options.name)
            held = carry_out(planned, self.study.name)
        except InputError as error:
            raise InputError(f"[runs.{options.name}]: {error}") from None
        self._stored(held.run, partial(write_run_files, self.project, held.run, held.archive))

    def finish(self) -> None:
        give_up_shelved(self.project.graph)
        delete_files(self.project, self.shelved)
        self._settle()

    def undo(self) -> None:
        self._settle()
        if self.shelved:
            log.warning("The study failed, so these stay as they were: %s.", listing(e.name for e in self.shelved))

    def _settle(self) -> None:
        settle(self.project.graph)
        entries = finished_entries(self.project.graph)
        for entry in entries.values():
            if entry.id in self.unwritten:
                self.unwritten[entry.id]()
        write_index(self.project)

    def _stored(self, entry: Entry, write_files: Callable[[], object]) -> None:
        if self.shelved:
            self.unwritten[entry.id] = write_files
        else:
            write_files()

    def _put_aside(self, stale: Entry, reasons: list[str]) -> None:
        users = users_of(finished_entries(self.project.graph), [stale])
        listed = {*self.study.sources, *self.study.runs}
        if others := [
            entry.name
            for entry in (stale, *users)
            if entry.properties.get("study") != self.study.name or entry.name not in listed
        ]:
            raise InputError(
                f"Rebuilding {stale.name} ({'; '.join(reasons)}) would drop what is not this study's to replace: "
                f"{listing(others, 100)}. Drop those with `genetrellis drop`, or give the study's entries other names."
            )
        also = f" So are {listing(entry.name for entry in users)}." if users else ""
        log.info("%s is rebuilt: %s.%s", stale.name, "; ".join(reasons), also)
        self.shelved += [stale, *users]
        shelve(self.project.graph, [stale, *users])


def _read(workspace: Workspace, name: str, command: str, options: SourceOptions | SourceFetchOptions) -> Prepared:
    log.info("Reading %s.", name)
    if isinstance(options, SourceFetchOptions):
        from genetrellis.workflows.fetch.run import downloaded

        command, options = options.kind, downloaded(workspace, command, options)
    return prepare_source(workspace, command, options)


def _check_names(study: Study, entries: dict[str, Entry], sources: dict[str, Prepared]) -> None:
    kinds = {name: entry.kind for name, entry in entries.items() if name not in study.runs}
    kinds |= {name: new.source.kind for name, new in sources.items()}
    for name, (_, options) in study.runs.items():
        check_run_names(options, kinds)
        kinds[name] = "Run"


def _added_sheets(dataset: Entry) -> list[Path]:
    """The sheets that `ingest samples` added. A rebuilt data set gets their traits again."""
    sheets = {Path(path): digest for digest, path in dataset.parsed("sheets").items()}
    for path, digest in sheets.items():
        # An object from Python is recorded under a name such as "the DataFrame".
        if not (path.is_absolute() and path.is_file() and checksum(path) == digest):
            raise InputError(
                f"Rebuilding {dataset.name} would lose the traits that were added from {path}, because that cannot be "
                f"read again as it was. Give up those traits with `genetrellis drop {dataset.name} --cascade`, run the "
                "study, and add them again."
            )
    return list(sheets)


def _result(project: OpenProject, study: Study, before: dict[str, Entry]) -> StudyResult:
    after, names = finished_entries(project.graph), [*study.sources, *study.runs]
    if left := [
        name for name, entry in after.items() if entry.properties.get("study") == study.name and name not in names
    ]:
        log.info("These are no longer in the study, and are kept until you drop them: %s.", listing(left))
    states = {
        name: "unchanged" if entry.id == after[name].id else "rebuilt"
        for name, entry in before.items()
        if name in after
    }
    rows = [(name, states.get(name, "new"), after[name].properties["summary"]) for name in names]
    return StudyResult(pd.DataFrame(rows, columns=["name", "state", "summary"]), index_path(project.folder))
