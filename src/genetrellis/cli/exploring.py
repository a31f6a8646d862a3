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

FormatOption = Annotated[Format, typer.Option("--format", help="Print the rows in this format.")]
EntryName = Annotated[str, typer.Argument(help="Give the name of a source or run.", show_default=False)]


@app.command()
def overlap(
    context: typer.Context,
    gene: Annotated[
        str, typer.Argument(help="Find the genes that share neighbours with this gene.", show_default=False)
    ],
    other: Annotated[str | None, typer.Argument(help="Compare the first gene only with this gene.")] = None,
    network: Annotated[
        str | None, typer.Option(help="Use this network. You need to name it only if the project has several.")
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="Print this many genes. With 0, all are printed.")] = 20,
    style: FormatOption = "table",
    project: ProjectFolder = None,
) -> None:
    """Show the genes that share neighbours with a gene."""
    print_table(chosen_project(context, project).overlap(gene, other, network=network)[: top or None], style)


@app.command()
def query(
    context: typer.Context,
    cypher: Annotated[
        str | None,
        typer.Argument(help="Give a query in Cypher, or a named query. Without it, the named queries are listed."),
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(
            help="Write KEY=VALUE to set $KEY in the query. The value is read as JSON if possible, and otherwise as "
            "text."
        ),
    ] = None,
    style: FormatOption = "table",
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the graph.")] = False,
    project: ProjectFolder = None,
) -> None:
    """Run a query in Cypher, or a named query. It can change the graph only with --write."""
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
    gene: Annotated[
        str, typer.Argument(help="Give the gene by its symbol or any other identifier.", show_default=False)
    ],
    project: ProjectFolder = None,
) -> None:
    """Show everything that the project knows about a gene, and write its page."""
    print_gene(chosen_project(context, project).gene(gene))


@app.command()
def plot(
    context: typer.Context,
    run: Annotated[str, typer.Argument(help="Draw a figure of this run.", show_default=False)],
    figure: Annotated[
        str | None, typer.Argument(help="Draw this figure. Without it, the figures of the run are listed.")
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="GENES", help=f"Label these genes. Give {GENES_HELP}. In the figure pca, give samples."),
    ] = None,
    sets: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME",
            help="Draw this tested gene set instead of the most significant ones. You can repeat this option.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="Write to this .pdf, .png or .svg file. The default is RUN_FIGURE.pdf.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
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
