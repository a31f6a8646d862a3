"""The matplotlib figure that every drawing gets, and its style."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import StringIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from genetrellis.reports.figures.colours import COLOURS
from genetrellis.reports.text import visible

_STYLE = {
    "axes.prop_cycle": matplotlib.cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    # A title's place is otherwise found by measuring all the rest.
    "axes.titley": 1.0,
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "font.size": 9,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "genetrellis",
    "text.parse_math": False,
}
_SCREEN_DPI = 130


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # Text stays text, and the reader's program draws it with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


class Canvas(Figure):  # type: ignore[misc]
    """Keeps its style, and so its editable text, whenever it is saved."""

    def __init__(self) -> None:
        super().__init__(layout="none")
        self.named_points: list[tuple[Axes, Sequence[str], np.ndarray]] = []

    def name_points(self, axes: Axes, names: Sequence[str], places: np.ndarray) -> None:
        """In the report, pointing at one of these places shows its name."""
        self.named_points.append((axes, names, places))

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with styled():
            super().savefig(*arguments, **keywords)

    def _repr_svg_(self) -> str:
        text = StringIO()
        self.savefig(text, format="svg", dpi=_SCREEN_DPI, metadata={"Date": None, "Creator": None})
        return visible(text.getvalue())
