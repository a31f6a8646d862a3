"""`genetrellis db`."""

from pathlib import Path
from typing import Annotated

import typer

from genetrellis.cli.commands import ProjectFolder, chosen_project, group
from genetrellis.cli.printing import print_status

app = group("Start, stop, open and back up the project's Neo4j.")

_LOCAL_STEPS = """\
Open this address, and keep it to yourself:
  {browser}
Log in as {username}, with the password in:
  {password_file}
If this is a cluster or a server, first run this on your own computer, and leave it running:
  {tunnel}"""
_REMOTE_STEPS = """\
Open this address, and log in as {username}:
  {browser}
Then use the files in {browser_files}:
  genetrellis-favourites.zip  drag it onto the page
  genetrellis.grass           drag it onto the page; it replaces your style, which :style lets you save first
  genetrellis-guide.html      open it in another tab"""


@app.command()
def start(context: typer.Context, project: ProjectFolder = None) -> None:
    """Start the local Neo4j. Other commands do this when they need it."""
    print_status(chosen_project(context, project).db_start())


@app.command()
def stop(context: typer.Context, project: ProjectFolder = None) -> None:
    """Stop the local Neo4j."""
    typer.echo("Stopped." if chosen_project(context, project).db_stop() else "It was not running.")


@app.command()
def status(context: typer.Context, project: ProjectFolder = None) -> None:
    """Show whether Neo4j is running, and at which addresses."""
    print_status(chosen_project(context, project).db_status())


@app.command()
def browse(context: typer.Context, project: ProjectFolder = None) -> None:
    """Open Neo4j Browser with this project's colours, favourite queries and guide."""
    ready = chosen_project(context, project).db_browse()
    steps = _LOCAL_STEPS if ready.local else _REMOTE_STEPS
    typer.echo(steps.format_map(vars(ready)))


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Write the backup to this file.", show_default=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
    project: ProjectFolder = None,
) -> None:
    """Make a backup of the graph and the result files, as one file."""
    typer.echo(f"Wrote {chosen_project(context, project).db_backup(file, replace=replace)}.")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Restore this file, which `db backup` wrote.", show_default=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the project in this folder.")] = False,
    project: ProjectFolder = None,
) -> None:
    """Restore a project from a backup into this folder."""
    typer.echo(
        f"The project in {chosen_project(context, project).db_restore(file, replace=replace).folder} is restored."
    )
