"""How the module network differs between two conditions, with p-values from shuffled conditions.

Each condition is refitted with every gene kept in its main module, so the modules match. The paper aligns each C to the
pooled one by a linear map; a free map would erase every difference, so only the unit diagonal sets the scale.
The values come centred within each condition, and the pooled fit sees only those, so it is the same under any shuffle.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.modules.result import Modules
from genetrellis.analytics.modules.whitened_fit import fitted_couplings
from genetrellis.analytics.modules.whitening import unit_rows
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


def ranks_in_modules(labels: np.ndarray, memberships: np.ndarray) -> np.ndarray:
    """1 for each module's heaviest gene, and 0 for genes in no module."""
    order = np.lexsort((-memberships, labels))
    ranks = np.empty(len(labels), int)
    ranks[order] = np.arange(len(labels)) - labels[order].searchsorted(labels[order]) + 1
    return np.where(labels < 0, 0, ranks)


def compare_conditions(
    pooled: Modules, expression: np.ndarray, is_case: np.ndarray, subjects: np.ndarray, draws: int, random_seed: int
) -> Difference:
    rows, pairs = np.flatnonzero(pooled.labels >= 0), np.triu_indices(pooled.count, 1)
    weights = sparse.csr_array(pooled.main_memberships[rows].T, dtype=np.float32)
    values, labels = expression[rows].astype(np.float32), pooled.labels[rows]

    def refit(samples: np.ndarray) -> ConditionFit:
        profiles = values.compress(samples, axis=1)
        profiles = unit_rows(profiles - profiles.mean(axis=1, keepdims=True))
        couplings, sums = fitted_couplings(profiles, weights)
        ranks = np.zeros(len(expression), int)
        ranks[rows] = ranks_in_modules(labels, np.einsum("ij,ij->i", profiles, sums[labels]))
        return ConditionFit(couplings, ranks)

    def changes(case: ConditionFit, control: ConditionFit) -> list[np.ndarray]:
        change = np.abs(case.couplings - control.couplings).astype(np.float32)
        return [change[pairs], change.sum(axis=0), np.abs(case.ranks - control.ranks).astype(np.float32)]

    case, control = refit(is_case), refit(~is_case)
    random = np.random.default_rng(random_seed)
    shuffles = [shuffle(is_case, subjects, random) for _ in range(draws + _SHUFFLES_IN_A_TASK)]
    observed = changes(case, control)

    def drawn(some: list[np.ndarray]) -> list[np.ndarray]:
        rows = (changes(refit(cases), refit(~cases)) for cases in some)
        return [np.array(sizes) for sizes in zip(*rows, strict=True)]

    usual = np.sqrt((drawn(shuffles[draws:])[0] ** 2).mean(axis=0)) + 1e-6

    def count(first: int) -> list[np.ndarray]:
        sizes = drawn(shuffles[first : min(first + _SHUFFLES_IN_A_TASK, draws)])
        of_all_pairs = np.sort(sizes[0] / usual, axis=None)
        own = [(null >= size - 1e-6).sum(axis=0) for null, size in zip(sizes, observed, strict=True)]
        return [*own, len(of_all_pairs) - of_all_pairs.searchsorted(observed[0] / usual)]

    counts = spread(count, range(0, draws, _SHUFFLES_IN_A_TASK), "Shuffling conditions")
    *own, in_all_pairs = (np.sum(parts, axis=0) for parts in zip(*counts, strict=True))
    of_pairs, module_p, gene_p = (permutation_p(as_large, draws) for as_large in own)
    # Among thousands of pairs, 1 / draws could never be significant. A pair that no shuffle of its own reaches is
    # therefore compared with the shuffles of all pairs, each on its own scale.
    of_pairs = np.where(own[0] > 0, of_pairs, np.minimum(of_pairs, permutation_p(in_all_pairs, draws * len(usual))))
    pair_p = np.ones_like(pooled.couplings)
    pair_p[pairs] = pair_p.T[pairs] = of_pairs
    return Difference(case, control, pair_p, module_p, gene_p)


def shuffle(is_case: np.ndarray, subjects: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Within each subject that has both conditions, and between the subjects that have one."""
    _, first, subject = np.unique(subjects, return_index=True, return_inverse=True)
    shuffled = np.empty_like(is_case)
    shuffled[np.argsort(subject, kind="stable")] = is_case[np.lexsort((random.random(len(subject)), subject))]
    single = np.bincount(subject, is_case) % np.bincount(subject) == 0
    whole = is_case[first]
    whole[single] = random.permutation(whole[single])
    return np.where(single[subject], whole[subject], shuffled)
