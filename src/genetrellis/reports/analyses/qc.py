"""The report of `analyze qc`."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from genetrellis.reports.blocks import Block, Figure, Report, Section, Table

_NAMED = 60
_LABELLED = 24
_TRAITS = 20
_NAMES_ALONG_A_SIDE = 44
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
    columns = ["sample", "total", "detected", "correlation", "outlier", "reason", "nearest", "nearest_correlation"]
    blocks: list[Block] = [_pca(samples, _colouring(samples, components))]
    if not components.empty:
        blocks.append(_explained(components, samples.shares))
    if not followed.empty:
        blocks += ["In these rows a trait explains most of a large component.", Table(followed, _HEADINGS)]
    sections = [
        Section("Findings", [headline, _measures(samples, worst_first)]),
        Section("What explains the differences between samples", blocks),
        Section("Correlations", [_correlations(samples, worst_first)]),
        Section("Samples", [Table(worst_first[columns], _HEADINGS)]),
    ]
    return Report("sample quality", sections, _methods(samples))


def _methods(samples: Samples) -> str:
    values = "log2(counts per million + 1)" if samples.scale == "counts" else "log2 values"
    return (
        f"Samples were compared by Pearson's correlation of the {values} of {samples.genes:,} genes. A sample was "
        "called an outlier if it was broken, far lower in depth or detected genes or far off in level, or if 1 - r "
        "to its nearest sample was 3 times the usual and 3 robust deviations above it, unless that sample was just "
        "as far from the others. Each principal component was tested against each trait by the F of a linear model, "
        "and p-values were adjusted by Benjamini and Hochberg's method."
    )


def _measures(samples: Samples, worst_first: pd.DataFrame) -> Figure:
    count = len(worst_first)
    which = "Each sample" if count <= _NAMED else f"The {_NAMED} least typical of the {count:,} samples"
    caption = f"{which}, with outliers in red. The line is the median of all samples."
    first = {"total": "depth (counts)"} if samples.scale == "counts" else {"level": "log2 level, less the average"}
    meanings = first | {"detected": "genes detected", "correlation": "median correlation"}
    data = {
        "samples": worst_first[["sample", "outlier", *meanings]].head(_NAMED),
        "every": samples.table[list(meanings)],
        "meanings": meanings,
    }
    return Figure("samples", "samples.measures", caption, data)


def _correlations(samples: Samples, worst_first: pd.DataFrame) -> Figure:
    caption = "The figure shows the correlation of each pair of samples. Similar samples are placed next to each other."
    distances = squareform(1 - np.nan_to_num(samples.correlations), checks=False)
    order = hierarchy.leaves_list(hierarchy.linkage(distances, "average"))
    places = list(range(len(order)))
    if len(order) > _NAMED:
        caption += f" There are too many samples to label all, so up to {_LABELLED} of the least typical are labelled."
        places = []
        for place in np.argsort(order)[worst_first.index[:_LABELLED]]:
            if all(abs(place - taken) >= len(order) / _NAMES_ALONG_A_SIDE for taken in places):
                places.append(place)
    data = {
        "values": samples.correlations[np.ix_(order, order)].astype(np.float32),
        "named": samples.table["sample"].iloc[order[places]].set_axis(places),
    }
    return Figure("correlations", "samples.correlations", caption, data)


def _colouring(samples: Samples, components: pd.DataFrame) -> pd.Series:
    """The trait of a few levels that the drawn components follow best."""
    for name in components[components["component"] <= 2].sort_values("p", kind="stable")["trait"]:
        if name in samples.traits and samples.traits[name].dtype != float and samples.traits[name].nunique() < 8:
            return samples.traits[name].fillna("not known")
    return pd.Series("", samples.traits.index)


def _pca(samples: Samples, groups: pd.Series) -> Figure:
    caption = (
        f"The samples are placed by the principal components of the {samples.variable_genes:,} most variable genes. "
        "Outliers have a black ring, and the most distant samples are labelled."
    )
    table = samples.table
    places, is_outlier = table[["pc1", "pc2"]].to_numpy(), table["outlier"].to_numpy()
    order = np.lexsort((-np.hypot(*places.T), ~is_outlier))
    data = {
        "places": places,
        "shares": samples.shares,
        "groups": groups.set_axis(table["sample"]),
        "outliers": table["sample"][is_outlier].tolist(),
        "named": table["sample"].iloc[order[~np.isnan(places[order, 0])][:_LABELLED]].tolist(),
    }
    return Figure("pca", "samples.pca", caption, data)


def _explained(components: pd.DataFrame, shares: np.ndarray) -> Figure:
    caption = (
        "The figure shows the share of each component that each trait explains. A star marks an adjusted p below 0.05."
    )
    names = components.sort_values("p", kind="stable")["trait"].unique()[:_TRAITS]
    r2, padj = (components.pivot(index="trait", columns="component", values=of).loc[names] for of in ("r2", "padj"))
    data = {"r2": r2, "significant": padj.to_numpy() < 0.05, "shares": shares}
    return Figure("components", "samples.explained", caption, data)
