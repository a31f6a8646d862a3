"""Reads a stored panel, and the values of its genes in a data set."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.trained_panel import TrainedPanel
from genetrellis.analytics.expression.measurements import logged
from genetrellis.analytics.expression.normalisation import normalises
from genetrellis.errors import InputError
from genetrellis.queries.datasets import pull_measured_genes, pull_positions, pull_samples, pull_values
from genetrellis.queries.entries import Entry
from genetrellis.workflows.analyses.biomarkers.labelled import Kind, Observed
from genetrellis.workflows.selection.logged_values import pull_as_stored
from genetrellis.workflows.selection.samples import covariates, grouped, identify_traits
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing


@dataclass(frozen=True)
class StoredPanel:
    trained: TrainedPanel
    kind: Kind
    outcome: str
    """The trait that it predicts."""
    classes: list[str]
    samples: list[str]
    covariates: dict[str, str]
    """The type of each."""
    dataset: Entry
    """The one that it was trained on."""
    batch: str | None
    is_from_first_format: bool
    """Release 0.2.0 logged values without any reference, and such a panel keeps its numbers."""

    def pull_logs(self, inputs: Inputs, dataset: Entry, traits: pd.DataFrame) -> np.ndarray:
        """The trained genes by the samples of `traits`, each levelled and adjusted by its own values alone."""
        scale, genes = dataset.properties["scale"], pd.Index(self.trained.genes)
        if self.is_from_first_format:
            values = _plain_logs(inputs, dataset)[traits.index].reindex(genes).to_numpy()
        else:
            measured = pull_measured_genes(inputs.graph, dataset)
            measured, positions = measured[measured["gene"].isin(genes)], pull_positions(inputs.graph, dataset)
            pulled = pull_values(inputs.graph, dataset, measured, positions[traits.index].to_numpy())
            values = pd.DataFrame(pulled, measured["gene"]).reindex(genes).to_numpy()
        inputs.identify(dataset, "values of the panel's genes", genes.tolist(), traits.index.tolist(), values)
        if not self.is_from_first_format:
            values = np.where(values > 0, values, np.nan) if scale == "intensity" else values
            has_level = scale == "log2" and not normalises(scale, dataset.properties.get("normalise", "auto"))
            values = self.trained.levelled(values, is_logged=scale == "log2", has_level=has_level)
        # Batch 1 of another data set is not the panel's batch 1.
        is_own = dataset.name == self.dataset.name
        known = _typed(traits, {name: kind for name, kind in self.covariates.items() if is_own or name != self.batch})
        identify_traits(inputs, dataset, known)
        return self.trained.adjusted(values, known)


def pull_panel(inputs: Inputs, run: Entry) -> StoredPanel:
    details, parameters = run.parsed("details"), run.parsed("parameters")
    if run.properties["method"] != "biomarkers" or not details["genes"]:
        raise InputError(f"{run.name} holds no panel. Name a run of `analyze biomarkers` that picked genes.")
    # The training data are the first that a panel uses. `--genes dataset:OTHER` adds more.
    dataset, is_first = next(entry for entry in inputs.used_by(run) if entry.kind == "Dataset"), "panel" not in details
    return StoredPanel(
        trained=_completed(inputs, run, dataset) if is_first else TrainedPanel.thawed(details["panel"]),
        kind=details.get("kind", "classes"),
        outcome=details.get("outcome", parameters["by"]),
        classes=details["classes"],
        samples=details["samples"],
        covariates=details["covariates"],
        dataset=dataset,
        batch=next(iter(details["covariates"])) if parameters["batch"] else None,
        is_from_first_format=is_first,
    )


def _completed(inputs: Inputs, run: Entry, dataset: Entry) -> TrainedPanel:
    """Release 0.2.0 stored only the model. The rest comes from its training data."""
    details, traits, logs = run.parsed("details"), pull_samples(inputs.graph, dataset), _plain_logs(inputs, dataset)
    try:
        if lost := sorted({*details["samples"], *details["genes"]}.difference(traits.index, logs.index)):
            raise InputError(f"It no longer has {listing(lost)}.")
        traits = traits.loc[details["samples"]]
        groups, adjusted = grouped(traits, run.parsed("parameters")["by"])[0], _typed(traits, details["covariates"])
        if set(groups) != set(details["classes"]) or adjusted.dropna().shape != (
            len(traits),
            len(details["covariates"]),
        ):
            raise InputError("Its samples have other classes or covariates.")
    except InputError as error:
        raise InputError(
            f"{dataset.name} was edited after {run.name} was trained on it, so repeat that run with --replace. {error}"
        ) from None
    identify_traits(inputs, dataset, pd.concat([groups, adjusted], axis=1).add_suffix(" in training"))
    model = PanelModel.thawed(details["model"]).renumbered(logs.index.get_indexer(details["genes"]))
    outcome = Observed("classes", groups.to_frame(), details["classes"]).outcome
    return TrainedPanel.of(model, logs[traits.index], outcome, adjusted, np.empty(0, int), 1)


def _plain_logs(inputs: Inputs, dataset: Entry) -> pd.DataFrame:
    stored = pull_as_stored(inputs.graph, dataset)
    return pd.DataFrame(logged(stored.to_numpy(), dataset.properties["scale"]), stored.index, stored.columns)


def _typed(traits: pd.DataFrame, types: dict[str, str]) -> pd.DataFrame:
    return covariates(traits, [f"{name}:{kind}" for name, kind in types.items() if name in traits])
