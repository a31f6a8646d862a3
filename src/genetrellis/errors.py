"""The errors that a user can act on. Each message gives the cause and the remedy."""

from pathlib import Path


class GenetrellisError(Exception):
    """A command could not do its work."""


class InputError(GenetrellisError, ValueError):
    """An option, a name or a list of genes cannot be used."""


class FileError(InputError):
    """A file cannot be used."""

    def __init__(self, path: Path | str, problem: str, remedy: str, line: int | None = None) -> None:
        place = f"{path}, line {line}" if line else str(path)
        message = f"{problem}. {remedy}"
        # An object from Python stands in the place of a path, and has rows and no lines.
        super().__init__(path.reworded(message, line) if hasattr(path, "reworded") else f"{place}: {message}")


class ServerError(GenetrellisError):
    """Neo4j cannot be installed, started or reached."""
