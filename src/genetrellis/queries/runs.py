"""A run in the graph: its node and scores, and the copies of them on the genes."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.statements import Statement, stored
from genetrellis.queries.transfer import as_maps


def run_creation(properties: dict[str, Any], used: Sequence[Entry], lists: Mapping[str, list[str]]) -> Statement:
    return stored("runs/create", properties=properties, used=[entry.id for entry in used], lists=dict(lists))


def scoring(run_id: str, table: pd.DataFrame, nodes: Sequence[int] | None) -> Statement:
    """SCORED relationships from `nodes`, or else from the genes in the first column, holding the other columns."""
    file, targets = ("runs/score_genes", table.iloc[:, 0].tolist()) if nodes is None else ("runs/score_nodes", nodes)
    return stored(file, id=run_id, targets=targets, rows=as_maps(table.iloc[:, 1:]))


def pair_creation(run_id: str, name: str, pairs: pd.DataFrame) -> Statement:
    return stored("runs/create_pairs", id=run_id, name=name, pairs=as_maps(pairs[["gene", "partner", "weight"]]))


def module_creation(run_id: str, modules: pd.DataFrame, members: pd.DataFrame, pairs: pd.DataFrame) -> Statement:
    """`modules` is in the order of their numbers, from 1."""
    return stored(
        "runs/create_modules", id=run_id, modules=as_maps(modules), members=as_maps(members), pairs=as_maps(pairs)
    )


def pull_modules(graph: Graph, run: Entry) -> tuple[pd.DataFrame, pd.DataFrame]:
    """module, node and name; and module, gene, membership and is_main, with each module's hub first."""
    rows = graph.read(stored("runs/module_members", id=run.id))
    modules = pd.DataFrame(
        [(row["module"], row["node"], row["name"]) for row in rows], None, ["module", "node", "name"]
    )
    members = [(row["module"], *member) for row in rows for member in row["members"]]
    return modules.astype({"name": "str"}), pd.DataFrame(members, columns=["module", "gene", "membership", "is_main"])


def taken_gene_keys(graph: Graph, keys: list[str]) -> list[str]:
    return [row["key"] for row in graph.read(stored("runs/taken_keys", keys=keys))] if keys else []


def copy_to_genes(graph: Graph, run: Entry) -> None:
    if copies := run.parsed("copies"):
        columns = run.properties.get("headline", list(copies))
        graph.write_in_batches(stored("runs/copy_columns", id=run.id, columns=columns, copies=copies))
    if labels := run.parsed("labels"):
        graph.write_in_batches(stored("runs/label_genes", id=run.id, labels=labels))
    graph.write(stored("runs/mark_copied", id=run.id))


def remove_from_genes(graph: Graph, run: Entry) -> None:
    keys, labels = (list(run.parsed(kind).values()) for kind in ("copies", "labels"))
    if keys or labels:
        graph.write_in_batches(stored("runs/remove_copies", keys=keys, labels=labels))


def archive_creation(run: Entry, content: bytes) -> Statement:
    return stored("runs/create_archive", id=run.id, run=json.dumps(run.properties), content=content)


def pull_archive(graph: Graph, run: Entry) -> bytes | None:
    """None for a run of format 1."""
    return next((row["content"] for row in graph.read(stored("runs/archive", id=run.id))), None)


def pull_gene_lists(graph: Graph, run: Entry, name: str | None = None) -> dict[str, list[str]]:
    """All of the run's lists, or the one named."""
    return {row["name"]: row["genes"] for row in graph.read(stored("runs/gene_lists", id=run.id, name=name))}


def pull_scores(graph: Graph, run: Entry) -> pd.DataFrame:
    """The run's main table as the graph holds it, best row first."""
    target, *columns = run.properties["columns"]
    rows = graph.read(stored("runs/scores", id=run.id))
    table = pd.DataFrame([{target: row["target"], **row["scores"]} for row in rows], columns=[target, *columns])
    table = table.astype(dict.fromkeys(run.properties["whole_columns"], "Int64"))
    order = run.properties["order"]
    keys = [*(key.removeprefix("-") for key in order), target]
    ascending = [*(not key.startswith("-") for key in order), True]
    return table.sort_values(keys, ascending=ascending, ignore_index=True)


def pull_pairs(graph: Graph, run: Entry) -> pd.DataFrame:
    return pd.DataFrame(graph.read(stored("runs/pairs", id=run.id)), columns=["gene", "partner", "weight"])
