"""`subnetwork`: planted sets, shuffled scores, halves of real studies, and the whole command against DOMINO.

The method was tuned in the first network, on other seeds and on the other half of the pathways. benchmarks/domino.py
says how to install the peer; without it, its columns stay empty.
"""

from functools import cache

import numpy as np
import pandas as pd

from benchmarks import domino
from benchmarks.harness import Row, real_data, scratch_project, timed_command, timed_process
from benchmarks.pathways import TUMOURS, differential, study
from benchmarks.plantings import RECIPES, Ground
from genetrellis.analytics.ranking.network import Network
from genetrellis.analytics.subnetworks.find import SearchSpace, find_subnetworks
from genetrellis.options.subnetwork import SearchOptions

NETWORKS = {
    "STRING 11.5": "string_human_v11.5_gt700",
    "STRING 2017": "string_human_top10pct",
    "BioGRID": "biogrid_human_2024",
}
STRENGTHS = (2, 2.5)
PLANTINGS = 10
DOMINO_PLANTINGS = 4
DOMINO_NETWORKS = ("STRING 11.5", "STRING 2017")
DOMINO_RECIPES = ("diffusion", "Reactome pathway")
ACTIVE_Z = 2.33
SHUFFLES = 100
SPLITS = 3
HALVED_DISEASES = ("GSE14762", "GSE3467", "GSE1145", "GSE20291")


def run():
    yield speed_row()
    yield "\n".join(accuracy_table())
    yield "\n".join(level_table())
    yield "\n".join(recurrence_table())


def network_file(name):
    return real_data() / "networks" / f"{NETWORKS[name]}.symbols.tsv.gz"


@cache
def ground(name):
    edges = pd.read_csv(network_file(name), sep="\t", keep_default_na=False)
    return Ground(edges, real_data() / "genesets/c2.cp.v7.4.symbols.gmt.gz", half=1)


def search_space(name, has_score=None):
    """As the command makes it, so with the edges' scores."""
    edges, genes = ground(name).edges, ground(name).genes
    ends = (genes.get_indexer(edges.iloc[:, end]) for end in (0, 1))
    network = Network.from_edges(len(genes), *ends, edges.get("combined_score"))
    return SearchSpace.of(network, np.ones(len(genes), bool) if has_score is None else has_score)


def members(space, scores, *, signed=True, seed=0):
    found = find_subnetworks(space, scores, SearchOptions(random_seed=seed), signed=signed).subnetworks
    return [gene for subnetwork in found for gene in subnetwork.genes]


def planted(name, recipe, strength, count):
    for number in range(count):
        random = np.random.default_rng([2027, list(RECIPES).index(recipe), int(10 * strength), number])
        truth = RECIPES[recipe](ground(name), random)
        scores = random.normal(size=len(ground(name).genes))
        scores[truth] += strength
        yield truth, scores


def mean_f1(answers, cases):
    pairs = zip(answers, cases, strict=True)
    return np.mean([2 * np.isin(found, truth).sum() / (len(found) + len(truth)) for found, (truth, _) in pairs])


def dominos_members(name, cases):
    genes = ground(name).genes
    found = domino.members(ground(name).edges, [genes[scores > ACTIVE_Z] for _, scores in cases])
    return [genes.get_indexer(symbols) for symbols in found]


def accuracy_table(networks=tuple(NETWORKS), plantings=PLANTINGS):
    """The top list is told the true size, and that the planted scores are positive. Our search is told neither."""
    yield f"| Network | Planted | z | F1 | Top list | Ratio | F1 in the first {DOMINO_PLANTINGS} | DOMINO | Ratio |"
    yield "|---|---|--:|--:|--:|--:|--:|--:|--:|"
    for name in networks:
        space = search_space(name)
        for recipe in RECIPES:
            for strength in STRENGTHS:
                cases = list(planted(name, recipe, strength, plantings))
                found = [members(space, scores) for _, scores in cases]
                ours = mean_f1(found, cases)
                top = mean_f1([np.argsort(-scores)[: len(truth)] for truth, scores in cases], cases)
                peer = "| |"
                if domino.is_installed() and name in DOMINO_NETWORKS and recipe in DOMINO_RECIPES:
                    cases = cases[:DOMINO_PLANTINGS]
                    same, theirs = (
                        mean_f1(found[:DOMINO_PLANTINGS], cases),
                        mean_f1(dominos_members(name, cases), cases),
                    )
                    peer = f"{same:.2f} | {theirs:.2f} | {same / theirs:.1f}"
                yield f"| {name} | {recipe} | {strength} | {ours:.2f} | {top:.2f} | {ours / top:.1f} | {peer} |"


