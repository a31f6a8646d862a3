"""The modules against the samples' traits, in the reports of `analyze modules` and `analyze preservation`."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from genetrellis.reports.blocks import Section, Table
from genetrellis.reports.figures.drawing import draw, shortened

LEVEL = 0.05
TABLE_ROWS = 300
HEADINGS = {
    "padj": "adjusted p",
    "name_padj": "its adjusted p",
    "first_genes": "hub genes",
    "net_change": "net change",
    "module_a": "module",
    "module_b": "with module",
}
_TITLE_GENES = 3
_MOST_MODULES = 40
_MOST_COLUMNS = 24
_CELL = (0.3, 0.2)
_LEFT, _RIGHT, _BOTTOM = 3.4, 1.9, 0.15
_LETTER_RISE = 0.052
_LEAST_HEIGHT = 1.2


def module_titles(modules: pd.DataFrame, most: int) -> pd.Series:
    """By number: the module's name, or else its hub genes."""
    titles = [
        shortened(name, most) if isinstance(name, str) else ", ".join(hubs.split(", ")[:_TITLE_GENES])
        for name, hubs in zip(modules["name"], modules["first_genes"], strict=True)
    ]
    return pd.Series(titles, modules["module"])


def trait_sections(tables: Mapping[str, pd.DataFrame]) -> list[Section]:
    """None where no trait can be tested."""
    tests = tables["traits"]
    if tests.empty:
        return []
    correlations = _strongest(tables["directions"], tests)
    padj = tests.pivot(index="module", columns="trait", values="padj")
    sizes = correlations.abs().T
    is_strongest = (sizes == sizes.groupby("trait").transform("max")).to_numpy().T
    significant = is_strongest & (
        padj.loc[correlations.index, sizes.index.get_level_values("trait")].to_numpy() < LEVEL
    )
    caption = (
        "Red modules are higher in the level, or rise with the number; blue ones are lower. A dot marks an adjusted p "
        "below 0.05 for the trait, and stands at the level that differs most."
    )
    if len(correlations) < len(padj):
        caption += f" Of {len(padj)} modules, these are the {len(correlations)} that go most with a trait."
    if correlations.columns.get_level_values("trait").nunique() < padj.shape[1]:
        caption += " Weaker traits are only in the table."
    inches = (
        _LEFT + _CELL[0] * correlations.shape[1] + _RIGHT,
        _top(correlations) + max(_CELL[1] * len(correlations), _LEAST_HEIGHT) + _BOTTOM,
    )
    paint = partial(_heat_map, correlations, significant, module_titles(tables["modules"], 44))
    text = (
        "Each module's score in the samples, against each trait. The effect is Spearman's correlation for a number, "
        "and the share of the ranks' variance for levels. A trait that picked the genes has no p-value."
    )
    table = Table(tests.drop(columns="type").head(TABLE_ROWS), HEADINGS)
    return [Section("Traits", [draw("traits", caption, inches, paint, fit=False), text, table])]


def _strongest(directions: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    """Modules by traits and levels, as many as can be read. Modules that peak in one column stand together."""
    table = directions.pivot(index="module", columns=["trait", "level"], values="correlation")
    traits = tests.sort_values("p", na_position="first", kind="stable")["trait"].unique()
    # Of two levels, each is the other's mirror image.
    levels = {trait: sorted(directions["level"][directions["trait"] == trait].unique()) for trait in traits}
    columns = [(trait, level) for trait, names in levels.items() for level in (names[1:] if len(names) == 2 else names)]
    table = table[columns[:_MOST_COLUMNS]]
    table = table.loc[table.abs().max(axis=1).nlargest(_MOST_MODULES).index]
    peaks = table.abs().to_numpy().argmax(axis=1)
    return table.iloc[np.lexsort((-table.to_numpy()[np.arange(len(table)), peaks], peaks))]


def _column_labels(correlations: pd.DataFrame) -> list[str]:
    return [shortened(f"{trait}: {level}" if level else trait, 36) for trait, level in correlations.columns]


def _top(correlations: pd.DataFrame) -> float:
    """The inches that the slanted labels need."""
    return 0.25 + _LETTER_RISE * max(map(len, _column_labels(correlations)))


def _heat_map(correlations: pd.DataFrame, significant: np.ndarray, titles: pd.Series, canvas: Canvas) -> None:
    width, height = canvas.get_size_inches()
    top = _top(correlations)
    across, down = width - _LEFT - _RIGHT, height - top - _BOTTOM
    axes = canvas.add_axes((_LEFT / width, _BOTTOM / height, across / width, down / height))
    image = axes.imshow(correlations, cmap="RdBu_r", vmin=-1, vmax=1, aspect="auto", interpolation="none")
    axes.set_axis_off()
    rows, columns = np.nonzero(significant)
    axes.scatter(columns, rows, 14, "black", edgecolors="white", linewidths=0.5)
    # Plain texts are drawn several times faster than ticks.
    for row, number in enumerate(correlations.index):
        axes.text(-0.7, row, f"{titles[number]} ({number})", ha="right", va="center", fontsize=8)
    for column, label in enumerate(_column_labels(correlations)):
        axes.text(column, -0.6, label, rotation=50, rotation_mode="anchor", va="bottom", fontsize=8)
    bar = (_LEFT + across + 0.3) / width, 1 - (top + _LEAST_HEIGHT) / height, 0.12 / width, _LEAST_HEIGHT / height
    canvas.colorbar(image, canvas.add_axes(bar), label="correlation", ticks=[-1, 0, 1])
