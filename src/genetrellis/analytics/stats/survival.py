"""Censored times: Cox's model with Breslow's ties, Harrell's concordance, and Kaplan and Meier's curve."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import chdtrc

_MOST_STEPS = 50
_TIED_SCORES = 1e-8


@dataclass(frozen=True)
class FollowUp:
    times: np.ndarray
    events: np.ndarray
    """True where the event was seen, and false where the follow-up ended first."""

    @cached_property
    def _risk_sets(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The samples by falling time; the last place at risk at each event; how many events each sample outlived."""
        order, event_times = np.argsort(-self.times, kind="stable"), np.sort(self.times[self.events])
        last = np.searchsorted(-self.times[order], -event_times, side="right") - 1
        return order, last, np.searchsorted(event_times, self.times, side="right")

    def _sums_at_risk(self, values: np.ndarray) -> np.ndarray:
        """For each event in order of time, the sum over the samples (the last axis) that were still followed."""
        order, last, _ = self._risk_sets
        return np.cumsum(values[..., order], axis=-1)[..., last]

    def expected_events(self, log_hazards: np.ndarray) -> np.ndarray:
        """Each sample's cumulative hazard at its own time. `events` less this is the martingale residual."""
        hazards = np.exp(log_hazards - log_hazards.max())
        return hazards * np.append(0, np.cumsum(1 / self._sums_at_risk(hazards)))[self._risk_sets[2]]

    def _log_likelihood(self, log_hazards: np.ndarray) -> float:
        shifted = log_hazards - log_hazards.max()
        return float(shifted[self.events].sum() - np.log(self._sums_at_risk(np.exp(shifted))).sum())

    def _means_at_risk(self, values: np.ndarray, log_hazards: np.ndarray) -> np.ndarray:
        hazards = np.exp(log_hazards - log_hazards.max())
        return self._sums_at_risk(values * hazards) / self._sums_at_risk(hazards)

    def cox(self, values: np.ndarray, penalty: float = 1e-6) -> np.ndarray:
        """The log hazard ratios of samples by columns, by Newton's method, with `penalty` / 2 on their squares."""

        def objective(trial: np.ndarray) -> float:
            return self._log_likelihood(values @ trial) - penalty * float(trial @ trial) / 2

        values, coefficients = values - values.mean(axis=0), np.zeros(values.shape[1])
        for _ in range(_MOST_STEPS):
            log_hazards = values @ coefficients
            expected, means = self.expected_events(log_hazards), self._means_at_risk(values.T, log_hazards)
            information = (values.T * expected) @ values - means @ means.T + penalty * np.eye(len(coefficients))
            step = np.linalg.solve(information, (self.events - expected) @ values - penalty * coefficients)
            reached = objective(coefficients)
            with np.errstate(divide="ignore"):
                while step.any() and not reached <= objective(coefficients + step) < np.inf:
                    step /= 2
            coefficients += step
            if np.abs(step).max(initial=0) < 1e-9:
                break
        return coefficients

    def score_tests(self, values: np.ndarray, covariates: np.ndarray) -> pd.DataFrame:
        """Cox's score test of each row of `values`, beside samples by `covariates`.

        With the score U and its variance V given the covariates, z is U / sqrt(V), and the log hazard ratio is U / V,
        the first step of Newton's method.
        """
        values, covariates = values - values.mean(axis=1, keepdims=True), covariates - covariates.mean(axis=0)
        log_hazards = covariates @ self.cox(covariates)
        expected = self.expected_events(log_hazards)
        means, covariate_means = (self._means_at_risk(rows, log_hazards) for rows in (values, covariates.T))
        shared = values @ (covariates * expected[:, None]) - means @ covariate_means.T
        information = (covariates.T * expected) @ covariates - covariate_means @ covariate_means.T
        squares = values**2 @ expected
        variances = squares - (means**2).sum(axis=1) - (shared @ np.linalg.pinv(information) * shared).sum(axis=1)
        variances = np.where(variances > 1e-9 * np.maximum(squares, 1e-12), variances, np.inf)
        scores = values @ (self.events - expected)
        z = scores / np.sqrt(variances)
        return pd.DataFrame({"loghr": scores / variances, "z": z, "p": chdtrc(1, z**2)})

    def concordance(self, risks: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """Harrell's C for each row of sample `counts`: how often the earlier of two events has the higher risk.

        A sample that is censored at the time of an event outlived it. Equal risks count half.
        """
        times, own = self.times[self.events, None], counts[:, self.events]
        outlived = (self.times > times) | ((self.times == times) & ~self.events)
        lead = risks[self.events, None] - risks
        won = outlived * np.where(np.abs(lead) <= _TIED_SCORES, 0.5, lead > 0)
        right, met = (((own @ pairs) * counts).sum(axis=1) for pairs in (won, outlived.astype(float)))
        return np.divide(right, met, out=np.full(len(met), np.nan), where=met > 0)

    def kaplan_meier(self) -> pd.DataFrame:
        """time, the number at risk and censored there, and the share that is without event after it."""
        times, place, leaving = np.unique(np.append(self.times, 0), return_inverse=True, return_counts=True)
        leaving[0] -= 1
        events = np.bincount(place[:-1], self.events, len(times))
        at_risk = leaving[::-1].cumsum()[::-1]
        survival = np.cumprod(1 - events / at_risk)
        return pd.DataFrame({"time": times, "at_risk": at_risk, "censored": leaving - events, "survival": survival})
