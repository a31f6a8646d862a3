"""p-values of enrichment scores that keep the correlation between genes, by rotation (Dorum et al. 2009).

With the other terms of the model removed, a gene is a vector: its effect, and its residuals. Under the null no
direction is special, so one random direction, shared by all genes, stands in for the effect. That gives a new
moderated t for every gene and so a new ranking. Unlike permutations of labels, rotations do not run out with four
samples a group, and they respect covariates and pairs.
"""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.compute.kernels import kernel
from genetrellis.analytics.expression.differential import Differential
from genetrellis.analytics.expression.linear_model import residuals
from genetrellis.analytics.expression.moderated_t import Prior
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.stats.significance import permutation_p
from genetrellis.progress import progress_bar

_ROTATIONS_IN_A_TASK = 50
_TASKS_IN_A_ROUND = 4
# A set stops once this many rotations beat it (Besag and Clifford 1991): its p is then known to about 15%.
_ENOUGH = 50


@dataclass(frozen=True)
class Effects:
    vectors: np.ndarray
    """Genes by 1 + residual degrees of freedom: the effect, then the residuals."""
    prior: Prior

    @classmethod
    def of(cls, result: Differential, contrast: int, genes: np.ndarray) -> "Effects":
        fit = result.fit
        left = residuals(result.values, result.design, fit, result.weights)[genes] @ result.design.residual_basis()
        # Weights and gaps give each gene its own residual space. A shared one, at each gene's own length, is close.
        lengths = np.linalg.norm(left, axis=1)
        wanted = np.sqrt(left.shape[1] * np.where(fit.freedom > 0, fit.variances, result.prior.variances)[genes])
        left *= np.divide(wanted, lengths, out=np.zeros(len(genes)), where=lengths > 0)[:, None]
        effects = (fit.estimates / fit.errors)[genes, contrast]
        prior = Prior(result.prior.variances[genes].astype(np.float32), result.prior.freedom)
        return cls(np.column_stack([effects, left]).astype(np.float32), prior)

    def moderated_t(self, directions: np.ndarray, squares: np.ndarray) -> np.ndarray:
        """Directions by genes, given each gene's squared length."""
        effects, freedom = directions @ self.vectors.T, self.vectors.shape[1] - 1
        share = np.float32(freedom / (freedom + self.prior.freedom))
        return effects / np.sqrt(share / freedom * np.abs(squares - effects**2) + (1 - share) * self.prior.variances)


def rotation_p(
    effects: Effects, sets: Memberships, scores: np.ndarray, *, power: float, rotations: int, random_seed: int
) -> np.ndarray:
    """The chance of an enrichment score as far from 0 as each of `scores`. `sets.genes` are the rows of `effects`."""
    squares = np.einsum("gd,gd->g", effects.vectors, effects.vectors)
    as_far, tried = np.zeros((2, len(sets)))
    starts = range(0, rotations, _ROTATIONS_IN_A_TASK)

    def count(start: int) -> np.ndarray:
        shape = min(_ROTATIONS_IN_A_TASK, rotations - start), effects.vectors.shape[1]
        directions = np.random.default_rng([random_seed, start]).standard_normal(shape, np.float32)
        t = effects.moderated_t(directions / np.linalg.norm(directions, axis=1, keepdims=True), squares)
        weights = np.abs(t) ** power + np.float32(1e-12)
        return _count_as_far(_falling_order(t), weights, holders.indptr, holders.indices, sizes, limits)

    with progress_bar("Rotating samples", rotations, "rotations") as bar:
        for first in range(0, len(starts), _TASKS_IN_A_ROUND):
            if not len(open_sets := np.flatnonzero(as_far < _ENOUGH)):
                break
            chosen = sets.take(open_sets)
            holders, sizes, limits = chosen.matrix().tocsc(), chosen.sizes, np.abs(scores[open_sets]) - 1e-6
            tasks = starts[first : first + _TASKS_IN_A_ROUND]
            done = min(tasks[-1] + _ROTATIONS_IN_A_TASK, rotations) - tasks[0]
            as_far[open_sets] += sum(spread(count, tasks, None))
            tried[open_sets] += done
            bar.update(done)
    return permutation_p(as_far, tried)


def _falling_order(t: np.ndarray) -> np.ndarray:
    """Each row's argsort, as a plain sort of value and index packed together, which is several times faster."""
    bits = (-t).view(np.int32)
    keys = (bits ^ ((bits >> 31) & 0x7FFFFFFF)).astype(np.int64) << 32 | np.arange(t.shape[1])
    keys.sort(axis=1)
    return keys.astype(np.uint32)


@kernel
def _count_as_far(
    orders: np.ndarray,
    weights: np.ndarray,
    starts: np.ndarray,
    holders: np.ndarray,
    sizes: np.ndarray,
    limits: np.ndarray,
) -> np.ndarray:
    """Walks all sets at once down each ranking; `holders` lists the sets of each gene."""
    counts, genes = np.zeros(len(sizes)), orders.shape[1]
    falls = 1 / (genes - sizes)
    for rotation in range(len(orders)):
        totals = np.zeros(len(sizes))
        for gene in range(genes):
            for row in holders[starts[gene] : starts[gene + 1]]:
                totals[row] += weights[rotation, gene]
        scales = 1 / totals
        # A member's rise includes the fall that it spares, so the height at a place is risen - place * fall.
        risen, farthest = np.zeros(len(sizes)), np.zeros(len(sizes))
        for place, gene in enumerate(orders[rotation]):
            for row in holders[starts[gene] : starts[gene + 1]]:
                before, rise = risen[row] - place * falls[row], weights[rotation, gene] * scales[row]
                farthest[row] = max(farthest[row], -before, before + rise)
                risen[row] += rise + falls[row]
        counts += farthest >= limits
    return counts