def null_scores(degrees):
    """By description: whether the scores are signed, and how to draw them."""
    size, logs = len(degrees), (np.log(degrees) - np.log(degrees).mean()) / np.log(degrees).std()
    return {
        "signed noise": (True, lambda random: random.normal(size=size)),
        "unsigned noise": (False, lambda random: random.normal(size=size)),
        "rising with log degree": (False, lambda random: logs + random.normal(size=size)),
        "rising with degree": (False, lambda random: degrees / degrees.std() + random.normal(size=size)),
        "signed, spreading with degree": (True, lambda random: np.exp(logs / 2) * random.normal(size=size)),
        "0 or 1, more often 1 in hubs": (False, lambda random: 1.0 * (random.random(size) < 0.02 * np.exp(logs))),
    }


def level_table(name="STRING 11.5", shuffles=SHUFFLES):
    yield f"| Scores without a subnetwork, {name} | Sets of {shuffles} with a significant one |"
    yield "|---|--:|"
    space, random = search_space(name), np.random.default_rng(2027)
    for description, (signed, draw) in null_scores(ground(name).degrees).items():
        false = sum(bool(members(space, draw(random), signed=signed, seed=seed)) for seed in range(shuffles))
        yield f"| {description} | {false} |"


def recurrence_table(name="STRING 11.5", splits=SPLITS):
    """The share of one half's genes that the other half finds too. Each half's top list is as long as its members."""
    yield "| Study | Members | Members that recur | Top list that recurs |"
    yield "|---|--:|--:|--:|"
    genes = ground(name).genes
    studies = TUMOURS | dict.fromkeys(map("gold/pathways/{}".format, HALVED_DISEASES), ("case", "control"))
    for label, groups in studies.items():
        values, samples = study(label)
        samples, rows = samples[samples["group"].isin(groups)].drop(columns="block", errors="ignore"), []
        for split in range(splits):
            shuffled = samples.sample(frac=1, random_state=split)
            found, tops = [], []
            for _, half in shuffled.groupby(shuffled.groupby("group").cumcount() % 2):
                table = differential(values[half.iloc[:, 0]], half, *groups, normalise="auto")
                t = table.set_index("gene")["t"].reindex(genes).to_numpy()
                found.append(members(search_space(name, ~np.isnan(t)), t))
                tops.append(np.argsort(-np.abs(t))[: len(found[-1])])
            sizes = sum(map(len, found))
            rows.append([sizes / 2, *(2 * len(np.intersect1d(*pair)) / max(sizes, 1) for pair in (found, tops))])
        size, ours, top = np.mean(rows, axis=0)
        yield f"| {label.split('/')[-1]} | {size:.0f} | {ours:.0%} | {top:.0%} |"


def speed_row(name="STRING 11.5", repeats=5):
    """DOMINO's slicing of the network is not counted, nor is our loading of it."""
    genes, [(_, scores)] = ground(name).genes, planted(name, "diffusion", 2.5, 1)
    with scratch_project() as project:
        project.ingest_network(network_file(name), name="string")
        pd.DataFrame({"gene": genes, "z": scores}).to_csv(file := project.folder / "z.tsv", sep="\t", index=False)
        ours = timed_command(project, "analyze", "subnetwork", "--name", "run_{}", "--scores", file, repeats=repeats)
    if not domino.is_installed():
        return Row(f"subnetwork, {name}", ours)
    program, files = domino.command(ground(name).edges, [genes[scores > ACTIVE_Z]])
    return Row(f"subnetwork, {name}", ours, "DOMINO", timed_process([*program, *files], min(repeats, 3)))
