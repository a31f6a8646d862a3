"""Enrichment scores of random sets of genes: plain draws, and the multilevel method for the far tail.

The multilevel method follows Korotkevich et al. (2021). A population of random sets loses its lower half; the rest are
copied, and stirred by swaps that keep them above the cut; and so on. Each level halves the probability in reach.
The null depends on a set only through its size, and at a fixed score log p is nearly linear in the size, so
populations are run on a ladder of sizes and serve all sets between.
"""

import numpy as np

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.compute.kernels import kernel, random_below, random_state
from genetrellis.analytics.genesets.running_sum import enrichment_score, excursions

LOWEST_P = 1e-50
_DRAWS_IN_A_TASK = 250
_LADDER = 1.35
_POPULATION = 200
# Most levels lie beyond this p, where only its order of magnitude matters, so fewer sets go on.
_FAR_P = 1e-12
_FAR_POPULATION = 80
_SWAPS_A_MEMBER = 0.15
_LEAST_SWAPS = 10
# Scores this close are equal. Where weights are lopsided, many sets share a score but for rounding.
_TIE = 1e-10


def plain_scores(weights: np.ndarray, sizes: np.ndarray, draws: int, random_seed: int) -> np.ndarray:
    """Draws by sizes, which must rise. One random set serves every size, by its first members."""

    def draw(start: int) -> np.ndarray:
        scores = np.empty((min(_DRAWS_IN_A_TASK, draws - start), len(sizes)))
        _draw(weights, sizes, scores, random_state(random_seed, start))
        return scores

    return np.vstack(list(spread(draw, range(0, draws, _DRAWS_IN_A_TASK), "Drawing random sets")))


def tail_probabilities(weights: np.ndarray, sizes: np.ndarray, scores: np.ndarray, random_seed: int) -> np.ndarray:
    """For each size and positive score, the chance that a random set's enrichment score is at least as high."""
    rungs = _ladder(np.unique(sizes))
    shares = np.array([np.interp(sizes, rungs, rungs == rung) for rung in rungs])

    def climb(rung: int) -> np.ndarray:
        served = shares[rung] > 0
        state = random_state(random_seed, rungs[rung], 1)
        reached, chances = _levels(weights, rungs[rung], scores[served].max(), state)
        logs = np.zeros(len(sizes))
        logs[served] = np.log(chances[np.minimum(reached.searchsorted(scores[served] - 1e-12), len(reached) - 1)])
        return shares[rung] * logs

    return np.exp(sum(spread(climb, range(len(rungs))[::-1], "Refining low p-values")))


def _ladder(sizes: np.ndarray) -> np.ndarray:
    """Some of the sizes, such that each of the others lies between two that differ by at most 35%."""
    rungs = [sizes[0]]
    while rungs[-1] < sizes[-1]:
        following, farthest = sizes.searchsorted([rungs[-1], _LADDER * rungs[-1]], "right")
        rungs.append(sizes[max(following, farthest - 1)])
    return np.array(rungs)


