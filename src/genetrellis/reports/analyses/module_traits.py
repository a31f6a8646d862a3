"""The modules against the samples' traits, in the reports of `analyze modules` and `analyze preservation`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from genetrellis.reports.blocks import Figure, Section, Table

LEVEL = 0.05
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


def module_titles(modules: pd.DataFrame) -> pd.Series:
    """By number: the module's name, or else its hub genes."""
    titles = [
        name if isinstance(name, str) else ", ".join(hubs.split(", ")[:_TITLE_GENES])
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
        "Red means that a module is higher in this level of the trait, or rises with a numeric trait. Blue means the "
        "opposite. A dot marks an adjusted p below 0.05 for the trait, and is drawn at the level that differs most."
    )
    if len(correlations) < len(padj):
        caption += f" Of {len(padj)} modules, these are the {len(correlations)} that are most associated with a trait."
    if correlations.columns.get_level_values("trait").nunique() < padj.shape[1]:
        caption += " Weaker traits are only in the table."
    data = {
        "correlations": correlations.to_numpy(),
        "significant": significant,
        "titles": module_titles(tables["modules"])[correlations.index],
        "columns": [f"{trait}: {level}" if level else trait for trait, level in correlations.columns],
    }
    text = (
        "Each module's score is tested against each trait. For a numeric trait, the effect is Spearman's "
        "correlation. For a factor, it is the share of the variance of the ranks that its levels explain. A trait "
        "that was used to select the genes has no p-value."
    )
    table = Table(tests.drop(columns="type"), HEADINGS)
    return [Section("Traits", [Figure("traits", "modules.traits", caption, data), text, table])]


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
