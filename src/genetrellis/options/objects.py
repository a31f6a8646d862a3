"""An object from Python, such as a DataFrame, stands in the place of a path and passes through the same readers."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator

_KINDS = ("DataFrame", "Series", "AnnData", "Graph")


class InMemory(type(Path())):  # type: ignore[misc]
    """Its text, such as `the DataFrame`, stands for the object in messages and records."""

    kind: str
    content: Any
    frame: Any = None
    """The content as a table, once a reader has asked for that."""

    @property
    def parent(self) -> Path:
        """No file lies beside an object."""
        return Path(os.devnull)

    def absolute(self) -> Self:
        return self

    def resolve(self, strict: bool = False) -> Self:
        return self

    def reworded(self, message: str, line: int | None) -> str:
        """A reader's message about a file. The header counts as line 1, and a row goes by its label."""
        place = str(self)
        if line and line > 1 and self.frame is not None:
            place += f", row {self.frame.index[line - 2]}"
        message = re.sub(rf"(the (?:dict|{'|'.join(_KINDS)})[^,]*), line \d+", r"\1", message)
        message = re.sub(r"\bon line \d+", "in an earlier row", message)
        message = re.sub(r"(Export or d|D)ownload (the file|it) again", "Check what it holds", message)
        return place + ": " + re.sub(r"\b([Tt]he|[Tt]his) file\b", rf"\1 {self.kind}", message)


class TableTerm(str):
    """For an option that holds text, such as a run's name or a file's."""

    path: InMemory


def path_of(term: str) -> Path:
    return term.path if isinstance(term, TableTerm) else Path(term).expanduser()


def kind_of(value: object) -> str | None:
    """By the names of its classes, since their libraries are slow to import."""
    classes = [base.__name__ for base in type(value).__mro__]
    return "dict" if isinstance(value, Mapping) else next((kind for kind in _KINDS if kind in classes), None)


def in_memory(value: Any, role: str = "") -> InMemory:
    kind = kind_of(value) or type(value).__name__
    path = InMemory(f"the {kind} {role}".strip())
    path.kind, path.content = kind, value
    return path


def as_term(value: Any) -> TableTerm:
    path = in_memory(value)
    term = TableTerm(path)
    term.path = path
    return term


def _file_or_object(value: Any, kinds: tuple[str, ...], role: str, validate: Any) -> Any:
    if isinstance(value, InMemory):
        return value
    if kind_of(value) in kinds:
        return in_memory(value, role)
    if value is not None and not isinstance(value, str) and not hasattr(value, "__fspath__"):
        raise ValueError(f"give one of these: {', '.join(['a path', *kinds])}")
    return validate(value)


def or_object(*kinds: str) -> WrapValidator:
    """Lets a field of one path take objects of these kinds."""

    def check(value: Any, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        role = "" if info.field_name in ("file", "sheet") else f"of {info.field_name}"
        return _file_or_object(value, kinds, role, validate)

    return WrapValidator(check)


def or_objects(*kinds: str) -> WrapValidator:
    """The same for a field of several paths."""

    def check(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        is_one = kind_of(value) or isinstance(value, str) or hasattr(value, "shape") or not isinstance(value, Iterable)
        items = [value] if is_one else list(value)
        return [
            _file_or_object(item, kinds, f"no. {number}" if len(items) > 1 else "", lambda path: validate([path])[0])
            for number, item in enumerate(items, 1)
        ] or validate([])

    return WrapValidator(check)
