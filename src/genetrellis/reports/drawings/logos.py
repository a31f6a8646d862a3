"""Sequence logos."""

from collections.abc import Sequence

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.figures.colours import BLUE, GREEN, ORANGE, SLATE, VERMILION
from genetrellis.reports.figures.layout import SMALL, panels, text_width
from genetrellis.reports.text import shortened

_COLOURS = {"A": GREEN, "C": BLUE, "G": ORANGE, "T": VERMILION}
_COLUMN, _BIT, _ROW = 0.17, 0.2, 0.85
_LEAST_BITS = 0.015


def logos(canvas: Canvas, titles: Sequence[str], details: Sequence[str], frequencies: Sequence[np.ndarray]) -> None:
    """Each motif has the frequencies of A, C, G and T by position."""
    titles = [shortened(title, 60) for title in titles]
    positions = max(motif.shape[1] for motif in frequencies)
    width, height = max(_COLUMN * positions, 1.15 * text_width(titles, 9), text_width(details)), _ROW * len(titles)
    [axes] = panels(canvas, width, height, left=0.05, right=0.05, bottom=0.05, top=0)
    axes.set(xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    floors = height - _ROW * np.arange(1, len(titles) + 1)
    for floor, title, detail in zip(floors, titles, details, strict=True):
        axes.text(0, floor + 2 * _BIT + 0.2, title, weight="bold")
        axes.text(0, floor + 2 * _BIT + 0.05, detail, size=SMALL, color=SLATE)
    stacks = [_stack(motif) for motif in frequencies]
    for base, (letter, colour) in enumerate(_COLOURS.items()):
        outline = _unit_letter(letter)
        copies = [
            Path(outline.vertices * (0.94 * _COLUMN, _BIT * bits) + (at * _COLUMN, floor + _BIT * foot), outline.codes)
            for floor, (heights, feet) in zip(floors, stacks, strict=True)
            for at, (bits, foot) in enumerate(zip(heights[base], feet[base], strict=True))
            if bits > _LEAST_BITS
        ]
        # One shape for all copies of a letter is drawn far faster than a shape for each.
        axes.add_artist(PathPatch(Path.make_compound_path(*copies), facecolor=colour, linewidth=0))


def _stack(frequencies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The letters' heights in bits, and where each stands, with the commonest on top."""
    heights = frequencies * (2 + (frequencies * np.log2(frequencies)).sum(axis=0))
    order = np.argsort(heights, axis=0)
    tops = np.take_along_axis(heights, order, axis=0).cumsum(axis=0)
    return heights, np.take_along_axis(tops, np.argsort(order, axis=0), axis=0) - heights


def _unit_letter(letter: str) -> Path:
    outline = TextPath((0, 0), letter, prop=FontProperties(family="DejaVu Sans", weight="bold"))
    corners = outline.vertices[outline.codes != Path.CLOSEPOLY]
    return Path((outline.vertices - corners.min(axis=0)) / np.ptp(corners, axis=0), outline.codes)
