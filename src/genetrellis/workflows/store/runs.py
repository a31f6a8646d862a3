"""What every `analyze` shares: it returns the stored run, or else computes and stores one."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from genetrellis.errors import InputError
from genetrellis.extras import explained_extras
from genetrellis.options.base import RunOptions
from genetrellis.options.keywords import worded
from genetrellis.progress import working
from genetrellis.queries.entries import Entry, finished_entries, users_of
from genetrellis.queries.project import format_raising
from genetrellis.queries.runs import archive_creation
from genetrellis.queries.settling import settle
from genetrellis.results import RunResult
from genetrellis.workflows.store.archive import Archive
from genetrellis.workflows.store.drop import delete_files, with_dependents
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.gene_data import GeneData
from genetrellis.workflows.store.gene_facts import run_facts
from genetrellis.workflows.store.index_page import write_index
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.provenance import Provenance, default_folder, differences
from genetrellis.workflows.store.result_files import ResultFolder
from genetrellis.workflows.store.run_storing import drawn_archive, run_properties, store_run
from genetrellis.workflows.store.stored_runs import (
    has_same_scores,
    run_result,
    stored_archive,
    with_stored_method,
    write_run_files,
)
from genetrellis.workflows.store.workspace import OpenProject, Workspace
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PlannedRun:
    """A run that has read all that it needs, and computed nothing."""

    method: str
    options: RunOptions
    inputs: Inputs
    compute: Callable[[], Findings]

    def differences(self, earlier: Entry) -> list[str]:
        """A run has one folder. A second would go stale, and outlive `drop`."""
        found = differences(earlier, "Run", self.inputs.provenance, self.options)
        before = self.inputs.project.folder / earlier.properties["folder"]
        now = self.options.out or self.inputs.project.folder / default_folder(self.options.name)
        if before.resolve() != now.resolve():
            found.append(f"its files are in {before} (--out), not in {now}")
        return found


@dataclass(frozen=True)
class HeldRun:
    """The run that the project holds under the planned name, once the command has done its work in the graph."""

    run: Entry
    archive: Archive | None
    unchanged: bool
    replaced: list[Entry]


def analyze(workspace: Workspace, method: str, options: RunOptions) -> RunResult:
    with workspace.open() as project:
        held = carry_out(plan_run(project, method, options))
        with project.graph.writers_lock():
            entries = finished_entries(project.graph)
            notes = delete_replaced_files(project, held.replaced, held.run)
            if any(entry.id == held.run.id for entry in entries.values()):
                if options.replace and held.unchanged and held.archive:
                    # The run stays for those that use it, but its files may be those of an earlier release.
                    delete_files(project, [held.run])
                write_run_files(project, held.run, held.archive)
            write_index(project)
        result = run_result(project, held.run, held.archive, unchanged=held.unchanged)
    return replace(result, notes=[*result.notes, *notes])


@explained_extras()
@working("Reading from the graph")
def plan_run(project: OpenProject, method: str, options: RunOptions) -> PlannedRun:
    options = with_stored_method(project, method, options)
    _check_out(options.out)
    inputs = Inputs(project, Provenance({"analysis": method, **options.settings()}))
    try:
        compute = import_module(f"genetrellis.workflows.analyses.{method}.plan").plan(inputs, options)
    except (ValueError, LookupError):
        _check_still_there(inputs, finished_entries(project.graph))
        raise
    return PlannedRun(method, options, inputs, compute)


@explained_extras()
def carry_out(planned: PlannedRun, study: str | None = None) -> HeldRun:
    """Changes only the graph."""
    inputs, options = planned.inputs, planned.options
    project = inputs.project
    same, _ = _earlier_runs(planned, finished_entries(project.graph))
    if same and not options.replace:
        archive = stored_archive(project, same)
        # A run of format 1 has its report only as a file. If that is lost, it has to be drawn from a new computation.
        if archive or not ResultFolder.of(project.folder, same.properties).needs_writing(same.id):
            return _announced(HeldRun(same, archive, True, []))
    with _computing(options.scheduler), working("Computing"):
        findings = planned.compute()
    with project.graph.writers_lock():
        settle(project.graph)
        same, replaced = _earlier_runs(planned, finished_entries(project.graph))
        if same:
            return _announced(HeldRun(same, _confirmed(planned, same, findings), True, []))
        run = Entry(run_properties(inputs, planned.method, options, findings) | {"study": study}, node=-1)
        archive = store_run(inputs, run, findings, replaced)
        with ThreadPoolExecutor(1) as background:
            # The server takes one core to copy the scores onto the genes, and the text of the files takes another.
            background.submit(lambda: archive.all_files)
            page = background.submit(GeneData(project).add, run, lambda: run_facts(project.graph, run, findings))
            settle(project.graph)
        page.result()
    return _announced(HeldRun(run, archive, False, replaced))


def delete_replaced_files(project: OpenProject, replaced: list[Entry], successor: Entry) -> list[str]:
    """Says so where the successor's files do not take their place."""
    new_folder = (project.folder / successor.properties["folder"]).resolve()
    had_files = [entry for entry in replaced if ResultFolder.of(project.folder, entry.properties).listed(entry.id)]
    delete_files(project, had_files)
    notes = []
    for entry in had_files:
        folder = ResultFolder.of(project.folder, entry.properties)
        if folder.path.resolve() != new_folder and not folder.listed(entry.id):
            notes.append(f"Replacing removed the earlier run {entry.name} and its files in {folder.path}.")
            log.warning(notes[-1])
    return notes


