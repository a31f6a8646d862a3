"""The design matrix of groups and covariates, and whether it can answer the contrasts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.errors import InputError

_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Design:
    basis: np.ndarray
    """Samples by coefficients, orthonormal, with redundant covariates gone."""
    contrasts: np.ndarray
    """Coefficients by contrasts."""

    @classmethod
    def of(
        cls,
        groups: pd.Series,
        covariates: pd.DataFrame,
        pairs: Sequence[tuple[str, str]],
        units: np.ndarray | None = None,
    ) -> "Design":
        """One mean for each group, and each pair as case minus control. Text covariates are factors.

        Samples of one unit share a row, the mean of theirs. Rows come in the order of the units' first samples.
        """
        levels = sorted(groups.unique())
        means = np.column_stack([groups == level for level in levels]).astype(float)
        wanted = np.array([[(level == case) - (level == control) for case, control in pairs] for level in levels])

        def adjusted_for(table: pd.DataFrame) -> tuple["Design", np.ndarray]:
            matrix = np.column_stack([means, covariate_columns(table)])
            return cls._reduced(matrix if units is None else unit_means(matrix.T, units).T, wanted)

        design, separable = adjusted_for(covariates)
        if not separable.all():
            case, control = pairs[int(separable.argmin())]
            alone = [name for name in covariates if not adjusted_for(covariates[[name]])[1].all()]
            raise InputError(
                f"The design is confounded: {case} against {control} cannot be told apart from "
                f"{' and '.join(alone or covariates)}. If that says whose each sample is, give it as --subject. "
                "Otherwise no test can separate the two, unless you add samples in which they vary apart."
            )
        if len(design.basis) <= design.basis.shape[1]:
            raise InputError(
                f"{len(design.basis)} independent samples cannot fit {design.basis.shape[1]} coefficients and a "
                "variance. Give fewer covariates, or add samples."
            )
        return design

    @classmethod
    def _reduced(cls, matrix: np.ndarray, wanted: np.ndarray) -> tuple["Design", np.ndarray]:
        wanted = np.vstack([wanted, np.zeros((matrix.shape[1] - len(wanted), wanted.shape[1]))])
        left, lengths, right = np.linalg.svd(matrix, full_matrices=False)
        kept = lengths > _TOLERANCE * lengths[0]
        within = right[kept] @ wanted
        separable = np.abs(right[kept].T @ within - wanted).max(axis=0) < 1e-6
        return cls(left[:, kept], within / lengths[kept, None]), separable

    def residual_basis(self) -> np.ndarray:
        """Samples by residual degrees of freedom, orthonormal."""
        return np.linalg.qr(self.basis, mode="complete").Q[:, self.basis.shape[1] :]


def unit_means(values: np.ndarray, units: np.ndarray) -> np.ndarray:
    """The mean of each unit's columns, without missing values."""
    return pd.DataFrame(values.T).groupby(units, sort=False).mean().to_numpy().T


def unit_sums(counts: np.ndarray, units: np.ndarray) -> np.ndarray:
    return pd.DataFrame(counts.T).groupby(units, sort=False).sum(skipna=False).to_numpy().T


def covariate_columns(covariates: pd.DataFrame) -> np.ndarray:
    """Numbers standardised, and an indicator for each level of a factor."""
    columns = [np.empty((len(covariates), 0))]
    for _, values in covariates.items():
        if pd.api.types.is_numeric_dtype(values):
            numbers = values.to_numpy(float)
            columns.append(((numbers - numbers.mean()) / (numbers.std() or 1))[:, None])
        else:
            columns.append(pd.get_dummies(values).to_numpy(float))
    return np.hstack(columns)
