"""The report of `analyze tss`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.options.epigenome import TssOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Block, Figure, Report, Section, Table

ALL_GENES = "all genes"
TEST_HEADINGS = {"genes_against": "those genes", "mean_against": "mean of those", "auc": "AUC", "padj": "adjusted p"}
TEST_TEXT = (
    "The lists are compared by the Mann-Whitney test. AUC is the probability that a gene of the list has the higher "
    "value. If a list is part of another, it is compared with the rest of that list."
)
_DRAWN_GROUPS = 6
_HEAT_ROWS = 250
_MEASURES = {
    "BAM": "reads were counted in every bin that they touch, per kb and million mapped reads",
    "bigWig": "the values of the signal tracks were averaged over each bin's bases, with 0 for bases without data",
}
_MEASURES["bedGraph"] = _MEASURES["bigWig"]
_PEAK_COVERAGE = "peak coverage was measured, as the share of each bin's bases that lie in a peak"


@dataclass(frozen=True)
class Series:
    mark: str
    group: str
    unit: str
    formats: Collection[str]
    """Of its files."""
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
        own = [one for one in series if one.mark == mark]
        drawn = own[:_DRAWN_GROUPS]
        blocks: list[Block] = [_profiles(f"profile_{number}", options.flank, drawn, lists, tables["profile"])]
        if compared := [one for one in drawn if one.group in expression]:
            blocks.append(_against_expression(f"expression_{number}", compared, expression))
        if len(drawn) < len(own):
            blocks.append(f"The figures show the first {len(drawn)} of {len(own)} groups. The tables hold all.")
        sections.append(Section(mark, blocks))
    if "tests" in tables:
        blocks = [Table(tables["tests"], TEST_HEADINGS), TEST_TEXT]
        sections.insert(1, Section("Differences between lists", blocks))
    if expression:
        sections.append(Section("Correlation with expression", [Table(tables["correlation"], bars=["spearman"])]))
    sections.append(Section("Highest signals", [Table(tables["genes"], bars=["signal"], genes=["gene"])]))
    return Report("signal at the TSS", sections, _methods(options, series), [citations.PPIA_COEXP_PAPER])


def _methods(options: TssOptions, series: Sequence[Series]) -> str:
    marks: dict[str, set[str]] = {}
    for one in series:
        for kind in sorted(one.formats):
            marks.setdefault(_MEASURES.get(kind, _PEAK_COVERAGE), set()).add(one.mark)
    sentences = [
        f"The {options.flank:,} bases on each side of each gene's TSS were divided into {options.bins} bins in all, in "
        "the direction of transcription.",
        *(f"For {', '.join(sorted(names))}, {measure}." for measure, names in marks.items()),
        *(["Each file was divided by its mean in the windows."] if options.rescale else []),
        "The files of each group were averaged, and bases beyond a chromosome's end were left out. A gene's signal is "
        "the mean of its bins.",
    ]
    return " ".join(sentences)


def _profiles(
    name: str, flank: int, series: Sequence[Series], lists: Mapping[str, np.ndarray], profiles: pd.DataFrame
) -> Figure:
    caption = (
        "The upper part shows the mean of each list with its standard error. The lower part shows its genes, with "
        "the highest signal first. Transcription runs from left to right."
    )
    heated = {title: held for title, held in lists.items() if title != ALL_GENES} or lists
    low, high = np.nanpercentile([one.values[:: 1 + len(one.values) // 2000] for one in series], [1, 99])
    data = {
        "means": profiles[profiles["mark"] == series[0].mark],
        "maps": {one.group: {title: _heat_rows(one, held) for title, held in heated.items()} for one in series},
        "genes": {title: max(one.signal[held].count() for one in series) for title, held in heated.items()},
        "limits": [low, max(high, low + 1e-9)],
        "flank": flank,
        "unit": series[0].unit,
    }
    return Figure(name, "genome.profiles", caption, data)


def _heat_rows(series: Series, held: np.ndarray) -> np.ndarray:
    signal = series.signal.to_numpy()
    genes = np.flatnonzero(held & ~np.isnan(signal))
    rows = pd.DataFrame(series.values[genes[np.argsort(-signal[genes])]])
    return (
        rows.groupby(rows.index * _HEAT_ROWS // len(rows)).mean().to_numpy() if len(rows) else np.full((1, 1), np.nan)
    )


def _against_expression(name: str, series: Sequence[Series], expression: Mapping[str, pd.Series]) -> Figure:
    groups = {
        one.group: pd.DataFrame({"expression": expression[one.group], "signal": one.signal}).dropna() for one in series
    }
    caption = "The figure shows each gene's mean signal in the window against its mean expression."
    return Figure(name, "genome.against_expression", caption, {"groups": groups, "unit": series[0].unit})
