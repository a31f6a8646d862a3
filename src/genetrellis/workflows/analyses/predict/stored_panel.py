"""A stored panel with its training data, which say how another data set is to be put on its scale."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.transfer import Profile, Transfer, neutral_values, score_gradients, transfer
from genetrellis.analytics.expression.adjustment import Adjustment, rescaled
from genetrellis.analytics.expression.design import covariate_columns
from genetrellis.errors import InputError
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.workflows.selection.logged_values import pull_expression
from genetrellis.workflows.selection.samples import covariates, grouped, identify_traits
from genetrellis.workflows.store.inputs import Inputs, listing

LEAST_TO_RESCALE = 10


@dataclass(frozen=True)
class StoredPanel:
    frozen: dict[str, Any]
    dataset: Entry
    """The one that it was trained on."""
    batch: str | None
    training: pd.DataFrame
    """Logged genes by training samples."""
    classes: np.ndarray
    covariates: pd.DataFrame

    @property
    def model(self) -> PanelModel:
        return PanelModel.thawed(self.frozen["model"])

    def covariates_of(self, dataset: Entry, traits: pd.DataFrame) -> pd.DataFrame:
        """Those whose effects carry over. Batch 1 of another data set is not the panel's batch 1."""
        is_own = dataset.name == self.dataset.name
        names = [name for name in self.covariates if name in traits and (is_own or name != self.batch)]
        return _typed(traits, self.frozen, names)

    def prepared(self, values: pd.DataFrame, known: pd.DataFrame, rescale: str) -> Transfer:
        """The panel's genes as its model takes them, from logged genes by samples and their covariates."""
        genes = self.frozen["genes"]
        training, values = self._adjusted(values, known)
        own = training.loc[genes].to_numpy()
        if rescale == "auto":
            moved = self._transferred(values, training)
        else:
            moved = Transfer(values.reindex(genes).to_numpy(), True, "values as they are")
        if rescale == "genes" or (not moved.places_classes and values.shape[1] >= LEAST_TO_RESCALE):
            how = "each gene rescaled to the training data's mean and deviation"
            moved = Transfer(rescaled(moved.values, own.mean(axis=1), own.std(axis=1)), rescale == "genes", how)
        # For a gap, the training mean would speak for the commoner class, and the midpoint for the more varied one.
        neutral = neutral_values(self.model, Profile.of(self._in_stored_units(own, own), self.classes))
        stored = self._in_stored_units(moved.values, own)
        return Transfer(np.where(np.isnan(stored), neutral[:, None], stored), moved.places_classes, moved.how)

    def _in_stored_units(self, values: np.ndarray, training: np.ndarray) -> np.ndarray:
        """This changes nothing unless the training data were logged in another way when the panel was stored."""
        factors = np.array(self.frozen["deviations"]) / np.maximum(training.std(axis=1), 1e-12)
        return (values - training.mean(axis=1)[:, None]) * factors[:, None] + np.array(self.frozen["means"])[:, None]

    def _adjusted(self, values: pd.DataFrame, known: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Both without the covariates' effects in training. Effects fitted anew would take away differences in mix."""
        count, known = len(self.covariates), known.reindex(columns=self.covariates.columns)
        columns = [np.empty((count + len(known), 0))]
        for name, trained in self.covariates.items():
            both = pd.concat([trained, known[name]], ignore_index=True)
            usable = both.notna() if trained.dtype == float else both.isin(trained)
            coded = covariate_columns(both.where(usable, trained.iloc[0]).astype(trained.dtype).to_frame())
            # A missing value or a new level gets the training average, and so no adjustment.
            columns.append(np.where(usable.to_numpy()[:, None], coded, coded[:count].mean(axis=0)))
        before, now = np.split(np.hstack(columns), [count])
        adjustment, genes = Adjustment.fit(self.training.to_numpy(), before), self.training.index
        training = pd.DataFrame(adjustment.apply(self.training.to_numpy(), before), genes)
        values = values.reindex(genes)
        adjusted = pd.DataFrame(adjustment.apply(values.to_numpy(), now), genes).mask(values.isna().to_numpy())
        kept = adjustment.usable | genes.isin(self.frozen["genes"])
        return training[kept], adjusted[kept]

    def _transferred(self, values: pd.DataFrame, training: pd.DataFrame) -> Transfer:
        genes, present = self.frozen["genes"], values.notna().mean(axis=1)
        shared = values.index[(present >= 0.5) | ((present > 0) & values.index.isin(genes))]
        gradients = pd.DataFrame(score_gradients(self.model, np.array(self.frozen["midpoints"])), genes)
        moved = transfer(
            values.loc[shared].to_numpy(),
            Profile.of(training.loc[shared].to_numpy(), self.classes),
            gradients.reindex(shared, fill_value=0).to_numpy(),
        )
        return Transfer(pd.DataFrame(moved.values, shared).reindex(genes).to_numpy(), moved.places_classes, moved.how)


def pull_panel(inputs: Inputs, run: Entry) -> StoredPanel:
    frozen, parameters = run.parsed("details"), run.parsed("parameters")
    if run.properties["method"] != "biomarkers" or not frozen["genes"]:
        raise InputError(f"{run.name} holds no panel. Name a run of `analyze biomarkers` that picked genes.")
    # The training data are the first that a panel uses. `--genes dataset:OTHER` adds more.
    used = (inputs.entries[name] for name in run.parsed("provenance")["used"])
    dataset = next(entry for entry in used if entry.kind == "Dataset")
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
    return StoredPanel(frozen, dataset, batch, training, pd.Index(frozen["classes"]).get_indexer(groups), adjusted)


def _typed(traits: pd.DataFrame, frozen: dict[str, Any], names: list[str]) -> pd.DataFrame:
    return covariates(traits, [f"{name}:{frozen['covariates'][name]}" for name in names])
