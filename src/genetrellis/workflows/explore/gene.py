"""`gene`: all that a project knows of one gene."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from genetrellis.queries.entries import Entry
from genetrellis.queries.genes import describe_genes, pull_identity
from genetrellis.reports.gene import IDENTITY, TOPICS, Topic
from genetrellis.reports.numbers import readable
from genetrellis.results import GeneResult
from genetrellis.workflows.selection.gene_notation import resolve_gene
from genetrellis.workflows.store.gene_facts import Facts, score_labels, stored_facts
from genetrellis.workflows.store.index_page import write_forwarding_page, write_index
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import OpenProject, Workspace

_Row = dict[str, Any]


def gene(workspace: Workspace, identifier: str) -> GeneResult:
    def pull(project: OpenProject) -> tuple[str, dict[str, Any], dict[str, pd.DataFrame]]:
        inputs = Inputs(project)
        symbol = resolve_gene(inputs, str(identifier))
        known = [(entry, _rows(entry, stored_facts(project.graph, entry, symbol))) for entry in inputs.entries.values()]
        tables = {name: table for name, topic in TOPICS.items() if len(table := _table(name, topic, known))}
        if (neighbours := tables.get("neighbours")) is not None:
            described = describe_genes(project.graph, neighbours["gene"].unique().tolist())
            neighbours["name"] = neighbours["gene"].map(described.set_index("gene")["name"])
            if neighbours["score"].isna().all():
                del neighbours["score"]
        write_index(project, after_edits=True)
        return symbol, pull_identity(project.graph, symbol), tables

    symbol, identity, tables = workspace.read(pull)
    identity = {key: _joined(identity[key]) for key in IDENTITY if identity[key]}
    return GeneResult(symbol, identity, tables, write_forwarding_page(workspace.folder, symbol))


def _joined(value: Any) -> Any:
    return ", ".join(value) if isinstance(value, list) else value


def _rows(entry: Entry, facts: Facts) -> dict[str, list[_Row]]:
    """An entry's rows by topic. Its scores and lists become one line of text."""
    rows: dict[str, list[_Row]] = {name: table.to_dict("records") for name, table in facts.items()}
    texts = [_by_contrast(scores, score_labels(entry)) for scores in rows.pop("scores", [])]
    among = ", ".join(sorted(row["list"] for row in rows.pop("lists", [])))
    if entry.kind != "Run":
        return rows | {"scores": [{"scores": text} for text in texts if text]}
    if among and not texts:
        texts = [""]
    return rows | {"runs": [{"method": entry.how, "among": among, "scores": text} for text in texts]}


def _by_contrast(scores: _Row, labels: Mapping[str, tuple[str, str]]) -> str:
    parts: dict[str, list[str]] = {}
    for key, (heading, name) in labels.items():
        if text := readable(scores[key]):
            parts.setdefault(heading, []).append(f"{name} {text}")
    return "; ".join(heading + ", ".join(texts) for heading, texts in parts.items())


def _table(name: str, topic: Topic, known: Sequence[tuple[Entry, Mapping[str, list[_Row]]]]) -> pd.DataFrame:
    rows = [
        {topic.columns[0]: entry.name, "age": age, **row}
        for age, (entry, tables) in enumerate(known)
        for row in tables.get(name, [])
    ]
    if addition := topic.addition:
        added: dict[tuple[Any, ...], set[str]] = {}
        for row in (row for _, tables in known for row in tables.get(addition.table, [])):
            added.setdefault(tuple(row[key] for key in addition.keys), set()).update(row[addition.column])
        for row in rows:
            row[addition.column] = sorted(added.get(tuple(row[key] for key in addition.keys), ()))
    table = pd.DataFrame(rows, columns=[*topic.columns, "age"]).sort_values(
        [key.removeprefix("-") for key in topic.order],
        ascending=[not key.startswith("-") for key in topic.order],
        key=lambda column: column.map(lambda value: len(value) if isinstance(value, list) else value),
        ignore_index=True,
    )
    return table.drop(columns="age").map(_joined)
