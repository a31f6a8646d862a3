"""Selects genes for a phenotype by Bayesian regression. The paper's own model is lost; this is our reconstruction.

    y = X b + noise,   b_i = 0 unless gene i is included, and then normal with a variance that is learnt
    log odds of inclusion = log odds of the base rate + 2 sum_j S_ij (included_j - base rate)

So genes of similar function, by the prior S, share their odds. Classes are regressed as indicators, which share their
inclusions. A Gibbs sampler averages each gene's conditional probability, over several chains that must agree.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.compute.kernels import kernel
from genetrellis.analytics.expression.pca_and_clustering import standardised

CONVERGED = 1.1
_CHAINS = 4
_SWEEPS = (1000, 4000, 16_000)
_SHARING = 2.0
_PRIOR_WEIGHT = 4


@dataclass(frozen=True)
class Selection:
    inclusion: np.ndarray
    r_hat: float
    """Gelman and Rubin's statistic on split chains: the worst of the two variances and the number of genes."""


def responses(phenotype: np.ndarray, *, classes: bool) -> np.ndarray:
    """Uncorrelated standardised rows that span the phenotype, or its class indicators."""
    rows = standardised((phenotype == np.unique(phenotype)[:, None]).astype(float) if classes else phenotype[None])
    _, lengths, axes = np.linalg.svd(rows, full_matrices=False)
    return axes[lengths > 1e-8 * lengths[0]] * np.sqrt(len(phenotype))


def association(expression: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The share of each gene's variance that goes with the phenotype."""
    return ((standardised(expression) @ targets.T / targets.shape[1]) ** 2).sum(axis=1)


def select_genes(
    expression: np.ndarray, targets: np.ndarray, prior: sparse.csr_array | None, base_rate: float, random_seed: int
) -> Selection:
    """Longer chains are tried until they agree."""
    values = np.ascontiguousarray(standardised(expression))
    prior = sparse.csr_array((len(values),) * 2) if prior is None else prior
    arguments = (
        values,
        np.ascontiguousarray(targets),
        prior.indptr.astype(np.int64),
        prior.indices.astype(np.int64),
        prior.data.astype(float),
    )
    for sweeps in _SWEEPS:
        tasks = [(sweeps, np.random.default_rng([random_seed, chain])) for chain in range(_CHAINS)]
        chains = spread(lambda task: _sample(*arguments, base_rate, *task), tasks, "Selecting genes")
        inclusions, traces = zip(*chains, strict=True)
        halves = np.reshape(traces, (2 * _CHAINS, -1, 3))
        within = halves.var(axis=1, ddof=1).mean(axis=0)
        if (r_hat := np.sqrt(1 + halves.mean(axis=1).var(axis=0, ddof=1) / (within + 1e-12)).max()) < CONVERGED:
            break
    return Selection(np.mean(inclusions, axis=0), float(r_hat))


@kernel
def _sample(
    values: np.ndarray,
    targets: np.ndarray,
    starts: np.ndarray,
    related: np.ndarray,
    strengths: np.ndarray,
    base_rate: float,
    sweeps: int,
    random: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Mean inclusion probabilities and the trace, after discarding a quarter as many sweeps."""
    (genes, samples), width = values.shape, len(targets)
    effects, included, left = np.zeros((genes, width)), np.zeros(genes), targets.copy()
    # Before the data, the included genes together and the noise each explain half of the variance.
    usual_slab = 0.5 / max(base_rate * genes, 1)
    noise, slab = 0.5, usual_slab * np.exp(random.normal())
    inclusion, trace, means = np.zeros(genes), np.empty((sweeps, 3)), np.empty(width)
    for sweep in range(-(sweeps // 4), sweeps):
        variance = 1 / (samples / noise + 1 / slab)
        start = np.log(base_rate / (1 - base_rate)) + width / 2 * np.log(variance / slab)
        for gene in range(genes):
            odds, profile = start, values[gene]
            for slot in range(starts[gene], starts[gene + 1]):
                odds += _SHARING * strengths[slot] * (included[related[slot]] - base_rate)
            for row in range(width):
                overlap = samples * effects[gene, row]
                for sample in range(samples):
                    overlap += profile[sample] * left[row, sample]
                means[row] = overlap * variance / noise
                odds += means[row] ** 2 / (2 * variance)
            chance = 1 / (1 + np.exp(-odds))
            inclusion[gene] += chance * (sweep >= 0)
            included[gene] = random.random() < chance
            for row in range(width):
                effect = means[row] + np.sqrt(variance) * random.normal() if included[gene] else 0.0
                change = effect - effects[gene, row]
                if change:
                    effects[gene, row] = effect
                    for sample in range(samples):
                        left[row, sample] -= change * profile[sample]
        noise = (_PRIOR_WEIGHT * 0.5 + (left**2).sum()) / random.chisquare(_PRIOR_WEIGHT + left.size)
        slab = (_PRIOR_WEIGHT * usual_slab + (effects**2).sum()) / random.chisquare(
            _PRIOR_WEIGHT + width * included.sum()
        )
        if sweep >= 0:
            trace[sweep] = np.log(noise), np.log(slab), included.sum()
    return inclusion / sweeps, trace
