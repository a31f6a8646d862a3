"""The report of `analyze subnetwork`."""

from collections.abc import Mapping

import pandas as pd

from genetrellis.options.subnetwork import SubnetworkOptions
from genetrellis.reports.blocks import NetworkPicture, Report, Section, Table
from genetrellis.reports.numbers import readable
from genetrellis.reports.text import counted

_MOST_DRAWN = 20
_MOST_LINES = 400
_LIKELY = 0.5
_HEADINGS = {"padj": "adjusted p", "first_genes": "strongest genes", "name_padj": "adjusted p of the name"}
_DIRECTIONS = {"up": " that go up", "down": " that go down", "both": " that change in both directions"}


def subnetwork_report(
    options: SubnetworkOptions, tables: Mapping[str, pd.DataFrame], searched: str, *, signed: bool
) -> Report:
    """`searched` describes the scores. If they are `signed`, they can colour the genes."""
    subnetworks, genes = tables["subnetworks"], tables["genes"]
    methods = _methods(options, searched)
    if subnetworks.empty:
        text = f"No connected group of genes stands out from shuffled scores at an adjusted p of {options.padj:g}."
        return Report("no subnetworks", [Section("Subnetworks", [text])], methods)
    first = subnetworks.iloc[0]
    finding = (
        f"{len(genes):,} genes lie in {counted(len(subnetworks), 'subnetwork')}. The "
        f"strongest has {_description(first)}"
        + (f" It is most enriched for {first['name']}." if pd.notna(first["name"]) else "")
    )
    explanation = (
        "The p-value says how often shuffled scores give as strong a neighbourhood anywhere in the network. The name "
        "is the most enriched gene set, where the project has one that fits."
    )
    overview = subnetworks.drop(columns=["p", "statistic"]).dropna(axis=1, how="all")
    sections = [
        Section("Subnetworks", [finding, Table(overview, _HEADINGS, ["size"], genes=["first_genes"]), explanation])
    ]
    for _, row in subnetworks.head(_MOST_DRAWN).iterrows():
        members, edges = (table[table["subnetwork"] == row["subnetwork"]] for table in (genes, tables["edges"]))
        title = f"Subnetwork {row['subnetwork']}" + (f": {row['name']}" if pd.notna(row["name"]) else "")
        sections.append(Section(title, [_picture(row, members, edges, signed=signed)]))
    text = (
        "The probability that a gene belongs to its subnetwork comes from its own score and from its neighbours. A "
        "gene with a low one is there because it connects others. The degree counts its edges in the whole network."
    )
    members = genes.drop(columns=["subnetwork_p", "subnetwork_padj"])
    sections.append(Section("Members", [text, Table(members, bars=["probability"], genes=["gene"])]))
    return Report("connected genes with strong scores", sections, methods)


def _description(subnetwork: pd.Series) -> str:
    direction = _DIRECTIONS.get(subnetwork["direction"], "")
    return f"{subnetwork['size']} genes{direction} (adjusted p {subnetwork['padj']:.2g})."


def _picture(subnetwork: pd.Series, members: pd.DataFrame, edges: pd.DataFrame, *, signed: bool) -> NetworkPicture:
    members = members.set_index("gene")
    likely = members["probability"] >= _LIKELY
    groups = {"likely member": members.index[likely].tolist(), "less certain": members.index[~likely].tolist()}
    values = None
    if "log2fc" in members:
        values = members["log2fc"].dropna().rename("log2 fold change")
    elif signed:
        values = members["score"].dropna()
    notes = {
        gene: f"score {readable(score) or 'missing'}, probability {probability:.2f}"
        for gene, score, probability in members[["score", "probability"]].itertuples()
    }
    drawn, caption = _drawn_edges(edges, len(members)), _description(subnetwork)
    if len(drawn) < len(edges):
        caption += f" Of their {len(edges):,} interactions, {len(drawn):,} are drawn; edges.tsv has all."
    return NetworkPicture(
        {name: genes for name, genes in groups.items() if genes}, drawn, caption, notes, values=values
    )


def _drawn_edges(edges: pd.DataFrame, size: int) -> pd.DataFrame:
    """A dense complex would be a solid blot. A spanning tree keeps it connected, and each gene keeps its best edges."""
    if len(edges) <= _MOST_LINES:
        return edges[["gene", "partner"]]
    from networkx.utils import UnionFind

    edges = edges.sample(frac=1, random_state=0)
    if "score" in edges:
        edges = edges.sort_values("score", ascending=False, kind="stable")
    parts, in_tree = UnionFind(), []
    for gene, partner in zip(edges["gene"], edges["partner"], strict=True):
        in_tree.append(parts[gene] != parts[partner])
        parts.union(gene, partner)
    ends = edges[["gene", "partner"]].stack()
    is_best = (ends.groupby(ends).cumcount() < max(1, _MOST_LINES // size - 1)).groupby(level=0, sort=False).any()
    return edges.loc[is_best | pd.Series(in_tree, edges.index), ["gene", "partner"]]


def _methods(options: SubnetworkOptions, searched: str) -> str:
    return (
        f"The scores were {searched}. Their ranks were turned into normal scores, from which the trend with degree was "
        "removed. Around every gene, the neighbourhoods that a short random walk reaches were scanned for the highest "
        f"likelihood ratio. The scan was repeated on {options.permutations:,} shuffles of the scores among genes of "
        "similar degree, and p-values come from an exponential tail fitted to the shuffles' highest ratios. They were "
        "adjusted by Bonferroni's rule for the directions and the two kinds of neighbourhood. Members are connected "
        f"genes, at most {options.max_size}, that are probably active given their own and their neighbours' scores."
    )
