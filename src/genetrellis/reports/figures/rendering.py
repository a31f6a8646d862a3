"""Draws a figure from the name of its function and its data."""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from genetrellis.errors import InputError
from genetrellis.reports.blocks import Figure, Picture
from genetrellis.reports.figures.canvas import Canvas, styled


def drawing_function(figure: Figure) -> Callable[..., None]:
    """The name comes from the graph, so it reaches nothing but the drawings."""
    module, _, name = figure.drawing.partition(".")
    module = f"genetrellis.reports.drawings.{module}"
    try:
        function = getattr(import_module(module), name)
    except (ModuleNotFoundError, AttributeError):
        function = None
    if not inspect.isfunction(function) or function.__module__ != module:
        raise InputError(f"This release cannot draw the figure {figure.name}. Upgrade genetrellis.")
    return function


def drawn(figure: Figure, **choices: Any) -> Canvas:
    with styled():
        canvas = Canvas()
        drawing_function(figure)(canvas, **{**figure.data, **choices})
    return canvas


def picture(figure: Figure) -> Picture:
    canvas = drawn(figure)
    svg = canvas._repr_svg_()
    names, shares = [], [np.empty((0, 2))]
    for axes, more_names, own_places in canvas.named_points:
        names += list(more_names)
        shares.append((axes.transData - canvas.transFigure).transform(own_places))
    places = (1000 * np.vstack(shares)).round()
    known = np.flatnonzero(np.isfinite(places).all(axis=1))
    x, y = places[known].astype(int).T
    points = {"name": [names[at] for at in known], "x": x.tolist(), "y": (1000 - y).tolist()}
    return Picture(svg, canvas.get_figwidth(), points)


def warm_up() -> None:
    """Loads the fonts and the writers of SVG and PNG, which the first figure would have to wait for."""
    picture(Figure("", "differences.p_values", "", {"counts": np.ones(1)}))
