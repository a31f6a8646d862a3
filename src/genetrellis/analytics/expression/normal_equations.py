"""The sums of squares and products of generalised least squares, for many genes at once.

With weights W and blocks Z whose samples correlate by r, the covariance is W^-1/2 (I + g Z Z') W^-1/2 (1 - r), where
g = r / (1 - r). Its inverse takes from the plain products those of each block's sums, times g / (1 + size g). An
absorbed block is the limit of an infinite g. So no matrix of samples by samples is needed.
"""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.expression.blocks import Blocks
from genetrellis.analytics.expression.design import Design


@dataclass(frozen=True)
class Products:
    """Of the basis x and the values y. Where all genes have the same weights, `xx` has one row for all."""

    xx: np.ndarray
    xy: np.ndarray
    yy: np.ndarray

    def less(self, sums: "_Sums", shares: np.ndarray) -> "Products":
        shared_y = shares * sums.y
        return Products(
            self.xx - (sums.x * shares[:, None]) @ sums.x.transpose(0, 2, 1),
            self.xy - times(sums.x, shared_y),
            self.yy - np.einsum("gb,gb->g", shared_y, sums.y),
        )


@dataclass(frozen=True)
class _Sums:
    """Weighted sums over each block, which is the last axis."""

    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, blocks: Blocks, basis: np.ndarray, weighted: np.ndarray, weights: np.ndarray) -> "_Sums":
        return cls(blocks.sums_with(weights, basis), blocks.sums(weighted), blocks.sums(weights))


class NormalEquations:
    def __init__(self, values: np.ndarray, design: Design, weights: np.ndarray | None) -> None:
        """`values` and `weights` are genes by samples."""
        basis = design.basis
        self.means = values.mean(axis=1)
        self.gappy = np.flatnonzero(np.isnan(self.means))
        present = np.ones((1, len(basis)))
        if len(self.gappy):
            present = (~np.isnan(values)).astype(float)
            values, weights = np.nan_to_num(values), present if weights is None else present * weights
            self.means = values.sum(axis=1) / np.maximum(present.sum(axis=1), 1)
        weighted = values if weights is None else values * weights
        xx = (basis.T @ basis)[None] if weights is None else _weighted_products(basis, weights)
        self._plain = Products(xx, weighted @ basis, np.einsum("gs,gs->g", weighted, values))
        self.counts = present.sum(axis=1).astype(int)
        """The number of values, less that of the absorbed blocks that have any."""
        self._correlated = self._absorbed = self._nesting = None
        weights = present if weights is None else weights
        if design.correlated:
            roots = np.sqrt(weights)
            self._correlated = _Sums.of(design.correlated, basis, values * roots, roots)
            self.sizes = design.correlated.sums(present)
        if design.absorbed:
            self._absorbed = _Sums.of(design.absorbed, basis, weighted, weights)
            self.counts = self.counts - np.count_nonzero(self._absorbed.weights, axis=1)
            self._nesting = design.absorbed.holding(design.correlated) if design.correlated else None

    def at(self, correlation: np.ndarray) -> tuple[Products, np.ndarray]:
        """For one correlation, or one for each gene: the products, and the part of the restricted likelihood's log
        determinant that comes from the blocks. Both leave out the covariance's factor 1 - r.
        """
        products, absorbed, log_determinant = self._plain, self._absorbed, np.zeros(1)
        if correlated := self._correlated:
            ratio = (correlation / (1 - correlation))[:, None]
            inflation = 1 + self.sizes * ratio
            shares = ratio / inflation
            products, log_determinant = products.less(correlated, shares), np.log(inflation).sum(axis=1)
            if absorbed and self._nesting:
                taken = shares * correlated.weights
                absorbed = _Sums(
                    absorbed.x - self._nesting.sums(correlated.x * taken[:, None]),
                    absorbed.y - self._nesting.sums(correlated.y * taken),
                    absorbed.weights - self._nesting.sums(correlated.weights * taken),
                )
        if absorbed:
            totals = np.where(absorbed.weights > 0, absorbed.weights, 1)
            products = products.less(absorbed, 1 / totals)
            if correlated:
                log_determinant = log_determinant + np.log(totals).sum(axis=1)
        return products, log_determinant

    def axes_of_gappy(self, products: Products) -> tuple[np.ndarray, np.ndarray]:
        """The eigenvalues and vectors of the genes with missing values. An axis that their values leave open has 0."""
        levels, axes = np.linalg.eigh(products.xx[self.gappy])
        least = 1e-10 * np.trace(self._plain.xx[self.gappy], axis1=1, axis2=2)
        return np.where(levels > least[:, None], levels, 0), axes


def times(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Each gene's vector times its matrix, or times the one matrix of all."""
    return vectors @ matrices[0].T if len(matrices) == 1 else np.einsum("gpq,gq->gp", matrices, vectors)


def _weighted_products(basis: np.ndarray, weights: np.ndarray) -> np.ndarray:
    samples, width = basis.shape
    if width > len(weights):
        return (basis.T * weights[:, None, :]) @ basis
    return (weights @ (basis[:, :, None] * basis[:, None, :]).reshape(samples, -1)).reshape(-1, width, width)
