"""`gene`: all that a project knows of one gene."""

from typing import Any

import pandas as pd

from genetrellis.queries.datasets import pull_positions, pull_samples
from genetrellis.queries.genes import pull_gene_facts
from genetrellis.queries.library import named_queries
from genetrellis.queries.networks import edge_type
from genetrellis.queries.statements import Statement
from genetrellis.reports.gene import gene_page
from genetrellis.reports.numbers import readable
from genetrellis.results import GeneResult
from genetrellis.workflows.explore.subgraphs import edges_among
from genetrellis.workflows.selection.gene_notation import resolve_gene
from genetrellis.workflows.selection.trait_types import as_levels
from genetrellis.workflows.store.index_page import gene_page_path, report_links, write_index
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.result_files import write_page
from genetrellis.workflows.store.workspace import OpenProject, Workspace

_COLUMNS = {
    "modules": ["run", "module", "name", "size", "membership", "rank"],
    "pairs": ["run", "partner", "weight"],
    "motifs": ["run", "motif", "name", "padj"],
    "sets": ["source", "set", "significant_in"],
    "places": ["annotation", "chrom", "start", "end", "strand"],
    "enhancers": ["run", "chrom", "start", "end", "state", "distance", "motifs"],
}
_Tables = dict[str, pd.DataFrame]
_DRAWN_NEIGHBOURS = 30
_MOST_GROUPS = 8


def gene(workspace: Workspace, identifier: str) -> GeneResult:
    def pull(project: OpenProject) -> tuple[Inputs, str, dict[str, Any], _Tables, _Tables]:
        inputs = Inputs(project)
        symbol = resolve_gene(inputs, str(identifier))
        facts = pull_gene_facts(project.graph, symbol)
        tables = {
            "runs": _runs(inputs, facts),
            "scores": _sources(inputs, facts),
            "expression": _expression(inputs, facts["expression"]),
            "neighbours": _neighbours(inputs, symbol),
            **{name: pd.DataFrame(facts[name], columns=columns).map(_joined) for name, columns in _COLUMNS.items()},
        }
        edges = {
            name: edges_among(project.graph, inputs.entries[name], [symbol, *rows["gene"][:_DRAWN_NEIGHBOURS]])
            for name, rows in tables["neighbours"].groupby("network")
        }
        return inputs, symbol, facts, tables, edges

    inputs, symbol, facts, tables, edges = workspace.read(pull)
    identity = {key: _joined(facts["identity"][key]) for key in ("name", "entrez", "ensembl", "previous", "aliases")}
    identity = {key: value for key, value in identity.items() if value}
    tables, path = {name: rows for name, rows in tables.items() if len(rows)}, gene_page_path(workspace.folder, symbol)
    write_page(path, gene_page(symbol, identity, tables, edges, report_links(workspace.folder, inputs.entries, path)))
    write_index(workspace.folder, inputs.entries)
    return GeneResult(symbol, identity, tables, path)


def _joined(value: Any) -> Any:
    return ", ".join(value) if isinstance(value, list) else value


def _runs(inputs: Inputs, facts: dict[str, Any]) -> pd.DataFrame:
    rows = []
    for run in inputs.of_kind("Run"):
        lists = ", ".join(row["list"] for row in facts["lists"] if row["run"] == run.name)
        scored = [row["scores"] for row in facts["scores"] if row["run"] == run.name]
        for scores in scored or [{}] * bool(lists):
            shown = [key for key in run.properties["columns"] if key in scores and key not in ("seed", "series")]
            text = _by_contrast({key: scores[key] for key in shown}, run.parsed("details").get("contrasts", []))
            rows.append((run.name, run.properties["method"], lists, text))
    return pd.DataFrame(rows, columns=["run", "method", "among", "scores"])


def _sources(inputs: Inputs, facts: dict[str, Any]) -> pd.DataFrame:
    """Every row that a source of scores has for the gene."""
    rows = []
    for source in inputs.of_kind("Scores"):
        scored = [row["scores"] for row in facts["scores"] if row["run"] == source.name]
        columns = source.properties["columns"]
        texts = (_by_contrast({key: scores[key] for key in columns if key in scores}, []) for scores in scored)
        rows += [(source.name, text) for text in sorted(filter(None, texts))]
    return pd.DataFrame(rows, columns=["source", "scores"])


def _by_contrast(scores: dict[str, Any], contrasts: list[str]) -> str:
    """The scores as text. Those of a `de` run stand under their contrast's name, and lose their _2 or _3."""
    parts: dict[str, list[str]] = {}
    for key, value in scores.items():
        column, _, number = key.partition("_") if contrasts else (key, "", "")
        heading = f"{contrasts[int(number or 1) - 1]}: " if contrasts and key != "class" else ""
        parts.setdefault(heading, []).append(f"{column} {readable(value)}")
    return "; ".join(heading + ", ".join(texts) for heading, texts in parts.items())


def _expression(inputs: Inputs, measured: list[dict[str, Any]]) -> pd.DataFrame:
    """The stored values, by the first trait that splits the samples into a few groups."""
    rows = []
    for found in sorted(measured, key=lambda found: found["dataset"]):
        dataset = inputs.entries[found["dataset"]]
        traits = pull_samples(inputs.graph, dataset)
        most = min(_MOST_GROUPS, len(traits) // 2)
        by = next((name for name, levels in traits.items() if 1 < levels.nunique() <= most), None)
        groups = f"{by}: " + as_levels(traits[by]).fillna("unknown") if by else ["all"] * len(traits)
        stored = pd.Series(found["values"]).iloc[pull_positions(inputs.graph, dataset)]
        for group, values in stored.set_axis(traits.index).groupby(groups):
            quartiles = values.quantile([0.5, 0.25, 0.75])
            rows.append((dataset.name, dataset.properties["scale"], group, values.count(), *quartiles))
    return pd.DataFrame(rows, columns=["dataset", "scale", "group", "samples", "median", "quartile_1", "quartile_3"])


def _neighbours(inputs: Inputs, symbol: str) -> pd.DataFrame:
    named, parameters = named_queries()["neighbourhood"], {"gene": symbol, "limit": 10**6}
    rows = [
        (network.name, *row[:3])
        for network in inputs.of_kind("Network")
        for row in inputs.graph.read(Statement(named.on(edge_type(network.name)), parameters))
    ]
    table = pd.DataFrame(rows, columns=["network", "gene", "name", "score"])
    return table if table["score"].notna().any() else table.drop(columns="score")
