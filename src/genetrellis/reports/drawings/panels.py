"""The figures of biomarker panels."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from genetrellis.reports.figures.canvas import Canvas
from genetrellis.reports.figures.colours import BLUE, GREY, VERMILION
from genetrellis.reports.figures.labels import ANYWHERE, label_points
from genetrellis.reports.figures.layout import SMALL, panels

_DASHES = ("-", "--", "-.", ":")


def roc(canvas: Canvas, rates: Mapping[str, np.ndarray]) -> None:
    """Each curve has a row of false and one of true positive rates. The first stands out."""
    [axes] = panels(canvas, 3.3, 3.3)
    axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
    for number, (label, curve) in enumerate(rates.items()):
        style = {"linewidth": 1.1 if number else 2.2, "linestyle": _DASHES[number % len(_DASHES)]}
        axes.plot(*curve, label=label, zorder=2 if number else 3, **style)
    axes.set(xlabel="1 - specificity", ylabel="sensitivity")
    axes.legend(loc="lower right", fontsize=SMALL)


def kaplan_meier(canvas: Canvas, curves: Mapping[str, pd.DataFrame], time: str) -> None:
    """Each curve has the columns time, at_risk, censored and survival."""
    [axes] = panels(canvas, 3.5, 2.85, left=0.85, bottom=0.95)
    end = max(curve["time"].max() for curve in curves.values())
    axes.set(xlabel=time, ylabel="share without the event", xlim=(-0.04 * end, 1.04 * end), ylim=(0, 1.03))
    ticks = [tick for tick in axes.get_xticks() if 0 <= tick <= end]
    for row, ((name, curve), colour) in enumerate(zip(curves.items(), (VERMILION, BLUE)[-len(curves) :], strict=True)):
        axes.step([0, *curve["time"]], [1, *curve["survival"]], where="post", color=colour, label=name)
        censored = curve[curve["censored"] > 0]
        axes.plot(censored["time"], censored["survival"], "|", color=colour, markersize=5, markeredgewidth=0.7)
        height, style = -0.23 - 0.06 * row, {"size": SMALL, "color": colour, "va": "center"}
        axes.text(-0.04, height, name, ha="right", transform=axes.transAxes, **style)
        for tick in ticks:
            at_risk = curve["at_risk"][curve["time"] >= tick].to_numpy().max(initial=0)
            axes.text(tick, height, f"{at_risk:.0f}", ha="center", transform=axes.get_xaxis_transform(), **style)
    axes.legend(loc="best", fontsize=SMALL)


def predicted(canvas: Canvas, samples: pd.DataFrame, trait: str, label_samples: Sequence[str] = ()) -> None:
    """`samples` has the columns observed and score."""
    [axes] = panels(canvas, 3.3, 3.3, left=0.8)
    points = samples[["observed", "score"]].to_numpy(float)
    axes.plot(*points.T, "o", color=BLUE, markersize=3.5, alpha=0.7, markeredgewidth=0)
    ends = [points[:, 0].min(), points[:, 0].max()]
    axes.plot(ends, ends, color=GREY, linewidth=0.8, zorder=1)
    axes.set(xlabel=f"observed {trait}", ylabel="score")
    canvas.name_points(axes, samples.index.tolist(), points)
    label_points(axes, samples.index[named := samples.index.isin(label_samples)].tolist(), points[named], ANYWHERE)


def by_size(canvas: Canvas, accuracy: pd.Series, measure: str, chance: float) -> None:
    """`accuracy` is by the number of genes."""
    [axes] = panels(canvas, 2.6, 3.3, left=0.8)
    axes.axhline(chance, color=GREY, linewidth=0.8)
    axes.plot(accuracy.index, accuracy, "o-", color=BLUE, markersize=4)
    axes.set(xlabel="most genes", ylabel=measure, ylim=(min(chance, accuracy.min()) - 0.02, 1.02))
    axes.locator_params(axis="x", integer=True)
