"""`genetrellis.methods` beside its peers, each from objects in memory to a table. Needs R with limma and edgeR.

Our time includes the checks of the input. No input here was used for tuning.
"""

import os
import tempfile
from pathlib import Path

import blitzgsea
import gseapy
import igraph
import numpy as np
import pandas as pd

from benchmarks import peers
from benchmarks.harness import Row, real_data, timed, timed_once, timed_process
from benchmarks.study import read_sets
from benchmarks.synthetic import gene_names, random_counts, random_edges
from genetrellis import methods

SEED = 1811


def run():
    with tempfile.TemporaryDirectory() as folder:
        for samples in (12, 400):
            yield compare_counts(samples, Path(folder))
        for samples in (12, 400):
            yield compare_arrays(samples, Path(folder))
    table = pd.read_csv(real_data() / "reference/limma_voom_GSE153873_old_vs_young.tsv.gz", sep="\t", na_filter=False)
    ranks = table.set_index("id")["t"]
    for file in ("h.all.v7.4.symbols.gmt", "c2.cp.v7.4.symbols.gmt.gz"):
        sets = read_sets(real_data() / "genesets" / file)
        yield compare_enrich(ranks, sets)
        yield from compare_gsea(ranks, sets)
    for genes, edges in ((3000, 30_000), (19_000, 2_000_000)):
        yield compare_prioritize(genes, edges)


def in_r(script, values, groups, folder):
    values.to_csv(matrix := folder / "values.tsv", sep="\t", index_label="gene", float_format="%.4f")
    groups.to_csv(sheet := folder / "samples.tsv", sep="\t", index_label="sample")
    return timed_process(script(matrix, sheet, folder / "peer.tsv"), 3 if len(groups) < 100 else 1, False).computation


def compare_counts(samples, folder):
    counts, groups = random_counts(samples, SEED)
    ours = timed(lambda: methods.de(counts, groups, by="group", case="b"))
    theirs = in_r(peers.limma, counts, groups, folder)
    return Row(f"`de`, counts, 20,000 x {samples}", ours, "limma and edgeR", theirs)


def compare_arrays(samples, folder):
    counts, groups = random_counts(samples, SEED)
    logs = np.log2(counts / counts.median() * 250 + 1).round(4)
    ours = timed(lambda: methods.de(logs, groups, by="group", case="b"))
    theirs = in_r(peers.limma_on_logs, logs, groups, folder)
    return Row(f"`de`, log values, 20,000 x {samples}", ours, "limma", theirs)


def compare_enrich(ranks, sets):
    """Both test every set, against the measured genes."""
    genes, background = ranks.nlargest(300).index.tolist(), ranks.index.tolist()
    ours = timed(lambda: methods.enrich(genes, sets, background=background, min_size=1, max_size=5000), 9)
    theirs = timed(lambda: gseapy.enrich(genes, sets, background=background, outdir=None))
    return Row(f"`enrich`, 300 genes, {len(sets):,} sets", ours, "GSEApy", theirs)


def compare_gsea(ranks, sets):
    job, ours = f"`gsea`, {len(ranks):,} genes, {len(sets):,} sets", timed(lambda: methods.gsea(ranks, sets), 3)
    sizes, cores = {"min_size": 15, "max_size": 500}, os.cpu_count()
    prerank = timed_once(lambda: gseapy.prerank(ranks, sets, method="multilevel", threads=cores, **sizes))
    yield Row(job, ours, "GSEApy", prerank)
    # With its cache, blitzgsea would reuse the null that it fitted for the previous collection.
    blitz = timed_once(
        lambda: blitzgsea.gsea(ranks.reset_index(), sets, processes=cores, signature_cache=False, **sizes)
    )
    yield Row(job, ours, "blitzgsea", blitz)


def compare_prioritize(genes, edge_count):
    """Both start from a DataFrame of edges. igraph computes the Jaccard index only."""
    names = gene_names(genes)
    edges = pd.DataFrame(names[random_edges(genes, edge_count, SEED)], columns=["gene1", "gene2"])
    seeds = np.random.default_rng(SEED).choice(edges["gene1"].unique(), 100, replace=False).tolist()

    def with_igraph():
        graph = igraph.Graph.DataFrame(edges, directed=False, use_vids=False)
        pairs = [(seed.index, gene) for seed in graph.vs.select(name_in=set(seeds)) for gene in range(graph.vcount())]
        similarity = np.reshape(graph.similarity_jaccard(pairs=pairs, loops=False), (len(seeds), -1))
        return pd.Series(similarity.sum(axis=0), graph.vs["name"]).sort_values(ascending=False)

    theirs = timed(with_igraph) if genes < 10_000 else timed_once(with_igraph)
    job = f"`prioritize` by overlap, 100 seeds, {genes:,} genes, {edge_count:,} edges"
    return Row(job, timed(lambda: methods.prioritize(edges, seeds, method="overlap")), "igraph", theirs)
