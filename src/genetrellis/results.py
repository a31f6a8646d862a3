"""What the calls of `Project` return."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pandas as pd

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHOWN_ROWS = 10


class _Figures(Protocol):
    def overview(self) -> pd.DataFrame: ...

    def draw(self, name: str | None, label: Any, sets: Any) -> "Figure": ...


@dataclass(frozen=True)
class SourceResult:
    """A source that was loaded.

    Attributes
    ----------
    name
        The source's name in the project.
    format
        The format that its files were read as.
    summary
        What it holds, and which columns were taken as what.
    counts
        What was kept, mapped, merged and left out, in the columns `what` and `count`.
    unmatched
        The identifiers that match no gene, or several.
    unmatched_file
        The same as a file, if there are any.
    unchanged
        True if the project already held exactly this source.
    """

    name: str
    format: str
    summary: str
    counts: pd.DataFrame = field(repr=False)
    unmatched: pd.DataFrame = field(repr=False)
    unmatched_file: Path | None
    unchanged: bool

    def _repr_html_(self) -> str:
        return _heading(self.name, self.summary) + _table(self.counts, len(self.counts))


@dataclass(frozen=True)
class RunResult:
    """A stored run.

    Attributes
    ----------
    name
        The run's name in the project.
    summary
        The finding, in one line.
    table
        The main table, best row first.
    tables
        All tables, by the names of their files.
    preview
        The few rows that the command prints.
    hits
        The genes that `run:NAME` stands for.
    notes
        What you should know about the inputs or the result.
    report
        The path of the HTML report.
    figures
        The figures that `figure` can draw, with their captions.
    unchanged
        True if the project already held exactly this run.
    """

    name: str
    summary: str
    tables: Mapping[str, pd.DataFrame] = field(repr=False)
    preview: pd.DataFrame = field(repr=False)
    hits: list[str] = field(repr=False)
    notes: list[str]
    report: Path
    unchanged: bool
    _figures: _Figures = field(repr=False, compare=False)

    @property
    def table(self) -> pd.DataFrame:
        return next(iter(self.tables.values()))

    @property
    def figures(self) -> pd.DataFrame:
        return self._figures.overview()

    def figure(
        self,
        name: str | None = None,
        *,
        label: str | Path | Iterable[str] | None = None,
        set: str | Iterable[str] | None = None,
    ) -> "Figure":
        """Draw one of the run's figures again, as a matplotlib Figure. Its `savefig` keeps the text editable.

        Parameters
        ----------
        name
            The figure, as `figures` lists it. Default: the only one.
        label
            The genes to name, in any notation for genes. In a PCA plot, the samples to name.
        set
            The tested gene sets to draw, instead of the best.
        """
        return self._figures.draw(name, label, set)

    def _repr_html_(self) -> str:
        notes = "".join(_paragraph(f"Note: {note}") for note in self.notes)
        sizes = ", ".join(f"{name} ({len(table):,} rows)" for name, table in self.tables.items())
        rest = _paragraph(f"Tables: {sizes}. Report: {self.report}")
        return _heading(self.name, self.summary) + notes + _table(self.preview, len(self.preview)) + rest


@dataclass(frozen=True)
class GeneResult:
    """All that a project knows of a gene.

    Attributes
    ----------
    symbol
        The gene's current symbol.
    identity
        Its name and its identifiers.
    tables
        Those of runs, scores, expression, neighbours, modules, subnetworks, pairs, motifs, sets, places and enhancers
        that have rows.
    page
        A file that opens the project's gene page on this gene.
    """

    symbol: str
    identity: Mapping[str, str]
    tables: Mapping[str, pd.DataFrame] = field(repr=False)
    page: Path

    def _repr_html_(self) -> str:
        identity = "; ".join(f"{key}: {value}" for key, value in self.identity.items())
        tables = (_heading(name, f"{len(table):,} rows") + _table(table) for name, table in self.tables.items())
        return _heading(self.symbol, identity) + "".join(tables)


@dataclass(frozen=True)
class StudyResult:
    """A study that has run.

    Attributes
    ----------
    steps
        Each source and run, with its state (new, rebuilt or unchanged) and its summary.
    index
        The path of the page that leads to all reports.
    """

    steps: pd.DataFrame = field(repr=False)
    index: Path

    def _repr_html_(self) -> str:
        return _table(self.steps, len(self.steps)) + _paragraph(f"Reports: {self.index}")


@dataclass(frozen=True)
class DatabaseStatus:
    """The state of a project's Neo4j server.

    Attributes
    ----------
    local
        False if the project uses a server of your own.
    running
        Whether the server answers.
    uri, browser
        The addresses for drivers and for Neo4j Browser.
    username, password_file
        The login.
    pid
        The process of a local server.
    tunnel
        After `db_browse`, the command that reaches a local server from another computer.
    browser_files
        After `db_browse`, the folder with the style, favourites and guide for a server of your own.
    """

    local: bool
    running: bool
    uri: str | None = None
    browser: str | None = None
    username: str | None = None
    password_file: Path | None = None
    pid: int | None = None
    tunnel: str | None = None
    browser_files: Path | None = None

    def _repr_html_(self) -> str:
        return "".join(_heading(key, str(value)) for key, value in asdict(self).items() if value is not None)


def _heading(name: str, text: str) -> str:
    return f"<p><b>{escape(name)}</b>: {escape(text)}</p>"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _table(table: pd.DataFrame, rows: int = _SHOWN_ROWS) -> str:
    return table.head(rows).to_html(index=False, na_rep="", float_format="{:.3g}".format) if len(table) else ""
