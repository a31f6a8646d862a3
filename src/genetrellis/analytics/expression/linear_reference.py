"""Logs linear values as `normalisation` does, but against fixed training samples, so that each sample stands alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.measurements import row_means
from genetrellis.analytics.expression.normalisation import sample_levels, varies


@dataclass(frozen=True)
class LinearReference:
    """The average training sample, in parts per million. A sample is scaled by its median ratio to the steady genes."""

    means: np.ndarray
    """Of each gene's log2 values above zero."""
    steady: np.ndarray
    constant: np.ndarray
    """Such genes lie at a floor. Scaling them would make a change from nothing."""
    usual_level: float
    """For a sample that has none of the steady genes."""
    added: int
    lowest: float

    @classmethod
    def fit(cls, values: np.ndarray) -> "LinearReference":
        """`values` are genes by samples, with NaN where nothing was measured."""
        logs = _positive_logs(values)
        varying, known = varies(logs), (~np.isnan(logs)).sum(axis=1)
        constant = ~varying & (known == logs.shape[1])
        logs -= np.outer(~constant, sample_levels(logs))
        usual_level = np.log2((np.median(np.nansum(2**logs, axis=0)) or 1) / 1e6)
        logs -= usual_level
        means, steady = row_means(logs), varying.copy()
        if steady.any():
            steady &= known >= np.median(known[steady])
            spread = row_means((logs - means[:, None]) ** 2)
            steady &= spread <= 2 * np.median(spread[steady])
        has_zeros = bool((values <= 0).any())
        lowest = 0 if has_zeros else 2 ** np.fmin.reduce(logs, axis=None)
        return cls(means, steady, constant, usual_level, int(has_zeros), lowest)

    def logged(self, values: np.ndarray) -> np.ndarray:
        """If the training data had zeros, 1 is added. If not, a zero counts as their lowest value."""
        ratios = _positive_logs(values[self.steady]) - self.means[self.steady, None]
        levels = pd.DataFrame(ratios).median().fillna(self.usual_level).to_numpy()
        scaled = np.where(values <= 0, self.lowest, values / 2**levels)
        scaled[self.constant] = 2 ** self.means[self.constant, None]
        return np.log2(scaled + self.added)


def _positive_logs(values: np.ndarray) -> np.ndarray:
    return np.log2(np.where(values > 0, values, np.nan))
