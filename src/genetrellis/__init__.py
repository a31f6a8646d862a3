"""Protein networks, gene sets and expression data in Neo4j, with the analyses that rank and explain genes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from genetrellis.errors import GenetrellisError, InputError
from genetrellis.version import __version__

if TYPE_CHECKING:
    from genetrellis import estimators, methods
    from genetrellis.project import Project
    from genetrellis.results import DatabaseStatus, GeneResult, RunResult, SourceResult, StudyResult

__all__ = [
    "DatabaseStatus",
    "GeneResult",
    "GenetrellisError",
    "InputError",
    "Project",
    "RunResult",
    "SourceResult",
    "StudyResult",
    "__version__",
    "estimators",
    "methods",
]


def __getattr__(name: str) -> Any:
    # Late, so that the command can answer Ctrl-C from its start and the server's watcher stays small.
    if name in ("estimators", "methods"):
        return import_module(f"genetrellis.{name}")
    if name in __all__:
        return getattr(import_module("genetrellis.project" if name == "Project" else "genetrellis.results"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
