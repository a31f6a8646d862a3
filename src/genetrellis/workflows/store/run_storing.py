"""Writes a computed run into the graph."""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pandas as pd

from genetrellis.options.base import RunOptions
from genetrellis.progress import working
from genetrellis.queries.entries import Entry, begin_entry, retirement
from genetrellis.queries.project import format_raising
from genetrellis.queries.runs import archive_creation, run_creation, scoring
from genetrellis.reports.figures.painter import pictures
from genetrellis.reports.page import render_report
from genetrellis.reports.text import Bookkeeping
from genetrellis.workflows.store.archive import Archive
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.gene_keys import check_gene_keys
from genetrellis.workflows.store.index_page import REPORT_FILE, index_path, link
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.packing import packed_figure
from genetrellis.workflows.store.provenance import manifest, new_properties
from genetrellis.workflows.store.result_files import ResultFolder, portable

_LABELS = {"hits": "Hit", "seeds": "Seed"}


def run_properties(inputs: Inputs, method: str, options: RunOptions, findings: Findings) -> dict[str, Any]:
    scored, name = findings.scored, options.name
    ends = [f"_{series}" for series in sorted(scored["series"].unique())] if "series" in scored else [""]
    labels = {key: f"{label}_{name}" for key, label in _LABELS.items() if key in findings.lists}
    properties = {
        **new_properties("Run", name, options, inputs.provenance),
        "method": method,
        "summary": findings.summary,
        "counts": json.dumps(findings.counts),
        "columns": scored.columns.tolist(),
        "whole_columns": [column for column in scored if pd.api.types.is_integer_dtype(scored[column])],
        "order": list(findings.order),
        "copies": json.dumps({column + end: f"{name}_{column}{end}" for column in findings.headline for end in ends}),
        "headline": list(findings.headline),
        "labels": json.dumps({**labels, **findings.labels}),
        "copied": False,
        "ranked_by": findings.ranked_by,
        "notes": list(map(str, inputs.notes)),
        "bookkeeping": [str(note) for note in inputs.notes if isinstance(note, Bookkeeping)],
        "details": json.dumps(findings.details),
    }
    if options.out:
        properties["folder"] = portable(options.out.absolute(), inputs.project.folder)
    return properties


@working("Storing the run")
def store_run(inputs: Inputs, run: Entry, findings: Findings, replaced: list[Entry]) -> Archive:
    """One transaction, so that the project holds the old run or the new one whatever happens."""
    check_gene_keys(inputs.graph, inputs.entries.values(), run, replaced)
    figures = [f"{figure.name}.svg" for figure in findings.report.figures]
    files = [*(f"{name}.tsv" for name in findings.tables), *figures, *findings.files, REPORT_FILE]
    ResultFolder.of(inputs.project.folder, run.properties).check_free(run.name, files)
    with ThreadPoolExecutor(1) as background:
        archive = background.submit(drawn_archive, inputs, run, findings)
        parts = findings.parts(inputs.graph, begin_entry(inputs.graph, run.properties)) if findings.parts else None
        inputs.graph.write(
            format_raising(),
            retirement(replaced),
            run_creation(run.properties, inputs.used, findings.lists),
            scoring(run.id, findings.scored, parts or findings.scored_nodes),
            *findings.statements(run.id),
            lambda: archive_creation(run, archive.result().packed()),
        )
    return archive.result()


def drawn_archive(inputs: Inputs, run: Entry, findings: Findings) -> Archive:
    report, folder = findings.report, inputs.project.folder
    drawn = pictures(report.figures)
    page = render_report(
        report,
        drawn,
        manifest(run),
        sources={entry.name: entry.properties["summary"] for entry in inputs.used},
        notes=inputs.notes,
        tables=list(findings.tables),
        index=link(index_path(folder), ResultFolder.of(folder, run.properties).path / REPORT_FILE),
    )
    files = {f"{name}.svg": picture.svg.encode() for name, picture in drawn.items()}
    files |= {**findings.files, REPORT_FILE: page.encode()}
    figures = {figure.name: packed_figure(figure) for figure in report.figures}
    return Archive(findings.tables, findings.preview, files, figures)
