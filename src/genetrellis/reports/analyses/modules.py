"""The report of `analyze modules`."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure as Canvas

from genetrellis.options.modules import ModuleOptions
from genetrellis.reports.analyses.module_traits import HEADINGS, LEVEL, TABLE_ROWS, module_titles, trait_sections
from genetrellis.reports.blocks import Block, Figure, NetworkPicture, Report, Section, Table
from genetrellis.reports.citations import KMF_PAPER
from genetrellis.reports.figures.colours import BLUE, GREY, SKY, VERMILION
from genetrellis.reports.figures.drawing import draw

_STRONG = 0.5
_DRAWN_MODULES = 24
_MAPPED_GENES = 360
_COLOURED_MODULES = 8
_LINKED_GENES = 60
_Similarity = Callable[[pd.Series], np.ndarray]


def modules_report(
    options: ModuleOptions,
    tables: Mapping[str, pd.DataFrame],
    similarity: _Similarity,
    control: str | None,
    choices: Mapping[str, object],
) -> Report:
    """`similarity` gives the correlations of the genes that it is given."""
    modules, sections = tables["modules"], []
    if len(modules):
        text = (
            "Hub genes are a module's strongest members. Stability says how well it recurs in halves of the samples, "
            "from 0 (not at all) to 1 (exactly). Its name is the most enriched gene set, and its centrality the summed "
            "size of its interactions."
        )
        columns = ["module", "size", "stability", "first_genes", "name", "name_padj", "centrality"]
        table = Table(modules[columns].dropna(axis=1, how="all"), HEADINGS, bars=["size", "stability"])
        sections += [Section("Modules", [_finding(tables), table, text]), *trait_sections(tables)]
        sections.append(Section("Their genes", [_similarity_map(tables, similarity), _hubs(tables)]))
    if len(modules) > 1:
        text = "The strongest pairs. The excess is what the two modules' centralities do not predict."
        pairs = Table(tables["interactions"].head(TABLE_ROWS), HEADINGS)
        sections.append(Section("Interactions", [_interactions(tables), text, pairs]))
    if "differences" in tables:
        sections.append(_differences(tables, control))
    if "selection" in tables:
        text = f"The candidates' probabilities of belonging in a regression of {options.phenotype}."
        sections.append(
            Section("Selected genes", [text, Table(tables["selection"].head(TABLE_ROWS), bars=["inclusion"])])
        )
    title = "modules and their interactions" if len(modules) else "no modules"
    return Report(title, sections, _methods(options, choices), [KMF_PAPER])


def _finding(tables: Mapping[str, pd.DataFrame]) -> str:
    modules, tests = tables["modules"], tables["traits"].dropna(subset="p")
    several = (tables["members"]["gene"].value_counts() > 1).sum()
    text = (
        f"The modules have {modules['size'].min():,} to {modules['size'].max():,} genes"
        if modules["size"].nunique() > 1
        else f"Each module has {modules['size'].max():,} genes"
    )
    text += f", and {several:,} genes are in several." if several else "."
    if len(linked := tests[tests["padj"] < LEVEL]):
        best = linked.iloc[0]
        how = f"{best['direction']} with" if best["type"] == "number" else f"is {best['direction']}, by"
        text += (
            f" Traits go with {linked['module'].nunique()} of them. Most clearly, module {best['module']} "
            f"({module_titles(modules, 80)[best['module']]}) {how} {best['trait']} (adjusted p {best['padj']:.2g})."
        )
    elif len(tests):
        text += " None goes with a tested trait at an adjusted p below 0.05."
    return text


def _similarity_map(tables: Mapping[str, pd.DataFrame], similarity: _Similarity) -> Figure:
    count, members = len(tables["modules"]), tables["members"]
    each = _MAPPED_GENES // min(count, _DRAWN_MODULES)
    shown = members[(members["module"] <= _DRAWN_MODULES) & (members["rank"] <= each)]
    which = "each module" if count <= _DRAWN_MODULES else f"the first {_DRAWN_MODULES} modules"
    caption = f"The correlations of the strongest members of {which}, at most {each} of each."
    return draw("similarity", caption, (6.6, 5.6), partial(_correlations, similarity, shown), fit=False)


def _hubs(tables: Mapping[str, pd.DataFrame]) -> NetworkPicture:
    modules, members, pairs = tables["modules"].head(_COLOURED_MODULES), tables["members"], tables["interactions"]
    genes = members[(members["module"] <= len(modules)) & (members["rank"] <= _LINKED_GENES // len(modules))]
    titles = {number: f"module {number}" for number in modules["module"]}
    pairs = pairs[pairs["module_b"] <= len(modules)].head(len(modules))
    strengths = _relative_strengths(pairs)
    edges = [
        *zip(genes["gene"], genes["module"].map(titles), [0.1] * len(genes), strict=True),
        *zip(pairs["module_a"].map(titles), pairs["module_b"].map(titles), strengths, strict=True),
    ]
    groups = {titles[number]: [titles[number], *rows["gene"]] for number, rows in genes.groupby("module")}
    notes = dict(zip(titles.values(), modules["name"].fillna(""), strict=True))
    which = "each module" if len(modules) == len(tables["modules"]) else f"the first {len(modules)} modules"
    return NetworkPicture(
        groups, pd.DataFrame(edges), f"The hub genes of {which}, and the strongest interactions.", notes
    )


def _interactions(tables: Mapping[str, pd.DataFrame]) -> Figure:
    modules, pairs = _leading(tables["modules"], tables["interactions"])
    caption = (
        "Thicker lines are stronger interactions. Red lines join modules that rise together, and blue ones opposites."
    )
    if len(modules) < len(tables["modules"]):
        caption += f" These are the {len(modules)} modules with the strongest interactions."
    inches = (10, 6 if len(modules) > 2 else 1)
    return draw("network", caption, inches, partial(_network, modules, pairs), fit=False)


def _relative_strengths(pairs: pd.DataFrame) -> pd.Series:
    return pairs["strength"].abs() / max(_STRONG, pairs["strength"].abs().max())


def _leading(modules: pd.DataFrame, pairs: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """As many modules of the first pairs as a figure can name, and the pairs among them."""
    ends = pairs[["module_a", "module_b"]]
    numbers = pd.unique(ends.to_numpy().ravel())[:_DRAWN_MODULES]
    return modules[modules["module"].isin(numbers)], pairs[ends.isin(numbers).all(axis=1)]


def _methods(options: ModuleOptions, choices: Mapping[str, object]) -> str:
    sentences = ["Batches were regressed out."] if options.batch else []
    if options.phenotype:
        sentences.append("Genes were selected by spike-and-slab regression of the phenotype.")
    weights = f"prior: {choices['prior']}, alpha {choices['alpha']:.3g}, beta {choices['beta']:.3g}"
    if options.similarity == "rbf":
        sentences.append(
            f"The RBF kernel of the standardised genes was factorised by KMF ({weights}), keeping the best of "
            f"{options.restarts} starts."
        )
    else:
        sentences.append(
            "Genes were compared by their cosine in the whitened principal components that exceed noise, and the "
            f"sparse similarity of nearest genes was factorised by KMF ({weights}). Interactions were fitted to the "
            "genes' correlations."
        )
    sentences.append(
        f"The number of modules was {'given, and not validated' if options.modules else 'chosen from the data'}. A "
        "module's stability is its best Jaccard index with a module found in half of the samples, without the prior, "
        "averaged over both halves."
    )
    if options.by:
        sentences.append(
            "Genes were centred within each condition, which was then refitted on the pooled modules. p-values come "
            f"from {options.permutations:,} shuffles of the conditions."
        )
    return " ".join(sentences)


def _differences(tables: Mapping[str, pd.DataFrame], control: str | None) -> Section:
    blocks: list[Block] = []
    for number, (condition, all_pairs) in enumerate(tables["differences"].groupby("condition"), 1):
        modules, pairs = _leading(tables["modules"], all_pairs)
        caption = f"Interactions in {condition} less those in {control}. A star marks an adjusted p below 0.05."
        if len(pairs) < len(all_pairs):
            caption += f" These are the {len(modules)} modules with the clearest changes."
        paint = partial(_changes, pairs, pd.Index(modules["module"]))
        blocks.append(draw(f"differences_{number}", caption, (6.6, 5.6), paint, fit=False))
    blocks += [
        "The modules whose interactions change most.",
        Table(tables["module_changes"].head(TABLE_ROWS), HEADINGS, bars=["change"]),
        "Genes that rise (above 0) or fall in their module.",
        Table(tables["gene_shifts"].head(TABLE_ROWS), HEADINGS),
    ]
    return Section("Differences between conditions", blocks)


def _module_matrix(canvas: Canvas, values: np.ndarray, sizes: pd.Series, reach: float, meaning: str) -> Axes:
    """`sizes` gives, by module, how many of the rows and columns are its own."""
    axes, ends, total = canvas.add_axes((0.06, 0.06, 0.77, 0.91)), sizes.cumsum(), len(values)
    image = axes.imshow(
        values, cmap="RdBu_r", vmin=-reach, vmax=reach, extent=(0, total, total, 0), interpolation="none"
    )
    axes.set_axis_off()
    for number, middle in (ends - sizes / 2).items():
        axes.text(-0.01 * total, middle, str(number), ha="right", va="center", fontsize=7)
        axes.text(middle, 1.01 * total, str(number), ha="center", va="top", fontsize=7)
    axes.hlines([0, *ends], 0, total, GREY, linewidth=0.5)
    axes.vlines([0, *ends], 0, total, GREY, linewidth=0.5)
    canvas.colorbar(image, canvas.add_axes((0.86, 0.3, 0.02, 0.4)), label=meaning)
    return axes


def _correlations(similarity: _Similarity, members: pd.DataFrame, canvas: Canvas) -> None:
    _module_matrix(canvas, similarity(members["gene"]), members.groupby("module").size(), 1, "correlation")


def _changes(pairs: pd.DataFrame, numbers: pd.Index, canvas: Canvas) -> None:
    first, second = (numbers.get_indexer(pairs[end]) for end in ("module_a", "module_b"))
    change = np.zeros((len(numbers), len(numbers)))
    change[first, second] = change[second, first] = pairs["difference"]
    axes = _module_matrix(canvas, change, pd.Series(1, numbers), np.abs(change).max() or 1, "change in strength")
    stars = np.column_stack([first, second])[pairs["padj"] < LEVEL] + 0.5
    axes.scatter(*np.vstack([stars, stars[:, ::-1]]).T, 110, "black", marker="*", edgecolors="white")


def _network(modules: pd.DataFrame, pairs: pd.DataFrame, canvas: Canvas) -> None:
    axes = canvas.add_axes((0, 0, 1, 1), xlim=(-2.15, 2.15), ylim=(-1.29, 1.29))
    axes.set_axis_off()
    angles = np.pi / 2 - 2 * np.pi * (np.arange(len(modules)) + 0.5) / len(modules)
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    pairs = pairs.head(2 * len(modules))[::-1]
    lines = places[modules["module"].to_numpy().searchsorted(pairs[["module_a", "module_b"]].to_numpy())]
    widths = 0.3 + 6 * _relative_strengths(pairs) ** 2
    axes.add_collection(
        LineCollection(lines, linewidths=widths, colors=np.where(pairs["strength"] > 0, VERMILION, BLUE).tolist())
    )
    axes.scatter(*places.T, 250 + 500 * modules["size"] / modules["size"].max(), SKY, edgecolors=BLUE, zorder=3)
    for (x, y), (number, title) in zip(places, module_titles(modules, 32).items(), strict=True):
        axes.text(x, y, str(number), ha="center", va="center", weight="bold")
        axes.text(
            1.1 * x + np.copysign(0.05, x),
            1.15 * y,
            title,
            ha="left" if x > 0 else "right",
            va="center",
            fontsize=8,
        )
