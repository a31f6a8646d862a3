"""The `genetrellis` command."""

import logging
import shlex
import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from genetrellis.cli import database, exploring, fetch
from genetrellis.cli.commands import ProjectFolder, add_command, chosen_project, group
from genetrellis.cli.printing import print_run, print_source, print_table
from genetrellis.errors import GenetrellisError, InputError
from genetrellis.options.analyses import ANALYSES
from genetrellis.options.export import ExportOptions
from genetrellis.options.expression import SampleOptions
from genetrellis.options.init import InitOptions
from genetrellis.options.keywords import command_line
from genetrellis.options.sources import SOURCES
from genetrellis.project import Project
from genetrellis.reports.figures.painter import painter_waiting
from genetrellis.version import __version__

_INTERRUPTED = 130
_WITHOUT_FIGURES = ("prioritize", "subnetwork")

app = group(
    "Load networks, gene sets and expression data into Neo4j, and run analyses that store their scores on the genes."
)
ingest = group("Load a file into the project.")
analyze = group("Run an analysis, store its results and write its report.")


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"genetrellis {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    project: ProjectFolder = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def demo(
    context: typer.Context,
    project: Annotated[
        Path | None, typer.Option(help="Create the demo project in this folder. The default is genetrellis-demo.")
    ] = None,
) -> None:
    """Run an example study of bladder tumours on the shipped data, in a project of its own."""
    folder = project or context.find_root().params["project"] or "genetrellis-demo"
    chosen = Project(folder)
    chosen.demo()
    where = f"--project {shlex.quote(str(folder))}"
    typer.echo(f"\nAll reports: {chosen.folder / 'results' / 'index.html'}")
    typer.echo(f"Open the graph with `genetrellis db browse {where}`, and try:")
    typer.echo("  MATCH path = (:Hit_drivers)-[:INTERACTS_STRING]-(:Seed_drivers) RETURN path")
    typer.echo(f"Stop the server with `genetrellis db stop {where}`.")


@app.command("run")
def run_study(
    context: typer.Context,
    study: Annotated[Path, typer.Argument(help="Run this study file, which is written in TOML.", show_default=False)],
    data: Annotated[
        Path | None,
        typer.Option(help="Look for the input files in this folder. The default is the folder of the study file."),
    ] = None,
    download: Annotated[
        bool,
        typer.Option(
            "--download",
            help="Download each source for which the study file gives a download, instead of reading its file.",
        ),
    ] = False,
    project: ProjectFolder = None,
) -> None:
    """Load a study's sources and run its analyses. If you run it again, only what has changed is rebuilt."""
    result = chosen_project(context, project).run(study, data=data, download=download)
    print_table(result.steps)
    typer.echo(f"Reports: {result.index}")


def _export(project: Project, **options: Any) -> None:
    typer.echo(f"Wrote {project.export(**options)}.")


def _init(project: Project, **options: Any) -> None:
    project.init(**options)
    typer.echo(f"The project in {project.folder} is ready.")


def _ingest(kind: str, project: Project, **options: Any) -> None:
    print_source(project.ingest(kind, **options))


def _ingest_samples(project: Project, **options: Any) -> None:
    samples = project.ingest_samples(**options)
    typer.echo(f"The {len(samples):,} samples now have the traits {', '.join(samples.columns[1:])}.")


def _analyze(analysis: str, project: Project, **options: Any) -> None:
    with nullcontext() if analysis in _WITHOUT_FIGURES else painter_waiting():
        print_run(project.analyze(analysis, **options))


add_command(app, "init", InitOptions, _init)
for name, source_model in SOURCES.items():
    add_command(ingest, name, source_model, partial(_ingest, name))
add_command(ingest, "samples", SampleOptions, _ingest_samples)
for name, model in ANALYSES.items():
    add_command(analyze, name, model, partial(_analyze, name))
app.add_typer(fetch.app, name="fetch")
app.add_typer(ingest, name="ingest")
app.add_typer(analyze, name="analyze")
app.add_typer(exploring.app)
add_command(app, "export", ExportOptions, _export)
app.add_typer(database.app, name="db")


def run(arguments: list[str] | None = None) -> None:
    """Exits with 2 for bad input and with 1 for other faults that a user can mend, without a traceback."""
    logger = logging.getLogger("genetrellis")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(logging.INFO)
    # The driver logs each retry; what fails in the end reaches the user as an error.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    try:
        with command_line():
            app(arguments, prog_name="genetrellis")
    except SystemExit as ended:
        if ended.code == _INTERRUPTED:
            typer.echo("Interrupted. Run the same command again to finish the job.", err=True)
        raise
    except MemoryError:
        typer.echo("Error: There is not enough memory. Give the command more, or fewer genes or samples.", err=True)
        sys.exit(1)
    except (GenetrellisError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)
