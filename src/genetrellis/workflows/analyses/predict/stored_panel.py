"""Reads a stored panel and its training data, and checks that those were not edited."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from genetrellis.analytics.biomarkers.trained_panel import TrainedPanel
from genetrellis.errors import InputError
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.workflows.selection.logged_values import pull_expression
from genetrellis.workflows.selection.samples import covariates, grouped, identify_traits
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing


@dataclass(frozen=True)
class StoredPanel(TrainedPanel):
    dataset: Entry
    """The one that it was trained on."""
    batch: str | None

    def covariates_of(self, dataset: Entry, traits: pd.DataFrame) -> pd.DataFrame:
        """Those whose effects carry over. Batch 1 of another data set is not the panel's batch 1."""
        is_own = dataset.name == self.dataset.name
        names = [name for name in self.covariates if name in traits and (is_own or name != self.batch)]
        return _typed(traits, self.frozen, names)


def pull_panel(inputs: Inputs, run: Entry) -> StoredPanel:
    frozen, parameters = run.parsed("details"), run.parsed("parameters")
    if run.properties["method"] != "biomarkers" or not frozen["genes"]:
        raise InputError(f"{run.name} holds no panel. Name a run of `analyze biomarkers` that picked genes.")
    # The training data are the first that a panel uses. `--genes dataset:OTHER` adds more.
    dataset = next(entry for entry in inputs.used_by(run) if entry.kind == "Dataset")
    traits = pull_samples(inputs.graph, dataset)
    try:
        if lost := sorted(set(frozen["samples"]).difference(traits.index)):
            raise InputError(f"It no longer has {listing(lost)}.")
        traits = traits.loc[frozen["samples"]]
        groups, adjusted = grouped(traits, parameters["by"])[0], _typed(traits, frozen, list(frozen["covariates"]))
        if set(groups) != set(frozen["classes"]) or adjusted.isna().any(axis=None):
            raise InputError("Its samples have other classes or covariates.")
        expression = pull_expression(inputs, dataset, traits.index)
        if lost := sorted(set(frozen["genes"]).difference(expression.genes)):
            raise InputError(f"It no longer has {listing(lost)}.")
    except InputError as error:
        raise InputError(
            f"{dataset.name} was edited after {run.name} was trained on it, so repeat that run with --replace. {error}"
        ) from None
    identify_traits(inputs, dataset, pd.concat([groups, adjusted], axis=1).add_suffix(" in training"))
    kept = expression.genes.isin(expression.usable_logs()[0].union(frozen["genes"]))
    training = pd.DataFrame(expression.logs(), expression.genes)[kept]
    batch = adjusted.columns[0] if parameters["batch"] else None
    return StoredPanel(frozen, training, pd.Index(frozen["classes"]).get_indexer(groups), adjusted, dataset, batch)


def _typed(traits: pd.DataFrame, frozen: dict[str, Any], names: list[str]) -> pd.DataFrame:
    return covariates(traits, [f"{name}:{frozen['covariates'][name]}" for name in names])
