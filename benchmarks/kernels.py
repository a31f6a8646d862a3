"""The computations alone, on arrays in memory, beside their peers'. Needs R with limma, edgeR and GOSemSim."""

import gseapy
import igraph
import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks import peers
from benchmarks.harness import Row, Timing, real_data, scratch_project, timed, timed_once, timed_process
from benchmarks.study import read_sets
from benchmarks.synthetic import random_counts, random_edges
from genetrellis.analytics.biomarkers.ellipsoid_lp import Programme, minimise, solve
from genetrellis.analytics.biomarkers.features import genes_and_pairs, spearman
from genetrellis.analytics.biomarkers.search import search_alpha, slack_costs
from genetrellis.analytics.expression.design import Design
from genetrellis.analytics.expression.differential import differential_expression
from genetrellis.analytics.expression.measurements import logged
from genetrellis.analytics.expression.voom import well_counted
from genetrellis.analytics.genesets.enrichment import over_representation
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.ranking.network import Network
from genetrellis.analytics.ranking.overlap import overlap_scores
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.loaders import shipped
from genetrellis.workflows.analyses.modules.priors import go_similarity
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import Workspace


def run():
    for genes, edges in ((19_000, 5_900_000), (200_000, 2_000_000), (3000, 30_000)):
        yield from compare_overlap(genes, edges, with_igraph=edges > 5e6)
    yield from compare_enrichment(read_sets(real_data() / "genesets/c5.go.bp.v7.4.symbols.export.gmt.gz"))
    yield from compare_solves()
    with scratch_project() as project:
        yield compare_fit(project.folder)
        project.ingest_go(shipped.GO_TERMS, shipped.GO_ANNOTATIONS, name="go")
        yield from compare_similarity(
            project, pd.read_csv(shipped.EXPRESSION, sep="\t", index_col=0).var(axis=1).nlargest(3000).index
        )


def compare_overlap(genes, edge_count, with_igraph):
    edges, job = random_edges(genes, edge_count), f"Overlap, {genes:,} genes, {edge_count:,} edges"
    seeds = np.random.default_rng(1).choice(genes, 337, replace=False)
    network = Network.from_edges(genes, *edges.T)
    adjacency = sparse.csr_array((np.ones(len(network.neighbours), np.float32), network.neighbours, network.starts))
    np.testing.assert_allclose(overlap_scores(network, [seeds])[:, 0], with_scipy(adjacency, seeds), rtol=1e-6)
    kernel = timed(lambda: overlap_scores(network, [seeds]), repeats=9)
    if with_igraph:
        yield Row(job, kernel, "igraph, Jaccard only", time_igraph(genes, edges, seeds))
    yield Row(job, kernel, "SciPy, the product only", timed(lambda: adjacency[seeds] @ adjacency, 3))


def compare_fit(folder):
    counts, groups = random_counts(1000, 0)
    counts.to_csv(matrix := folder / "counts.tsv", sep="\t", index_label="gene")
    groups.to_csv(sheet := folder / "samples.tsv", sep="\t", index_label="sample")
    values, design = counts.to_numpy(float), Design.of(groups, pd.DataFrame(index=groups.index), [("b", "a")])
    ours = timed(
        lambda: differential_expression(values[well_counted(values, 1, 500)], "counts", design, trend=False), 3
    )
    theirs = timed_process(peers.limma(matrix, sheet, folder / "peer.tsv"), 1, False).computation
    return Row("Filter, TMM, voom and fit, 20,000 x 1,000", ours, "limma and edgeR", theirs)


def compare_similarity(project, genes):
    """Both have their ontology loaded. GOSemSim's time for 2,000 genes is that for 100, scaled by the pairs."""
    with Workspace(project.folder).open() as opened:
        inputs = Inputs(opened)
        similarity = go_similarity(inputs, inputs.find("go"), "biological_process")
    genes = genes[similarity(genes).diagonal() > 0]
    setup = 'data <- suppressMessages(godata("org.Hs.eg.db", keytype = "SYMBOL", ont = "BP"))'
    call = 'mgeneSim(files, data, measure = "Lin", drop = NULL, verbose = FALSE)'
    command = peers.r(["GOSemSim", "org.Hs.eg.db"], setup, call, "invisible()", *genes[:100])
    seconds = timed_process(command, 1, False).computation.seconds
    for count in (100, 2000):
        ours = timed(lambda count=count: similarity(genes[:count]))
        peer = Timing(seconds * count * (count + 1) / (100 * 101))
        yield Row(f"GO similarity of {count:,} genes", ours, "GOSemSim" + ", scaled" * (count > 100), peer)


