"""A fitted gene as a vector of independent effects, which is what tests of gene sets rotate."""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.expression.design import Design
from genetrellis.analytics.expression.differential import Differential
from genetrellis.analytics.expression.moderated_t import Prior


@dataclass(frozen=True)
class GeneEffects:
    """Under the null, all of a gene's columns are independent and normal, with mean 0 and the gene's variance."""

    tested: np.ndarray
    """Genes by the test's degrees of freedom: one column for a t, with its sign, and several for an F."""
    residual: np.ndarray
    """Genes by residual degrees of freedom. A row's mean square is the gene's residual variance."""
    prior: Prior


def gene_effects(result: Differential, test: int, genes: np.ndarray) -> GeneEffects:
    """For `result.tables[test]`, and the genes at these positions, which must have a p there."""
    fit, design = result.fit, result.design
    weights = np.ones((1, len(design.basis))) if result.weights is None else result.weights[genes]
    left = result.values[genes] - fit.coefficients[genes] @ design.basis.T
    if np.isnan(left).any():
        left, weights = np.nan_to_num(left), weights * ~np.isnan(left)
    left = _whitened(left, design, weights) @ _residual_basis(design)
    # Weights and gaps give each gene its own residual space. A shared one, at each gene's own length, is close.
    lengths = np.linalg.norm(left, axis=1)
    wanted = np.sqrt(left.shape[1] * np.where(fit.freedom > 0, fit.variances, result.prior.variances)[genes])
    left *= np.divide(wanted, lengths, out=np.zeros(len(genes)), where=lengths > 0)[:, None]
    tested = fit.effects[genes, design.tests[test].columns]
    return GeneEffects(tested, left, Prior(result.prior.variances[genes], result.prior.freedom))


def _whitened(values: np.ndarray, design: Design, weights: np.ndarray) -> np.ndarray:
    """Rows of samples, changed so that the design's errors become independent and lose the absorbed means."""
    roots = np.sqrt(weights)
    values = values * roots
    if blocks := design.absorbed:
        means = blocks.sums(roots * values) / np.maximum(blocks.sums(weights), 1e-300)
        return values - roots * means[:, blocks.codes]
    if blocks := design.correlated:
        present = (weights > 0).astype(float)
        sizes = np.maximum(blocks.sums(present), 1)
        shares = 1 - 1 / np.sqrt(1 + sizes * design.correlation / (1 - design.correlation))
        return values - present * (blocks.sums(values) * shares / sizes)[:, blocks.codes]
    return values


def _residual_basis(design: Design) -> np.ndarray:
    """Samples by residual degrees of freedom, orthonormal."""
    explained = _whitened(design.basis.T, design, np.ones((1, len(design.basis))))
    if design.absorbed:
        explained = np.vstack([explained, design.absorbed.members.toarray()])
    return np.linalg.qr(explained.T, mode="complete").Q[:, len(explained) :]
