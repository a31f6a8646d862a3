"""The one way by which analyses get a data set's values, made comparable between samples."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.measurements import logged
from genetrellis.analytics.expression.sample_checks import broken_samples
from genetrellis.errors import InputError
from genetrellis.loaders.expression.scale import USUAL_LOG, are_intensities
from genetrellis.queries.datasets import pull_measured_genes, pull_positions, pull_values
from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.workflows.selection.comparable import check_levels, comparable_values, named_faults
from genetrellis.workflows.store.inputs import Inputs


@dataclass(frozen=True)
class Expression:
    genes: pd.Index
    values: np.ndarray
    """Genes by samples: raw counts, or else normalised and logged."""
    scale: str
    """counts or log2."""
    expressed: np.ndarray

    def logs(self) -> np.ndarray:
        """Every gene on the log2 scale."""
        return logged(self.values, self.scale)

    def usable_logs(self) -> tuple[pd.Index, np.ndarray]:
        """Without counts too low to be expressed, which are mostly noise and would not replicate."""
        kept = self.expressed | (self.scale != "counts")
        return self.genes[kept], self.logs()[kept]


def pull_expression(inputs: Inputs, dataset: Entry, samples: Iterable[str]) -> Expression:
    """All genes in the named samples, which are normalised among themselves. It counts for the run's identity."""
    names = list(samples)
    measured, values = _pull(inputs.graph, dataset, pull_positions(inputs.graph, dataset)[names])
    genes, expressed = pd.Index(measured["gene"]), measured["expressed"].to_numpy()
    inputs.identify(dataset, "values", genes.tolist(), names, values, expressed)
    scale, normalise = dataset.properties["scale"], dataset.properties.get("normalise", "auto")
    if "normalise" not in dataset.properties:
        scale = _checked_scale(dataset, values, names)
    return Expression(genes, *comparable_values(values, scale, normalise), expressed)


def pull_as_stored(graph: Graph, dataset: Entry) -> pd.DataFrame:
    """Genes by samples, as the file gave them."""
    positions = pull_positions(graph, dataset)
    measured, values = _pull(graph, dataset, positions)
    return pd.DataFrame(values, pd.Index(measured["gene"]), positions.index.rename("sample"))


def _checked_scale(dataset: Entry, values: np.ndarray, samples: list[str]) -> str:
    """For a data set that was stored before `ingest` checked its samples and knew intensities."""
    scale, again = dataset.properties["scale"], f"Drop {dataset.name} and ingest it again"
    if faults := broken_samples(values):
        remedy = f"{again}, or leave them out, as with --where 'sample!={samples[min(faults)]}'."
        raise InputError(f"{dataset.name} has broken samples: {named_faults(samples, faults)}. {remedy}")
    if scale == "log2":
        check_levels(values, samples, f"{again} with")
    elif scale == "linear" and not dataset.parsed("parameters").get("scale") and np.nanmax(values) <= USUAL_LOG:
        raise InputError(f"{dataset.name} is stored as linear, but these samples are logged. {again}.")
    return "intensity" if scale != "log2" and are_intensities(values) else str(scale)


def _pull(graph: Graph, dataset: Entry, positions: pd.Series) -> tuple[pd.DataFrame, np.ndarray]:
    measured = pull_measured_genes(graph, dataset)
    return measured, pull_values(graph, dataset, measured, positions.to_numpy())
