"""The sums of squares and products of generalised least squares, for many genes at once.

With weights W and blocks Z whose samples correlate by r, the covariance is W^-1/2 (I + g Z Z') W^-1/2 (1 - r), where
g = r / (1 - r). Its inverse takes from the plain products those of each block's sums, times g / (1 + size g). An
absorbed block is the limit of an infinite g. So no matrix of samples by samples is needed.
"""

from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.expression.design import Design


@dataclass(frozen=True)
class Products:
    """Of the basis x and the values y. Where all genes have the same weights, `xx` has one row for all."""

    xx: np.ndarray
    xy: np.ndarray
    yy: np.ndarray

    def less(self, x: np.ndarray, y: np.ndarray, shares: np.ndarray) -> "Products":
        """Without these shares of the products of the blocks' sums. The blocks are the last axis."""
        shared_y = shares * y
        return Products(
            self.xx - (x * shares[:, None]) @ x.transpose(0, 2, 1),
            self.xy - times(x, shared_y),
            self.yy - np.einsum("gb,gb->g", shared_y, y),
        )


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
        weights, self._design = present if weights is None else weights, design
        if blocks := design.correlated:
            roots = np.sqrt(weights)
            self._sums = blocks.sums_with(roots, basis), blocks.sums(values * roots)
            self.sizes = blocks.sums(present)
        elif blocks := design.absorbed:
            self._sums = blocks.sums_with(weights, basis), blocks.sums(weighted)
            self.sizes = blocks.sums(weights)
            self.counts = self.counts - np.count_nonzero(self.sizes, axis=1)

    def inflation(self, correlation: np.ndarray) -> np.ndarray:
        """Genes by correlated blocks: 1 + size g."""
        return 1 + self.sizes * (correlation / (1 - correlation))[:, None]

    def at(self, correlation: np.ndarray) -> Products:
        """For one correlation, or one for each gene. The covariance's factor 1 - r is left out."""
        if self._design.correlated:
            ratio = correlation / (1 - correlation)
            return self._plain.less(*self._sums, ratio[:, None] / self.inflation(correlation))
        if self._design.absorbed:
            return self._plain.less(*self._sums, 1 / np.where(self.sizes > 0, self.sizes, 1))
        return self._plain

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
