"""KMF beside other ways to find modules, on the same genes and with WGCNA's number of modules.

They are judged by interactions that the prior does not hold, and by agreement between halves of the samples.
"""

import warnings

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.decomposition import FastICA
from sklearn.metrics import adjusted_rand_score

from benchmarks.harness import real_data, scratch_project
from benchmarks.recovery_data import load_network
from benchmarks.wgcna import wgcna
from genetrellis.estimators import Kmf
from genetrellis.loaders import shipped
from genetrellis.queries.datasets import pull_samples
from genetrellis.workflows.analyses.modules.priors import go_similarity
from genetrellis.workflows.selection.logged_values import pull_expression
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import Workspace

GENES = 2000
HALVINGS = 2
FILES = {
    "bladder": ("bladder.tsv.gz", None),
    "gse14520": ("GSE14520-GPL571_series_matrix.txt.gz", "GPL96.probes.tsv.gz"),
    "gse153873": ("GSE153873_summary_count.star.txt.gz", None),
}


def run():
    networks = [load_network(name) for name in ("HuRI", "BioPlex")]
    lines = ["| Data | Method | HuRI | BioPlex | Halves |", "|---|---|--:|--:|--:|"]
    for name, genes, values, prior in data_sets():
        random, middle = np.random.default_rng(0), values.shape[1] // 2
        orders = [random.permutation(values.shape[1]) for _ in range(HALVINGS)]
        parts = [values, *(values[:, half] for order in orders for half in (order[:middle], order[middle:]))]
        found = {"WGCNA": [labels - 1 for labels in wgcna(parts)]}
        count = int(found["WGCNA"][0].max()) + 1
        found |= {method: [find(part, count, prior) for part in parts] for method, find in METHODS.items()}
        for method, (whole, *halves) in found.items():
            agreement = np.mean(
                [adjusted_rand_score(*map(apart, pair)) for pair in zip(halves[::2], halves[1::2], strict=True)]
            )
            cells = [*(f"{modularity(apart(whole), genes, *network):.3f}" for network in networks), f"{agreement:.2f}"]
            lines.append(f"| {name}, {count} modules | {method} | {' | '.join(cells)} |")
    yield "\n".join(lines)


def data_sets():
    folder = real_data() / "expression"
    with scratch_project() as project:
        project.ingest_go(shipped.GO_TERMS, shipped.GO_ANNOTATIONS, name="go")
        for name, (matrix, probes) in FILES.items():
            project.ingest_expression(folder / matrix, probes=probes and folder / probes, name=name)
        with Workspace(project.folder).open() as opened:
            inputs = Inputs(opened)
            similarity = go_similarity(inputs, inputs.find("go"), "biological_process")
            for dataset in inputs.of_kind("Dataset"):
                genes, values = pull_expression(
                    inputs, dataset, pull_samples(inputs.graph, dataset).index
                ).usable_logs()
                rows = np.argsort(-values.var(axis=1))[:GENES]
                yield dataset.name, genes[rows], values[rows], similarity(genes[rows])


def ica(values, count, prior):
    """A gene goes to its strongest component and sign, so half as many components give as many modules."""
    with warnings.catch_warnings(action="ignore"):
        sources = FastICA(min((count + 1) // 2, values.shape[1] - 1), random_state=0).fit_transform(
            stats.zscore(values, axis=1)
        )
    sources *= np.sign(stats.skew(sources))
    return np.hstack([sources, -sources])[:, :count].argmax(axis=1)


METHODS = {
    "ICA": ica,
    "k-means": lambda values, count, prior: KMeans(count, n_init=10, random_state=0).fit_predict(
        stats.zscore(values, axis=1)
    ),
    "KMF, no prior": lambda values, count, prior: Kmf(count).fit(values.T).labels_,
    "KMF": lambda values, count, prior: Kmf(count, prior=prior).fit(values.T).labels_,
}


def apart(labels):
    """Genes that a method leaves out of all modules share none."""
    return np.where(labels < 0, len(labels) + np.arange(len(labels)), labels)


def modularity(labels, genes, network_genes, network):
    """The share of interactions that fall within modules, less what the genes' degrees would give by chance."""
    module = pd.Series(labels, genes).reindex(network_genes, fill_value=-1).to_numpy()
    first, second = module.repeat(network.degrees), module[network.neighbours]
    both = (first >= 0) & (second >= 0)
    return (first == second)[both].mean() - ((np.bincount(first[both]) / both.sum()) ** 2).sum()
