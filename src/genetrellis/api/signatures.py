"""Turns a parameter model into the signature and documentation of a Python call, so that each is written once.

Editors and mypy cannot run this, so `scripts/write_api.py` writes the same into stub files.
"""

import inspect
import re
import textwrap
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature
from typing import Any, TypeVar

from pydantic.fields import FieldInfo

from genetrellis.errors import InputError
from genetrellis.options.base import Accepts, Mark, Options
from genetrellis.options.keywords import as_keywords, worded_errors

_Result = TypeVar("_Result")
_PARAMETERS, _RETURNS = "Parameters\n----------\n", "Returns\n-------\n"
_WIDTH = 104


class _Type(str):
    """An annotation as text, which `help` shows without quotes. The types themselves would be slow to import."""

    def __repr__(self) -> str:
        return str(self)


def takes(model: type[Options]) -> Callable[[Callable[..., _Result]], Callable[..., _Result]]:
    """The function's last parameter, `options`, becomes the model's fields."""

    def decorate(function: Callable[..., _Result]) -> Callable[..., _Result]:
        written = inspect.signature(function)
        own = [_shown(parameter) for parameter in written.parameters.values() if parameter.name != "options"]
        signature = Signature([*own, *option_parameters(model)], return_annotation=_Type(written.return_annotation))
        in_order = [name for name, part in signature.parameters.items() if part.kind is not Parameter.KEYWORD_ONLY]

        @wraps(function)
        @worded_errors()
        def call(*arguments: Any, **keywords: Any) -> _Result:
            if len(arguments) > len(in_order) or keywords.keys() & in_order[: len(arguments)]:
                raise InputError(f"{function.__name__} got too many arguments. Give the options as keywords.")
            values = dict(zip(in_order, arguments, strict=False)) | keywords
            given = {parameter.name: values.pop(parameter.name) for parameter in own if parameter.name in values}
            return function(**given, options=model.checked(**values))

        call.__signature__ = signature  # type: ignore[attr-defined]
        call.__doc__ = _documentation(inspect.getdoc(function) or "", model)
        return call

    return decorate


def option_parameters(model: type[Options]) -> list[Parameter]:
    return [
        Parameter(
            name,
            Parameter.POSITIONAL_OR_KEYWORD if Mark.POSITIONAL in field.metadata else Parameter.KEYWORD_ONLY,
            default=Parameter.empty if field.is_required() else None if field.default == [] else field.default,
            annotation=_Type(_accepted(field)),
        )
        for name, field in model.listed_fields().items()
    ]


def describe_options(model: type[Options]) -> str:
    """In NumPy's style of docstrings."""
    return "".join(
        f"{name}\n{textwrap.fill(_description(field), _WIDTH, initial_indent='    ', subsequent_indent='    ')}\n"
        for name, field in model.listed_fields().items()
    )


def _documentation(written: str, model: type[Options]) -> str:
    """What the function says of itself, around what the model says of the options."""
    head, _, returns = written.partition(_RETURNS)
    summary, _, own = head.partition(_PARAMETERS)
    summary = summary.strip() or inspect.cleandoc(model.__doc__ or "")
    parameters = f"{own.strip()}\n{describe_options(model)}".lstrip()
    return f"{summary}\n\n{_PARAMETERS}{parameters}\n{_RETURNS}{returns}"


def _description(field: FieldInfo) -> str:
    text = as_keywords(field.description or "")
    return re.sub(r"You can repeat this option\.|Repeat (?:this option )?(?=for|to)", _as_list_advice, text)


def _as_list_advice(found: re.Match[str]) -> str:
    return "You can give one value or a list." if found[0].endswith(".") else "Give a list "


def _accepted(field: FieldInfo) -> str:
    stated = [item.types for item in field.metadata if isinstance(item, Accepts)]
    plain = field.annotation.__name__ if isinstance(field.annotation, type) else str(field.annotation)
    return stated[-1] if stated else re.sub(r"^Optional\[(.*)\]$", r"\1 | None", plain.replace("typing.", ""))


def _shown(parameter: Parameter) -> Parameter:
    has_type = parameter.annotation is not Parameter.empty
    return parameter.replace(annotation=_Type(parameter.annotation)) if has_type else parameter
