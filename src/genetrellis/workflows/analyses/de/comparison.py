"""A comparison of a stored data set's samples. Later analyses rebuild it from the stored run."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.de import DeOptions
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.workflows.analyses.de.core import Comparison, Measured, compare
from genetrellis.workflows.selection.logged_values import pull_expression
from genetrellis.workflows.selection.samples import identify_traits, picked
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing


@dataclass(frozen=True)
class DatasetComparison(Comparison):
    dataset: Entry

    def pull(self, inputs: Inputs) -> tuple[Measured, np.ndarray]:
        expression = pull_expression(inputs, self.dataset, self.groups.index)
        return Measured(expression.genes, expression.scale), expression.values


def plan_comparison(inputs: Inputs, options: DeOptions, dataset: Entry, traits: pd.DataFrame) -> DatasetComparison:
    comparison = compare(options, traits, picked(traits, options.where), inputs.notes)
    inputs.provenance.add_samples(comparison.groups.index)
    return DatasetComparison(**vars(comparison), dataset=dataset)


def stored_comparison(inputs: Inputs, run: Entry) -> DatasetComparison:
    options = DeOptions.checked(name=run.name, **run.parsed("parameters"))
    [dataset] = inputs.used_by(run)
    traits, samples = pull_samples(inputs.graph, dataset), pd.Index(run.parsed("details")["samples"], name="sample")
    if "contrasts" not in run.parsed("details"):
        # 0.2.0 took the subjects as a covariate, and only where the option named them.
        subjects = [f"{options.subject}:factor"] if options.subject else []
        options = options.model_copy(update={"subject": "sample", "covariate": [*subjects, *options.covariate]})
    try:
        if len(lost := samples.difference(traits.index)):
            raise InputError(f"{dataset.name} no longer has {listing(lost)}.")
        comparison = compare(options, traits, traits.loc[samples], [])
    except InputError as error:
        raise InputError(f"The run {run.name} must be repeated first, with `analyze de --replace`. {error}") from None
    identify_traits(inputs, dataset, traits.loc[samples].filter(comparison.traits().columns))
    return DatasetComparison(**vars(comparison), dataset=dataset)
