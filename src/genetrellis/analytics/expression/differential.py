"""Differential expression from stored values to tests, and the paper's six classes of changed genes."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.consensus_correlation import consensus_correlation
from genetrellis.analytics.expression.design import Design
from genetrellis.analytics.expression.linear_model import Fit, fit_genes
from genetrellis.analytics.expression.measurements import logged
from genetrellis.analytics.expression.moderated_t import Prior, estimate_prior, moderated_tests
from genetrellis.analytics.expression.tmm import tmm_factors
from genetrellis.analytics.expression.voom import log_cpm, voom


@dataclass(frozen=True)
class Differential:
    design: Design
    values: np.ndarray
    """Genes by samples, on the log2 scale."""
    weights: np.ndarray | None
    fit: Fit
    prior: Prior
    tables: list[pd.DataFrame]
    """One for each test."""


def differential_expression(values: np.ndarray, scale: str, design: Design, *, trend: bool) -> Differential:
    """Counts get TMM and then voom, or with `trend` log counts per million. They must be filtered already."""
    weights = None
    if scale != "counts":
        values = logged(values, scale)
    elif trend:
        values = log_cpm(values, values.sum(axis=0) * tmm_factors(values))
    else:
        counts, sizes = values, values.sum(axis=0) * tmm_factors(values)
        values, weights = voom(counts, sizes, replace(design, correlated=None))
        if design.correlated:
            # The weights and the correlation depend on each other, so each is estimated twice.
            values, weights = voom(counts, sizes, _with_correlation(design, values, weights))
    if design.correlated:
        design = _with_correlation(design, values, weights)
    fit = fit_genes(values, design, weights)
    prior = estimate_prior(fit, trend=trend)
    return Differential(design, values, weights, fit, prior, moderated_tests(fit, prior, design.tests))


def _with_correlation(design: Design, values: np.ndarray, weights: np.ndarray | None) -> Design:
    return replace(design, correlation=consensus_correlation(values, design, weights))


def directions(table: pd.DataFrame, lfc: float, padj: float) -> np.ndarray:
    """1 for a gene that is up, -1 for one that is down, and 0 for the rest. Every hit of an F test has 1."""
    if "f" in table:
        return (table["padj"] < padj).to_numpy(int)
    changed = (table["padj"] < padj) & (table["log2fc"].abs() > lfc)
    return np.where(changed, np.sign(table["log2fc"]), 0).astype(int)


def six_classes(first: np.ndarray, second: np.ndarray) -> dict[str, np.ndarray]:
    """Masks by class, from two contrasts' directions. A gene that goes opposite ways is in two classes."""
    classes = {}
    for name, sign in (("up", 1), ("down", -1)):
        classes[f"{name}_first"] = (first == sign) & (second != sign)
        classes[f"{name}_second"] = (first != sign) & (second == sign)
        classes[f"{name}_both"] = (first == sign) & (second == sign)
    return classes