def _announced(held: HeldRun) -> HeldRun:
    for note in held.run.properties.get("notes", []):
        log.warning(worded(note))
    return held


def _computing(scheduler: str | None) -> AbstractContextManager[None]:
    if scheduler is None:
        return nullcontext()
    from genetrellis.analytics.compute.jobs import on_cluster

    return on_cluster(scheduler)


def _check_out(out: Path | None) -> None:
    if out and (files := [path for path in (out, *out.parents) if path.exists() and not path.is_dir()]):
        raise InputError(f"--out takes a folder, and {files[0]} is a file. Name a folder, which need not exist yet.")


def _check_still_there(inputs: Inputs, entries: dict[str, Entry]) -> None:
    for used in inputs.used:
        if used.name not in entries or entries[used.name].id != used.id:
            raise InputError(f"{used.name} was dropped or replaced meanwhile. Run the command again.")


def _earlier_runs(planned: PlannedRun, entries: dict[str, Entry]) -> tuple[Entry | None, list[Entry]]:
    """The stored run if it stays, or else the runs that this one replaces."""
    options = planned.options
    _check_still_there(planned.inputs, entries)
    earlier = entries.get(options.name)
    if earlier is None:
        return None, []
    if earlier.kind != "Run":
        raise InputError(f"The name {options.name} is taken by a {earlier.kind.lower()}. Choose another.")
    found = planned.differences(earlier)
    if found and not options.replace:
        raise InputError(
            f"The name {options.name} is taken: {'; '.join(found)}. Choose another name, or add --replace."
        )
    if not found and (not options.replace or (users_of(entries, [earlier]) and not options.cascade)):
        return earlier, []
    replaced = with_dependents(entries, earlier, cascade=options.cascade)
    if any(entry.name in planned.inputs.provenance.used for entry in replaced):
        raise InputError(f"The new run builds on {options.name}, so it cannot replace it. Choose another name.")
    return None, replaced


def _confirmed(planned: PlannedRun, run: Entry, findings: Findings) -> Archive | None:
    """The archive of a stored run that was computed again and stays, because other runs may rest on it."""
    project = planned.inputs.project
    archive = stored_archive(project, run)
    if has_same_scores(project, run, findings):
        if archive is None:
            archive = drawn_archive(planned.inputs, run, findings)
            project.graph.write(format_raising(), archive_creation(run, archive.packed()))
    elif planned.options.replace:
        users = listing(entry.name for entry in users_of(finished_entries(project.graph), [run]))
        raise InputError(
            f"{run.name} now gives other results, and is used by {users}. Add --cascade to drop those too."
        )
    elif archive is None:
        log.warning(
            "Files of %s are missing, and computing it again gives other numbers than the stored ones. "
            "Add --replace to store the new numbers with their files.",
            run.name,
        )
    return archive
