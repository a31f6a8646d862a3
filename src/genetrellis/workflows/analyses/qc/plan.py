"""`analyze qc`."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.options.qc import QcOptions
from genetrellis.queries.datasets import pull_sample_nodes, pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.reports.analyses.qc import Samples, qc_report
from genetrellis.workflows.analyses.qc.core import check_samples
from genetrellis.workflows.selection.logged_values import pull_as_stored
from genetrellis.workflows.selection.samples import identify_traits, picked
from genetrellis.workflows.selection.trait_types import all_typed
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs

_PREVIEW_ROWS = 12
_SHOWN = ["sample", "total", "detected", "correlation", "outlier"]


def plan(inputs: Inputs, options: QcOptions) -> Callable[[], Findings]:
    dataset = inputs.source("Dataset", options.dataset)
    traits = pull_samples(inputs.graph, dataset)
    nodes = pd.Series(pull_sample_nodes(inputs.graph, dataset), traits.index)
    chosen = picked(traits, options.where)
    inputs.provenance.add_samples(chosen.index)
    identify_traits(inputs, dataset, chosen)
    # As stored, because the other way to the values refuses the very samples that this check is for.
    stored = pull_as_stored(inputs.graph, dataset)[chosen.index]
    values = stored.to_numpy()
    inputs.identify(dataset, "values", stored.index.tolist(), chosen.index.tolist(), values)
    return partial(_check, dataset, values, all_typed(traits, traits[[]]).loc[chosen.index], nodes, inputs.notes)


def _check(dataset: Entry, values: np.ndarray, traits: pd.DataFrame, nodes: pd.Series, notes: list[str]) -> Findings:
    check = check_samples(values, dataset.properties["scale"], traits, dataset.properties.get("normalise", "auto"))
    headline = check.headline()
    notes += headline.notes
    table = check.samples.sort_values(["outlier", "correlation", "sample"], ascending=[False, True, True])
    quality = check.quality
    samples = Samples(
        check.samples, traits, check.scale, quality.correlations, quality.shares, quality.genes, quality.variable_genes
    )
    return Findings(
        tables={"samples": table.reset_index(drop=True), "components": check.components},
        summary=f"{len(table):,} samples: {headline.summary or 'no outlier'}",
        report=qc_report(samples, table, check.components, check.followed, headline.text),
        preview=table[_SHOWN].head(_PREVIEW_ROWS),
        scored=table.reset_index(drop=True),
        scored_nodes=nodes[table["sample"]].tolist(),
        order=["-outlier", "correlation"],
        counts={"genes compared": quality.genes},
    )
