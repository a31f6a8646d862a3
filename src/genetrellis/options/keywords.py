"""Puts a message that names options as the command line does into Python's words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, get_args

from genetrellis.errors import GenetrellisError
from genetrellis.options.base import Options

# A command in backticks is for the terminal, whoever reads it. The look-ahead takes what may be the option's value.
_OPTION = re.compile(r"`genetrellis [^`]*`|: genetrellis .*|(?<![\w-])--([a-z][a-z-]*)(?: ('[^']*'|[\w:]+(?:\.\d+)?))?")
_WITHOUT_MODEL = {"write": bool, "download": bool, "data": str}
_SPELT_OTHERWISE = {"project": "Project(folder)", "param": "params"}
_on_command_line = ContextVar("on_command_line", default=False)


@contextmanager
def command_line() -> Iterator[None]:
    token = _on_command_line.set(True)
    try:
        yield
    finally:
        _on_command_line.reset(token)


@contextmanager
def worded_errors() -> Iterator[None]:
    try:
        yield
    except GenetrellisError as error:
        error.args = (worded(str(error)),)
        raise


def worded(text: str) -> str:
    """The text for whoever called."""
    return text if _on_command_line.get() else as_keywords(text)


def as_keywords(text: str) -> str:
    """`--min-size 5` becomes `min_size=5`, and `--replace` becomes `replace=True`."""
    return _OPTION.sub(_as_keyword, text)


def _as_keyword(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[0]
    name, value = found[1].replace("-", "_"), found[2] or ""
    rest = f" {value}" if value else ""
    types = _types_of(name)
    if name in _SPELT_OTHERWISE:
        return _SPELT_OTHERWISE[name] + rest
    if name.startswith("no_") and bool in _types_of(name[3:]):
        return f"{name[3:]}=False{rest}"
    if not types:
        return found[0]
    if types == [bool] * len(types):
        return f"{name}=True{rest}"
    if any(value in _choices(annotation) for annotation in types):
        return f'{name}="{value}"'
    if value.isupper() or re.match(r"[\d']", value):
        return f"{name}={value}"
    return f"`{name}`{rest}"


def _types_of(name: str) -> list[Any]:
    """Of the option in every command that has it."""
    fields = [model.fields().get(name) for model in _models(Options)]
    return [field.annotation for field in fields if field] or [
        kind for key, kind in _WITHOUT_MODEL.items() if key == name
    ]


def _models(base: type[Options]) -> Iterator[type[Options]]:
    for model in base.__subclasses__():
        yield model
        yield from _models(model)


def _choices(annotation: Any) -> list[str]:
    return [annotation] if isinstance(annotation, str) else [c for part in get_args(annotation) for c in _choices(part)]
