"""The report of `analyze modules`."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from genetrellis.options.modules import ModuleOptions
from genetrellis.reports.analyses.module_traits import HEADINGS, LEVEL, module_titles, trait_sections
from genetrellis.reports.blocks import Block, Figure, NetworkPicture, Report, Section, Table
from genetrellis.reports.citations import KMF_PAPER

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
            "Hub genes are the genes with the highest membership in a module. Stability says how well the module is "
            "found again in half of the samples, from 0 (not at all) to 1 (exactly). Its name is the most enriched "
            "gene set, and its centrality is the sum of its absolute interactions."
        )
        columns = ["module", "size", "stability", "first_genes", "name", "name_padj", "centrality"]
        table = Table(
            modules[columns].dropna(axis=1, how="all"), HEADINGS, bars=["size", "stability"], genes=["first_genes"]
        )
        sections += [Section("Modules", [_finding(tables), table, text]), *trait_sections(tables)]
        sections.append(Section("Their genes", [_similarity_map(tables, similarity), _hubs(tables)]))
    if len(modules) > 1:
        text = (
            "The table has all pairs of modules, with the strongest interaction first. The excess is the part of the "
            "strength that the centralities of the two modules do not predict."
        )
        pairs = Table(tables["interactions"], HEADINGS)
        sections.append(Section("Interactions", [interactions_figure(tables), text, pairs]))
    if "differences" in tables:
        sections.append(_differences(tables, control))
    if "selection" in tables:
        text = f"The table gives the probability that each gene is included in a regression of {options.phenotype}."
        sections.append(
            Section("Selected genes", [text, Table(tables["selection"], bars=["inclusion"], genes=["gene"])])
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
            f" Traits are associated with {linked['module'].nunique()} of them. Most clearly, module {best['module']} "
            f"({module_titles(modules)[best['module']]}) {how} {best['trait']} (adjusted p {best['padj']:.2g})."
        )
    elif len(tests):
        text += " None is associated with a tested trait at an adjusted p below 0.05."
    return text


def _similarity_map(tables: Mapping[str, pd.DataFrame], similarity: _Similarity) -> Figure:
    count, members = len(tables["modules"]), tables["members"]
    each = _MAPPED_GENES // min(count, _DRAWN_MODULES)
    shown = members[(members["module"] <= _DRAWN_MODULES) & (members["rank"] <= each)]
    which = "each module" if count <= _DRAWN_MODULES else f"the first {_DRAWN_MODULES} modules"
    caption = (
        f"The figure shows the correlations of the genes with the highest membership in {which}, with at most {each} "
        "genes of each."
    )
    data = {"correlations": similarity(shown["gene"]).astype(np.float16), "sizes": shown.groupby("module").size()}
    return Figure("similarity", "modules.similarity", caption, data)


def _hubs(tables: Mapping[str, pd.DataFrame]) -> NetworkPicture:
    modules, members, pairs = tables["modules"].head(_COLOURED_MODULES), tables["members"], tables["interactions"]
    genes = members[(members["module"] <= len(modules)) & (members["rank"] <= _LINKED_GENES // len(modules))]
    titles = {number: f"module {number}" for number in modules["module"]}
    pairs = pairs[pairs["module_b"] <= len(modules)].head(len(modules))
    lines = {
        "hub gene of the module": genes[["gene"]].assign(module=genes["module"].map(titles)),
        "modules that interact": pairs[["module_a", "module_b"]].map(titles.get).assign(strength=pairs["strength"]),
    }
    groups = {titles[number]: [titles[number], *rows["gene"]] for number, rows in genes.groupby("module")}
    notes = dict(zip(titles.values(), modules["name"].fillna(""), strict=True))
    which = "each module" if len(modules) == len(tables["modules"]) else f"the first {len(modules)} modules"
    caption = f"The network shows the hub genes of {which}, and the strongest interactions."
    return NetworkPicture(groups, pd.DataFrame(), caption, notes, lines, not_genes=titles.values())


def interactions_figure(tables: Mapping[str, pd.DataFrame]) -> Figure:
    modules, pairs = _leading(tables["modules"], tables["interactions"])
    caption = (
        "Thicker lines are stronger interactions. Red lines join modules that rise together, and blue lines join "
        "modules that move in opposite directions."
    )
    if len(modules) < len(tables["modules"]):
        caption += f" These are the {len(modules)} modules with the strongest interactions."
    pairs = pairs.head(2 * len(modules))
    strengths = pairs["strength"] / max(_STRONG, pairs["strength"].abs().max())
    data = {
        "modules": modules[["module", "size"]].assign(title=module_titles(modules).to_numpy()),
        "pairs": pairs[["module_a", "module_b"]].assign(strength=strengths),
    }
    return Figure("network", "modules.ring", caption, data)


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
            f"from {options.permutations:,} permutations of the conditions."
        )
    return " ".join(sentences)


def _differences(tables: Mapping[str, pd.DataFrame], control: str | None) -> Section:
    blocks: list[Block] = []
    for number, (condition, all_pairs) in enumerate(tables["differences"].groupby("condition"), 1):
        modules, pairs = _leading(tables["modules"], all_pairs)
        caption = (
            f"The figure shows the interactions in {condition} minus those in {control}. A star marks an adjusted p "
            "below 0.05."
        )
        if len(pairs) < len(all_pairs):
            caption += f" These are the {len(modules)} modules with the clearest changes."
        changes = pairs[["module_a", "module_b", "difference"]].assign(significant=pairs["padj"] < LEVEL)
        data = {"pairs": changes, "modules": modules["module"].tolist()}
        blocks.append(Figure(f"differences_{number}", "modules.changes", caption, data))
    blocks += [
        "The table lists the modules whose interactions change most.",
        Table(tables["module_changes"], HEADINGS, bars=["change"]),
        "The table lists the genes whose rank in their module rises (above 0) or falls.",
        Table(tables["gene_shifts"], HEADINGS, genes=["gene"]),
    ]
    return Section("Differences between conditions", blocks)
