"""A panel with all that it needs to score one new sample from that sample's own values."""

from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.features import genes_of
from genetrellis.analytics.biomarkers.model import PanelModel, single_scores
from genetrellis.analytics.biomarkers.outcomes import Classes, Outcome
from genetrellis.analytics.biomarkers.references import levels
from genetrellis.analytics.expression.adjustment import Adjustment
from genetrellis.analytics.expression.measurements import row_means
from genetrellis.analytics.expression.normalisation import varies
from genetrellis.analytics.expression.pca_and_clustering import centred, standardised

_LANDMARKS = 300
_LEAST_LANDMARKS = 20
_TOLERANCE = 1.25
"""How much farther from the average training sample a new one may lie than 95% of the training samples do."""
_HARMLESS_SHIFT = 0.25
"""In deviations of the score."""

Term = tuple[str, str | None]
"""A covariate, and for a factor one of its levels."""


@dataclass(frozen=True)
class TrainedPanel:
    """Arrays by gene follow `genes`: the panel's, then its references, then landmarks that show a sample's scale."""

    model: PanelModel
    genes: list[str]
    size: int
    references: int
    means: np.ndarray
    deviations: np.ndarray
    class_means: np.ndarray
    """The panel's genes by classes. Another outcome has one column."""
    pseudocount: float
    """Added to counts and linear values, once they have the unit of the training data."""
    terms: list[Term]
    term_means: np.ndarray
    effects: np.ndarray
    """Genes by terms."""
    farthest: float
    """The most that a sample on the training data's scale lies from the landmarks' means."""
    median_score: float
    score_deviation: float
    """Within a class."""

    @classmethod
    def of(
        cls,
        model: PanelModel,
        expression: pd.DataFrame,
        outcome: Outcome,
        covariates: pd.DataFrame,
        references: np.ndarray,
        pseudocount: float,
    ) -> "TrainedPanel":
        """`expression` is the logged genes by training samples, whose rows `model` and `references` name."""
        values, terms = expression.to_numpy(), _terms_of(covariates)
        members = genes_of(model.features(values))
        rows = np.concatenate([members, references, _landmarks(values, outcome, np.union1d(members, references))])
        coded = _coded(covariates, terms)
        adjustment = Adjustment.fit(values[rows], coded)
        model = model.renumbered(members.searchsorted(np.arange(len(values))))
        adjusted = adjustment.apply(values[rows], coded)
        own, landmarks = adjusted[: len(members)], centred(adjusted[len(members) + len(references) :])
        classes = outcome if isinstance(outcome, Classes) else Classes(np.zeros(len(outcome), int))
        scores = single_scores(model.scores(own)).T
        distances = _distances(landmarks, landmarks.std(axis=1))[1]
        return cls(
            model=model,
            genes=expression.index[rows].tolist(),
            size=len(members),
            references=len(references),
            means=adjustment.means,
            deviations=adjusted.std(axis=1),
            class_means=classes.means(own),
            pseudocount=pseudocount,
            terms=terms,
            term_means=adjustment.covariate_means,
            effects=adjustment.effects,
            # A new sample lies a little farther from the means than those that made them.
            farthest=float(_TOLERANCE * (1 + 2 / len(outcome)) * np.quantile(distances, 0.95)),
            median_score=float(np.median(scores)),
            score_deviation=float((scores - classes.means(scores)[:, classes.labels]).std()),
        )

    def frozen(self) -> dict[str, Any]:
        """As JSON can hold it."""
        return asdict(self, dict_factory=lambda items: {name: _plain(value) for name, value in items})

    @classmethod
    def thawed(cls, stored: dict[str, Any]) -> "TrainedPanel":
        arrays: dict[str, Any] = {one.name: np.array(stored[one.name]) for one in fields(cls) if one.type is np.ndarray}
        others: dict[str, Any] = {
            "model": PanelModel.thawed(stored["model"]),
            "terms": list(map(tuple, stored["terms"])),
        }
        return cls(**(stored | arrays | others))

    @property
    def members(self) -> list[str]:
        return self.genes[: self.size]

    @property
    def reference_rows(self) -> slice:
        return slice(self.size, self.size + self.references)

    @property
    def landmark_rows(self) -> slice:
        return slice(self.size + self.references, None)

    def levelled(self, values: np.ndarray, *, is_logged: bool, has_level: bool) -> np.ndarray:
        """Each sample's logs, moved so that its reference genes lie where they did in training.

        The landmarks join in where most references are missing, or where there are none and the values need a level.
        """
        logs = values if is_logged else np.log2(np.where(values > 0, values, np.nan))
        own, steady = self.reference_rows, slice(self.size, None)
        are_enough = 2 * (~np.isnan(logs[own])).sum(axis=0) > self.references
        steadiness = np.maximum(self.deviations[steady], 1e-9) ** -2
        fallback = levels(logs[steady], self.means[steady], steadiness) if self.references or not has_level else 0
        level = np.where(are_enough, levels(logs[own], self.means[own]), fallback)
        return values - level if is_logged else np.log2(np.maximum(values, 0) / 2**level + self.pseudocount)

    @property
    def levelled_effects(self) -> np.ndarray:
        """Levelling has already taken away what a covariate does to the reference genes."""
        return self.effects - row_means(self.effects[self.reference_rows].T)

    def adjusted(self, logs: np.ndarray, covariates: pd.DataFrame) -> np.ndarray:
        """Without the covariates' effects in training. A missing value or a new level gets no adjustment."""
        return logs - self.levelled_effects @ np.nan_to_num(_coded(covariates, self.terms) - self.term_means).T

    def scores(self, logs: np.ndarray) -> np.ndarray:
        """Samples by the outcome's columns, from genes by samples."""
        own = logs[: self.size]
        return self.model.scores(np.where(np.isnan(own), self.neutral_values()[:, None], own))

    def neutral_values(self) -> np.ndarray:
        """For gaps: the point between the classes' means at which all classes are equally likely.

        The training mean would speak for the commoner class, and the midpoint for the more varied one.
        """
        middle, directions = self.class_means.mean(axis=1), centred(self.class_means)
        slopes = centred(directions.T @ self.model.gradients(middle)).T
        mix = np.linalg.lstsq(slopes, -centred(self.model.scores(middle[:, None]))[0], rcond=1e-9)[0]
        return middle + directions @ mix

    def is_on_scale(self, logs: np.ndarray) -> np.ndarray:
        """Whether each sample's landmarks lie as in a training sample. Another platform shifts each gene.

        Centring each gene, as z-scores and log ratios to a pool do, erases the levels by which that would show.
        """
        rows = self.landmark_rows
        known = (~np.isnan(logs[rows])).sum(axis=0)
        if not known.any() or np.median(np.abs(self.means[rows])) <= np.median(self.deviations[rows]) / 2:
            return np.zeros(len(known), bool)
        shifts, distances = _distances(logs[rows] - self.means[rows, None], self.deviations[rows])
        # The landmarks' own noise also moves their median a little.
        beyond_noise = np.maximum(np.abs(shifts) - np.median(self.deviations[rows]) / 2, 0)
        by_level = np.abs(single_scores(self.model.gradients(self.means[: self.size])).sum(axis=0)).max()
        is_level = beyond_noise * by_level <= _HARMLESS_SHIFT * self.score_deviation
        return (known >= _LEAST_LANDMARKS) & (distances <= self.farthest) & (is_level | (self.references > 0))


