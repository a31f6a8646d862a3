"""`ingest scores`."""

import json
import logging

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.identifiers import Catalogue, Resolution
from genetrellis.loaders.genes.score_files import ScoreFile
from genetrellis.loaders.genes.score_tables import read_score_table
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.options.expression import ScoresOptions
from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.scores import load_scores
from genetrellis.workflows.selection.score_columns import combined_table
from genetrellis.workflows.store.gene_facts import score_facts
from genetrellis.workflows.store.sources import Source, project_catalogue
from genetrellis.workflows.store.workspace import Workspace
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)


def prepare(workspace: Workspace, options: ScoresOptions) -> Source:
    read = read_score_table(in_sheet(options.file, options.sheet), options.gene_column, options.columns)
    catalogue = project_catalogue(workspace)
    resolution = catalogue.resolve(read.rows.index.tolist())
    _check_genes(read.file, catalogue, resolution, is_chosen=options.gene_column is not None)
    has_gene = pd.notna(resolution.symbols)
    rows = read.rows[has_gene].set_axis(pd.Index(resolution.symbols[has_gene], dtype="str"))
    genes, repeated = rows.index.unique().sort_values(), combined_table(rows[rows.index.duplicated(keep=False)])
    _warn(options.name, repeated.index, int((~has_gene).sum()), read.empty)

    def load(graph: Graph, entry: Entry, nodes: np.ndarray) -> None:
        node_of = pd.Series(nodes, genes)
        load_scores(graph, entry, rows.rename(index=node_of), repeated.rename(index=node_of))

    columns = rows.columns.tolist()
    in_rows = f" in {len(rows):,} rows" if len(repeated) else ""
    return Source(
        kind="Scores",
        format="table",
        files=[options.file],
        summary=f"{len(genes):,} genes{in_rows}, from {read.file.table.label(read.file.genes)}; {listing(columns, 12)}",
        counts={
            "rows": len(read.rows),
            "rows without a gene": int((~has_gene).sum()),
            "genes": len(genes),
            "genes with several rows": len(repeated),
        },
        resolution=resolution,
        genes=genes.tolist(),
        load=load,
        facts=lambda graph, entry: score_facts(entry, rows),
        properties={
            "genes": len(genes),
            "columns": ["gene", *columns],
            "whole_columns": rows.select_dtypes("integer").columns.tolist(),
            "order": [],
            "copies": json.dumps({column: f"{options.name}_{column}" for column in columns}),
            "copied": False,
        },
        replace=options.replace,
        cascade=options.cascade,
    )


def _check_genes(file: ScoreFile, catalogue: Catalogue, resolution: Resolution, *, is_chosen: bool) -> None:
    """A table of drugs and their targets may well have a column `name` or `id` that holds no genes."""
    table, matched = file.table, len(resolution.table) - len(resolution.unmatched())
    # TF is also the gene of transferrin.
    if file.name(file.genes) != "TF" and file.name(file.genes) in set(catalogue.genes.get("symbol", ())):
        problem = f"its first row holds the gene {table.header[file.genes]}, so it has no header"
        raise FileError(table.path, problem, "Add a first row that names the columns.")
    if not matched:
        raise table.unsettled(f"{table.label(file.genes)} holds no gene of the project", "--gene-column")
    if is_chosen or 2 * matched > len(resolution.table):
        return
    if any(catalogue.holds_most(table.peek(column)) for column in file.others if not table.is_numeric(column)):
        problem = f"{table.label(file.genes)} names a known gene in only {matched:,} of {len(resolution.table):,} rows"
        raise table.unsettled(problem, "--gene-column")


def _warn(name: str, repeated: pd.Index, without_gene: int, empty: list[str]) -> None:
    if len(repeated):
        log.warning(
            f"Genes with several rows: {listing(repeated, 5)}. {name} keeps every row. On such a gene itself, texts "
            "are joined by semicolons, numbers are averaged, and the lowest p-value is multiplied by their number."
        )
    if without_gene:
        log.warning(f"Rows that name no gene are left out: {without_gene:,}.")
    if empty:
        log.warning(f"These columns hold no value, and are left out: {listing(empty)}.")
