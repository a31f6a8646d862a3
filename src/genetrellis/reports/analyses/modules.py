"""The report of `analyze modules`."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure as Canvas

from genetrellis.options.modules import ModuleOptions
from genetrellis.reports.blocks import Block, NetworkPicture, Report, Section, Table
from genetrellis.reports.citations import KMF_PAPER
from genetrellis.reports.figures.colours import BLUE, GREY, SKY, VERMILION
from genetrellis.reports.figures.drawing import draw, shortened

_TABLE_ROWS = 300
_PIXELS = 600
_DRAWN_GENES = 60
_HEADINGS = {
    "padj": "adjusted p",
    "name_padj": "its adjusted p",
    "first_genes": "first genes",
    "net_change": "net change",
}


def modules_report(
    options: ModuleOptions,
    tables: Mapping[str, pd.DataFrame],
    similarity: np.ndarray,
    order: np.ndarray,
    control: str | None,
    choices: Mapping[str, object],
) -> Report:
    """`order` lists the rows of `similarity` as the table of genes does."""
    modules = tables["modules"]
    matrix = "The similarity of the genes' profiles, by module and by rank within it."
    network = "Thicker lines are stronger interactions; red ones exceed what the two modules' centralities predict."
    blocks: list[Block] = [
        "A module's centrality is the sum of its interactions, and its name the most enriched gene set.",
        Table(modules, _HEADINGS, bars=["size", "centrality"]),
        draw("similarity", matrix, (6.6, 5.6), partial(_similarity, similarity, order, modules["size"])),
        draw(
            "network",
            network,
            (10, 6 if len(modules) > 2 else 1),
            partial(_network, modules, tables["interactions"]),
            fit=False,
        ),
    ]
    sections = [Section("Modules", blocks), Section("Their first genes", [_members(tables)])]
    if "differences" in tables:
        sections.append(_differences(tables, len(modules), control))
    if len(tables["traits"]):
        text = (
            "Each module's score in the samples, against each trait. The effect is Spearman's correlation for a "
            "number, and the share of the ranks' variance for levels. A trait that picked the genes has no p-value."
        )
        sections.append(Section("Traits", [text, Table(tables["traits"].head(_TABLE_ROWS), _HEADINGS)]))
    if "stability" in tables:
        caption = (
            "How well modules recur between halves of the samples: 0 is chance, 1 is exactly. The line is the choice."
        )
        figure = draw("stability", caption, (6, 3), partial(_stability, tables["stability"], len(modules)))
        sections.append(Section("The number of modules", [figure]))
    if "selection" in tables:
        text = f"The candidates' probabilities of belonging in a regression of {options.phenotype}."
        sections.append(
            Section("Selected genes", [text, Table(tables["selection"].head(_TABLE_ROWS), bars=["inclusion"])])
        )
    return Report("modules and their interactions", sections, _methods(options, choices), [KMF_PAPER])


def _members(tables: Mapping[str, pd.DataFrame]) -> NetworkPicture:
    modules = tables["modules"]
    genes = tables["genes"].groupby("module").head(max(2, _DRAWN_GENES // len(modules)))
    titles = {number: f"module {number}" for number in modules["module"]}
    pairs = tables["interactions"].head(len(modules))
    edges = [
        *zip(genes["gene"], genes["module"].map(titles), [0.1 * pairs["strength"].max()] * len(genes), strict=True),
        *zip(pairs["module_a"].map(titles), pairs["module_b"].map(titles), pairs["strength"], strict=True),
    ]
    groups = {titles[number]: [titles[number], *rows["gene"]] for number, rows in genes.groupby("module")}
    notes = dict(zip(titles.values(), modules["name"].fillna(""), strict=True))
    return NetworkPicture(
        groups, pd.DataFrame(edges), "Each module's first genes, and the strongest interactions.", notes
    )


def _methods(options: ModuleOptions, choices: Mapping[str, object]) -> str:
    text = "Genes were selected by spike-and-slab regression of the phenotype. " * bool(options.phenotype)
    text += "Batches were regressed out. " * bool(options.batch)
    text += (
        f"The RBF kernel of the standardised genes was factorised by KMF (prior: {choices['prior']}, alpha "
        f"{choices['alpha']}, beta {choices['beta']}), keeping the best of {options.restarts} starts."
    )
    if options.by:
        text += (
            " Genes were centred within each condition, which was then refitted on the pooled modules and brought to "
            f"their scale. p-values come from {options.permutations:,} shuffles of the conditions."
        )
    return text


def _differences(tables: Mapping[str, pd.DataFrame], modules: int, control: str | None) -> Section:
    blocks: list[Block] = []
    for number, (condition, pairs) in enumerate(tables["differences"].groupby("condition"), 1):
        caption = f"Interactions in {condition} less those in {control}. A star marks an adjusted p below 0.05."
        blocks.append(draw(f"differences_{number}", caption, (5.6, 4.6), partial(_changes, pairs, modules)))
    blocks += [
        "The modules whose interactions change most.",
        Table(tables["module_changes"], _HEADINGS, bars=["change"]),
    ]
    shifts = Table(tables["gene_shifts"].head(_TABLE_ROWS), _HEADINGS)
    return Section(
        "Differences between conditions", [*blocks, "Genes that rise (above 0) or fall in their module.", shifts]
    )


def _similarity(similarity: np.ndarray, order: np.ndarray, sizes: pd.Series, canvas: Canvas) -> None:
    axes, shown, ends = canvas.subplots(), order[:: 1 + len(order) // _PIXELS], sizes.cumsum()
    values = similarity[np.ix_(shown, shown)]
    np.fill_diagonal(values, 1)
    extent = (0, len(order), len(order), 0)
    image = axes.imshow(
        values, cmap="Blues", vmin=0, vmax=np.quantile(values, 0.99), extent=extent, interpolation="none"
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(ends - sizes / 2, map(str, range(1, len(sizes) + 1)), fontsize=8)
    axes.hlines(ends, 0, len(order), GREY, linewidth=0.6)
    axes.vlines(ends, 0, len(order), GREY, linewidth=0.6)
    axes.tick_params(length=0)
    canvas.colorbar(image, label="similarity", shrink=0.6)


def _network(modules: pd.DataFrame, pairs: pd.DataFrame, canvas: Canvas) -> None:
    axes = canvas.add_axes((0, 0, 1, 1), xlim=(-2.15, 2.15), ylim=(-1.29, 1.29))
    axes.set_axis_off()
    angles = np.pi / 2 - 2 * np.pi * (np.arange(len(modules)) + 0.5) / len(modules)
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    pairs = pairs.head(4 * len(modules))[::-1]
    lines = places[pairs[["module_a", "module_b"]].to_numpy() - 1]
    widths = 0.3 + 6 * (pairs["strength"] / (pairs["strength"].max() or 1)) ** 2
    axes.add_collection(
        LineCollection(lines, linewidths=widths, colors=np.where(pairs["excess"] > 1e-3, VERMILION, GREY).tolist())
    )
    axes.scatter(*places.T, 250 + 700 * modules["size"] / modules["size"].max(), SKY, edgecolors=BLUE, zorder=3)
    for (x, y), module in zip(places, modules.itertuples(), strict=True):
        axes.text(x, y, str(module.module), ha="center", va="center", weight="bold")
        label = module.name if isinstance(module.name, str) else module.first_genes
        axes.text(
            1.1 * x + np.copysign(0.05, x),
            1.15 * y,
            shortened(label, 28),
            ha="left" if x > 0 else "right",
            va="center",
            fontsize=8,
        )


def _changes(pairs: pd.DataFrame, modules: int, canvas: Canvas) -> None:
    axes, change = canvas.subplots(), np.zeros((modules, modules))
    for pair in pairs.itertuples():
        for first, second in ((pair.module_a, pair.module_b), (pair.module_b, pair.module_a)):
            change[first - 1, second - 1] = pair.difference
            if pair.padj < 0.05:
                axes.plot(first - 1, second - 1, "*", color="black", markeredgecolor="white", markersize=11)
    reach = np.abs(change).max() or 1
    canvas.colorbar(axes.imshow(change, cmap="RdBu_r", vmin=-reach, vmax=reach), label="change in strength", shrink=0.7)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(range(modules), map(str, range(1, modules + 1)))
        axis.set_label_text("module")


def _stability(table: pd.DataFrame, chosen: int, canvas: Canvas) -> None:
    axes = canvas.subplots()
    axes.plot(table["modules"], table["stability"], "o-")
    axes.axvline(chosen, color=VERMILION)
    axes.set(xlabel="modules", ylabel="stability", ylim=(min(0, table["stability"].min()), 1.03))
    axes.locator_params(axis="x", integer=True)
