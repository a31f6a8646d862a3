"""RUN_SOURCE_OR_FILE: numbers by gene from a run, a source of scores or a file, as an input of a run."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.loaders.genes.result_blocks import check_one_block
from genetrellis.options.base import GeneTableOptions
from genetrellis.options.objects import path_of
from genetrellis.workflows.selection.gene_notation import match_identifiers, names_a_run, pull_gene_table
from genetrellis.workflows.selection.gene_scores import NO_LAYOUT, GeneScores, note_once, read_scores, scores_of_table
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing


def gene_scores(inputs: Inputs, term: str, layout: GeneTableOptions = NO_LAYOUT) -> GeneScores:
    """`term` is the value of an option of the type `Ranks`. What it names is recorded as an input of the run."""
    if not (names_a_run(term) or term.startswith("scores:")):
        return _of_file(inputs, path_of(term), layout)
    entry = inputs.use(inputs.find(term.split(":", 1)[-1], "Run", "Scores"))
    if layout.gene_column or layout.sheet:
        what = "a run" if entry.kind == "Run" else "in the project"
        raise InputError(f"--gene-column and --sheet are for a file, and {entry.name} is {what}. Leave them out.")
    table = pull_gene_table(inputs, entry)
    if entry.kind == "Scores" and table["gene"].duplicated().any():
        check_one_block(entry.name, table["gene"], table.drop(columns="gene").astype(str).fillna(""))
    return replace(
        scores_of_table(table, entry.name, inputs.notes),
        record=lambda column, scores: inputs.identify(entry, f"scores of column {column}", scores),
        entry=entry,
    )


def _of_file(inputs: Inputs, path: Path, layout: GeneTableOptions) -> GeneScores:
    def symbols(identifiers: pd.Index) -> pd.Index:
        found, unknown = match_identifiers(inputs, identifiers.unique().tolist())
        if unknown:
            note_once(inputs.notes, f"{len(unknown):,} identifiers match no gene of the project: {listing(unknown)}.")
        return pd.Index([found.get(identifier, identifier) for identifier in identifiers], dtype="str")

    def record(column: str, scores: pd.Series) -> None:
        # The file's checksum does not cover the identifiers that a later source teaches the project.
        inputs.provenance.add_content(f"the genes of column {column}", [scores.rename(None)])

    scores = read_scores(path, layout, inputs.notes, symbols)
    inputs.provenance.add_files([path])
    return replace(scores, record=record)
