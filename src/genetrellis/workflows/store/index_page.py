"""The page that joins a project's reports: `results/index.html`."""

import logging
import os.path
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.queries.entries import Entry, entry_table, finished_entries
from genetrellis.reports.blocks import Block, Section, Table
from genetrellis.reports.page import render_page
from genetrellis.workflows.store.result_files import ResultFolder, write_page
from genetrellis.workflows.store.workspace import OpenProject

log = logging.getLogger(__name__)

REPORT_FILE = "report.html"


def index_path(folder: Path) -> Path:
    return folder / "results" / "index.html"


def gene_page_path(folder: Path, symbol: str) -> Path:
    """In a folder that no run can be named after."""
    return folder / "results" / "_genes" / f"{quote(symbol, safe='')[:200]}.html"


def report_links(folder: Path, entries: Mapping[str, Entry], page: Path) -> dict[str, str]:
    reports = {name: folder / entry.properties["folder"] / REPORT_FILE for name, entry in entries.items()}
    return {name: link(report, page) for name, report in reports.items() if report.is_file()}


def refresh_index(project: OpenProject) -> None:
    """There is an index from the first run on."""
    if index_path(project.folder).exists():
        write_index(project.folder, finished_entries(project.graph))


def write_index(folder: Path, entries: Mapping[str, Entry]) -> None:
    path, table = index_path(folder), entry_table(entries.values())
    folders = (ResultFolder.of(folder, entry.properties) for entry in entries.values())
    if any(results.path.parent == path.parent and results.is_another_projects() for results in folders):
        log.warning("The index is not written, because %s leads to another project's results.", path.parent)
        return
    runs, sources = table[table["kind"] == "run"], table[table["kind"] != "run"]
    genes = {unquote(page.stem): link(page, path) for page in sorted(path.parent.glob("_genes/*.html"))}
    gene_blocks: list[Block] = ['The command "genetrellis gene SYMBOL" writes a gene\'s page, or brings it up to date.']
    gene_blocks += [Table(pd.DataFrame({"gene": list(genes)}), links=genes)] if genes else []
    sections = [
        Section(
            "Runs", [Table(runs.drop(columns="kind"), {"type": "analysis"}, links=report_links(folder, entries, path))]
        ),
        Section("Sources", [Table(sources.drop(columns="uses"), {"type": "format"})]),
        Section("Genes", gene_blocks),
    ]
    try:
        write_page(path, render_page("project", folder.name, f"{len(runs)} runs on {len(sources)} sources", sections))
    except FileError as error:
        log.warning("The index is not written. %s", error)


def link(target: Path, page: Path) -> str:
    """Relative wherever it can be, so that the project can move."""
    same_drive = target.drive == page.drive
    return quote(Path(os.path.relpath(target, page.parent)).as_posix()) if same_drive else target.as_uri()
