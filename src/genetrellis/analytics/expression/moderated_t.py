"""The moderated t and F of Smyth (2004), with the variance trend of Law et al. (2014).

Each gene's variance s^2, on d degrees of freedom, is shrunk towards a prior s0^2 on d0: (d s^2 + d0 s0^2) / (d + d0).
The prior comes from the mean and variance of log s^2, which follows Fisher's z distribution.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import digamma, fdtrc, polygamma, stdtr

from genetrellis.analytics.expression.design import Test
from genetrellis.analytics.expression.linear_model import Fit
from genetrellis.analytics.stats.significance import benjamini_hochberg


@dataclass(frozen=True)
class Prior:
    variances: np.ndarray
    freedom: float
    """Infinite where the genes' variances differ no more than chance makes them."""

    def shrink(self, variances: np.ndarray, freedom: np.ndarray) -> np.ndarray:
        share = freedom / np.maximum(freedom + self.freedom, 1e-12)
        return share * np.nan_to_num(variances) + (1 - share) * self.variances


def estimate_prior(fit: Fit, *, trend: bool) -> Prior:
    known = fit.freedom > 0
    variances, half = fit.variances[known], fit.freedom[known] / 2
    variances = np.maximum(variances, 1e-5 * (np.median(variances) or 1))
    logs = np.log(variances) - digamma(half) + np.log(half)
    basis = _spline_basis(fit.means, fit.means[known]) if trend else np.ones((len(known), 1))
    coefficients, _, rank, _ = np.linalg.lstsq(basis[known], logs)
    centre = basis @ coefficients
    if len(logs) <= rank:
        return Prior(np.full(len(known), variances.mean()), 0)
    excess = ((logs - centre[known]) ** 2).sum() / (len(logs) - rank) - polygamma(1, half).mean()
    if excess <= 0:
        return Prior(np.exp(centre) if trend else np.full(len(known), variances.mean()), np.inf)
    prior_half = _inverse_trigamma(excess)
    return Prior(np.exp(centre + digamma(prior_half) - np.log(prior_half)), 2 * prior_half)


def moderated_tests(fit: Fit, prior: Prior, tests: Sequence[Test]) -> list[pd.DataFrame]:
    """For each test: log2fc, mean, t, p and padj, or without a sign mean, f, p and padj."""
    deviations = np.sqrt(prior.shrink(fit.variances, fit.freedom))
    freedom = np.minimum(fit.freedom + prior.freedom, fit.freedom.sum())
    tables = []
    for test in tests:
        t = fit.effects[:, test.columns] / deviations[:, None]
        if test.is_signed:
            columns = {"log2fc": fit.estimates[:, test.columns.start], "mean": fit.means, "t": t[:, 0]}
            p = 2 * stdtr(freedom, -np.abs(columns["t"]))
        else:
            columns = {"mean": fit.means, "f": (t**2).mean(axis=1)}
            p = fdtrc(t.shape[1], freedom, columns["f"])
        tables.append(pd.DataFrame(columns | {"p": p, "padj": benjamini_hochberg(p)}))
    return tables


def _spline_basis(points: np.ndarray, observed: np.ndarray) -> np.ndarray:
    """A natural cubic spline with up to four knots, at quantiles of the observed points."""
    count = min(1 + sum(len(observed) >= least for least in (3, 6, 30)), len(np.unique(observed)))
    knots = np.unique(np.quantile(observed, np.linspace(0, 1, count)))
    cubes = np.maximum(points[:, None] - knots, 0) ** 3
    bends = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
    return np.column_stack([np.ones(len(points)), points, bends[:, :-1] - bends[:, -1:]])[:, : len(knots)]


def _inverse_trigamma(value: float) -> float:
    """Newton's method on 1 / trigamma, which is convex and nearly linear."""
    root = 0.5 + 1 / value
    for _ in range(100):
        trigamma = polygamma(1, root)
        step = trigamma * (1 - trigamma / value) / polygamma(2, root)
        root += step
        if abs(step) < 1e-12 * root:
            break
    return float(root)
