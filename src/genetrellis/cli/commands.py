"""Turns a parameter model into a typer command, so that each option and default is written once."""

from collections.abc import Callable
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo

from genetrellis.options.base import Mark, Options, flag
from genetrellis.project import Project

ProjectFolder = Annotated[
    Path | None,
    typer.Option(
        "--project",
        help="Use the project in this folder. The default is the folder in GENETRELLIS_PROJECT, or else the "
        "current folder.",
        show_default=False,
    ),
]


def group(description: str, **settings: Any) -> typer.Typer:
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        **settings,
    )


def chosen_project(context: typer.Context, folder: Path | None) -> Project:
    """`--project` may stand before the command or after it."""
    return Project(folder or context.find_root().params.get("project"))


def add_command(app: typer.Typer, name: str, model: type[Options], call: Callable[..., None]) -> None:
    """`call` gets the project and, as keywords, the options that the user gave."""

    def command(context: typer.Context, project: Path | None, **values: Any) -> None:
        sources = {key: context.get_parameter_source(key) for key in values}
        given = {key: values[key] for key, source in sources.items() if source and source.name != "DEFAULT"}
        call(chosen_project(context, project), **given)

    parameters = [
        Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context),
        *(_parameter(key, field) for key, field in model.listed_fields().items()),
        Parameter("project", Parameter.KEYWORD_ONLY, annotation=ProjectFolder, default=None),
    ]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(name, help=model.__doc__)(command)


def _parameter(name: str, field: FieldInfo) -> Parameter:
    if Mark.POSITIONAL in field.metadata:
        declaration = typer.Argument(help=field.description, show_default=False)
    else:
        spelling = f"{flag(name)}/{flag('no_' + name)}" if field.default is True else flag(name)
        shown = field.default not in (None, [])
        placeholder = "GENES" if Mark.GENES in field.metadata else "<str>" if field.annotation == list[str] else None
        declaration = typer.Option(spelling, help=field.description, show_default=shown, metavar=placeholder)
    default = Parameter.empty if field.is_required() else field.default
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=Annotated[field.annotation, declaration], default=default)
