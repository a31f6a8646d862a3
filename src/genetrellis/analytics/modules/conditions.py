"""How the module network differs between two conditions, with p-values from shuffled conditions.

Each condition is refitted from the pooled fit, with every gene kept in its module, so the modules match. The paper
aligns each C to the pooled one by a linear map; a free map would erase every difference, so only one scale is allowed.
The values come centred within each condition, and the pooled fit sees only those, so it is the same under any shuffle.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.modules.kmf import Factors, Problem, refine
from genetrellis.analytics.stats.significance import permutation_p

_SHUFFLES_IN_A_TASK = 50


@dataclass(frozen=True)
class ConditionFit:
    couplings: np.ndarray
    ranks: np.ndarray


@dataclass(frozen=True)
class Difference:
    case: ConditionFit
    control: ConditionFit
    pair_p: np.ndarray
    module_p: np.ndarray
    """Of each module's summed absolute change."""
    gene_p: np.ndarray


@dataclass(frozen=True)
class PooledFit:
    factors: Factors
    width: float
    prior: sparse.csr_array | None
    alpha: float
    beta: float

    def refit(self, expression: np.ndarray) -> ConditionFit:
        pooled, labels = self.factors, self.factors.labels
        start = np.eye(len(pooled.couplings))[labels] * (pooled.memberships.max(axis=1, keepdims=True) + 1e-9)
        fit = refine(
            Problem.of(expression, self.prior, self.width), start, pooled.couplings, self.alpha, self.beta, fixed=True
        )
        between = ~np.eye(len(pooled.couplings), dtype=bool)
        # The median lets a few changed pairs stand out. Two modules have one coupling, which a scale would erase.
        scale = (
            np.median((pooled.couplings[between] + 1e-9) / (fit.couplings[between] + 1e-9)) if len(between) > 2 else 1
        )
        return ConditionFit(
            np.where(between, scale * fit.couplings, 1), ranks_in_modules(labels, fit.memberships.max(axis=1))
        )


def ranks_in_modules(labels: np.ndarray, memberships: np.ndarray) -> np.ndarray:
    """1 for each module's heaviest gene."""
    order = np.lexsort((-memberships, labels))
    ranks = np.empty(len(labels), int)
    ranks[order] = np.arange(len(labels)) - labels[order].searchsorted(labels[order]) + 1
    return ranks


def compare_conditions(
    pooled: PooledFit, expression: np.ndarray, is_case: np.ndarray, subjects: np.ndarray, draws: int, random_seed: int
) -> Difference:
    def changes(labels: np.ndarray) -> tuple[ConditionFit, ConditionFit, list[np.ndarray]]:
        case, control = pooled.refit(expression[:, labels]), pooled.refit(expression[:, ~labels])
        pairs = np.abs(case.couplings - control.couplings)
        return case, control, [pairs, pairs.sum(axis=0), np.abs(case.ranks - control.ranks)]

    case, control, observed = changes(is_case)
    random = np.random.default_rng(random_seed)
    shuffles = [shuffle(is_case, subjects, random) for _ in range(draws)]

    def count(first: int) -> list[np.ndarray]:
        drawn = zip(*(changes(labels)[2] for labels in shuffles[first : first + _SHUFFLES_IN_A_TASK]), strict=True)
        return [(np.array(sizes) >= size - 1e-9).sum(axis=0) for sizes, size in zip(drawn, observed, strict=True)]

    counts = spread(count, range(0, draws, _SHUFFLES_IN_A_TASK), "Shuffling conditions")
    as_large = [np.sum(parts, axis=0) for parts in zip(*counts, strict=True)]
    return Difference(case, control, *(permutation_p(count, draws) for count in as_large))


def shuffle(is_case: np.ndarray, subjects: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Within each subject that has both conditions, and between the subjects that have one."""
    _, first, subject = np.unique(subjects, return_index=True, return_inverse=True)
    shuffled = np.empty_like(is_case)
    shuffled[np.argsort(subject, kind="stable")] = is_case[np.lexsort((random.random(len(subject)), subject))]
    single = np.bincount(subject, is_case) % np.bincount(subject) == 0
    whole = is_case[first]
    whole[single] = random.permutation(whole[single])
    return np.where(single[subject], whole[subject], shuffled)
