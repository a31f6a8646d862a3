"""A fitted gene as a vector of independent effects, which is what tests of gene sets rotate."""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.expression.differential import Differential
from genetrellis.analytics.expression.linear_model import residuals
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
    fit = result.fit
    left = residuals(result.values, result.design, fit, result.weights)[genes] @ result.design.residual_basis()
    # Weights and gaps give each gene its own residual space. A shared one, at each gene's own length, is close.
    lengths = np.linalg.norm(left, axis=1)
    wanted = np.sqrt(left.shape[1] * np.where(fit.freedom > 0, fit.variances, result.prior.variances)[genes])
    left *= np.divide(wanted, lengths, out=np.zeros(len(genes)), where=lengths > 0)[:, None]
    tested = (fit.estimates / fit.errors)[genes][:, [test]]
    return GeneEffects(tested, left, Prior(result.prior.variances[genes], result.prior.freedom))
