"""Knowledge-driven matrix factorisation: genes' memberships M of modules, and the modules' interactions C.

    minimise   |W - M C M'|^2 + alpha trace(M' L M) + beta |C|^2 + gamma sum_i sum_(k != l) M_ik M_il
    such that  M >= 0,  C >= 0,  C symmetric positive semidefinite,  diagonal of C = 1

W is the RBF kernel of the genes' profiles, without its diagonal, and L the Laplacian of the prior. The last term is
ours: without it M absorbs all overlap between modules, and C ends as the identity. Steps on one gene's row of M
alternate with steps on C, and none can raise the objective.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.expression.pca_and_clustering import standardised
from genetrellis.analytics.modules.couplings import coupling_cost, improve_couplings
from genetrellis.analytics.modules.memberships import sweep

_GAMMA = 0.05
_SHARPNESS = 3
_GENES_FOR_WIDTH = 1000
_MOST_SWEEPS = 200
_TOLERANCE = 1e-4
_ROUGH_TOLERANCE = 5e-3
_STARTS_FOR_A_FINISH = 5
_SEEDING_TRIES = 4
_SEEDING_STEPS = 12


@dataclass(frozen=True)
class Problem:
    profiles: np.ndarray
    """Genes by samples, with mean 0 and length 1."""
    similarity: np.ndarray
    width: float
    prior: sparse.csr_array
    """Symmetric, with degrees of about 1."""

    @classmethod
    def of(cls, expression: np.ndarray, prior: sparse.csr_array | None = None, width: float | None = None) -> "Problem":
        """W = exp(-3 d^2 / median d^2), where d^2 is proportional to 1 - correlation."""
        profiles = (standardised(expression) / np.sqrt(expression.shape[1])).astype(np.float32)
        similarity = profiles @ profiles.T
        step = 1 + len(profiles) // _GENES_FOR_WIDTH
        width = width or max(1 - float(np.median(similarity[::step, ::step])), 1e-3)
        similarity -= 1
        similarity *= _SHARPNESS / width
        np.exp(similarity, out=similarity)
        np.fill_diagonal(similarity, 0)
        return cls(profiles, similarity, width, sparse.csr_array(similarity.shape) if prior is None else prior)


@dataclass(frozen=True)
class Factors:
    memberships: np.ndarray
    couplings: np.ndarray
    objectives: list[float]
    """After each sweep."""

    @property
    def labels(self) -> np.ndarray:
        """Each gene's heaviest module."""
        return self.memberships.argmax(axis=1)


def factorise(problem: Problem, modules: int, alpha: float, beta: float, restarts: int, random_seed: int) -> Factors:
    """The best of several starts, with modules in falling order of size.

    A poor start shows early, so all are fitted roughly and only the best of them to the end.
    """

    def begin(number: int) -> Factors:
        labels = _first_labels(problem.profiles, modules, np.random.default_rng([random_seed, number]))
        # The data speaks first, as a strong prior would merge modules that have not yet formed.
        return refine(problem, 0.6 * np.eye(modules)[labels], np.eye(modules), 0, 0, tolerance=_ROUGH_TOLERANCE)

    def finish(rough: Factors) -> Factors:
        return refine(problem, rough.memberships, rough.couplings, alpha, beta)

    begun = sorted(spread(begin, range(restarts), "Starting fits"), key=_objective)
    best = min(spread(finish, begun[: -(-restarts // _STARTS_FOR_A_FINISH)], "Fitting modules"), key=_objective)
    order = np.argsort(-np.bincount(best.labels, minlength=modules), kind="stable")
    return Factors(best.memberships[:, order], best.couplings[order][:, order], best.objectives)


def _objective(factors: Factors) -> float:
    return factors.objectives[-1]


def refine(
    problem: Problem,
    memberships: np.ndarray,
    couplings: np.ndarray,
    alpha: float,
    beta: float,
    *,
    tolerance: float = _TOLERANCE,
) -> Factors:
    """Descends from a feasible start.

    alpha and beta are relative to the weight of the data on one gene and on one coupling, so they suit any data.
    """
    similarity, prior, memberships = problem.similarity, problem.prior, memberships.copy()
    couplings = np.ascontiguousarray(couplings)
    genes, modules = memberships.shape
    level = float(similarity.mean())
    weights = alpha * genes * level, beta * (genes * level / modules) ** 2, _GAMMA * genes * level
    pulls = memberships.T.astype(np.float32) @ similarity
    total = float(np.einsum("ij,ij->i", similarity, similarity).sum(dtype=float))
    prior_rows = prior.indptr.astype(np.int64), prior.indices.astype(np.int64), prior.data.astype(float)
    degrees, objectives = prior.sum(axis=1), []
    gram, pulled = memberships.T @ memberships, pulls @ memberships
    for _ in range(_MOST_SWEEPS):
        couplings = improve_couplings(memberships, gram, pulled, couplings, weights[1])
        sweep(similarity, *prior_rows, memberships, pulls, couplings, weights[0], weights[2])
        gram, pulled = memberships.T @ memberships, pulls @ memberships
        roughness = np.vdot(memberships, degrees[:, None] * memberships - prior @ memberships) if alpha else 0
        sharing = gram.sum() - gram.trace()
        fit = coupling_cost(memberships, gram, pulled, couplings, weights[1])
        objectives.append(total + fit + weights[0] * roughness + weights[2] * sharing)
        if len(objectives) > 1 and objectives[-2] - objectives[-1] <= tolerance * objectives[-1]:
            break
    return Factors(memberships, couplings, objectives)


def _first_labels(profiles: np.ndarray, modules: int, random: np.random.Generator) -> np.ndarray:
    """Spherical k-means from greedy k-means++ seeds. scikit-learn's takes longer to set up than a small fit does."""
    nearness = profiles @ profiles[random.integers(len(profiles))]
    columns = [nearness]
    for _ in range(modules - 1):
        odds = np.maximum(1 - nearness.astype(float), 1e-9) ** 2
        tried = profiles[random.choice(len(profiles), _SEEDING_TRIES, p=odds / odds.sum())] @ profiles.T
        columns.append(tried[np.maximum(tried, nearness).sum(axis=1).argmax()])
        nearness = np.maximum(nearness, columns[-1])
    labels = np.argmax(columns, axis=0)
    for _ in range(_SEEDING_STEPS):
        centres = np.eye(modules, dtype=np.float32)[labels].T @ profiles
        labels = (profiles @ (centres.T / (np.linalg.norm(centres, axis=1) + 1e-9))).argmax(axis=1)
    return labels
