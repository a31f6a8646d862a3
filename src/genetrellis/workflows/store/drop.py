"""`drop`: removes a source or run, with its scores, its copies on the genes and its files."""

from genetrellis.errors import InputError
from genetrellis.queries.entries import Entry, all_entries, retirement, users_of
from genetrellis.queries.settling import settle
from genetrellis.workflows.store.gene_data import GeneData
from genetrellis.workflows.store.index_page import refresh_index
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.result_files import ResultFolder
from genetrellis.workflows.store.workspace import OpenProject, Workspace
from genetrellis.workflows.wording import listing


def drop(workspace: Workspace, name: str, *, cascade: bool) -> list[Entry]:
    with workspace.open(settled=False) as project, project.graph.writers_lock():
        if any(entry.shelved for entry in all_entries(project.graph)):
            settle(project.graph)
        inputs = Inputs(project)
        dropped = [entry for entry in all_entries(project.graph) if entry.unfinished and entry.name == name]
        if name in inputs.entries or not dropped:
            dropped = with_dependents(inputs.entries, inputs.find(name), cascade=cascade)
        # The files go first: once the entry is gone, nothing remembers them.
        delete_files(project, dropped)
        project.graph.write(retirement(dropped))
        settle(project.graph)
        refresh_index(project)
    return dropped


def with_dependents(entries: dict[str, Entry], target: Entry, *, cascade: bool) -> list[Entry]:
    """The target and every run that builds on it, which is refused without `cascade`."""
    users = users_of(entries, [target])
    if users and not cascade:
        names = listing(entry.name for entry in users)
        raise InputError(f"{target.name} is used by {names}. Add --cascade to drop those runs too.")
    return [target, *users]


def delete_files(project: OpenProject, entries: list[Entry]) -> None:
    for entry in entries:
        folder = ResultFolder.of(project.folder, entry.properties)
        if not folder.is_another_projects():
            GeneData(project).remove(entry)
        folder.delete(entry.id)
