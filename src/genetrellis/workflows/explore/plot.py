"""`plot`: a figure of a stored run as a file."""

from pathlib import Path
from typing import Any

from genetrellis.errors import FileError
from genetrellis.whole_files import drafted
from genetrellis.workflows.explore.list_and_show import result
from genetrellis.workflows.store.workspace import Workspace

_FORMATS = ("pdf", "png", "svg")
_PRINT_DPI = 300


def plot(
    workspace: Workspace, run: str, figure: str | None, label: Any, sets: Any, out: Path | None, *, replace: bool
) -> Path:
    if out and out.suffix[1:].lower() not in _FORMATS:
        raise FileError(out, "the ending must name the format", "End --out in .pdf, .png or .svg.")
    canvas = result(workspace, run).figure(figure, label=label, set=sets)
    path = out or Path(f"{run}_{figure}.pdf" if figure else f"{run}.pdf")
    if path.is_dir() or (path.exists() and not replace):
        raise FileError(path, "this already exists", "Name another file with --out, or add --replace.")
    if files := [parent for parent in path.parents if parent.is_file()]:
        raise FileError(files[0], "this is a file, and --out takes it for a folder", "Name another path.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafted(path) as draft:
        canvas.savefig(draft, format=path.suffix[1:].lower(), dpi=_PRINT_DPI)
    return path
