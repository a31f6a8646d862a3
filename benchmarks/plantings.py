"""Sets of genes to plant in a network, by several recipes, so that no method can pass by mirroring one."""

import gzip
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

PLANTED = 50
_NEIGHBOURHOOD = 70
_PATHWAY_SIZES = range(30, 101)


@dataclass(frozen=True)
class Ground:
    """A network to plant in. The method was tuned on the pathways of half 0."""

    edges: pd.DataFrame
    pathway_file: Path
    half: int

    @cached_property
    def genes(self) -> pd.Index:
        return pd.Index(np.unique(self.edges.iloc[:, :2].to_numpy(str)))

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        ends = tuple(self.genes.get_indexer(self.edges.iloc[:, end]) for end in (0, 1))
        matrix = sparse.csr_array((np.ones(len(self.edges)), ends), (len(self.genes),) * 2)
        return ((matrix + matrix.T) > 0).astype(np.float32)

    @cached_property
    def degrees(self) -> np.ndarray:
        return self.adjacency.sum(axis=1)

    @cached_property
    def pathways(self) -> list[np.ndarray]:
        with gzip.open(self.pathway_file, "rt") as lines:
            rows = [line.rstrip("\n").split("\t") for line in lines if line.startswith("REACTOME_")]
        sets = [
            np.flatnonzero(self.genes.isin(row[2:])) for row in rows if zlib.crc32(row[0].encode()) % 2 == self.half
        ]
        return [genes for genes in sets if len(genes) in _PATHWAY_SIZES]

    def neighbours(self, gene: int) -> np.ndarray:
        return self.adjacency.indices[self.adjacency.indptr[gene] : self.adjacency.indptr[gene + 1]]

    def start(self, random: np.random.Generator) -> tuple[int, np.ndarray]:
        """A gene of the main component, and the visits of a walk that restarts there."""
        restart = random.choice([0.15, 0.3, 0.5])
        while True:
            centre = int(random.integers(len(self.genes)))
            visits = np.zeros(len(self.genes))
            for _ in range(20):
                visits = (1 - restart) * (self.adjacency @ (visits / self.degrees))
                visits[centre] += restart
            if np.count_nonzero(visits) > len(visits) / 2:
                return centre, visits


def by_diffusion(exponent: float) -> Callable[[Ground, np.random.Generator], np.ndarray]:
    def plant(ground: Ground, random: np.random.Generator) -> np.ndarray:
        closeness = ground.start(random)[1] / ground.degrees**exponent
        return random.choice(np.argsort(-closeness)[:_NEIGHBOURHOOD], PLANTED, replace=False)

    return plant


def by_steps(ground: Ground, random: np.random.Generator) -> np.ndarray:
    """Most of the genes that a breadth-first search meets first."""
    met = [ground.start(random)[0]]
    for gene in met:
        met += [other for other in random.permutation(ground.neighbours(gene)) if other not in met]
        if len(met) >= _NEIGHBOURHOOD:
            break
    return random.choice(met[:_NEIGHBOURHOOD], PLANTED, replace=False)


def by_growth(ground: Ground, random: np.random.Generator) -> np.ndarray:
    """A random neighbour of a random member joins, which gives a loose, branching set."""
    members = [ground.start(random)[0]]
    while len(members) < PLANTED:
        if (gene := random.choice(ground.neighbours(random.choice(members)))) not in members:
            members.append(gene)
    return np.array(members)


def by_pathway(ground: Ground, random: np.random.Generator) -> np.ndarray:
    return ground.pathways[random.integers(len(ground.pathways))]


RECIPES = {
    "diffusion": by_diffusion(0),
    "diffusion over root of degree": by_diffusion(0.5),
    "diffusion over degree": by_diffusion(1),
    "breadth first": by_steps,
    "random growth": by_growth,
    "Reactome pathway": by_pathway,
}
