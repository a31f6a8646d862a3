"""Figures that are not yet plain data."""

from collections.abc import Callable

from genetrellis.reports.blocks import PaintedFigure
from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.text import shortened

__all__ = ["draw", "shortened"]


def draw(
    name: str, caption: str, inches: tuple[float, float], paint: Callable[[Canvas], object], *, fit: bool = True
) -> PaintedFigure:
    def sized(canvas: Canvas) -> None:
        canvas.set_size_inches(inches)
        canvas.set_layout_engine("constrained" if fit else "none")
        paint(canvas)

    return PaintedFigure(name, caption, sized)
