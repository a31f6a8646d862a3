"""ROC curves."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from genetrellis.reports.figures.colours import GREY

Curve = tuple[np.ndarray, np.ndarray]
"""False and true positive rates."""

_DASHES = ("-", "--", "-.", ":")


def paint_roc(axes: Axes, curves: Mapping[str, Curve]) -> None:
    """The first curve stands out."""
    axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
    for number, (label, curve) in enumerate(curves.items()):
        style = {"linewidth": 1.1 if number else 2.2, "linestyle": _DASHES[number % len(_DASHES)]}
        axes.plot(*curve, label=label, zorder=2 if number else 3, **style)
    axes.set(xlabel="1 - specificity", ylabel="sensitivity", aspect="equal")
    axes.legend(loc="lower right", fontsize=8)
