"""`genetrellis fetch`."""

from functools import partial
from typing import Any

import typer

from genetrellis.cli.commands import add_command, group
from genetrellis.cli.printing import print_source
from genetrellis.options.fetch import PUBLISHERS
from genetrellis.project import Project

app = group("Download a publisher's data for the project's organism, and load it.")


def _fetch(publisher: Any, project: Project, **options: Any) -> None:
    result = project.fetch(publisher, **options)
    if isinstance(result, str):
        typer.echo(result)
    else:
        print_source(result)


for name, model in PUBLISHERS.items():
    add_command(app, name, model, partial(_fetch, name))
