"""A panel with its training data, which say how another data set is to be put on its scale."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.transfer import Profile, Transfer, neutral_values, score_gradients, transfer
from genetrellis.analytics.expression.adjustment import Adjustment, rescaled
from genetrellis.analytics.expression.design import covariate_columns

LEAST_TO_RESCALE = 10


@dataclass(frozen=True)
class TrainedPanel:
    frozen: dict[str, Any]
    training: pd.DataFrame
    """Logged genes by training samples."""
    classes: np.ndarray
    covariates: pd.DataFrame

    @property
    def model(self) -> PanelModel:
        return PanelModel.thawed(self.frozen["model"])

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
