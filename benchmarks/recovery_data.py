"""The networks and gene sets of the accuracy benchmark, and their frozen split into tuning and test sets."""

import gzip
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import real_data
from genetrellis.analytics.ranking.network import Network
from genetrellis.loaders.genes.catalogue import shipped_catalogue
from genetrellis.loaders.genes.identifiers import Catalogue
from genetrellis.loaders.networks.read import read_network

SPLIT_FILE = Path(__file__).with_name("recovery_split.tsv")
NETWORKS = {
    "STRING": "string_human_top10pct.symbols.tsv.gz",
    "BioGRID": "biogrid_human_2024.symbols.tsv.gz",
    "STRING 11.5": "string_human_v11.5_gt700.symbols.tsv.gz",
    "STRING physical": "9606.protein.physical.links.v12.0.min900.onlyAB.csv.gz",
    "BioPlex": "BioPlex.sif.gz",
    "HuRI": "HuRI.tsv.gz",
}
_SETS = {
    "disease": ("menche2015_disease_genes.entrez.tsv.gz", 1),
    "process": ("c5.go.bp.v7.4.symbols.export.gmt.gz", 0),
}
_MOST_SETS = {("process", "test"): 100, ("process", "tuning"): 300}


@cache
def catalogue():
    return Catalogue(shipped_catalogue(), 9606)


def load_network(name):
    """The symbols and the network, as a project with the shipped catalogue holds them."""
    listed = read_network(real_data() / "networks" / NETWORKS[name])
    position, genes = pd.factorize(catalogue().resolve(listed.identifiers, listed.names).symbols, sort=True)
    first, second = position[listed.first], position[listed.second]
    kept = (first >= 0) & (second >= 0)
    weights = None if listed.scores is None else listed.scores[kept]
    return pd.Index(genes), Network.from_edges(len(genes), first[kept], second[kept], weights)


@cache
def all_sets():
    sets = {}
    for kind, (file, name_column) in _SETS.items():
        with gzip.open(real_data() / "genesets" / file, "rt") as lines:
            rows = [line.rstrip("\n").split("\t") for line in lines]
        written = sorted({gene for row in rows for gene in row[2:]})
        symbol = dict(zip(written, catalogue().resolve(written).symbols, strict=True))
        sets |= {(kind, row[name_column]): {symbol[gene] for gene in row[2:]} - {None} for row in rows}
    return sets


def sets_of(side, genes):
    """Kind, name and positions in `genes` of each set on this side that has 15 genes or more there."""
    for kind, name, _ in pd.read_csv(SPLIT_FILE, sep="\t").query("side == @side").itertuples(index=False):
        members = np.flatnonzero(genes.isin(all_sets()[kind, name]))
        if len(members) >= 15:
            yield kind, name, members


def hide_a_third(name, members, repeat):
    """Seeds and hidden genes."""
    shuffled = np.random.default_rng([zlib.crc32(name.encode()), repeat]).permutation(members)
    return np.sort(shuffled[len(members) // 3 :]), shuffled[: len(members) // 3]


def make_split():
    """Sets of 30-300 genes in random order, diseases first, each to the side that needs it more.

    A set that shares 30% of the smaller one's genes with a placed set must join that set's side, and is dropped
    if it overlaps both sides. Near-duplicates (Jaccard over 0.5) are dropped too.
    """
    random = np.random.default_rng(0)
    keys = [key for key, genes in sorted(all_sets().items()) if 30 <= len(genes) <= 300]
    placed = []
    for kind, name in sorted((keys[row] for row in random.permutation(len(keys))), key=lambda key: key[0]):
        genes = all_sets()[kind, name]
        shared = [(side, len(genes & other), len(other)) for *_, side, other in placed]
        bound = {side for side, count, size in shared if count >= 0.3 * min(size, len(genes))}
        held = {side: sum(row[0] == kind and row[2] == side for row in placed) for side in ("test", "tuning")}
        side = min(bound or held, key=held.get)
        duplicate = any(count > 0.5 * (size + len(genes) - count) for _, count, size in shared)
        if len(bound) < 2 and not duplicate and held[side] < _MOST_SETS.get((kind, side), len(keys)):
            placed.append((kind, name, side, genes))
    return pd.DataFrame([row[:3] for row in placed], columns=["kind", "set", "side"]).sort_values(["kind", "set"])
