"""KMF's defaults beside ICA and WGCNA, which each get their best setting on each data set.

Modules are judged by known regulons or complexes (after Saelens et al. 2018), and by halves of the samples.
"""

import gzip
import warnings

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.decomposition import FastICA

from benchmarks.harness import real_data
from benchmarks.wgcna import wgcna
from genetrellis.estimators import Kmf

GENES = 2000
LEAST_GENES = 5
ORGANISMS = {
    "E. coli": ("ecoli_expression", "ecoli_regulons"),
    "B. subtilis": ("bsubtilis_expression", "bsubtilis_regulons"),
    "Yeast": ("yeast_gasch", "yeast_regulons_gold"),
}
HUMAN = (
    *("expression/bladder", "expression/GSE42568", "gold/cohorts/ovarian_GSE51088"),
    *("expression/imvigor210", "expression/tcga_brca_array", "gold/pathways/GSE20291"),
)
# No default was chosen with these in view. One that is used for tuning must move to HUMAN.
HELD_OUT = ("gold/cohorts/ovarian_GSE19829", "gold/cohorts/prostate_study8", "gold/pathways/GSE5281_HIP")
SAMPLES_WITH_A_PRIOR = 40
KNOWN_PAIRS = 0.2


def run():
    yield "\n".join(regulon_table())
    yield "\n".join(complex_table(HUMAN))
    yield "\n".join(complex_table(HELD_OUT))
    yield "\n".join(prior_table())


def regulon_table():
    yield "| Data | KMF | ICA | WGCNA | KMF over the better |\n|---|--:|--:|--:|--:|"
    for name in ORGANISMS:
        values, known = organism(name)
        ours, *peers = (max(score(found, known) for found in method(values).values()) for method in METHODS)
        yield f"| {name} | {ours:.3f} | {peers[0]:.3f} | {peers[1]:.3f} | {ours / max(peers):.2f}x |"


def complex_table(names):
    yield "| Data | Complexes | CORUM: KMF | ICA | WGCNA | Halves: KMF | ICA | WGCNA |\n|---|" + "--:|" * 7
    with gzip.open(real_data() / "gold/modules/corum_4.1_human.gmt.gz", "rt") as lines:
        complexes = [line.rstrip().split("\t")[2:] for line in lines]
    for name in names:
        values, known = most_variable(name, complexes)
        halves = np.split(np.random.default_rng(0).permutation(values.shape[1]), [values.shape[1] // 2])
        scores, agreements = [], []
        for method in METHODS:
            whole, first, second = (method(part) for part in (values, *(values[:, half] for half in halves)))
            ranked = sorted(whole, key=lambda setting, found=whole: -score(found[setting], known))
            possible = next(setting for setting in ranked if setting in first and setting in second)
            scores.append(score(whole[ranked[0]], known))
            agreements.append(agreement(first[possible], second[possible]))
        cells = " | ".join(f"{figure:.3f}" for figure in (*scores, *agreements))
        yield f"| {name.rpartition('/')[2]} | {known.shape[1]} | {cells} |"


def prior_table():
    """The prior is a fifth of the pairs that share a regulon, and the answer is the pairs that it does not hold."""
    yield "| Data | No prior | True prior | Shuffled prior |\n|---|--:|--:|--:|"
    for name in ORGANISMS:
        random, (values, known) = np.random.default_rng(0), organism(name)
        values = values[:, random.permutation(values.shape[1])[:SAMPLES_WITH_A_PRIOR]]
        related, order = together(known), random.permutation(len(values))
        shown = np.triu(related & (random.random(related.shape) < KNOWN_PAIRS), 1)
        prior = (shown | shown.T) * (known / known.sum(axis=0) @ known.T)
        judged = np.triu(np.outer(*[known.any(axis=1)] * 2), 1) & ~shown
        cells = []
        for given in (None, prior, prior[order][:, order]):
            found, true = together(Kmf(prior=given).fit(values.T).memberships_ > 0)[judged], related[judged]
            cells.append(f"{2 * (found & true).sum() / (found.sum() + true.sum()):.3f}")
        yield f"| {name} | {' | '.join(cells)} |"


def organism(name):
    matrix, regulons = ORGANISMS[name]
    table = pd.read_csv(real_data() / f"gold/modules/{regulons}.tsv.gz", sep="\t")
    return most_variable(f"gold/modules/{matrix}", table.groupby("regulator")["gene_id"].agg(list))


def most_variable(name, sets):
    """Genes by samples, and which of those genes are in which of the sets."""
    values = pd.read_csv(real_data() / f"{name}.tsv.gz", sep="\t", index_col=0)
    values = values[values.isna().mean(axis=1) <= 0.2]
    values = values.T.fillna(values.mean(axis=1)).T
    values = values.iloc[np.argsort(-values.var(axis=1).to_numpy(), kind="stable")[:GENES]]
    known = np.transpose([values.index.isin(genes) for genes in sets])
    return values.to_numpy(), known[:, known.sum(axis=0) >= LEAST_GENES]


def kmf(values):
    return {"default": Kmf().fit(values.T).memberships_ > 0}


def ica(values):
    """For each setting, the genes far out on each component's heavy side."""
    found = {}
    for count in (count for count in (10, 20, 40, 60, 100) if count < values.shape[1]):
        with warnings.catch_warnings(action="ignore"):
            sources = FastICA(count, random_state=0).fit_transform(stats.zscore(values, axis=1))
        for deviations in (2, 3, 4):
            members = stats.zscore(sources) * np.sign(stats.skew(sources)) > deviations
            found[f"{count} components, {deviations} deviations"] = members[:, members.any(axis=0)]
    return found


METHODS = (kmf, ica, wgcna)


def score(modules, known):
    """Modules are cut to the genes that are in some known set."""
    modules = modules & known.any(axis=1, keepdims=True)
    return agreement(modules[:, modules.sum(axis=0) >= LEAST_GENES], known)


def agreement(first, second):
    """The harmonic mean of each side's mean best Jaccard index with the other."""
    if not (first.size and second.size):
        return 0.0
    shared = first.T.astype(float) @ second
    jaccard = shared / (first.sum(axis=0)[:, None] + second.sum(axis=0) - shared)
    return stats.hmean([jaccard.max(axis=0).mean(), jaccard.max(axis=1).mean()])


def together(sets):
    return sets.astype(np.float32) @ sets.T > 0