def with_scipy(adjacency, seeds):
    shared = (adjacency[seeds] @ adjacency).tocoo()
    degrees = np.diff(adjacency.indptr)
    total = degrees[seeds][shared.row] + degrees[shared.col]
    similarity = (shared.data / (total - shared.data) + 2 * shared.data / total) / 2
    return np.bincount(shared.col, similarity * (seeds[shared.row] != shared.col), len(degrees))


def time_igraph(genes, edges, seeds):
    """Only the calls count, on a built graph and listed pairs. Pairs go in parts, to bound their memory."""
    graph = igraph.Graph(genes, edges)
    seconds = 0
    for part in np.array_split(seeds, 1 + genes * len(seeds) // 7_000_000):
        pairs = [(seed, gene) for seed in part.tolist() for gene in range(genes)]
        seconds += timed_once(lambda pairs=pairs: graph.similarity_jaccard(pairs=pairs, loops=False)).seconds
    return Timing(seconds)


def as_memberships(sets, genes):
    members = [positions[positions >= 0] for positions in map(genes.get_indexer, sets.values())]
    return Memberships.from_sizes(genes, list(map(len, members)), np.concatenate(members))


def compare_enrichment(sets):
    """Both get sets that are already in memory, test all of them, and list each set's hits."""
    genes = pd.Index(sorted(set().union(*sets.values())))
    members = as_memberships(sets, genes)

    def ours(query):
        in_query = genes.isin(query)
        table = over_representation(members, in_query)
        return table.assign(
            padj=benjamini_hochberg(table["p"].to_numpy()), genes=members.restricted(in_query).listings()
        )

    for size in (50, 1000):
        query = np.random.default_rng(0).choice(genes, size, replace=False).tolist()
        peer = timed(lambda query=query: gseapy.enrich(query, sets, background=genes.tolist(), outdir=None), repeats=3)
        mine = timed(lambda query=query: ours(query), repeats=9)
        yield Row(f"Over-representation of {len(query):,} genes, 7,481 sets", mine, "GSEApy", peer)


def compare_solves():
    """TCGA-BRCA's 909 genes with random co-expressed pairs, 5,400 features in all."""
    folder = real_data() / "expression"
    table = pd.read_csv(folder / "tcga_brca_rnaseq.tsv.gz", sep="\t", index_col=0)
    groups = pd.read_csv(folder / "tcga_brca_rnaseq.samples.tsv", sep="\t", index_col=0)["group"][table.columns]
    expression, classes = logged(table.to_numpy(), "linear"), pd.factorize(groups)[0]
    pairs = np.random.default_rng(0).permutation(np.transpose(np.triu_indices(len(table), 1)))
    pairs = pairs[spearman(expression, pairs) >= 0.3][: 5400 - len(table)]
    features = genes_and_pairs(expression, np.arange(len(table)), pairs)
    means, variances = features.class_means(classes, even := np.ones(len(classes)))
    programme = Programme(features, classes, means, 1 / np.maximum(variances, 1e-12), np.ones(len(features)), even)
    default_alpha = search_alpha(programme, 20, 0.8, None)[1]
    for name, alpha, cost in (("default costs", default_alpha, None), ("the paper's C", 1.0, 100)):
        slack = slack_costs(programme, alpha, 0.8, cost)
        objective, matrix, upper = whole_programme(programme, alpha, slack)
        found = []
        whole = timed_once(lambda found=found, arguments=(objective, matrix, upper): found.extend(minimise(*arguments)))
        solution = solve(programme, alpha, slack)
        np.testing.assert_allclose(solution.objective, objective @ found[0], rtol=1e-6, atol=1e-9)
        ours = timed(lambda alpha=alpha, slack=slack: solve(programme, alpha, slack))
        job = f"One solve, 1,218 x {len(features):,}, {name}, {np.count_nonzero(solution.weights)} features picked"
        yield Row(job, ours, "GLOP, whole programme", whole)


def whole_programme(programme, alpha, slack):
    signs, width = programme.signs.ravel(), len(programme.features)
    count = len(programme.signs)
    radius = np.repeat(np.arange(count), len(programme.classes)) + count * (signs < 0)
    distances = signs[:, None] * programme.distances(np.arange(width)).reshape(-1, width)
    radii = -signs[:, None] * np.eye(2 * count)[radius]
    blocks = [
        [distances, radii, -sparse.eye_array(len(signs))],
        [None, np.hstack([np.eye(count), -np.eye(count)]), None],
    ]
    objective = np.concatenate([programme.costs, np.repeat([alpha, -alpha], count), slack.ravel()])
    upper = np.where(np.arange(len(objective)) < width, 1, np.inf)
    return objective, sparse.csr_matrix(sparse.block_array(blocks)), upper
