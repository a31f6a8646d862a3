"""What the project knows of genes. `genetrellis gene` asks each entry about one gene, and the gene page about all.

An entry's facts are tables whose index holds the genes. `reports/gene.py` says how they are shown.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from genetrellis.queries.datasets import pull_measured_genes, pull_positions, pull_samples, pull_values
from genetrellis.queries.edges import Edges
from genetrellis.queries.entries import Entry, finished_entries
from genetrellis.queries.facts import HIDDEN_LISTS, pull_facts
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import pull_edges, pull_genes
from genetrellis.workflows.selection.trait_types import as_levels
from genetrellis.workflows.store.findings import Findings

Facts = dict[str, pd.DataFrame]

_MOST_GROUPS = 8
_QUANTILES = {"median": 0.5, "quartile_1": 0.25, "quartile_3": 0.75}
_QUERIES = {
    "Collection": ["sets"],
    "Ontology": ["sets"],
    "Annotation": ["places"],
    "Network": ["neighbours"],
    "modules": ["modules"],
    "subnetwork": ["subnetworks"],
    "biomarkers": ["pairs"],
    "enhancers": ["enhancers"],
    "motifs": ["motifs", "sites"],
    **{method: ["significant_in"] for method in ("gsea", "enrich", "associate")},
}


def stored_facts(graph: Graph, entry: Entry, gene: str | None = None) -> Facts:
    """From the graph, for one gene or for all."""
    if entry.kind == "Dataset":
        return _stored_expression(graph, entry, gene)
    if entry.kind == "Network" and gene is None:
        genes = pull_genes(graph, entry)
        return network_facts(genes["gene"], pull_edges(graph, entry, genes, with_scores=entry.properties["scored"]))
    facts = _queried(graph, entry, gene)
    if entry.kind == "Run":
        facts["lists"] = pull_facts(graph, entry, "lists", gene)
    if _scores_genes(entry) and len(rows := pull_facts(graph, entry, "scores", gene)):
        facts |= score_facts(entry, pd.DataFrame(rows["scores"].tolist(), rows.index))
    return facts


def run_facts(graph: Graph, run: Entry, findings: Findings) -> Facts:
    """Of a run that was just stored, without pulling its large tables again."""
    shown = {name: genes for name, genes in findings.lists.items() if name not in HIDDEN_LISTS}
    members = [(gene, name) for name, genes in shown.items() for gene in genes]
    facts = {"lists": pd.DataFrame(members, columns=["gene", "list"]).set_index("gene")}
    if run.how in _QUERIES:
        facts |= findings.facts or _queried(graph, finished_entries(graph)[run.name], None)
    return facts | (score_facts(run, findings.scored.set_index("gene")) if _scores_genes(run) else {})


def score_facts(entry: Entry, rows: pd.DataFrame) -> Facts:
    scores = rows.reindex(columns=list(score_labels(entry)))
    whole = [name for name in entry.properties["whole_columns"] if name in scores]
    return {"scores": scores.assign(**{name: scores[name].convert_dtypes() for name in whole})}


def score_labels(entry: Entry) -> dict[str, tuple[str, str]]:
    """Each column's heading and name. Those of a `de` run stand under their contrast, and lose their _2 or _3."""
    labels = {}
    contrasts = entry.parsed("details").get("contrasts", [])
    for key in entry.properties["columns"][1:] if _scores_genes(entry) else ():
        if contrasts and key != "class":
            column, _, number = key.partition("_")
            labels[key] = (f"{contrasts[int(number or 1) - 1]}: ", column)
        elif entry.kind == "Scores" or key not in ("seed", "series"):
            labels[key] = ("", key)
    return labels


def network_facts(genes: Sequence[str], edges: Edges) -> Facts:
    """Each edge from both of its ends."""
    symbols = pd.CategoricalDtype(pd.Index(genes, dtype="str"))
    own, other = (
        pd.Categorical.from_codes(np.concatenate(ends), dtype=symbols)
        for ends in ((edges.first, edges.second), (edges.second, edges.first))
    )
    table = pd.DataFrame({"gene": other}, own)
    if edges.scores is not None:
        codes, levels = pd.factorize(edges.scores)
        # Most networks have a few hundred different scores, whose codes take a quarter of the room.
        if len(levels) < np.iinfo(np.int16).max:
            table["score"] = pd.Categorical.from_codes(np.tile(codes.astype(np.int16), 2), levels)
        else:
            table["score"] = np.tile(edges.scores, 2)
    return {"neighbours": table}


def set_facts(names: pd.Series, sets: np.ndarray, genes: Sequence[str], members: np.ndarray) -> Facts:
    """`sets` and `members` are pairs of positions in `names` and in `genes`."""
    symbols = pd.Categorical.from_codes(members, pd.Index(genes, dtype="str"))
    return {"sets": pd.DataFrame({"set": pd.Categorical(names).take(sets)}, symbols)}


def expression_facts(graph: Graph, dataset: Entry, genes: Sequence[str], values: np.ndarray) -> Facts:
    """Summaries by the first trait that splits the samples into a few groups. `values` is genes by samples."""
    traits = pull_samples(graph, dataset)
    most = min(_MOST_GROUPS, len(traits) // 2)
    by = next((name for name, levels in traits.items() if 1 < levels.nunique() <= most), None)
    groups = f"{by}: " + as_levels(traits[by]).fillna("unknown") if by else pd.Series("all", traits.index)
    summaries = [
        _summary(values, samples.to_numpy()).set_axis(genes).assign(group=group)
        for group, samples in pd.Series(range(len(groups))).groupby(groups.to_numpy())
    ]
    return {"expression": pd.concat(summaries).assign(scale=dataset.properties["scale"])}


def _summary(values: np.ndarray, samples: np.ndarray) -> pd.DataFrame:
    """Each row's quantiles in these samples. `np.nanquantile` would loop over the genes in Python."""
    ordered, rows = values.take(samples, axis=1), np.arange(len(values))
    ordered.sort(axis=1)
    counts = (~np.isnan(ordered)).sum(axis=1)
    summary = pd.DataFrame({"samples": counts})
    for name, share in _QUANTILES.items():
        place = share * np.maximum(counts - 1, 0)
        below, above = (ordered[rows, rounded(place).astype(int)] for rounded in (np.floor, np.ceil))
        summary[name] = below + (place % 1) * (above - below)
    return summary


def _stored_expression(graph: Graph, dataset: Entry, gene: str | None) -> Facts:
    positions = pull_positions(graph, dataset).to_numpy()
    if gene is None:
        genes = pull_measured_genes(graph, dataset)
        return expression_facts(graph, dataset, genes["gene"], pull_values(graph, dataset, genes, positions))
    rows = pull_facts(graph, dataset, "values", gene)
    if rows.empty:
        return {}
    return expression_facts(graph, dataset, rows.index, np.array(rows["values"].tolist(), float)[:, positions])


def _queried(graph: Graph, entry: Entry, gene: str | None) -> Facts:
    names = _QUERIES.get(entry.how if entry.kind == "Run" else entry.kind, [])
    return {name: pull_facts(graph, entry, name, gene) for name in names}


def _scores_genes(entry: Entry) -> bool:
    return entry.has_copies and entry.properties["columns"][0] == "gene"