def _distances(differences: np.ndarray, deviations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sample: its genes' median difference, and their median distance from that, in deviations."""
    shifts = pd.DataFrame(differences).median().to_numpy()
    distances = np.abs(differences - shifts) / np.maximum(deviations, 1e-9)[:, None]
    return shifts, pd.DataFrame(distances).median().fillna(0).to_numpy()


def _landmarks(expression: np.ndarray, outcome: Outcome, taken: np.ndarray) -> np.ndarray:
    """The genes that follow the outcome least."""
    others = np.setdiff1d(np.flatnonzero(varies(expression)), taken)
    ties = np.abs(standardised(expression[others]) @ outcome.residuals.T).max(axis=1)
    return others[np.argsort(ties, kind="stable")[: min(_LANDMARKS, len(others) * 2 // 3)]]


def _terms_of(covariates: pd.DataFrame) -> list[Term]:
    return [
        (str(name), level)
        for name, values in covariates.items()
        for level in ([None] if values.dtype == float else sorted(values.unique()))
    ]


def _coded(covariates: pd.DataFrame, terms: list[Term]) -> np.ndarray:
    """Samples by terms, and NaN where a covariate is missing or has a level that the terms lack."""
    coded = np.full((len(covariates), len(terms)), np.nan)
    for column, (name, level) in enumerate(terms):
        if name in covariates:
            values, known = covariates[name], [held for owner, held in terms if owner == name]
            coded[:, column] = values if level is None else np.where(values.isin(known), values == level, np.nan)
    return coded


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else value
