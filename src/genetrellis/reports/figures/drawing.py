"""What all figures share: colours that colour-blind readers can tell apart, text kept as text, and SVG."""

import warnings
from collections.abc import Callable
from functools import partial
from io import StringIO

import matplotlib
from matplotlib.figure import Figure as Canvas

from genetrellis.reports.blocks import Figure
from genetrellis.reports.figures.colours import COLOURS

_STYLE = {
    "axes.prop_cycle": matplotlib.cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "font.size": 9,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "genetrellis",
    "text.parse_math": False,
}


def draw(
    name: str, caption: str, inches: tuple[float, float], paint: Callable[[Canvas], object], *, fit: bool = True
) -> Figure:
    """`fit` lets matplotlib make room for the labels, which doubles the time; without it `paint` sets the margins."""
    return Figure(name, partial(_svg, inches, paint, fit), caption)


def _svg(inches: tuple[float, float], paint: Callable[[Canvas], object], fit: bool) -> str:
    text = StringIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # The reader's browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        canvas = Canvas(figsize=inches, layout="constrained" if fit else "none")
        paint(canvas)
        canvas.savefig(text, format="svg", dpi=150, metadata={"Date": None, "Creator": None})
    return text.getvalue()


def shortened(text: str, most: int = 48) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most - most // 2 - 1) :]}"
