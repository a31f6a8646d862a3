"""The pages that join a project's reports: `results/index.html` and `results/genes.html`."""

import logging
import os.path
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, unquote

from genetrellis.queries.entries import Entry, all_entries, entry_table
from genetrellis.reports.blocks import Section, Table
from genetrellis.reports.gene import forwarding_page, gene_page, gene_page_stamp
from genetrellis.reports.page import render_page
from genetrellis.workflows.store.gene_data import GeneData, only_warned
from genetrellis.workflows.store.result_files import PAGE_MARK, ResultFolder, write_page
from genetrellis.workflows.store.workspace import OpenProject

log = logging.getLogger(__name__)

REPORT_FILE = "report.html"
_GENE_FOLDER = "_genes"
"""No run can be named like it."""
_LARGEST_FORWARDING_PAGE = 4000


def index_path(folder: Path) -> Path:
    return folder / "results" / "index.html"


def write_forwarding_page(folder: Path, symbol: str) -> Path:
    """A file that opens the gene page on this gene, since a path cannot end in #SYMBOL."""
    path = index_path(folder).parent / _GENE_FOLDER / f"{quote(symbol, safe='')[:200]}.html"
    write_page(path, forwarding_page(symbol).encode())
    return path


def refresh_index(project: OpenProject) -> None:
    """There is an index from the first run on."""
    write_index(project, only_if_there=True)


def write_index(project: OpenProject, *, only_if_there: bool = False, after_edits: bool = False) -> None:
    """Also brings the gene page up to date. With `after_edits`, it takes in what `query --write` has changed."""
    path, data = index_path(project.folder), GeneData(project)
    stored = all_entries(project.graph)
    entries = [entry for entry in stored if not entry.unfinished]
    is_wanted = not only_if_there or path.exists() or path.with_name("genes.html").exists()
    # A study that has put entries aside writes the pages when it ends.
    if any(entry.shelved for entry in stored):
        return
    folders = (ResultFolder.of(project.folder, entry.properties) for entry in entries)
    if any(results.path.parent == path.parent and results.is_another_projects() for results in folders):
        log.warning("The index is not written, because %s leads to another project's results.", path.parent)
        return
    reports = {entry.name: project.folder / entry.properties["folder"] / REPORT_FILE for entry in entries}
    links = {name: link(report, path) for name, report in reports.items() if report.is_file()}
    with only_warned("The gene page is not written"):
        data.keep_only(entries)
        if after_edits:
            data.forget_if_edited()
        if is_wanted:
            data.complete(entries, links)
            _write_gene_page(project.folder)
    if is_wanted:
        with only_warned("The index is not written"):
            write_page(path, _index(project.folder.name, entries, links).encode())


def link(target: Path, page: Path) -> str:
    """Relative wherever it can be, so that the project can move."""
    same_drive = target.drive == page.drive
    return quote(Path(os.path.relpath(target, page.parent)).as_posix()) if same_drive else target.as_uri()


def _index(title: str, entries: Sequence[Entry], links: dict[str, str]) -> str:
    runs = [entry for entry in entries if entry.kind == "Run"]
    sources = entry_table(entry for entry in entries if entry.kind != "Run").drop(columns="uses")
    summary = f"{len(runs)} runs on {len(sources)} sources"
    sections = [Section("Sources", [Table(sources, {"type": "format"})])]
    return render_page("project", title, summary, sections, "index.html", runs=runs, links=links)


def _write_gene_page(folder: Path) -> None:
    """The page holds no values, so it changes only with the release."""
    path = index_path(folder).with_name("genes.html")
    # Release 0.2.0 wrote a whole page for each gene, with the values of that day.
    for old in path.parent.glob(f"{_GENE_FOLDER}/*.html"):
        if old.stat().st_size > _LARGEST_FORWARDING_PAGE and PAGE_MARK in old.read_bytes():
            write_page(old, forwarding_page(unquote(old.stem)).encode())
    if not path.exists() or gene_page_stamp().encode() not in path.read_bytes():
        write_page(path, gene_page().encode())
