"""Small inputs and independent references that several test files use."""

import re
from pathlib import Path

import igraph
import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.ranking.network import Network
from genetrellis.options.base import GeneTableOptions
from genetrellis.workflows.analyses.gsea.ranked_scores import ranked_scores
from genetrellis.workflows.selection.gene_scores import given_scores

# A and B share C and D; E hangs on D; X and Y stand apart.
EDGES = [("A", "C"), ("A", "D"), ("B", "C"), ("B", "D"), ("D", "E"), ("C", "D"), ("X", "Y")]


def write_rows(name, rows, separator="\t"):
    path = Path(name)
    path.write_text("".join(separator.join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def write_edges(name, edges):
    return write_rows(name, [("gene_a", "gene_b", "score")[: len(edges[0])], *edges])


def write_sets(name, sets):
    return write_rows(name, [(title, "na", *members) for title, members in sets.items()])


def read_result(run, table="genes"):
    return pd.read_csv(f"results/{run}/{table}.tsv", sep="\t", keep_default_na=False, na_values=[""])


def graph_content(project):
    """Enough of the graph to see that a command changed nothing."""
    nodes = project.query("MATCH (n:!Lock) RETURN labels(n) AS labels, properties(n) AS node ORDER BY id(n)")
    links = project.query("MATCH ()-[r]->() RETURN type(r) AS type, count(*) AS count ORDER BY type")
    return nodes.to_dict("records"), links.to_dict("records")


def igraph_overlaps(size, edges):
    """Jaccard and Dice of every pair, with a zero diagonal."""
    graph = igraph.Graph(size, edges).simplify()
    jaccard = np.array(graph.similarity_jaccard(loops=False))
    dice = np.array(graph.similarity_dice(loops=False))
    for matrix in (jaccard, dice):
        np.fill_diagonal(matrix, 0)
    return jaccard, dice


def network_of(size, edges, weights=None):
    return Network.from_edges(size, *np.reshape(edges, (-1, 2)).T, weights)


def hubby_edges(size, count, random):
    """Random edges with a heavy tail of degrees and no other structure."""
    weights = random.lognormal(0, 0.9, size)
    return random.choice(size, (count, 2), p=weights / weights.sum())


def memberships(size, sets):
    genes = pd.Index([f"G{number:04}" for number in range(size)])
    return Memberships.from_sizes(genes, [len(members) for members in sets], np.concatenate(sets))


def planted_modules(genes, modules, samples, noise, random, couplings=None):
    """Genes by samples, each gene's module, and the exact correlations of the modules' factors."""
    if couplings is None:
        loadings = random.random((modules, 3)) ** 2
        covariance = 0.6 * loadings @ loadings.T + 0.45 * np.eye(modules)
        couplings = covariance / np.sqrt(np.outer(*[covariance.diagonal()] * 2))
    draws = random.normal(size=(samples, modules))
    factors = np.linalg.cholesky(couplings) @ np.linalg.qr(draws - draws.mean(axis=0)).Q.T * np.sqrt(samples)
    labels = np.arange(genes) % modules
    strengths = np.linspace(0.6, 1.4, genes)[:, None]
    return strengths * factors[labels] + noise * random.normal(size=(genes, samples)), labels, couplings


def documented(language, page=None):
    """The examples in a language: those of one page, or else all that stand alone, which the notebook's do not."""
    folder = Path(__file__).parents[1] / "docs"
    pages = [folder / page] if page else sorted(set(folder.glob("*.md")) - {folder / "notebook.md"})
    pattern = rf"(?s)```{language}\n(.*?)```"
    return [code for page in pages for code in re.findall(pattern, page.read_text(encoding="utf-8"))]


def read_ranks(given, column=None, gene_column=None):
    """What `gsea` ranks by, given a file or an object."""
    source = given_scores(given, pd.Index([], dtype="str"), [], GeneTableOptions(gene_column=gene_column))
    return ranked_scores(source, column)
