"""The commands that read a project, and `drop`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from genetrellis.cli.commands import ProjectFolder, chosen_project
from genetrellis.cli.printing import Format, print_gene, print_parts, print_table
from genetrellis.errors import InputError
from genetrellis.options.base import GENES_HELP

app = typer.Typer()

FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
EntryName = Annotated[str, typer.Argument(help="A source or run.", show_default=False)]


@app.command()
def overlap(
    context: typer.Context,
    gene: Annotated[str, typer.Argument(help="The gene.", show_default=False)],
    other: Annotated[str | None, typer.Argument(help="A second gene, for this pair alone.")] = None,
    network: Annotated[str | None, typer.Option(help="The network, if the project has several.")] = None,
    top: Annotated[int, typer.Option(min=0, help="How many genes to print; 0 for all.")] = 20,
    style: FormatOption = "table",
    project: ProjectFolder = None,
) -> None:
    """Show the genes that share neighbours with a gene."""
    print_table(chosen_project(context, project).overlap(gene, other, network=network)[: top or None], style)


@app.command()
def query(
    context: typer.Context,
    cypher: Annotated[
        str | None, typer.Argument(help="Cypher, or a named query. Without it, those are listed.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(help="KEY=VALUE, for $KEY. VALUE is JSON if it can be, else text.")
    ] = None,
    style: FormatOption = "table",
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the graph.")] = False,
    project: ProjectFolder = None,
) -> None:
    """Run Cypher or a named query, read-only unless --write is given."""
    parameters, chosen = dict(map(_parameter, param or ())), chosen_project(context, project)
    if cypher is None:
        print_table(chosen.queries(), style)
    elif write:
        # Whether the change is kept must not depend on how many rows the reader takes.
        print_table(chosen.query(cypher, parameters, write=True), style)
    else:
        print_parts(chosen.query_in_parts(cypher, parameters), style)


@app.command()
def gene(
    context: typer.Context,
    gene: Annotated[str, typer.Argument(help="The gene, by any identifier.", show_default=False)],
    project: ProjectFolder = None,
) -> None:
    """Show all that the project knows of a gene, and write its page."""
    print_gene(chosen_project(context, project).gene(gene))


@app.command()
def plot(
    context: typer.Context,
    run: Annotated[str, typer.Argument(help="The run.", show_default=False)],
    figure: Annotated[str | None, typer.Argument(help="The figure. Without it, they are listed.")] = None,
    label: Annotated[
        list[str] | None, typer.Option(metavar="GENES", help=f"Name these genes: {GENES_HELP}. In pca, samples.")
    ] = None,
    sets: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME", help="Draw this tested set, not the best. Repeatable.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="A .pdf, .png or .svg file, instead of RUN_FIGURE.pdf.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite that file.")] = False,
    project: ProjectFolder = None,
) -> None:
    """Draw a figure of a stored run again, as PDF, PNG or SVG with editable text."""
    chosen = chosen_project(context, project)
    if figure or label or sets or out:
        typer.echo(f"Wrote {chosen.plot(run, figure, label=label, set=sets, out=out, replace=replace)}.")
    elif len(figures := chosen.result(run).figures):
        print_table(figures)


@app.command("list")
def list_entries(context: typer.Context, style: FormatOption = "table", project: ProjectFolder = None) -> None:
    """List the sources and runs."""
    print_table(chosen_project(context, project).list(), style)


@app.command()
def show(context: typer.Context, name: EntryName, style: FormatOption = "table", project: ProjectFolder = None) -> None:
    """Show what a source or run was made from, with its first rows."""
    chosen = chosen_project(context, project)
    facts = chosen.show(name)
    print_table(facts, style, header=False)
    if style == "table" and ("kind", "run") in facts.itertuples(index=False):
        typer.echo()
        print_table(chosen.scores(name).head(10))
    if style == "table" and ("kind", "dataset") in facts.itertuples(index=False):
        typer.echo()
        print_table(chosen.samples(name).iloc[:5, :8])


@app.command()
def drop(
    context: typer.Context,
    name: EntryName,
    cascade: Annotated[bool, typer.Option("--cascade", help="Also drop the runs that used it.")] = False,
    project: ProjectFolder = None,
) -> None:
    """Remove a source or run, with its scores and files."""
    dropped = chosen_project(context, project).drop(name, cascade=cascade)
    typer.echo(f"Dropped {', '.join(dropped['name'])}.")


def _parameter(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--param {text} has no value. Write it as KEY=VALUE.")
    try:
        return key, json.loads(value, parse_constant=str)
    except ValueError:
        return key, value
