"""The Python API: each command as a call."""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from genetrellis.api.commands import Commands
from genetrellis.api.types import AnyPath
from genetrellis.extras import explained_extras
from genetrellis.options.keywords import worded_errors

if TYPE_CHECKING:
    from pandas import DataFrame

    from genetrellis.results import DatabaseStatus, GeneResult, RunResult, StudyResult


class Project(Commands):
    """A project: its graph, its sources and its runs.

    The keywords of its calls are the options of the command line, with underscores. No connection stays open between
    calls.

    Parameters
    ----------
    folder
        The project's folder. Default: GENETRELLIS_PROJECT, or else the current folder.
    """

    def __init__(self, folder: AnyPath | None = None) -> None:
        self.folder = Path(folder or os.environ.get("GENETRELLIS_PROJECT") or ".").expanduser().absolute()

    def __repr__(self) -> str:
        return f"Project({str(self.folder)!r})"

    @worded_errors()
    def demo(self) -> builtins.list[RunResult]:
        """Load the shipped data into this project, and run the demo's short study on it."""
        from genetrellis.workflows.study.demo import demo

        return demo(self._workspace)

    @worded_errors()
    def run(self, study: AnyPath, *, data: AnyPath | None = None, download: bool = False) -> StudyResult:
        """Bring the project up to date with a study file.

        Parameters
        ----------
        study
            The study file, in TOML.
        data
            The folder of the study's files. Default: the folder of the study file.
        download
            Fetch the sources that name a download.
        """
        from genetrellis.workflows.study.run import run_study

        folder = Path(data).expanduser() if data else None
        return run_study(self._workspace, Path(study).expanduser(), folder, download=download)

    @worded_errors()
    def result(self, name: str) -> RunResult:
        """Get a stored run, with all its tables. Nothing is computed.

        Parameters
        ----------
        name
            The run.
        """
        from genetrellis.workflows.explore.list_and_show import result

        return result(self._workspace, name)

    @worded_errors()
    def plot(
        self,
        run: str,
        figure: str | None = None,
        *,
        label: AnyPath | Iterable[str] | None = None,
        set: str | Iterable[str] | None = None,
        out: AnyPath | None = None,
        replace: bool = False,
    ) -> Path:
        """Write a figure of a stored run as PDF, PNG or SVG. `result(run).figure` gives it as an object.

        Parameters
        ----------
        run
            The run.
        figure
            The figure, as `result(run).figures` lists it. Default: the only one.
        label
            The genes to name, in any notation for genes. In a PCA plot, the samples to name.
        set
            The tested gene sets to draw, instead of the best.
        out
            The file, whose ending gives the format. Default: RUN_FIGURE.pdf.
        replace
            Overwrite that file.
        """
        from genetrellis.workflows.explore.plot import plot

        return plot(self._workspace, run, figure, label, set, Path(out).expanduser() if out else None, replace=replace)

    @worded_errors()
    def scores(self, run: str) -> DataFrame:
        """Get a stored run's scores, as its SCORED relationships hold them.

        Parameters
        ----------
        run
            The run.
        """
        from genetrellis.workflows.explore.list_and_show import scores

        return scores(self._workspace, run)

    @worded_errors()
    def list(self) -> DataFrame:
        """List the sources and runs, oldest first."""
        from genetrellis.workflows.explore.list_and_show import list_entries

        return list_entries(self._workspace)

    @worded_errors()
    def show(self, name: str) -> DataFrame:
        """Get the parameters, files and counts of a source or run, as rows of field and value.

        Parameters
        ----------
        name
            The source or run.
        """
        from genetrellis.workflows.explore.list_and_show import describe

        return describe(self._workspace, name)

    @worded_errors()
    def samples(self, dataset: str | None = None) -> DataFrame:
        """Get a data set's samples with their traits.

        Parameters
        ----------
        dataset
            The data set, if the project has several.
        """
        from genetrellis.workflows.explore.list_and_show import samples

        return samples(self._workspace, dataset)

    @worded_errors()
    def expression(self, dataset: str | None = None, *, normalised: bool = False) -> DataFrame:
        """Get a data set's values, with a row for each gene and a column for each sample.

        Parameters
        ----------
        dataset
            The data set, if the project has several.
        normalised
            Give the log2 values that the analyses use, and not the values as they were loaded. Counts become
            log2 counts per million, without the genes that are not expressed.
        """
        from genetrellis.workflows.explore.list_and_show import expression

        return expression(self._workspace, dataset, normalised=normalised)

    @worded_errors()
    def gene(self, gene: str) -> GeneResult:
        """Get all that the project knows of a gene, as tables and as a page.

        Parameters
        ----------
        gene
            The gene, by any identifier.
        """
        from genetrellis.workflows.explore.gene import gene as describe_gene

        return describe_gene(self._workspace, gene)

    @worded_errors()
    def overlap(self, gene: str, other: str | None = None, *, network: str | None = None) -> DataFrame:
        """Get every gene that shares a neighbour with a gene, most similar first.

        Parameters
        ----------
        gene
            The gene.
        other
            A second gene, to get only this pair.
        network
            The network, if the project has several.
        """
        from genetrellis.workflows.explore.overlap import overlap

        return overlap(self._workspace, gene, other, network)

    @worded_errors()
    def query(self, cypher: str, params: Mapping[str, Any] | None = None, *, write: bool = False) -> DataFrame:
        """Run Cypher or a named query, and get its rows.

        Parameters
        ----------
        cypher
            The Cypher text, or the name of a query that `queries` lists.
        params
            A value for each $parameter. A DataFrame becomes a list of its rows.
        write
            Allow the query to change the graph.
        """
        from genetrellis.workflows.explore.query import query

        return query(self._workspace, cypher, params or {}, write=write)

    def query_in_parts(self, cypher: str, params: Mapping[str, Any] | None = None) -> Iterator[DataFrame]:
        """Run Cypher that only reads, and get its rows as they arrive, in tables of at most 20,000 rows.

        Parameters
        ----------
        cypher
            The Cypher text, or the name of a query that `queries` lists.
        params
            A value for each $parameter. A DataFrame becomes a list of its rows.
        """
        from genetrellis.workflows.explore.query import query_parts

        with worded_errors():
            yield from query_parts(self._workspace, cypher, params or {})

    @worded_errors()
    def queries(self) -> DataFrame:
        """List the named queries, which `query` takes in place of Cypher."""
        from genetrellis.workflows.explore.query import list_queries

        return list_queries()

    @worded_errors()
    def drop(self, name: str, *, cascade: bool = False) -> DataFrame:
        """Remove a source or run, and list what was removed.

        Parameters
        ----------
        name
            The source or run.
        cascade
            Also remove the runs that used it.
        """
        from genetrellis.queries.entries import entry_table
        from genetrellis.workflows.store.drop import drop

        return entry_table(drop(self._workspace, name, cascade=cascade))

    @worded_errors()
    @explained_extras()
    def py2neo(self) -> Any:
        """Get the database as a `py2neo.Graph`. That library is no longer maintained: use it for old scripts only."""
        from genetrellis.queries.py2neo_graph import connect_py2neo

        with self._workspace.open():
            return connect_py2neo(self._workspace.login(self._workspace.settings()))

    @worded_errors()
    def db_start(self) -> DatabaseStatus:
        """Start the server if it is not running. The status holds the address of Neo4j Browser."""
        from genetrellis.workflows.database.server import start

        return start(self._workspace)

    @worded_errors()
    def db_stop(self) -> bool:
        """Stop the server. The result is False if it was not running."""
        from genetrellis.workflows.database.server import stop

        return stop(self._workspace)

    @worded_errors()
    def db_status(self) -> DatabaseStatus:
        """Say whether the server is running, and where."""
        from genetrellis.workflows.database.server import status

        return status(self._workspace)

    @worded_errors()
    def db_browse(self) -> DatabaseStatus:
        """Start the server if it is not running, and open Neo4j Browser where there is a desktop."""
        from genetrellis.workflows.database.server import browse

        return browse(self._workspace)

    @worded_errors()
    def db_backup(self, file: AnyPath, *, replace: bool = False) -> Path:
        """Write the graph and the result files into one file. The server stops meanwhile.

        Parameters
        ----------
        file
            The file to write.
        replace
            Overwrite that file.
        """
        from genetrellis.workflows.database.backup import backup

        return backup(self._workspace, Path(file).expanduser(), replace=replace)

    @worded_errors()
    def db_restore(self, file: AnyPath, *, replace: bool = False) -> Self:
        """Make this folder the project of a backup.

        Parameters
        ----------
        file
            A file that `db_backup` wrote.
        replace
            Overwrite the project that is in this folder.
        """
        from genetrellis.workflows.database.backup import restore

        restore(self._workspace, Path(file).expanduser(), replace=replace)
        return self
