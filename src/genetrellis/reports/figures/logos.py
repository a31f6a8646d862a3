"""Sequence logos, written straight as SVG: a plotting library takes seconds for a few hundred letters."""

from collections.abc import Sequence
from html import escape

import numpy as np

from genetrellis.reports.blocks import Figure
from genetrellis.reports.figures.colours import BLUE, GREEN, ORANGE, VERMILION

# Each letter fills the unit square.
_OPEN_RING = "M1 .25C.92 .08 .75 0 .52 0C.2 0 0 .2 0 .5S.2 1 .52 1C.75 1 .92 .92 1 .75"
_INNER_RING = "C.74 .79 .65 .84 .52 .84C.33 .84 .21 .7 .21 .5S.33 .16 .52 .16C.65 .16 .74 .21 .8 .31Z"
_LETTERS = (
    ("M0 1L.39 0H.61L1 1H.78L.69 .76H.31L.22 1ZM.37 .6H.63L.5 .24Z", GREEN),
    (f"{_OPEN_RING}L.8 .69{_INNER_RING}", BLUE),
    (f"{_OPEN_RING}V.48H.55V.63H.8V.69{_INNER_RING}", ORANGE),
    ("M0 0H1V.17H.61V1H.39V.17H0Z", VERMILION),
)
_COLUMN, _BIT, _ROW, _LABELS = 17, 22, 58, 400


def logos(name: str, caption: str, rows: Sequence[tuple[str, str, np.ndarray]]) -> Figure:
    """Each row has a title, a line below it, and the frequencies of A, C, G and T by position."""
    shapes = []
    for number, (title, detail, frequencies) in enumerate(rows):
        floor = (number + 1) * _ROW - 8
        shapes.append(f'<text y="{floor - 22}" font-size="14" font-weight="bold">{escape(title)}</text>')
        shapes.append(f'<text y="{floor - 5}" font-size="12" fill="#5d6b7a">{escape(detail)}</text>')
        heights = _BIT * frequencies * (2 + (frequencies * np.log2(frequencies)).sum(axis=0))
        for position, column in enumerate(heights.T):
            top = floor
            for base in np.argsort(column):
                top -= column[base]
                if column[base] > 0.3:
                    place = f"matrix({_COLUMN - 1} 0 0 {column[base]:.2f} {_LABELS + position * _COLUMN} {top:.2f})"
                    shapes.append(f'<path d="{_LETTERS[base][0]}" fill="{_LETTERS[base][1]}" transform="{place}"/>')
    width = _LABELS + _COLUMN * max(frequencies.shape[1] for _, _, frequencies in rows)
    size = f'width="{width}" height="{_ROW * len(rows)}" viewBox="0 0 {width} {_ROW * len(rows)}"'
    style = 'font-family="sans-serif" fill-rule="evenodd"'
    return Figure(
        name, lambda: f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>{"".join(shapes)}</svg>', caption
    )
