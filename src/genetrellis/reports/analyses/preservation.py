"""The report of `analyze preservation`."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
from matplotlib.figure import Figure as Canvas

from genetrellis.options.preservation import PreservationOptions
from genetrellis.reports.analyses.module_traits import HEADINGS, LEVEL, trait_sections
from genetrellis.reports.blocks import Block, Report, Section, Table
from genetrellis.reports.citations import PRESERVATION
from genetrellis.reports.figures.colours import BLUE, GREY, ORANGE
from genetrellis.reports.figures.drawing import draw

_NUMBERED = 10


def preservation_report(options: PreservationOptions, tables: Mapping[str, pd.DataFrame]) -> Report:
    modules = tables["modules"]
    text = (
        "A module holds if its genes are more correlated in these samples than random genes are, at an adjusted p "
        "below 0.05. z grows with a module's size, so compare modules by their correlation too."
    )
    caption = "Each module's z against its size. The highest carry their numbers."
    blocks: list[Block] = [
        text,
        draw("preservation", caption, (6.4, 4), partial(_scatter, modules.dropna(subset="z"))),
        Table(modules, HEADINGS | {"expected": "of random genes", "measured": "measured here"}),
    ]
    methods = "Batches were regressed out. " if options.batch else ""
    methods += (
        "Each module's mean correlation, with its genes weighted by their membership, was compared with "
        f"{options.permutations:,} draws of random genes of like variance. Small p-values come from an exponential "
        "tail fitted to the highest draws, and all were adjusted by Benjamini and Hochberg's method. A sample's score "
        "is the weighted mean of the module's standardised genes."
    )
    return Report(
        "preservation of modules", [Section("Modules", blocks), *trait_sections(tables)], methods, [PRESERVATION]
    )


def _scatter(modules: pd.DataFrame, canvas: Canvas) -> None:
    axes, holds = canvas.subplots(), modules["padj"] < LEVEL
    axes.axhline(0, color=GREY, linewidth=0.8)
    for rows, colour, label in ((modules[holds], BLUE, "holds"), (modules[~holds], ORANGE, "is not shown to hold")):
        axes.scatter(rows["measured"], rows["z"], 22, colour, label=f"{label} ({len(rows)})")
    for module in modules.head(_NUMBERED).itertuples():
        axes.annotate(str(module.module), (module.measured, module.z), (4, 2), textcoords="offset points", fontsize=8)
    axes.set(xlabel="measured genes", ylabel="z", xscale="log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(lambda size, _: f"{size:g}" if f"{size:g}"[0] in "235" else "")
    canvas.legend(loc="outside upper center", ncols=2)
