"""The Python API: each command as a call.

Workflows are imported when they are called, so that `import genetrellis` and `--help` stay quick.
"""

from __future__ import annotations

import builtins
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from genetrellis.errors import InputError
from genetrellis.extras import explained_extras
from genetrellis.options.analyses import ANALYSES
from genetrellis.options.base import Options
from genetrellis.options.export import ExportOptions, SubgraphOptions
from genetrellis.options.expression import SampleOptions
from genetrellis.options.fetch import PUBLISHERS
from genetrellis.options.init import InitOptions
from genetrellis.options.sources import SOURCES

if TYPE_CHECKING:
    import networkx
    import pandas as pd

    from genetrellis.workflows.database.server import DatabaseStatus
    from genetrellis.workflows.explore.gene import GeneResult
    from genetrellis.workflows.store.findings import RunResult
    from genetrellis.workflows.store.sources import SourceResult
    from genetrellis.workflows.store.workspace import Workspace
    from genetrellis.workflows.study.run import StudyResult

AnyPath = str | os.PathLike[str]
_Options = TypeVar("_Options", bound=Options)


class Project:
    """A project's folder: the one given, else GENETRELLIS_PROJECT, else the current one.

    Keyword options are those of the command line, with underscores. No connection stays open between calls.
    """

    def __init__(self, folder: AnyPath | None = None) -> None:
        self.folder = Path(folder or os.environ.get("GENETRELLIS_PROJECT") or ".").expanduser().absolute()

    def __repr__(self) -> str:
        return f"Project({str(self.folder)!r})"

    def init(self, **options: Any) -> Project:
        """Creates the project, or joins the one at `uri`. Returns it, for `Project(folder).init()`."""
        from genetrellis.workflows.database.init import init

        if isinstance(options.get("genes"), os.PathLike):
            options["genes"] = os.fspath(options["genes"])
        init(self._workspace, InitOptions.checked(**options))
        return self

    def demo(self) -> builtins.list[RunResult]:
        """Loads the shipped data into this project and runs each analysis on it."""
        from genetrellis.workflows.study.demo import demo

        return demo(self._workspace)

    def ingest(self, kind: str, /, **options: Any) -> SourceResult:
        """Loads a source by the name of its command."""
        from genetrellis.workflows.store.sources import ingest

        return ingest(self._workspace, kind, _checked(SOURCES, kind, options))

    def ingest_network(self, file: AnyPath, **options: Any) -> SourceResult:
        return self.ingest("network", file=file, **options)

    def ingest_genesets(self, files: AnyPath | Sequence[AnyPath], **options: Any) -> SourceResult:
        return self.ingest("genesets", files=files, **options)

    def ingest_go(self, obo: AnyPath, gaf: AnyPath, **options: Any) -> SourceResult:
        return self.ingest("go", obo=obo, gaf=gaf, **options)

    def ingest_expression(self, files: AnyPath | Sequence[AnyPath], **options: Any) -> SourceResult:
        return self.ingest("expression", files=files, **options)

    def ingest_annotation(self, file: AnyPath, **options: Any) -> SourceResult:
        return self.ingest("annotation", file=file, **options)

    def ingest_tracks(self, sheet: AnyPath, **options: Any) -> SourceResult:
        return self.ingest("tracks", sheet=sheet, **options)

    def ingest_samples(self, sheet: AnyPath, **options: Any) -> pd.DataFrame:
        """Adds traits to a data set's samples, and returns all that they now have."""
        from genetrellis.workflows.ingest.samples import ingest_samples

        return ingest_samples(self._workspace, SampleOptions.checked(sheet=sheet, **options))

    def fetch(self, publisher: str, /, **options: Any) -> SourceResult | str:
        """Downloads a publisher's files and loads them. For a gene catalogue, it returns what it did in words."""
        from genetrellis.workflows.fetch.run import fetch

        return fetch(self._workspace, publisher, _checked(PUBLISHERS, publisher, options))

    def analyze(self, analysis: str, /, **options: Any) -> RunResult:
        """Runs an analysis by the name of its command, stores the run and writes its files."""
        from genetrellis.workflows.store.runs import analyze

        return analyze(self._workspace, analysis, _checked(ANALYSES, analysis, options))

    def prioritize(self, **options: Any) -> RunResult:
        return self.analyze("prioritize", **options)

    def enrich(self, **options: Any) -> RunResult:
        return self.analyze("enrich", **options)

    def associate(self, gene: str, **options: Any) -> RunResult:
        return self.analyze("associate", gene=gene, **options)

    def de(self, **options: Any) -> RunResult:
        return self.analyze("de", **options)

    def gsea(self, **options: Any) -> RunResult:
        return self.analyze("gsea", **options)

    def biomarkers(self, **options: Any) -> RunResult:
        return self.analyze("biomarkers", **options)

    def predict(self, **options: Any) -> RunResult:
        return self.analyze("predict", **options)

    def modules(self, **options: Any) -> RunResult:
        return self.analyze("modules", **options)

    def tss(self, **options: Any) -> RunResult:
        return self.analyze("tss", **options)

    def enhancers(self, **options: Any) -> RunResult:
        return self.analyze("enhancers", **options)

    def motifs(self, **options: Any) -> RunResult:
        return self.analyze("motifs", **options)

    def overlap(self, gene: str, other: str | None = None, *, network: str | None = None) -> pd.DataFrame:
        """Every gene that shares a neighbour with `gene`, most similar first, or just the pair with `other`."""
        from genetrellis.workflows.explore.overlap import overlap

        return overlap(self._workspace, gene, other, network)

    def query(self, cypher: str, params: Mapping[str, Any] | None = None, *, write: bool = False) -> pd.DataFrame:
        from genetrellis.workflows.explore.query import query

        return query(self._workspace, cypher, params or {}, write=write)

    def queries(self) -> pd.DataFrame:
        """The named queries, which `query` takes in place of Cypher."""
        from genetrellis.workflows.explore.query import list_queries

        return list_queries()

    def gene(self, gene: str) -> GeneResult:
        """All that the project knows of a gene, as tables and as a page."""
        from genetrellis.workflows.explore.gene import gene as describe_gene

        return describe_gene(self._workspace, gene)

    def subgraph(self, name: str | None = None, **options: Any) -> networkx.Graph[str]:
        """A run's hits and seeds with its scores, a network, or the edges among `genes`."""
        from genetrellis.workflows.explore.export import subgraph

        return subgraph(self._workspace, SubgraphOptions.checked(name=name, **options))

    def export(self, name: str | None = None, **options: Any) -> Path:
        from genetrellis.workflows.explore.export import export

        return export(self._workspace, ExportOptions.checked(name=name, **options))

    def run(self, study: AnyPath, *, data: AnyPath | None = None, download: bool = False) -> StudyResult:
        """Brings the project up to date with a study file."""
        from genetrellis.workflows.study.run import run_study

        return run_study(
            self._workspace, Path(study).expanduser(), Path(data).expanduser() if data else None, download=download
        )

    @explained_extras()
    def py2neo(self) -> Any:
        """The database as a `py2neo.Graph`. That library is past its end of life, so use it for old scripts only."""
        from genetrellis.queries.py2neo_graph import connect_py2neo

        with self._workspace.open():
            return connect_py2neo(self._workspace.login(self._workspace.settings()))

    def list(self) -> pd.DataFrame:
        """The sources and runs, oldest first."""
        from genetrellis.workflows.explore.list_and_show import list_entries

        return list_entries(self._workspace)

    def show(self, name: str) -> pd.DataFrame:
        """A source's or run's parameters, files and counts, as rows of field and value."""
        from genetrellis.workflows.explore.list_and_show import describe

        return describe(self._workspace, name)

    def scores(self, run: str) -> pd.DataFrame:
        """A stored run's scores, read back from the graph."""
        from genetrellis.workflows.explore.list_and_show import scores

        return scores(self._workspace, run)

    def samples(self, dataset: str | None = None) -> pd.DataFrame:
        """A data set's samples with their traits."""
        from genetrellis.workflows.explore.list_and_show import samples

        return samples(self._workspace, dataset)

    def expression(self, dataset: str | None = None) -> pd.DataFrame:
        """A data set's values as stored, genes by samples."""
        from genetrellis.workflows.explore.list_and_show import expression

        return expression(self._workspace, dataset)

    def drop(self, name: str, *, cascade: bool = False) -> pd.DataFrame:
        """Removes a source or run, and with `cascade` the runs that used it. Returns what was removed."""
        from genetrellis.queries.entries import entry_table
        from genetrellis.workflows.store.drop import drop

        return entry_table(drop(self._workspace, name, cascade=cascade))

    def db_start(self) -> DatabaseStatus:
        """Starts the server if need be. The status holds the address of Neo4j Browser."""
        from genetrellis.workflows.database.server import start

        return start(self._workspace)

    def db_stop(self) -> bool:
        """False if the server was not running."""
        from genetrellis.workflows.database.server import stop

        return stop(self._workspace)

    def db_status(self) -> DatabaseStatus:
        from genetrellis.workflows.database.server import status

        return status(self._workspace)

    def db_backup(self, file: AnyPath, *, replace: bool = False) -> Path:
        """Writes the graph and the result files into one file. The server stops meanwhile."""
        from genetrellis.workflows.database.backup import backup

        return backup(self._workspace, Path(file).expanduser(), replace=replace)

    def db_restore(self, file: AnyPath, *, replace: bool = False) -> Project:
        """Makes this folder the project of a backup. It overwrites nothing without `replace`."""
        from genetrellis.workflows.database.backup import restore

        restore(self._workspace, Path(file).expanduser(), replace=replace)
        return self

    def db_browse(self) -> DatabaseStatus:
        """Starts the server if need be, and opens Neo4j Browser where there is a desktop."""
        from genetrellis.workflows.database.server import browse

        return browse(self._workspace)

    @property
    def _workspace(self) -> Workspace:
        from genetrellis.workflows.store.workspace import Workspace

        return Workspace(self.folder)


def _checked(models: Mapping[str, type[_Options]], command: str, options: Mapping[str, Any]) -> _Options:
    if command not in models:
        raise InputError(f"There is no command {command!r} here. Choose from: {', '.join(models)}.")
    return models[command].checked(**options)
