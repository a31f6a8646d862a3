"""What lets a short panel hold in another cohort: a less noisy outcome to pick by, and weights that are hardly fitted.

Another platform adds noise of its own to every gene. So a gene's effect is measured against its deviation plus that of
the median gene, which prefers large changes to tiny but regular ones (as in SAM; Tusher et al. 2001).
"""

from dataclasses import dataclass, replace

import numpy as np

from genetrellis.analytics.biomarkers.features import ALONE, Features
from genetrellis.analytics.biomarkers.model import PanelModel, single_scores
from genetrellis.analytics.biomarkers.outcomes import Amounts, Outcome

_SIGNATURE_GENES = 200
_SIGNATURE_SHARE = 0.7
_BEYOND_LUCK = 30
"""A squared t that no gene of a genome reaches by chance."""
_PENALTY_ON_CORRECTIONS = 3
_INNER_FOLDS = 5
_LEAST_SLOPE = 0.05


@dataclass(frozen=True)
class Spread:
    deviations: np.ndarray
    noise: float
    """What another platform is taken to add to each gene."""

    @classmethod
    def of(cls, expression: np.ndarray) -> "Spread":
        deviations = expression.std(axis=1)
        varying = deviations[deviations > 1e-9]
        return cls(deviations, float(np.median(varying)) if len(varying) else 1)


def noise_of(features: Features, noise: float) -> np.ndarray:
    return noise * np.where(features.second == ALONE, 1, np.sqrt(2))


def smoothed_residuals(expression: np.ndarray, spread: Spread, residuals: np.ndarray) -> np.ndarray:
    """The outcome, moved towards what a long signature predicts for it (preconditioning; Paul et al. 2008).

    A gene that follows the outcome by luck does not follow the other genes of the signature.
    """
    scales = spread.deviations + spread.noise
    smoothed = []
    for row, effects in zip(residuals, residuals @ expression.T / scales, strict=True):
        best = np.argsort(-np.abs(effects), kind="stable")[:_SIGNATURE_GENES]
        signature = (effects * np.abs(effects) / scales)[best] @ expression[best]
        signature = (signature - signature.mean()) / max(signature.std(), 1e-300)
        smoothed.append(_SIGNATURE_SHARE * signature + (1 - _SIGNATURE_SHARE) * row)
    return np.array(smoothed)


def averaged_model(features: Features, outcome: Outcome, noise: float) -> PanelModel:
    """Each feature is weighed by its own evidence, so that correlated ones add up. Only the sum's slope is fitted.

    Where the features are so strong that luck did not pick them, a ridge regression corrects what that sum gets wrong.
    """
    values = features.values()
    deviations = np.maximum(values.std(axis=1), 1e-9)
    correlations = outcome.residuals @ values.T / (len(outcome) * deviations)
    weights = _weights(correlations, deviations, noise_of(features, noise))
    summed = PanelModel.fit(features, outcome, weights)
    squared_t = len(outcome) * (correlations**2 / (1.001 - correlations**2)).max(axis=0).sum() / max(len(features), 1)
    if squared_t <= _BEYOND_LUCK:
        return summed
    penalty, standardised = (
        _PENALTY_ON_CORRECTIONS / (1 - _BEYOND_LUCK / squared_t),
        summed.standardised(features.expression),
    )
    # The sums are enlarged so that the penalty falls on the corrections.
    sums = weights * np.sqrt(penalty) / np.maximum((standardised @ weights.T).std(axis=0), 1e-12)[:, None]
    columns = np.vstack([sums, np.eye(len(features))])
    corrected = single_scores((outcome.regress(standardised @ columns.T, penalty)[0] @ columns).T).T
    # A weight against the feature's own direction would mislead wherever the other features are missing.
    return PanelModel.fit(features, outcome, np.where(corrected * weights > 0, corrected, 0))


def with_held_out_slope(
    model: PanelModel, expression: np.ndarray, genes: np.ndarray, outcome: Amounts, noise: float
) -> PanelModel:
    """Picking the best of many genes exaggerates the slope, and so the predicted numbers.

    By how much is found by cross-validating a sum of as many of the best candidates.
    """
    pairs = model.features(expression).values()[model.second != ALONE]
    values = np.vstack([expression[genes], pairs])
    values -= values.mean(axis=1, keepdims=True)
    deviations, residuals = np.maximum(values.std(axis=1), 1e-9), outcome.residuals[0]
    folds, predicted = np.argsort(residuals, kind="stable").argsort() % _INNER_FOLDS, np.zeros(len(outcome))
    for fold in np.unique(folds):
        seen = np.where(folds != fold, residuals, 0)
        correlations = values @ seen / (len(seen) * deviations)
        best = np.argsort(-np.abs(correlations), kind="stable")[: len(model.first)]
        total = (_weights(correlations, deviations, noise) / deviations)[best] @ values[best]
        slope = total @ seen / max((total[folds != fold] ** 2).sum(), 1e-300)
        predicted[folds == fold] = slope * total[folds == fold]
    share = np.clip(predicted @ residuals / max(predicted @ predicted, 1e-300), _LEAST_SLOPE, 1)
    return replace(model, coefficients=model.coefficients * share)


def _weights(correlations: np.ndarray, deviations: np.ndarray, noise: np.ndarray | float) -> np.ndarray:
    """For standardised features: t squared, with its sign. It is nearly even unless a few features stand out."""
    return correlations * np.abs(correlations) / (1.001 - correlations**2) * deviations / (deviations + noise)
