"""The space in which genes are compared: the principal components that rise above noise, all given one weight.

Without that, the few largest trends hide every smaller programme of genes.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import betaincinv

from genetrellis.analytics.expression.pca_and_clustering import standardised

_MOST_UNEVEN = 9
_NEIGHBOURS = 40
_SHARPNESS = 3
_LEVEL = 0.01
_CELLS_IN_A_BLOCK = 4_000_000
_TRACY_WIDOM = 3.3  # noise has a larger first component once in a thousand times
_MOST_COMPONENTS = 200
_GAP = 2
_CLEAR = 1.25
_CLEAR_ONCE_PICKED = 2  # idle genes that were picked by chance resemble each other
_FEW_COMPONENTS = 15
_DOUBTFUL_NOISE = 0.3
_LENIENCY = 0.6
_GENES_A_COMPONENT = 15


@dataclass(frozen=True)
class Space:
    profiles: np.ndarray
    """Genes by samples, with mean 0 and length 1."""
    directions: np.ndarray
    """Genes by whitened components, with length 1."""
    allowance: np.ndarray
    """The share of a module's cut that each gene must reach. It is lower where its direction is mostly noise."""
    informative: np.ndarray
    """The rows of the genes that vary with others."""


@dataclass(frozen=True)
class _Components:
    axes: np.ndarray
    """Samples by components."""
    levels: np.ndarray
    """Their sums of squares."""
    freedom: int
    """The dimensions of the samples, which are fewer once batches or conditions are removed."""
    leave_only_noise: bool


def unit_rows(values: np.ndarray) -> np.ndarray:
    return values / np.maximum(np.linalg.norm(values, axis=1, keepdims=True), 1e-12)


def profiles_of(expression: np.ndarray) -> np.ndarray:
    """Rows whose products are the genes' correlations."""
    return (standardised(expression) / np.sqrt(expression.shape[1])).astype(np.float32)


def whitened(profiles: np.ndarray, least_rank: int = 0) -> Space:
    """Without any component above noise, no gene is informative."""
    # Scaling the samples changes the genes' lengths, so one round leaves them a little uneven.
    evened = _with_even_noise(_with_even_noise(profiles))
    components = _components(evened, least_rank)
    if not components.leave_only_noise:
        evened, components = profiles, _components(profiles, least_rank)
    informative = np.arange(len(profiles))
    if not least_rank:
        informative = np.flatnonzero(_vary_with_others(profiles, evened @ components.axes, components.freedom))
        # A small module among many idle genes rises above noise only once those are set aside.
        if 1 < len(informative) < len(profiles) / 2:
            components = _components(evened[informative], len(components.levels), _CLEAR_ONCE_PICKED)
    scores, levels = evened @ components.axes, components.levels
    noise = np.maximum(1 - (scores**2).sum(axis=1), 0) / max(components.freedom - len(levels), 1)
    noise *= (1 / levels).sum() + 2 * np.sqrt(2 * (1 / levels**2).sum())  # its mean and two deviations
    scores /= np.sqrt(levels)
    # Where the rest is pure noise, a gene that truly follows a module has nothing else to belong to.
    doubt, leniency = (1, _LENIENCY) if components.leave_only_noise else (_DOUBTFUL_NOISE, 1)
    allowance = leniency * np.sqrt(np.maximum(1 - doubt * noise / np.maximum((scores**2).sum(axis=1), 1e-12), 0))
    return Space(profiles, unit_rows(scores), allowance, informative if len(levels) else informative[:0])


def _with_even_noise(profiles: np.ndarray) -> np.ndarray:
    """Scales each sample by what the others cannot predict of it, or a noisy sample would pass for a component."""
    genes, samples = profiles.shape
    if genes < 2 * samples:  # too few to predict one sample from the others
        precision = 1 / np.maximum((profiles**2).sum(axis=0), 1e-12)
    else:
        precision = np.linalg.pinv((profiles.T @ profiles).astype(float), rtol=1e-6, hermitian=True).diagonal()
    if not (usual := np.median(precision)):
        return profiles
    return unit_rows(profiles * np.sqrt((precision / usual).clip(1 / _MOST_UNEVEN, _MOST_UNEVEN), dtype=np.float32))


