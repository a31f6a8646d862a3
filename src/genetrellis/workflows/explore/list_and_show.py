"""`list` and `show`: what a project holds."""

import pandas as pd

from genetrellis.options.analyses import ANALYSES
from genetrellis.options.base import RunOptions
from genetrellis.options.sources import SOURCES
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import entry_table
from genetrellis.queries.genome import pull_tracks
from genetrellis.queries.runs import pull_scores
from genetrellis.results import RunResult
from genetrellis.workflows.selection.logged_values import pull_as_stored, pull_expression
from genetrellis.workflows.selection.track_records import describe_track
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.stored_runs import run_result, stored_archive
from genetrellis.workflows.store.workspace import OpenProject, Workspace


def list_entries(workspace: Workspace) -> pd.DataFrame:
    with workspace.open() as project:
        return entry_table(Inputs(project).entries.values())


def describe(workspace: Workspace, name: str) -> pd.DataFrame:
    with workspace.open() as project:
        entry = Inputs(project).find(name)
        tracks = pull_tracks(project.graph, entry)
    read = [("read", f"{file['path']} (SHA-256 {file['sha256']})") for file in entry.parsed("provenance")["inputs"]]
    parameters = entry.parsed("parameters")
    models = [ANALYSES.get(entry.how, RunOptions)] if entry.kind == "Run" else [*SOURCES.values()]
    model = max(models, key=lambda model: len(model.fields().keys() & parameters.keys()))
    given = {model.spelling(key): value for key, value in parameters.items() if value not in (None, [])}
    facts = [
        *entry_table([entry]).iloc[0].items(),
        *((key, entry.properties[key]) for key in ("created", "version")),
        ("folder", workspace.folder / entry.properties["folder"]),
        ("on the genes", [*entry.parsed("copies").values(), *entry.parsed("labels").values()]),
        *((key, entry.properties[key]) for key in ("release", "scale", "traits") if key in entry.properties),
        *given.items(),
        *([describe_track(record, workspace.folder) for record in tracks] or read),
        *(("added", f"{path} (SHA-256 {digest})") for digest, path in entry.parsed("sheets").items()),
        *entry.parsed("counts").items(),
    ]
    texts = [(key, ", ".join(map(str, value)) if isinstance(value, list) else str(value)) for key, value in facts]
    return pd.DataFrame([(key, text) for key, text in texts if text], columns=["field", "value"])


def scores(workspace: Workspace, name: str) -> pd.DataFrame:
    return workspace.read(lambda project: pull_scores(project.graph, Inputs(project).find(name, "Run", "Scores")))


def samples(workspace: Workspace, name: str | None) -> pd.DataFrame:
    return workspace.read(
        lambda project: pull_samples(project.graph, Inputs(project).source("Dataset", name)).reset_index()
    )


def expression(workspace: Workspace, name: str | None, *, normalised: bool = False) -> pd.DataFrame:
    def pull(project: OpenProject) -> pd.DataFrame:
        inputs = Inputs(project)
        dataset = inputs.source("Dataset", name)
        if not normalised:
            return pull_as_stored(project.graph, dataset)
        names = pull_samples(project.graph, dataset).index
        genes, values = pull_expression(inputs, dataset, names).usable_logs()
        return pd.DataFrame(values, genes, names)

    return workspace.read(pull)


def result(workspace: Workspace, name: str) -> RunResult:
    def pull(project: OpenProject) -> RunResult:
        run = Inputs(project).find(name, "Run")
        return run_result(project, run, stored_archive(project, run), unchanged=True)

    return workspace.read(pull)
