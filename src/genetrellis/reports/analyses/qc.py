"""The report of `analyze qc`."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from genetrellis.reports.blocks import Block, Report, Section, Table
from genetrellis.reports.figures.colours import BLACK, BLUE, COLOURS, GREY, VERMILION
from genetrellis.reports.figures.drawing import draw, shortened

_NAMED = 60
_NAME_LENGTH = 30
_LABELLED = 24
_TRAITS = 20
_TABLE_ROWS = 1000
_HEADINGS = {
    "detected": "genes detected",
    "correlation": "median correlation",
    "nearest": "nearest sample",
    "nearest_correlation": "its correlation",
    "padj": "adjusted p",
    "r2": "share explained",
    "share": "component's share of the variance",
}


@dataclass(frozen=True)
class Samples:
    """All in the order of the values."""

    table: pd.DataFrame
    traits: pd.DataFrame
    scale: str
    correlations: np.ndarray
    shares: np.ndarray
    """Of the components."""
    genes: int
    variable_genes: int


def qc_report(
    samples: Samples, worst_first: pd.DataFrame, components: pd.DataFrame, followed: pd.DataFrame, headline: str
) -> Report:
    count = len(worst_first)
    shown = worst_first.head(_NAMED)
    which = "Each sample" if count <= _NAMED else f"The {_NAMED} least typical of the {count:,} samples"
    caption = f"{which}, with outliers in red. The line is the median of all samples."
    measures = draw("samples", caption, (9, 0.9 + 0.16 * len(shown)), partial(_measures, samples, shown))
    columns = ["sample", "total", "detected", "correlation", "outlier", "reason", "nearest", "nearest_correlation"]
    caption = "The correlation of each pair of samples. Similar samples stand together."
    caption += f" Of so many, up to {_LABELLED} of the least typical are named." if count > _NAMED else ""
    side = min(9, 4 + 0.12 * count)
    pairs = draw("correlations", caption, (side + 1, side), partial(_correlations, samples, shown))
    caption = (
        f"The samples by the principal components of the {samples.variable_genes:,} most variable genes. "
        "Outliers have a black ring. Where names would cover each other, those of outliers and remote samples are kept."
    )
    blocks: list[Block] = [draw("pca", caption, (9, 5.5), partial(_pca, samples, _colouring(samples, components)))]
    if not components.empty:
        names = components.sort_values("p", kind="stable")["trait"].unique()[:_TRAITS]
        caption = "The share of each component that each trait explains. A star marks an adjusted p below 0.05."
        paint = partial(_explained, components[components["trait"].isin(names)], names, samples.shares)
        blocks += [draw("components", caption, (7, 1 + 0.32 * len(names)), paint)]
    if not followed.empty:
        blocks += ["In these rows a trait explains most of a large component.", Table(followed, _HEADINGS)]
    sections = [
        Section("Findings", [headline, measures]),
        Section("What the samples differ by", blocks),
        Section("Correlations", [pairs]),
        Section("Samples", [Table(worst_first[columns].head(_TABLE_ROWS), _HEADINGS)]),
    ]
    return Report("sample quality", sections, _methods(samples))


def _methods(samples: Samples) -> str:
    values = "log2(counts per million + 1)" if samples.scale == "counts" else "log2 values"
    return (
        f"Samples were compared by Pearson's correlation of the {values} of {samples.genes:,} genes. A sample "
        "was called an outlier if it was broken, far lower in depth or detected genes or far off in level, or if "
        "1 - r to its nearest sample was 3 times the usual and 3 robust deviations above it, unless that sample was as "
        "remote. Each principal component was tested against each trait by the F of a linear model, and p-values were "
        "adjusted by Benjamini and Hochberg's method."
    )


def _names(table: pd.DataFrame) -> list[str]:
    return [shortened(name, _NAME_LENGTH) for name in table["sample"]]


def _measures(samples: Samples, shown: pd.DataFrame, canvas: Canvas) -> None:
    first = {"total": "depth (counts)"} if samples.scale == "counts" else {"level": "level (log2, against the average)"}
    labels = first | {"detected": "genes detected", "correlation": "median correlation with the others"}
    rows, panels = np.arange(len(shown)), canvas.subplots(1, len(labels))
    for axes, (column, label) in zip(panels, labels.items(), strict=True):
        axes.hlines(rows, 0, 1, GREY, linewidth=0.3, transform=axes.get_yaxis_transform())
        axes.axvline(samples.table[column].median(), color=GREY)
        axes.scatter(shown[column], rows, 20, np.where(shown["outlier"], VERMILION, BLUE), zorder=3, clip_on=False)
        axes.set(xlabel=label, yticks=[], ylim=(len(rows) - 0.4, -0.6))
        axes.locator_params("x", nbins=4)
        if column != "correlation" and column != "level":
            axes.set_xlim(0, 1.05 * max(samples.table[column].max(), 1))
            axes.xaxis.set_major_formatter(lambda value, _: f"{value / 1e6:,g} M" if value >= 1e6 else f"{value:,.0f}")
        elif column == "level":
            reach = 1.1 * max(1, samples.table[column].abs().max())
            axes.set_xlim(-reach, reach)
    panels[0].set_yticks(rows, _names(shown), fontsize=8)
    for text, is_outlier in zip(panels[0].get_yticklabels(), shown["outlier"], strict=True):
        text.set_color(VERMILION if is_outlier else BLACK)


def _correlations(samples: Samples, worst: pd.DataFrame, canvas: Canvas) -> None:
    correlations, table = samples.correlations, samples.table
    distances = squareform(1 - np.nan_to_num(correlations), checks=False)
    order = hierarchy.leaves_list(hierarchy.linkage(distances, "average"))
    axes = canvas.subplots()
    image = axes.imshow(correlations[np.ix_(order, order)], cmap="viridis", interpolation="nearest")
    canvas.colorbar(image, label="correlation", shrink=0.5)
    places = list(range(len(order)))
    if len(order) > _NAMED:
        places = []
        for place in np.argsort(order)[worst.index[:_LABELLED]]:
            if all(abs(place - taken) >= len(order) / _NAMED for taken in places):
                places.append(place)
    names = _names(table.iloc[order[places]])
    axes.set_yticks(places, names, fontsize=7)
    axes.set_xticks(places, names, fontsize=7, rotation=90)


def _colouring(samples: Samples, components: pd.DataFrame) -> pd.Series:
    """The trait of a few levels that the drawn components follow best."""
    for name in components[components["component"] <= 2].sort_values("p", kind="stable")["trait"]:
        if name in samples.traits and samples.traits[name].dtype != float and samples.traits[name].nunique() < 8:
            return samples.traits[name].fillna("not known")
    return pd.Series("", samples.traits.index)


def _pca(samples: Samples, groups: pd.Series, canvas: Canvas) -> None:
    axes, places, shares = canvas.subplots(), samples.table[["pc1", "pc2"]].to_numpy(), samples.shares
    area, levels = 36 if len(places) < 200 else 10, sorted(groups.unique())
    marks = [
        axes.scatter(*places[groups == level].T, area, colour, marker=marker)
        for level, colour, marker in zip(levels, COLOURS, "osD^vPX*", strict=False)
    ]
    is_outlier = samples.table["outlier"].to_numpy()
    axes.scatter(*places[is_outlier].T, 4 * area, facecolors="none", edgecolors=BLACK, linewidths=0.8)
    axes.set(xlabel=f"component 1 ({shares[0]:.0%})", ylabel=f"component 2 ({shares[1]:.0%})")
    axes.margins(0.16, 0.08)
    if groups.name is not None:
        labels = [shortened(level, 24) for level in levels]
        canvas.legend(marks, labels, title=shortened(groups.name, 24), loc="outside right upper")
    order = np.lexsort((-np.hypot(*places.T), ~is_outlier))
    order = order[~np.isnan(places[order, 0])][: _NAMED if len(places) <= _NAMED else _LABELLED]
    _label(axes, _names(samples.table.iloc[order]), places[order])


def _label(axes: Axes, names: list[str], places: np.ndarray) -> None:
    """Each name beside its point, on the first side where it covers no earlier name and no named point."""
    letter, line = 0.0095 * np.ptp(axes.get_xlim()), 0.028 * np.ptp(axes.get_ylim())
    taken = [(x, y, letter / 2) for x, y in places]
    for name, (x, y) in zip(names, places, strict=True):
        half = letter * len(name) / 2
        for across, up in ((1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1)):
            middle, height = x + across * (half + 1.5 * letter), y + up * line
            if all(abs(middle - at) > half + wide or abs(height - high) > 0.95 * line for at, high, wide in taken):
                start, side = x + across * 1.5 * letter, ("center", "left", "right")[across]
                axes.text(start, height, name, ha=side, va="center", fontsize=7, in_layout=False)
                taken.append((middle, height, half))
                break


def _explained(components: pd.DataFrame, names: np.ndarray, shares: np.ndarray, canvas: Canvas) -> None:
    r2, padj = (components.pivot(index="trait", columns="component", values=of).loc[names] for of in ("r2", "padj"))
    axes = canvas.subplots()
    axes.pcolormesh(r2.to_numpy(), cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for (row, column), value in np.ndenumerate(r2.to_numpy()):
        text = f"{value:.0%}" + (" *" if padj.iloc[row, column] < 0.05 else "")
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color="white" if value > 0.6 else BLACK)
    axes.set_xticks(np.arange(len(shares)) + 0.5, [f"{at} ({share:.0%})" for at, share in enumerate(shares, 1)])
    axes.set_yticks(np.arange(len(names)) + 0.5, [shortened(name, _NAME_LENGTH) for name in names])
    axes.set(xlabel="component (its share of the variance)", ylim=(len(names), 0))
