"""A run that the project holds, as a result and as files."""

import logging

import numpy as np
import pandas as pd

from genetrellis.options.base import RunOptions
from genetrellis.options.keywords import worded
from genetrellis.queries.entries import Entry, all_entries
from genetrellis.queries.runs import pull_archive, pull_gene_lists, pull_scores
from genetrellis.reports.delimited import from_tsv
from genetrellis.results import RunResult
from genetrellis.workflows.store.archive import Archive
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.index_page import REPORT_FILE
from genetrellis.workflows.store.provenance import manifest
from genetrellis.workflows.store.result_files import ResultFolder
from genetrellis.workflows.store.run_figures import StoredFigures
from genetrellis.workflows.store.workspace import OpenProject

log = logging.getLogger(__name__)


def with_stored_method(project: OpenProject, analysis: str, options: RunOptions) -> RunOptions:
    """A ranking by overlap, once the default, stays one until a command or study names another method."""
    if analysis != "prioritize" or "method" in options.model_fields_set:
        return options
    # A study has put the run aside if it rebuilds what the run used.
    runs = (entry for entry in all_entries(project.graph) if entry.shelved or not entry.unfinished)
    if not any(run.name == options.name and run.parsed("parameters").get("method") == "overlap" for run in runs):
        return options
    log.warning(worded(f"{options.name} keeps its method, the overlap. To change that, name one: --method consensus."))
    return options.model_copy(update={"method": "overlap"})


def stored_archive(project: OpenProject, run: Entry) -> Archive | None:
    """None for a run of format 1."""
    content = pull_archive(project.graph, run)
    return None if content is None else Archive.unpacked(content)


def run_result(project: OpenProject, run: Entry, archive: Archive | None, *, unchanged: bool) -> RunResult:
    archive = archive or _without_archive(project, run)
    return RunResult(
        run.name,
        run.properties["summary"],
        archive.tables,
        archive.preview,
        pull_gene_lists(project.graph, run, "hits").get("hits", []),
        [worded(note) for note in run.properties.get("notes", [])],
        ResultFolder.of(project.folder, run.properties).path / REPORT_FILE,
        unchanged,
        StoredFigures.of(project, run, archive),
    )


def write_run_files(project: OpenProject, run: Entry, archive: Archive | None = None) -> None:
    """Those that are missing. The caller holds the writers' lock."""
    folder = ResultFolder.of(project.folder, run.properties)
    if folder.needs_writing(run.id) and (archive := archive or stored_archive(project, run)):
        files = archive.all_files
        folder.check_free(run.name, list(files))
        folder.save(manifest(run), files)


def has_same_scores(project: OpenProject, run: Entry, findings: Findings) -> bool:
    """Whether computing the run again gave what the graph holds, but for rounding."""
    stored, lists = pull_scores(project.graph, run), pull_gene_lists(project.graph, run)
    numbers = [column for column in findings.scored.iloc[:, 1:].select_dtypes("number") if column in stored]
    before, now = (
        table.sort_values([table.columns[0], *numbers])[numbers].to_numpy(float, na_value=np.nan)
        for table in (stored, findings.scored)
    )
    same_lists = all(set(genes) == set(findings.lists.get(name, ())) for name, genes in lists.items())
    return same_lists and before.shape == now.shape and np.allclose(before, now, rtol=1e-6, equal_nan=True)


def _without_archive(project: OpenProject, run: Entry) -> Archive:
    """Format 1 kept the scores in the graph, and the other tables only as files."""
    files = ResultFolder.of(project.folder, run.properties).listed(run.id)
    tables = {path.stem: from_tsv(path) for path in files if path.suffix == ".tsv" and path.exists()}
    scores = pull_scores(project.graph, run)
    tables = {name: scores if _same_columns(table, scores) else table for name, table in tables.items()}
    tables = tables or {"scores": scores}
    return Archive(tables, next(iter(tables.values())).iloc[:10, :6], {})


def _same_columns(first: pd.DataFrame, second: pd.DataFrame) -> bool:
    return first.columns.tolist() == second.columns.tolist()
