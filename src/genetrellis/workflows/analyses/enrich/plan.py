"""`analyze enrich`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.enrich import EnrichOptions
from genetrellis.reports.analyses.enrich import enrich_report
from genetrellis.workflows.analyses.enrich.core import ALL_IN_SETS, in_background, over_represented
from genetrellis.workflows.selection.gene_notation import (
    Choice,
    choose_genes,
    match_identifiers,
    names_a_file,
    resolve_genes,
)
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing


def plan(inputs: Inputs, options: EnrichOptions) -> Callable[[], Findings]:
    if (options.gene_column or options.sheet) and not any(map(names_a_file, options.genes)):
        raise InputError("--gene-column and --sheet are for a file in --genes. Leave them out.")
    choice = choose_genes(inputs, "genes", options.genes, layout=options)
    if not (query := choice.genes):
        remedy = "Name at least one gene."
        if all(term.startswith("run:") for term in options.genes):
            run = options.genes[0].split(":")[1]
            remedy = f"Relax that run's thresholds or, if it ranks genes, try `analyze gsea --ranks {run}`."
        raise InputError(f"{listing(options.genes)} holds no genes, so there is nothing to test. {remedy}")
    sets = pull_sets(inputs, list_sets(inputs, options.collection))
    background, origin = _background(inputs, options, choice, sets)
    sized, in_query = in_background(pd.Index(query), sets, background, origin, options, inputs.notes)
    return partial(_test, inputs, options, sized, in_query, f"{len(background):,} genes, {origin}", choice.rules)


def _background(inputs: Inputs, options: EnrichOptions, choice: Choice, sets: GeneSets) -> tuple[pd.Index, str]:
    runs = [term.split(":")[1] for term in options.genes if term.startswith("run:")]
    if options.background:
        genes, origin = resolve_genes(inputs, "background", options.background), "those given by --background"
    elif runs or choice.tested:
        genes = resolve_genes(inputs, "background", [f"run:{run}:tested" for run in runs])
        identifiers = [identifier for tested in choice.tested.values() for identifier in tested]
        if tested := set(match_identifiers(inputs, identifiers)[0].values()):
            inputs.provenance.add_list("the background of the tables", "genes", tested)
        genes += tested
        origin = f"those that {listing(dict.fromkeys([*runs, *(Path(table).name for table in choice.tested)]))} tested"
    else:
        genes, origin = sets.symbols(), ALL_IN_SETS
    return pd.Index(sorted(set(genes)), dtype="str"), origin


def _test(
    inputs: Inputs, options: EnrichOptions, sets: GeneSets, in_query: np.ndarray, background: str, rules: list[str]
) -> Findings:
    taken = "".join(f", from {rule}" for rule in rules)
    found = over_represented(sets, in_query, options, inputs.notes)
    table, hits, enriched = found.table, found.hits, found.enriched
    preview = table.loc[pd.unique(found.leaders)] if len(enriched) else table
    nodes, table = sets.table["node"][table.index], table.reset_index(drop=True)
    return Findings(
        tables={"sets": table},
        summary=f"{len(enriched):,} of {len(table):,} sets are enriched in {in_query.sum():,} genes{taken} "
        f"(background: {background})",
        report=enrich_report(table, options.padj, background, (options.min_size, options.max_size)),
        preview=preview[["collection", "size", "hits", "p", "padj", "set"]].head(10),
        scored=table,
        scored_nodes=nodes.tolist(),
        order=["padj", "p"],
        lists={
            "hits": hits.genes[np.unique(hits.take(enriched).members)].tolist(),
            "tested": hits.genes.tolist(),
        },
        counts={"genes tested": int(in_query.sum()), "background genes": len(in_query)},
    )
