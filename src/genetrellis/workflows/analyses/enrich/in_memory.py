"""`methods.enrich`."""

from typing import Any

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.enrich import EnrichInMemoryOptions
from genetrellis.workflows.analyses.enrich.core import ALL_IN_SETS, in_background, over_represented
from genetrellis.workflows.selection.given import given_genes, given_sets, spelt_as


def run(genes: Any, sets: Any, options: EnrichInMemoryOptions, notes: list[str]) -> pd.DataFrame:
    listed, collection = given_genes(genes, "genes", notes, options), given_sets(sets)
    if not listed.genes:
        raise InputError("--genes holds no genes, so there is nothing to test. Name at least one gene.")
    background, origin = collection.members.genes, ALL_IN_SETS
    if options.background or listed.tested:
        origin = "those given by --background" if options.background else "those that the table tested"
        written = given_genes(options.background, "background", notes).genes if options.background else listed.tested
        background = spelt_as(background, written).unique().sort_values()
    query = spelt_as(background, listed.genes)
    sized, in_query = in_background(query, collection, background, origin, options, notes)
    return over_represented(sized, in_query, options, notes).table.reset_index(drop=True)