def neighbour_similarity(directions: np.ndarray) -> sparse.csr_array:
    """W: the cubed cosine of each gene with its nearest genes, made symmetric."""
    genes, count = len(directions), min(_NEIGHBOURS, len(directions) - 1)
    columns, values = [], []
    for rows in _blocks(genes):
        cosines = _products_with_others(directions, rows)
        columns.append(np.argpartition(cosines, -count)[:, -count:].copy())
        values.append(np.take_along_axis(cosines, columns[-1], axis=1).clip(0) ** _SHARPNESS)
    nearest = sparse.csr_array(
        (np.vstack(values).ravel(), np.vstack(columns).ravel(), count * np.arange(genes + 1)), (genes, genes)
    )
    return nearest.maximum(nearest.T)


def _vary_with_others(profiles: np.ndarray, scores: np.ndarray, freedom: int) -> np.ndarray:
    """Genes that the components explain, or that correlate with some gene, beyond chance."""
    rank = scores.shape[1]
    found = np.zeros(len(profiles), bool)
    if 0 < rank < freedom:
        found = (scores**2).sum(axis=1) > betaincinv(rank / 2, (freedom - rank) / 2, 1 - _LEVEL)
    others = np.flatnonzero(~found)
    if not len(others):
        return found
    # By ranks, or genes with one wild value in the same sample would agree. Ties are broken at random.
    jitter = np.random.default_rng(0).random(profiles.shape, dtype=np.float32) * 1e-6
    ranks = unit_rows(
        (profiles + jitter).argsort(axis=1).argsort(axis=1).astype(np.float32) - (profiles.shape[1] - 1) / 2
    )
    by_chance = np.sqrt(1 - betaincinv(max(freedom - 1, 1) / 2, 1 / 2, 2 * _LEVEL / len(profiles)))
    for rows in _blocks(len(profiles), others):
        found[rows] = _products_with_others(ranks, rows).max(axis=1) > by_chance
    return found


def _blocks(genes: int, rows: np.ndarray | None = None) -> list[np.ndarray]:
    rows = np.arange(genes) if rows is None else rows
    return np.array_split(rows, 1 + len(rows) * genes // _CELLS_IN_A_BLOCK)


def _products_with_others(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    products = values[rows] @ values.T
    products[np.arange(len(rows)), rows] = 0
    return products


def _components(profiles: np.ndarray, least: int, clear_margin: float = _CLEAR) -> _Components:
    genes, samples = profiles.shape
    if genes < samples:
        _, lengths, rows = np.linalg.svd(profiles, full_matrices=False)
        levels, axes = lengths.astype(float) ** 2, rows.T
    else:
        levels, axes = np.linalg.eigh((profiles.T @ profiles).astype(float))
        levels, axes = levels[::-1], axes[:, ::-1]
    levels = levels[levels > 1e-6 * levels.max(initial=0)]
    freedom = len(levels) if len(levels) < genes else samples - 1
    real, clear = (_above_noise(levels, genes, freedom, margin) for margin in (1, clear_margin))
    gaps = [at for at in (real, clear) if 0 < at < len(levels) - 2 and levels[at - 1] > _GAP * levels[at]]
    # Noise that is uneven over genes or samples passes the edge by a little.
    rank = real = gaps[0] if gaps else real if clear else 0
    usual = round(1.4 * freedom**0.75)  # 9 of 12 dimensions, 30 of 60, 100 of 300
    # Real data seldom reach a floor of pure noise, and their weakest components blur the modules.
    if not gaps:
        supported = min(max(2 * _strong(levels, genes), usual // 2), genes // _GENES_A_COMPONENT)
        rank = min(rank, usual, max(supported, _FEW_COMPONENTS))
    rank = min(max(rank, min(least, usual)), _MOST_COMPONENTS, len(levels))
    return _Components(axes[:, :rank].astype(np.float32), levels[:rank].astype(np.float32), freedom, rank >= real)


def _strong(levels: np.ndarray, genes: int) -> int:
    """How many components pass the hard threshold of Gavish and Donoho (2014)."""
    shape = len(levels) / genes
    factor = 0.56 * shape**3 - 0.95 * shape**2 + 1.82 * shape + 1.43
    return int((levels > factor**2 * np.median(levels)).sum()) if len(levels) else 0


def _above_noise(levels: np.ndarray, genes: int, freedom: int, margin: float) -> int:
    """How many components in a row exceed the largest that noise of the remaining variance gives (Johnstone 2001)."""
    for rank in range(len(levels) - 1):
        rows, columns = np.sqrt(genes - rank), np.sqrt(freedom - rank)
        edge = (rows + columns) ** 2 + _TRACY_WIDOM * (rows + columns) * (1 / rows + 1 / columns) ** (1 / 3)
        if levels[rank] <= margin * edge * levels[rank:].sum() / (rows * columns) ** 2:
            return rank
    return max(len(levels) - 1, min(len(levels), 1))
