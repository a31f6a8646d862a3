"""The paper's fit: the RBF kernel of all pairs of genes, with each gene in its heaviest module."""

import numpy as np

from genetrellis.analytics.modules.gene_prior import RelationsOfRows
from genetrellis.analytics.modules.kmf import Problem, factorise
from genetrellis.analytics.modules.result import Modules
from genetrellis.analytics.modules.tuning import ALPHAS, BETAS, held_out_scores, most_stable, stability
from genetrellis.errors import InputError
from genetrellis.options.modules import MOST_GENES, MOST_RBF_MODULES, KmfOptions


def fit_rbf(
    expression: np.ndarray, relations: RelationsOfRows | None, units: np.ndarray, options: KmfOptions, random_seed: int
) -> Modules:
    if len(expression) > MOST_GENES:
        raise InputError(
            f"The RBF similarity takes up to {MOST_GENES:,} genes, not {len(expression):,}. Give fewer genes, "
            "or leave out --similarity."
        )
    prior = relations(np.arange(len(expression))) if relations else None
    most = options.max_modules or MOST_RBF_MODULES
    count = options.modules or most_stable(stability(expression, units, options.min_modules, most, random_seed))
    alphas = (0.0,) if prior is None else ALPHAS if options.alpha is None else (options.alpha,)
    betas = BETAS if options.beta is None else (options.beta,)
    alpha, beta = alphas[0], betas[0]
    if len(alphas) * len(betas) > 1:
        scores = held_out_scores(expression, prior, units, count, (alphas, betas), random_seed)
        alpha, beta = float(scores["alpha"][0]), float(scores["beta"][0])
    problem = Problem.of(expression, prior)
    factors = factorise(problem, count, alpha, beta, options.restarts, random_seed)
    return Modules(
        labels=factors.labels,
        memberships=np.eye(count)[factors.labels] * factors.memberships.clip(1e-9),
        couplings=factors.couplings,
        stability=np.zeros(count),
        chosen=options.modules is None,
        alpha=alpha,
        beta=beta,
        objectives=factors.objectives,
        profiles=problem.profiles,
    )
