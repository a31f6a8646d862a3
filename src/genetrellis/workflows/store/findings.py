"""What an analysis hands to the run machinery."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.statements import Statement
from genetrellis.reports.blocks import Report


@dataclass(frozen=True)
class Findings:
    tables: Mapping[str, pd.DataFrame]
    """Saved as NAME.tsv, best row first. The first is the main table."""
    summary: str
    report: Report
    preview: pd.DataFrame
    """The few rows that the command prints."""
    scored: pd.DataFrame
    """Lands as SCORED relationships, from the genes that its first column names, or else from `scored_nodes`."""
    order: Sequence[str]
    """The columns that sort `scored`; a leading minus sorts downward."""
    scored_nodes: Sequence[int] | None = None
    """Where the rows of `scored` are gene sets, GO terms or samples, their nodes."""
    ranked_by: str | None = None
    """The column of `scored` that `gsea` ranks the genes by."""
    headline: Sequence[str] = ()
    """The columns of `scored` that are copied onto the genes, as RUN_COLUMN.

    Where a gene has several rows, a column `series` tells them apart, and the copies are RUN_COLUMN_SERIES.
    """
    lists: Mapping[str, list[str]] = field(default_factory=dict)
    """For `run:NAME:LIST`. `hits` and `seeds` also label their genes, and `ranking` serves `run:NAME:50`."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """Further lists that label their genes, each with its label."""
    counts: Mapping[str, object] = field(default_factory=dict)
    details: Mapping[str, object] = field(default_factory=dict)
    """What a later analysis needs in order to build on this one."""
    statements: Callable[[str], Sequence[Statement]] = lambda run_id: ()
    """What else lands in the run's transaction, given the run's id."""
    parts: Callable[[Graph, Entry], list[int] | None] | None = None
    """Stores the run's own nodes in batches before it lands. Nodes that it returns serve as `scored_nodes`."""
    facts: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """Tables of the gene page that are in hand, by the name of the query in `cypher/facts` that they stand in for."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Further files, by name."""
