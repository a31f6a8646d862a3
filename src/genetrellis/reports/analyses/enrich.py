"""The report of `analyze enrich`."""

import pandas as pd

from genetrellis.reports.blocks import Block, Figure, NetworkPicture, Report, Section, Table

_DRAWN_SETS = 20
_DRAWN_GENES = 50


def enrich_report(sets: pd.DataFrame, level: float, background: str, size_limits: tuple[int, int]) -> Report:
    significant = sets[sets["padj"] < level]
    leaders = _leaders(sets, level)
    sections = []
    if len(leaders):
        sizes = significant["group"].value_counts()
        rows = leaders[["set", "collection", "size", "hits", "fold", "padj"]].assign(
            similar=leaders["set"].map(sizes) - 1, genes=leaders["genes"]
        )
        blocks: list[Block] = [
            f"{len(significant):,} sets have an adjusted p below {level:g}. Sets that share half of their hits with a "
            f"more significant set are grouped under it, which leaves {len(leaders):,}.",
            *enrichment_figures(sets, level),
            Table(rows, {"similar": "similar sets", "padj": "adjusted p"}, bars=["fold"], genes=["genes"]),
        ]
        sections += [Section("Enriched sets", blocks), Section("Sets and their genes", [_network(leaders)])]
    columns = ["set", "collection", "size", "hits", "expected", "p", "padj", "group"]
    every = Table(sets[columns], {"padj": "adjusted p", "group": "grouped under"})
    sections.append(Section("All sets", [every]))
    return Report(
        title="over-represented gene sets",
        sections=sections,
        methods=f"The list of genes and the sets were restricted to a background of {background}. Each set with "
        f"{size_limits[0]:,} to {size_limits[1]:,} genes in it was tested by the one-sided hypergeometric test, "
        "and p-values were adjusted by Benjamini and Hochberg's method within each collection, counting the sets "
        "with no hit.",
    )


def _network(sets: pd.DataFrame) -> NetworkPicture:
    edges = sets.head(8).assign(genes=lambda rows: rows["genes"].str.split(",")).explode("genes")[["set", "genes"]]
    genes = edges["genes"].value_counts().index[:_DRAWN_GENES].tolist()
    groups = {"sets": edges["set"].tolist(), "genes": genes}
    caption = "The network shows the most significant sets, and the genes that they share."
    lines = {"is in the set": edges}
    return NetworkPicture(groups, edges.head(0), caption, other_lines=lines, not_genes=groups["sets"])


def enrichment_figures(sets: pd.DataFrame, level: float) -> list[Figure]:
    """None where no set is enriched."""
    table = sets.reset_index(drop=True)
    drawn = _leaders(table, level).index[:_DRAWN_SETS].tolist()
    data = {"table": table[["set", "collection", "id", "hits", "fold", "padj", "genes"]], "sets": drawn}
    dots = "The figure shows the most significant set of each group. The area of a dot is the number of hits."
    grid = "The figure shows the genes that are in the largest number of those sets."
    figures = [
        Figure("dots", "gene_sets.dots", dots, data),
        Figure("genes_by_set", "gene_sets.genes_by_set", grid, data),
    ]
    return figures if drawn else []


def _leaders(sets: pd.DataFrame, level: float) -> pd.DataFrame:
    return sets[(sets["padj"] < level) & (sets["set"] == sets["group"])].drop_duplicates("set")
