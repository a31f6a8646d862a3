"""The report of `analyze prioritize`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from genetrellis.options.prioritize import PrioritizeOptions
from genetrellis.reports.blocks import NetworkPicture, Report, Section, Table
from genetrellis.reports.citations import OVERLAP_PAPER

_NAMED_SEEDS = 8
_DRAWN_CANDIDATES = 30
_HEADINGS = {
    "candidate_rank": "candidate rank",
    "degree": "neighbours",
    "padj": "adjusted p",
    "auprc": "AUPRC",
    "recall_100": "found in the top 100",
    "auprc_error": "standard error",
    "heaviest_seeds": "seeds that weigh most",
}
_METHODS = {
    "overlap": "The similarity of two genes is the mean of the Jaccard and the Dice index of their neighbours, and a "
    "gene's score is the sum of its similarity to every seed other than itself.",
    "diffusion": "A gene's score is the heat that reaches it from the seeds along paths of up to eight edges, by a "
    "symmetrically normalised adjacency matrix.",
    "supervised": "A gene's score is its label as predicted by ridge regression on normalised rows of the adjacency "
    "matrix, with the seeds as one class and all other genes as the other.",
    "consensus": "Overlap, diffusion, ridge regression and their recovery of the seeds themselves were combined by "
    "small neural networks, trained beforehand on other gene sets. A score is a multiple of the average gene's.",
}


def prioritize_report(options: PrioritizeOptions, tables: Mapping[str, pd.DataFrame], hits: pd.DataFrame) -> Report:
    sections = [_candidates(hits, tables["support"])]
    if len(tables["support"]):
        sections.append(Section("Candidates and their seeds", [_network(hits, tables["support"])]))
    if "validation" in tables:
        sections.append(_validation(tables["validation"], verdict(tables["validation"], options.method)))
    return _report(options, "genes", [*sections, _seeds(tables["seeds"]), _ranking(tables["genes"], options.method)])


def each_set_report(options: PrioritizeOptions, overview: pd.DataFrame, validation: pd.DataFrame | None) -> Report:
    rows = Table(overview, _HEADINGS, bars=["seeds"], genes=["candidates", "heaviest_seeds"])
    sections = [Section("Sets", ["The table lists the top candidates for each set.", rows])]
    if validation is not None:
        means = validation.groupby("method")[["auprc", "recall_100"]].mean().sort_values("auprc", ascending=False)
        sections.append(_validation(means.reset_index(), "These are means over the sets."))
    return _report(options, "candidates for each set,", sections)


def verdict(validation: pd.DataFrame, used: str) -> str:
    """Which method suits the seeds, in a sentence."""
    table = validation.set_index("method")
    best = table["auprc"].drop("degree").idxmax()

    def leads(other: str) -> bool:
        return table["auprc"][best] - table["auprc"][other] > np.hypot(*table["auprc_error"][[best, other]])

    figures = f"AUPRC {table['auprc'][best]:.2g}, against {table['auprc']['degree']:.2g} for degree alone"
    if not leads("degree") or table["recall_100"][best] == 0:
        return f"No method recovers hidden seeds clearly better than degree ({figures}): do not trust this ranking."
    if best == used:
        return f"The {used} method suits these seeds best ({figures})."
    margin = "" if leads(used) else ", though within the folds' noise"
    return f"--method {best} suits these seeds best ({figures} and {table['auprc'][used]:.2g} for {used}{margin})."


def _report(options: PrioritizeOptions, what: str, sections: list[Section]) -> Report:
    methods = (
        f"The network was treated as undirected, without self-loops or parallel edges. {_METHODS[options.method]} "
        "Tied genes have the same rank."
    )
    if options.weighs_edges:
        methods += " The edges' scores, if the network has any, served as their weights."
    if options.weights:
        methods += " Each seed counts in proportion to its weight."
    if options.validation:
        methods += (
            f" For validation the seeds were split into up to {options.folds} folds, and each fold was hidden in turn."
        )
    if options.draws:
        methods += (
            f" p-values compare each score with those under {options.draws:,} random seed sets of similar degrees."
        )
        methods += (
            " Where few of them scored as high, p was computed from the distribution of the sum over all such sets."
            if options.method in ("overlap", "diffusion") and not options.weights
            else " A score above all of them was compared with how far the other genes' highest draws stood out."
        )
    title = f"{what} ranked by {'a supervised model' if options.method == 'supervised' else options.method}"
    return Report(title, sections, methods, [OVERLAP_PAPER])


def _candidates(hits: pd.DataFrame, support: pd.DataFrame) -> Section:
    lifted_by = _with_shares(support["seed"], support["share"]).groupby(support["gene"]).agg(", ".join)
    columns = [column for column in ("candidate_rank", "gene", "score", "degree", "p", "padj") if column in hits]
    text = (
        "The table lists the top genes that are not seeds. Each is shown with the seeds that contribute most to its "
        "score, and their share of all contributions."
    )
    if "p" in hits:
        text += (
            " A gene with a high p scores as well for random seeds of similar degrees. It is a hub, and is not "
            "specific to your seeds."
        )
    rows = hits[columns].assign(seeds=hits["gene"].map(lifted_by))
    table = Table(rows, {**_HEADINGS, "seeds": "seeds that contribute most"}, bars=["score"], genes=["gene", "seeds"])
    return Section("Top candidates", [text, table])


def _network(hits: pd.DataFrame, support: pd.DataFrame) -> NetworkPicture:
    top = hits.head(_DRAWN_CANDIDATES)
    pairs = support[support["gene"].isin(top["gene"])].groupby("gene").head(3)
    lines, interacts = pairs[["gene", "seed", "share"]], pairs["interacts"]
    notes = {gene: f"candidate {rank:.0f}" for gene, rank in zip(top["gene"], top["candidate_rank"], strict=True)}
    caption = (
        f"The network shows the top {len(top)} candidates. Each is joined to the three seeds that contribute most to "
        "its score."
    )
    groups = {"candidates": top["gene"].tolist(), "seeds": pairs["seed"].tolist()}
    return NetworkPicture(groups, lines[interacts], caption, notes, {"linked through other genes": lines[~interacts]})


def _validation(table: pd.DataFrame, conclusion: str) -> Section:
    text = (
        "One fold of the seeds was hidden at a time, and the remaining seeds were used to find it among all other "
        f"genes. {conclusion}"
    )
    rows = table.filter(["method", "auprc", "auprc_error", "recall_100"])
    return Section("How far to trust the list", [text, Table(rows, _HEADINGS, bars=["auprc", "recall_100"])])


def _seeds(seeds: pd.DataFrame) -> Section:
    keys = ["set", "collection"]
    top = seeds[seeds["weight"] > 0].groupby(keys).head(_NAMED_SEEDS)
    named = _with_shares(top["seed"], top["weight"], ".1%").groupby([top[key] for key in keys]).agg(", ".join)
    rows = seeds.groupby(keys).agg(seeds=("weight", "count"), weight=("weight", "sum")).assign(heaviest_seeds=named)
    rows = rows.sort_values("weight", ascending=False).reset_index().replace({"set": {"": "--seeds"}})
    text = (
        "A seed's weight is its share of all contributions to the top candidates. Sets that have the same seeds "
        "share the weight of those seeds."
    )
    return Section("Seeds", [text, Table(rows, _HEADINGS, bars=["weight"], genes=["heaviest_seeds"])])


def _ranking(ranking: pd.DataFrame, method: str) -> Section:
    rows = ranking[["rank", "gene", "score", "candidate_rank", "degree"]].assign(
        seed=ranking["seed"].map({True: "seed"})
    )
    text = "The table has every gene of the network."
    if method == "overlap":
        text += (
            " A seed is scored by the other seeds alone, so seeds that rank high show that they belong together: "
            f"their median rank is {ranking['rank'][ranking['seed']].median():,.0f}."
        )
    return Section("The ranking, seeds included", [text, Table(rows, _HEADINGS, bars=["score"], genes=["gene"])])


def _with_shares(names: pd.Series, shares: pd.Series, style: str = ".0%") -> pd.Series:
    texts = [f"{name}\N{NO-BREAK SPACE}{share:{style}}" for name, share in zip(names, shares, strict=True)]
    return pd.Series(texts, names.index, dtype="str")
