"""From the rows of an expression matrix to genes. Nothing here sees a sample's label."""

import numpy as np

_EXPRESSED_SHARE = 0.2


def row_means(values: np.ndarray, empty: float = 0) -> np.ndarray:
    """Without the missing values, and `empty` where all are."""
    means = values.sum(axis=1) / max(values.shape[1], 1)
    gappy = np.flatnonzero(np.isnan(means) | (values.shape[1] == 0))
    known = (~np.isnan(values[gappy])).sum(axis=1)
    means[gappy] = np.where(known, np.nansum(values[gappy], axis=1) / np.maximum(known, 1), empty)
    return means


def column_medians(values: np.ndarray) -> np.ndarray:
    """Without the missing values. One vectorised sort is several times faster than `np.nanmedian`."""
    ordered = np.sort(np.ascontiguousarray(values.T), axis=1)
    known, rows = (~np.isnan(ordered)).sum(axis=1), np.arange(len(ordered))
    return (ordered[rows, (known - 1) // 2] + ordered[rows, known // 2]) / 2


def collapse_rows(values: np.ndarray, gene: np.ndarray, identifiers: list[str], scale: str) -> np.ndarray:
    """One row for each gene, given each row's gene as a number from 0, or -1 to leave it out.

    Counts add up. On other scales the row with the highest mean stands for the gene, ties going by identifier.
    """
    rows = np.flatnonzero(gene >= 0)
    if np.bincount(gene[rows]).max(initial=0) <= 1:
        return values[rows[np.argsort(gene[rows])]]
    means = row_means(values)[rows]
    rows = rows[np.lexsort((np.array(identifiers)[rows], -means, gene[rows]))]
    is_first = np.diff(gene[rows], prepend=-1) > 0
    collapsed = values[rows[is_first]]
    if scale == "counts":
        np.add.at(collapsed, gene[rows[~is_first]], values[rows[~is_first]])
    return collapsed


def expressed(values: np.ndarray, scale: str) -> np.ndarray:
    """Genes detected in a fifth of the samples: at 1 count a million, above 0, or above the floor of logged data."""
    if scale == "counts":
        detected = (values > 0) & (values * 1e6 >= np.nansum(values, axis=0))
    else:
        detected = values > (0 if scale == "linear" else np.nanmin(values))
    return detected.mean(axis=1) >= _EXPRESSED_SHARE


def logged(values: np.ndarray, scale: str) -> np.ndarray:
    """On the log2 scale, each sample by itself: counts per million, and linear values from 0 up, plus 1."""
    if scale == "log2":
        return values
    # In place, because a large matrix takes longer to allocate than to compute.
    logs = np.maximum(values, 0.0)
    if scale == "counts":
        logs *= 1e6
        logs /= np.maximum(np.nansum(values, axis=0), 1)
    logs += 1
    return np.log2(logs, out=logs)