def _levels(weights: np.ndarray, size: int, target: float, state: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rising scores, up to the target or beyond, and the chance of reaching each."""
    population = np.empty((_POPULATION, size), np.int64)
    heights, positive = np.empty(_POPULATION), np.empty(_POPULATION, dtype=bool)
    _stir(weights, population, -1.0, 0, heights, positive, state)
    swaps, accepted = max(_LEAST_SWAPS, _SWAPS_A_MEMBER * size), 1.0
    reached, masses, mass = [], [], 1 / _POPULATION
    while (median := np.median(heights)) < target - _TIE and mass > LOWEST_P**_LADDER:
        if not len(below_top := heights[heights < heights.max() - _TIE]):
            break
        cut = min(median, below_top.max()) + _TIE
        above = heights > cut
        reached.append(heights[~above])
        masses.append(mass * positive[~above])
        count = _POPULATION if mass * len(population) > _FAR_P else _FAR_POPULATION
        mass *= above.sum() / count
        population = population[np.resize(np.flatnonzero(above), count)]
        heights, positive = heights[:count], positive[:count]
        accepted = _stir(weights, population, cut, int(swaps / max(accepted, 0.03)), heights, positive, state)
    heights, chances = np.concatenate([*reached, heights]), np.concatenate([*masses, mass * positive])
    order = np.argsort(heights)
    return heights[order], np.maximum(np.cumsum(chances[order][::-1])[::-1], mass)


@kernel
def _draw(weights: np.ndarray, sizes: np.ndarray, scores: np.ndarray, state: np.ndarray) -> None:
    positions, own = np.empty(sizes[-1], np.int64), np.empty(sizes[-1], np.int64)
    for draw in range(len(scores)):
        held = 0
        for column in range(len(sizes)):
            _fill(weights, positions, own, held, sizes[column], state)
            held = sizes[column]
            scores[draw, column] = enrichment_score(positions[:held], own[:held], len(weights))


@kernel
def _fill(weights: np.ndarray, positions: np.ndarray, own: np.ndarray, held: int, size: int, state: np.ndarray) -> None:
    """Adds random genes to the `held` sorted ones until there are `size`."""
    while held < size:
        gene = random_below(state, len(weights))
        place = int(np.searchsorted(positions[:held], gene))
        if place == held or positions[place] != gene:
            _move(positions, own, held, place, gene, weights[gene])
            held += 1


@kernel
def _move(positions: np.ndarray, own: np.ndarray, old: int, new: int, gene: int, weight: int) -> None:
    """Drops the member at `old`, and shifts others so that the gene stands at `new`."""
    for values, value in ((positions, gene), (own, weight)):
        between = values[min(old, new) : max(old, new) + 1]
        if old < new:
            for place in range(len(between) - 1):
                between[place] = between[place + 1]
        else:
            backward = between[::-1]
            for place in range(len(between) - 1):
                backward[place] = backward[place + 1]
        values[new] = value


@kernel
def _stir(
    weights: np.ndarray,
    population: np.ndarray,
    cut: float,
    swaps: int,
    heights: np.ndarray,
    positive: np.ndarray,
    state: np.ndarray,
) -> float:
    """Proposes `swaps` swaps to each set, or with none draws it anew, and notes each walk's peak and sign.

    Returns the share of swaps that kept a set above the cut.
    """
    genes, size = len(weights), population.shape[1]
    own, moved = np.empty(size, np.int64), 0
    for row in range(len(population)):
        positions = population[row]
        _fill(weights, positions, own, size if swaps else 0, size, state)
        own[:] = weights[positions]
        total = own.sum()
        for _ in range(swaps):
            old = random_below(state, size)
            gene = _proposal(positions[old], genes, state)
            new = int(np.searchsorted(positions, gene))
            if not 0 <= gene < genes or (new < size and positions[new] == gene):
                continue
            new -= new > old
            dropped = positions[old]
            _move(positions, own, old, new, gene, weights[gene])
            if _rises_above(positions, own, total + weights[gene] - weights[dropped], genes, cut):
                total += weights[gene] - weights[dropped]
                moved += 1
            else:
                _move(positions, own, new, old, dropped, weights[dropped])
        heights[row], lowest = excursions(positions, own, genes)
        positive[row] = heights[row] > -lowest
    return moved / max(swaps * len(population), 1)


@kernel
def _proposal(place: int, genes: int, state: np.ndarray) -> int:
    """Anywhere, or nearby: far in the tail hardly any distant gene is accepted. Either way is symmetric."""
    if random_below(state, 4):
        return random_below(state, genes)
    reach = 1 + (genes >> (2 + random_below(state, 7)))
    return place - reach + random_below(state, 2 * reach + 1)


@kernel
def _rises_above(positions: np.ndarray, own: np.ndarray, total: int, genes: int, cut: float) -> bool:
    fall, needed, risen = total / (genes - len(positions)), cut * total, 0
    for member in range(len(positions)):
        risen += own[member]
        bar = needed + (positions[member] - member) * fall
        if risen > bar or bar > total:
            return risen > bar
    return False
