"""The genes and pairs that a panel may use, chosen from the training samples alone."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from genetrellis.analytics.biomarkers.outcomes import Classes, Outcome
from genetrellis.analytics.expression.design import Design
from genetrellis.analytics.expression.differential import differential_expression, directions
from genetrellis.analytics.expression.pca_and_clustering import standardised
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.options.biomarkers import BiomarkerOptions

Mask = Callable[[np.ndarray], np.ndarray]
"""The genes that these training samples allow."""


@dataclass(frozen=True)
class Restriction:
    options: BiomarkerOptions
    outcome: Outcome
    pairs: np.ndarray
    trend: bool
    allowed: Mask | None
    factors: Mask | None

    def __call__(self, train: np.ndarray, expression: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        kept = self.allowed(train) if self.allowed else np.ones(len(expression), dtype=bool)
        if self.options.changed or (self.factors and not self.allowed):
            kept &= self._changed(expression, self.outcome.take(train))
        if self.factors:
            return np.flatnonzero(kept), self.pairs[(kept & self.factors(train))[self.pairs].any(axis=1)]
        return np.flatnonzero(kept), self.pairs[kept[self.pairs].all(axis=1)]

    def _changed(self, expression: np.ndarray, outcome: Outcome) -> np.ndarray:
        """The genes that differ between any two classes, or that follow another kind of outcome."""
        if not isinstance(outcome, Classes):
            correlations = standardised(expression) @ outcome.residuals[0] / len(outcome)
            return benjamini_hochberg(chdtrc(1, (len(outcome) - 1) * correlations**2)) < self.options.padj
        classes = outcome.labels
        groups = pd.Series(classes.astype(str))
        pairs = [(str(case), str(control)) for case in range(classes.max() + 1) for control in range(case)]
        design, changed = Design.of(groups, pd.DataFrame(index=groups.index), pairs), np.ptp(expression, axis=1) > 1e-9
        tables = differential_expression(expression[changed], "log2", design, trend=self.trend).tables
        changed[changed] = np.any([directions(table, self.options.lfc, self.options.padj) for table in tables], axis=0)
        return changed
