"""Results on standard output."""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Literal

import typer

if TYPE_CHECKING:
    import pandas as pd

    from genetrellis.results import DatabaseStatus, GeneResult, RunResult, SourceResult

Format = Literal["table", "tsv", "csv", "json"]
_GENE_ROWS = 8
# Text from a file must not be able to steer the terminal.
_VISIBLE_CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(0x20), *range(0x7F, 0xA0))}


def print_table(table: pd.DataFrame, style: Format = "table", *, header: bool = True) -> None:
    print_parts([table], style, header=header)


def print_parts(parts: Iterable[pd.DataFrame], style: Format, *, header: bool = True) -> None:
    """Prints tables with the same columns as one, each as soon as it comes."""
    from genetrellis.reports.delimited import inert

    for number, table in enumerate(parts):
        first = number == 0
        if style == "json":
            records = table.astype(object).where(table.notna(), None).to_dict("records")
            text = json.dumps(_finite(records), ensure_ascii=False, default=str)[1:-1]
            typer.echo(("[" if first else ", " * bool(text)) + text, nl=False)
        elif table.columns.empty or (table.empty and not first):
            continue
        elif style == "table":
            typer.echo("\n".join(_aligned(table)[0 if header and first else 1 :]))
        elif style == "csv":
            inert(table).to_csv(sys.stdout, header=first, index=False, lineterminator="\n")
        else:
            table.to_csv(sys.stdout, sep="\t", header=first, index=False, lineterminator="\n")
    if style == "json":
        typer.echo("]")


def _finite(value: Any) -> Any:
    """JSON has no Infinity and no NaN."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _aligned(table: pd.DataFrame) -> list[str]:
    from genetrellis.reports.numbers import is_number_column, readable

    columns = []
    for name, column in table.items():
        cells = [readable(value).translate(_VISIBLE_CONTROLS) for value in (name, *column.tolist())]
        width, pad = max(map(len, cells)), str.rjust if is_number_column(column) else str.ljust
        columns.append([pad(cell, width) for cell in cells])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def print_source(source: SourceResult) -> None:
    state = "is already loaded" if source.unchanged else "loaded"
    typer.echo(f"{source.name} {state} ({source.format}): {source.summary}.")
    for what, count in source.counts.itertuples(index=False):
        typer.echo(f"{count:>12,}  {what}")
    if source.unmatched_file:
        typer.echo(f"Unmatched identifiers: {source.unmatched_file}")


def print_run(run: RunResult) -> None:
    typer.echo(f"{run.name}{' (already stored)' if run.unchanged else ''}: {run.summary}.")
    if len(run.preview):
        print_table(run.preview)
    typer.echo(f"Report: {run.report}")


def print_gene(gene: GeneResult) -> None:
    from genetrellis.reports.gene import TITLES

    heading = "; ".join([gene.symbol, *(f"{key}: {value}" for key, value in gene.identity.items())])
    typer.echo(heading.translate(_VISIBLE_CONTROLS))
    for name, table in gene.tables.items():
        shown = table if name in ("runs", "expression") else table.head(_GENE_ROWS)
        typer.echo(f"\n{TITLES[name]}" + (f" ({len(shown)} of {len(table):,})" if len(shown) < len(table) else ""))
        print_table(shown)
    typer.echo(f"\nPage: {gene.page}")


def print_status(status: DatabaseStatus) -> None:
    typer.echo(f"The {'local' if status.local else 'remote'} Neo4j is {'running' if status.running else 'stopped'}.")
    for field, value in asdict(status).items():
        if value is not None and not isinstance(value, bool):
            typer.echo(f"  {field.replace('_', ' '):<15}{value}")
