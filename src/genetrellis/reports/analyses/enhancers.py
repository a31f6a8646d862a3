"""The report of `analyze enhancers`."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from genetrellis.options.epigenome import EnhancerOptions
from genetrellis.reports import citations
from genetrellis.reports.analyses.tss import ALL_GENES, TEST_HEADINGS, TEST_TEXT
from genetrellis.reports.blocks import Block, Report, Section, Table
from genetrellis.reports.figures.colours import BLUE, COLOURS, GREY
from genetrellis.reports.figures.drawing import draw, shortened


def enhancers_report(
    options: EnhancerOptions,
    case: str,
    controls: list[str],
    rule: str,
    sizes: Mapping[str, int],
    tables: Mapping[str, pd.DataFrame],
    counts: pd.DataFrame,
    lists: Mapping[str, np.ndarray],
) -> Report:
    control = " or ".join(controls)
    titles = {
        "specific": f"only in {case}",
        "active": f"active in {case}",
        "control": f"only in {control}",
        "control_active": f"active in {control}",
        "putative": "putative",
    }
    sets = pd.DataFrame([(titles[name], size, f"{name}.bed") for name, size in sizes.items()])
    drawn = {name: titles[name] for name in (("active", "specific", "control") if controls else ("active",))}
    caption = f"The share of genes that have at least so many enhancers within {options.distance:,} bases of their TSS."
    paint = partial(_shares, counts, drawn, lists)
    per_gene: list[Block] = [draw("counts", caption, (2.5 + 2.8 * len(drawn), 3), paint)]
    if "tests" in tables:
        per_gene += [TEST_TEXT, Table(tables["tests"].replace({"enhancers": titles}), TEST_HEADINGS)]
    sections = [
        Section("Enhancers", [Table(sets.set_axis(["set", "enhancers", "file"], axis=1), bars=["enhancers"])]),
        Section("Enhancers for each gene", per_gene),
        Section("Genes with the most", [Table(tables["genes"].head(300), titles, bars=["specific"])]),
    ]
    least = f"at least {options.min_samples}" if options.min_samples else "at least half, and two,"
    methods = (
        f"A group's peaks were the bases that lie in a peak of {least} of its files, or of all if it has fewer. "
        f"Putative enhancers were {rule}, within {options.distance:,} bases of a TSS. Those that overlap a group's "
        "H3K27ac peaks were taken as active in it. Each was joined to every gene whose TSS lies within that distance."
    )
    return Report("enhancers", sections, methods, [citations.PPIA_COEXP_PAPER])


def _shares(counts: pd.DataFrame, titles: Mapping[str, str], lists: Mapping[str, np.ndarray], canvas: Canvas) -> None:
    every = {ALL_GENES: np.ones(len(counts), bool), **lists}
    panels = canvas.subplots(1, len(titles), sharey=True, squeeze=False)[0]
    for axes, (column, title) in zip(panels, titles.items(), strict=True):
        least = np.arange(int(counts[column].quantile(0.99)) + 2)
        lines = []
        for held, colour in zip(every.values(), [GREY if lists else BLUE, *COLOURS], strict=False):
            values = counts[column][held].dropna()
            lines += axes.plot(least, [(values >= number).mean() for number in least], ".-", color=colour)
        axes.set(title=shortened(title, 36), xlabel="enhancers")
        axes.locator_params("x", integer=True)
    panels[0].set_ylabel("share of genes")
    canvas.legend(lines, [shortened(name, 24) for name in every], loc="outside right upper")
