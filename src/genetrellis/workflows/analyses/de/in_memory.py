"""`methods.de`."""

from functools import partial
from typing import Any

import pandas as pd

from genetrellis.options.de import DeInMemoryOptions
from genetrellis.options.expression import ExpressionOptions, ValueOptions
from genetrellis.workflows.analyses.confounding import confounding_of
from genetrellis.workflows.analyses.de.core import Measured, compare, explain_gaps, side_by_side, statistic_of
from genetrellis.workflows.analyses.origin import with_origin
from genetrellis.workflows.ingest.checked_expression import checked_expression
from genetrellis.workflows.selection.comparable import comparable_values
from genetrellis.workflows.selection.samples import picked


def run(values: Any, samples: Any, options: DeInMemoryOptions, notes: list[str]) -> pd.DataFrame:
    reading = options.model_dump(include=set(ValueOptions.model_fields))
    data = checked_expression(ExpressionOptions.checked(name="values", files=values, samples=samples, **reading))
    # Whole numbers and texts get the types that they have after a stay in the graph.
    traits = data.traits.convert_dtypes().rename_axis("sample")
    comparison = compare(options, traits, picked(traits, options.where), notes)
    compared = data.values.take(traits.index.get_indexer(comparison.groups.index), axis=1)
    compared, scale = comparable_values(compared, data.scale, options.normalise)
    fit = partial(comparison.fit, Measured(data.genes, scale), compared)
    genes, result = fit(notes)
    if subjects := comparison.measures.described(result.design.correlation):
        notes.append(f"The test takes account of subjects: {subjects}.")
    notes += explain_gaps(comparison, genes, result)
    question = comparison.question
    confounding = confounding_of(traits, question.groups, question.covariates, question.subjects, question.outcomes)
    notes += confounding.notes(confounding.table())
    table = side_by_side(genes, result.tables, comparison.directions(result))
    return with_origin(table.reset_index(drop=True), "de", statistic_of(table), partial(fit, []))
