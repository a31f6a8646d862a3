"""The features of PPIA-coExp: genes, and interacting pairs valued by their affinity.

By mass action a pair's affinity is the product of its genes' concentrations, so on the log scale it is their sum.
No matrix of samples by pairs is ever built: a kernel forms each pair's values as it needs them.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from genetrellis.analytics.compute.kernels import kernel
from genetrellis.analytics.compute.threads import in_ranges
from genetrellis.analytics.expression.pca_and_clustering import standardised

ALONE = -1
_ENTROPY_BINS = 10


@dataclass(frozen=True)
class Features:
    expression: np.ndarray
    """Genes by samples, with no missing value."""
    first: np.ndarray
    second: np.ndarray
    """Each feature's genes, as rows of `expression`; `second` is ALONE for a single gene."""
    multiply: bool = False
    """A pair's value is the product of its genes' values, not their sum."""

    def __len__(self) -> int:
        return len(self.first)

    def take(self, rows: np.ndarray) -> "Features":
        return replace(self, first=self.first[rows], second=self.second[rows])

    def values(self) -> np.ndarray:
        """Features by samples. Only for a few features."""
        first, second = self.expression[self.first], self.expression[self.second]
        return np.where((self.second == ALONE)[:, None], first, first * second if self.multiply else first + second)

    def moments(self, linear: np.ndarray, quadratic: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each feature's values v: v @ linear.T, with a row of `linear` for each sum, and v^2 @ quadratic."""
        sums, squares = np.empty((len(self), len(linear))), np.empty(len(self))
        weights = np.ascontiguousarray(linear, float), np.ascontiguousarray(quadratic, float)
        work = partial(_moments, self.expression, self.first, self.second, self.multiply, *weights, sums, squares)
        in_ranges(work, len(self))
        return sums, squares

    def class_means(self, classes: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Weighted means, as features by classes, and each feature's variance if all classes were equally common.

        The variance over all samples hardly sees a rare class, and would favour genes that only a part of it shows.
        """
        inside = classes == np.arange(classes.max() + 1)[:, None]
        members, evenly = inside * weights, (inside / inside.sum(axis=1, keepdims=True)).mean(axis=0)
        means, squares = self.moments(np.vstack([members / members.sum(axis=1, keepdims=True), evenly]), evenly)
        return means[:, :-1], np.maximum(squares - means[:, -1] ** 2, 0)


def genes_and_pairs(
    expression: np.ndarray, genes: np.ndarray, pairs: np.ndarray, *, multiply: bool = False
) -> Features:
    first, second = np.concatenate([genes, pairs[:, 0]]), np.concatenate([np.full(len(genes), ALONE), pairs[:, 1]])
    return Features(np.ascontiguousarray(expression, float), first.astype(np.int64), second.astype(np.int64), multiply)


def within_size(features: Features, size: int | None) -> np.ndarray:
    """A mask that takes the features in order, passing over any that would bring too many genes."""
    genes, kept = {ALONE}, np.zeros(len(features), dtype=bool)
    for row, ends in enumerate(zip(features.first.tolist(), features.second.tolist(), strict=True)):
        if size is None or len(genes.union(ends)) - 1 <= size:
            genes.update(ends)
            kept[row] = True
    return kept


def genes_of(features: Features) -> np.ndarray:
    return np.setdiff1d([features.first, features.second], ALONE)


def gene_count(features: Features) -> int:
    return len(genes_of(features))


def entropy(expression: np.ndarray) -> np.ndarray:
    """In bits, of each gene's values in ten equal bins from its lowest to its highest."""
    low, extent = expression.min(axis=1, keepdims=True), np.ptp(expression, axis=1, keepdims=True)
    bins = ((expression - low) * (_ENTROPY_BINS / np.where(extent > 1e-9, extent, np.inf))).astype(np.int32)
    np.minimum(bins, _ENTROPY_BINS - 1, out=bins)
    bins += np.arange(len(bins), dtype=np.int32)[:, None] * _ENTROPY_BINS
    shares = np.bincount(bins.ravel(), minlength=len(bins) * _ENTROPY_BINS).reshape(-1, _ENTROPY_BINS) / bins.shape[1]
    return -(shares * np.log2(np.maximum(shares, 1e-12))).sum(axis=1)


def spearman(expression: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Pearson's correlation of average ranks, which unlike the paper's shortcut holds with ties."""
    genes, ends = np.unique(pairs, return_inverse=True)
    values, samples = expression[genes], expression.shape[1]
    ranks = standardised(_average_ranks(values, np.argsort(values, axis=1)))
    products = genes_and_pairs(ranks, np.empty(0), ends.reshape(-1, 2), multiply=True)
    return products.moments(np.full((1, samples), 1 / samples), np.zeros(samples))[0][:, 0]


@kernel
def _average_ranks(values: np.ndarray, orders: np.ndarray) -> np.ndarray:
    ranks = np.empty(values.shape)
    for gene, order in enumerate(orders):
        start = 0
        for stop in range(1, len(order) + 1):
            if stop == len(order) or values[gene, order[stop]] != values[gene, order[start]]:
                for place in range(start, stop):
                    ranks[gene, order[place]] = (start + stop) / 2
                start = stop
    return ranks


@kernel
def _moments(
    expression: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    multiply: bool,
    linear: np.ndarray,
    quadratic: np.ndarray,
    sums: np.ndarray,
    squares: np.ndarray,
    start: int,
    stop: int,
) -> None:
    values = np.empty(expression.shape[1])
    for feature in range(start, stop):
        one, other = expression[first[feature]], expression[second[feature]]
        alone, total = second[feature] == ALONE, 0.0
        for sample in range(len(values)):
            value = one[sample] if alone else one[sample] * other[sample] if multiply else one[sample] + other[sample]
            values[sample] = value
            total += quadratic[sample] * value * value
        squares[feature] = total
        for row in range(len(linear)):
            weights, total = linear[row], 0.0
            for sample in range(len(values)):
                total += weights[sample] * values[sample]
            sums[feature, row] = total
