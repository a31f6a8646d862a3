"""What every command's parameters have in common."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.fields import FieldInfo

from genetrellis.errors import InputError
from genetrellis.options.objects import TableTerm, as_term, kind_of, or_object, or_objects

LONGEST_NAME = 64
GENES_HELP = "a file, names such as TP53,MDM2, or a term such as set:NAME, dataset:NAME or run:NAME"


class Mark(Enum):
    POSITIONAL = auto()
    """An argument on the command line, not an option."""
    RESOLVED = auto()
    """Not compared as typed: it cannot change the result, or the result depends on what it resolves to."""
    GENES = auto()


@dataclass(frozen=True)
class Accepts:
    """What a caller in Python may pass, as a signature shows it, where that is more than the field's own type."""

    types: str


def _check_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or len(name) > LONGEST_NAME:
        raise ValueError(f"use up to {LONGEST_NAME} lower-case letters, digits and underscores, starting with a letter")
    return name


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _as_texts(value: Any) -> list[str]:
    return [] if value is None else [str(item) for item in _as_list(value)]


def _expanded(paths: Any) -> Any:
    """No shell has replaced ~ for a caller in Python."""
    return [path.expanduser() for path in paths] if isinstance(paths, list) else paths and paths.expanduser()


def _keep_table(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """A DataFrame would otherwise be read as the names of its columns."""
    return [as_term(value)] if kind_of(value) == "DataFrame" else validate(value)


def _keep_ranks(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    if kind_of(value) in _PAIRS:
        return as_term(value)
    if not isinstance(value, str | os.PathLike):
        raise ValueError("give a run's name, a path, or a Series, dict or DataFrame of genes and scores")
    return value if isinstance(value, TableTerm) else validate(os.fspath(value))


def _keep_optional_ranks(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    return None if value is None else _keep_ranks(value, validate)


_PAIRS = ("DataFrame", "Series", "dict")
_PAIR_TYPES = "AnyPath | DataFrame | Series | Mapping[Any, Any]"

Name = Annotated[str, AfterValidator(_check_name), Mark.RESOLVED]
SourceName = Annotated[str | None, Mark.RESOLVED]
_AT_HOME = AfterValidator(_expanded)
File = Annotated[Path, _AT_HOME, Mark.POSITIONAL, Mark.RESOLVED, Accepts("AnyPath")]
Files = Annotated[
    list[Path],
    BeforeValidator(_as_list),
    _AT_HOME,
    Mark.POSITIONAL,
    Mark.RESOLVED,
    Accepts("AnyPath | Iterable[AnyPath]"),
]
OptionalFile = Annotated[Path | None, _AT_HOME, Mark.RESOLVED, Accepts("AnyPath | None")]
TableFile = Annotated[File, or_object("DataFrame"), Accepts("AnyPath | DataFrame")]
OptionalTable = Annotated[OptionalFile, or_object("DataFrame"), Accepts("AnyPath | DataFrame | None")]
NetworkFile = Annotated[File, or_object("DataFrame", "Graph"), Accepts("AnyPath | DataFrame | Graph")]
MatrixFiles = Annotated[
    Files,
    or_objects("DataFrame", "AnnData"),
    Accepts("AnyPath | DataFrame | AnnData | Iterable[AnyPath | DataFrame | AnnData]"),
]
SetFiles = Annotated[Files, or_objects(*_PAIRS), Accepts(f"{_PAIR_TYPES} | Iterable[{_PAIR_TYPES}]")]
ScoreTableFile = Annotated[File, or_object(*_PAIRS), Accepts(_PAIR_TYPES)]
SampleFile = Annotated[File, or_object(*_PAIRS, "AnnData"), Accepts(f"{_PAIR_TYPES} | AnnData")]
OptionalSamples = Annotated[OptionalFile, or_object(*_PAIRS, "AnnData"), Accepts(f"{_PAIR_TYPES} | AnnData | None")]
OptionalPairs = Annotated[OptionalFile, or_object(*_PAIRS), Accepts(f"{_PAIR_TYPES} | None")]
"""A table from one kind of identifier to another."""
Ranks = Annotated[str, WrapValidator(_keep_ranks), Mark.RESOLVED, Accepts(_PAIR_TYPES)]
"""A run's name, or genes with scores."""
OptionalRanks = Annotated[
    str | None, WrapValidator(_keep_optional_ranks), Mark.RESOLVED, Accepts(f"{_PAIR_TYPES} | None")
]
Texts = Annotated[list[str], BeforeValidator(_as_texts), Accepts("str | int | Iterable[str | int] | None")]
"""A repeatable option. From Python it takes one value or several."""
SourceNames = Annotated[Texts, Mark.RESOLVED]
Genes = Annotated[
    Texts,
    WrapValidator(_keep_table),
    Mark.RESOLVED,
    Mark.GENES,
    Accepts("AnyPath | Iterable[AnyPath | int] | DataFrame | None"),
]
"""The union of one or more terms in the GENES notation."""


class Options(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, serialize_by_alias=True
    )

    @classmethod
    def checked(cls, **values: Any) -> Self:
        try:
            return cls(**values)
        except ValidationError as error:
            raise InputError("\n".join(_explain(dict(problem), cls) for problem in error.errors())) from None

    @classmethod
    def fields(cls) -> dict[str, FieldInfo]:
        """By the names that users write, which differ where pydantic or Python has taken one."""
        return {field.alias or name: field for name, field in cls.model_fields.items()}

    @classmethod
    def listed_fields(cls) -> dict[str, FieldInfo]:
        """In the order of the help: the arguments, the command's own options, and then those that every run has."""
        common = RunOptions.model_fields.keys() - {"name"} if issubclass(cls, RunOptions) else set()

        def place(item: tuple[str, FieldInfo]) -> tuple[bool, bool, bool]:
            name, field = item
            return Mark.POSITIONAL not in field.metadata, not field.is_required(), name in common

        return dict(sorted(cls.fields().items(), key=place))

    @classmethod
    def spelling(cls, name: str) -> str:
        """As the command's help writes it: GENE for an argument, --seeds for an option."""
        field = cls.fields().get(name)
        return name.upper() if field and Mark.POSITIONAL in field.metadata else flag(name)

    def settings(self) -> dict[str, Any]:
        """The values that identify a source or run as they are typed."""
        resolved = {name for name, field in type(self).model_fields.items() if Mark.RESOLVED in field.metadata}
        return self.model_dump(mode="json", exclude=resolved)


class SourceOptions(Options):
    name: Name = Field(description="Store the source in the project under this name.")


class RandomOptions(Options):
    random_seed: int = Field(
        0,
        ge=0,
        lt=2**32,
        description="Start the random number generator from this number, so that the result can be repeated.",
    )


class RunOptions(RandomOptions):
    name: Name = Field(
        description="Store the run under this name. The properties that it puts on the genes start with the name too."
    )
    out: OptionalFile = Field(
        None, description="Write the tables and the report to this folder. The default is results/NAME."
    )
    scheduler: Annotated[str | None, Mark.RESOLVED] = Field(
        None,
        description="Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, "
        "such as tcp://HOST:8786.",
    )
    replace: Annotated[bool, Mark.RESOLVED] = Field(False, description="Replace the stored run that has this name.")
    cascade: Annotated[bool, Mark.RESOLVED] = Field(
        False, description="With --replace, also drop the runs that used the replaced one."
    )


class GeneTableOptions(Options):
    """Settles what a table of genes leaves unclear."""

    gene_column: str | None = Field(None, description="Read the genes from this column of the file.")
    sheet: str | None = Field(None, description="Read this sheet, if the file is a workbook with several sheets.")


def flag(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def _explain(problem: dict[str, Any], model: type[Options]) -> str:
    message = problem["msg"].removeprefix("Value error, ")
    if not problem["loc"]:
        return message
    field = str(problem["loc"][0])
    if problem["type"] == "extra_forbidden":
        return f"There is no option {field!r}. The options are: {', '.join(model.fields())}."
    if problem["type"] == "missing":
        return f"{model.spelling(field)} is needed: {model.fields()[field].description}"
    given = repr(problem["input"])
    given = f"this {type(problem['input']).__name__}" if "\n" in given or kind_of(problem["input"]) else given
    message = "give the path of a file" if problem["type"] == "path_type" else message
    return f"{model.spelling(field)} cannot be {given}: {message[0].lower()}{message[1:]}."
