"""The report of `analyze tss`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from genetrellis.options.epigenome import TssOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Block, Report, Section, Table
from genetrellis.reports.figures.colours import BLUE, COLOURS, GREY
from genetrellis.reports.figures.drawing import draw, shortened

ALL_GENES = "all genes"
TEST_HEADINGS = {"genes_against": "those genes", "mean_against": "mean of those", "auc": "AUC", "padj": "adjusted p"}
TEST_TEXT = (
    "Mann and Whitney's test. AUC is the chance that a gene of the list has the higher value. A list within another "
    "is compared with the rest of it."
)
_DRAWN_GROUPS = 6
_HEAT_ROWS = 250


@dataclass(frozen=True)
class Series:
    mark: str
    group: str
    unit: str
    values: np.ndarray
    signal: pd.Series
    """The window's mean, by gene."""

    @property
    def title(self) -> str:
        return f"{self.mark} in {self.group}"


def tss_report(
    options: TssOptions,
    series: Sequence[Series],
    lists: Mapping[str, np.ndarray],
    tables: Mapping[str, pd.DataFrame],
    expression: Mapping[str, pd.Series],
) -> Report:
    sections = []
    for number, mark in enumerate(dict.fromkeys(one.mark for one in series), 1):
        drawn = [one for one in series if one.mark == mark][:_DRAWN_GROUPS]
        profiles = tables["profile"][tables["profile"]["mark"] == mark]
        caption = (
            "Above, the mean of each list with its standard error. Below, its genes from the highest signal down. "
            "Genes run from left to right."
        )
        paint = partial(_profiles, options.flank, drawn, lists, profiles)
        blocks: list[Block] = [draw(f"profile_{number}", caption, (3 + 2.8 * len(drawn), 7), paint, fit=False)]
        if compared := [one for one in drawn if one.group in expression]:
            caption = "Each gene's mean signal in the window against its mean expression."
            paint = partial(_against_expression, compared, expression)
            blocks.append(draw(f"expression_{number}", caption, (1 + 2.8 * len(compared), 3), paint))
        sections.append(Section(mark, blocks))
    if "tests" in tables:
        sections.append(Section("Differences between lists", [TEST_TEXT, Table(tables["tests"], TEST_HEADINGS)]))
    if expression:
        sections.append(Section("Correlation with expression", [Table(tables["correlation"], bars=["spearman"])]))
    sections.append(Section("Highest signals", [Table(tables["genes"].head(200), bars=["signal"])]))
    methods = (
        f"Signal was averaged in {options.bins} bins over {options.flank:,} bases on each side of each gene's TSS, in "
        "the direction of transcription, and then over each group's files. Reads were counted in every bin that they "
        "touch, per kb and million mapped reads. Bases without data count as 0, and those beyond a chromosome's end "
        f"were left out.{' Each file was divided by its mean in the windows.' if options.rescale else ''}"
    )
    return Report("signal at the TSS", sections, methods, [citations.PPIA_COEXP_PAPER])


def _profiles(
    flank: int, series: Sequence[Series], lists: Mapping[str, np.ndarray], profiles: pd.DataFrame, canvas: Canvas
) -> None:
    heated = [name for name in lists if name != ALL_GENES] or [ALL_GENES]
    width = canvas.get_figwidth()
    margins = {"left": 1.5 / width, "right": 1 - 1.7 / width, "top": 0.95, "bottom": 0.07, "hspace": 0.12}
    grid = canvas.add_gridspec(1 + len(heated), len(series), height_ratios=[0.6 * len(heated), *[1] * len(heated)])
    grid.update(**margins, wspace=0.12)
    panels = grid.subplots(sharex=True, sharey="row", squeeze=False)
    low, high = np.nanpercentile([one.values[:: 1 + len(one.values) // 2000] for one in series], [1, 99])
    for column, one in zip(panels.T, series, strict=True):
        lines = []
        for name, colour in zip(lists, [GREY if len(lists) > 1 else BLUE, *COLOURS], strict=False):
            rows = profiles[(profiles["group"] == one.group) & (profiles["list"] == name)]
            x, y, error = rows["position"] / 1000, rows["signal"], rows["error"]
            lines += column[0].plot(x, y, color=colour)
            column[0].fill_between(x, y - error, y + error, color=colour, alpha=0.2, linewidth=0)
        column[0].set_title(shortened(one.group, 32))
        for axes, name in zip(column[1:], heated, strict=True):
            extent = (-flank / 1000, flank / 1000, 0, 1)
            rows = _heat_rows(one, lists[name])
            image = axes.imshow(rows, "Blues", aspect="auto", extent=extent, vmin=low, vmax=max(high, low + 1e-9))
            axes.set_yticks([0.5], [f"{shortened(name, 20)}\n{one.signal[lists[name]].count():,} genes"])
        column[-1].set_xlabel("kb from the TSS")
    panels[0, 0].set_ylabel(series[0].unit)
    canvas.legend(lines, [shortened(name, 20) for name in lists], loc=(1 - 1.65 / width, 0.7), fontsize=8)
    canvas.colorbar(image, canvas.add_axes((1 - 1.5 / width, 0.1, 0.12 / width, 0.3)), label=series[0].unit)


def _heat_rows(series: Series, held: np.ndarray) -> np.ndarray:
    signal = series.signal.to_numpy()
    genes = np.flatnonzero(held & ~np.isnan(signal))
    rows = pd.DataFrame(series.values[genes[np.argsort(-signal[genes])]])
    return (
        rows.groupby(rows.index * _HEAT_ROWS // len(rows)).mean().to_numpy() if len(rows) else np.full((1, 1), np.nan)
    )


def _against_expression(series: Sequence[Series], expression: Mapping[str, pd.Series], canvas: Canvas) -> None:
    panels = canvas.subplots(1, len(series), sharey=True, squeeze=False)[0]
    for axes, one in zip(panels, series, strict=True):
        axes.plot(expression[one.group].reindex(one.signal.index), one.signal, ".", ms=3, alpha=0.4, rasterized=True)
        axes.set(title=shortened(one.group, 32), xlabel="log2 expression")
    panels[0].set_ylabel(series[0].unit)
