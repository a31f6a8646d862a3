"""How well each ranking method recovers a hidden third of the test sets, which no tuning has seen."""

import numpy as np
import pandas as pd

from benchmarks.recovery_data import hide_a_third, load_network, sets_of
from genetrellis.analytics.ranking.consensus import ranking_methods
from genetrellis.analytics.ranking.validation import recovery

REPEATS = 2
SINGLES = ["overlap", "diffusion", "supervised"]


def run():
    table = pd.DataFrame([row for name in ("STRING", "BioGRID", "BioPlex") for row in recover(name)])
    lines = [
        "| Network | Sets | Degree | Overlap | Diffusion | Supervised | Consensus | Over overlap | Over best single |"
    ]
    lines.append("|---|---|" + "--:|" * 7)
    groups = [(*key, rows) for key, rows in table.groupby(["network", "kind"], sort=False)]
    for network, kind, rows in [
        *groups[:4],
        ("STRING and BioGRID", "both", table.query("network != 'BioPlex'")),
        *groups[4:],
    ]:
        means = rows.groupby(["method", "network", "kind"])[["auprc", "recall"]].mean().groupby("method").mean()
        cells = [
            f"{means['auprc'][name]:.3f} / {means['recall'][name]:.2f}" for name in ("degree", *SINGLES, "consensus")
        ]
        lines.append(f"| {network} | {rows['set'].nunique()} {kind} | {' | '.join([*cells, *ratios(rows)])} |")
    yield "\n".join(lines)


def recover(network_name):
    genes, network = load_network(network_name)
    methods = ranking_methods(network)
    sets = sets_of("test", genes)
    tasks = [
        (kind, name, *hide_a_third(name, members, repeat)) for kind, name, members in sets for repeat in range(REPEATS)
    ]
    scores = {method: ranker.scores([task[2] for task in tasks]).T for method, ranker in methods.items()}
    for method, columns in {**scores, "degree": [network.degrees] * len(tasks)}.items():
        for (kind, name, seeds, hidden), column in zip(tasks, columns, strict=True):
            auprc, recall = recovery(column, seeds, hidden)
            yield {
                "network": network_name,
                "kind": kind,
                "set": name,
                "method": method,
                "auprc": auprc,
                "recall": recall,
            }


def ratios(rows):
    """Ratios of mean AUPRC, each kind of set weighing the same, with 95% intervals from resampling sets in pairs."""
    random, methods = np.random.default_rng(0), ["consensus", *SINGLES]
    means = 0
    for _, of_kind in rows.groupby("kind"):
        by_set = of_kind.pivot_table("auprc", "set", "method")[methods].to_numpy()
        resampled = [np.arange(len(by_set)), *random.integers(0, len(by_set), (4000, len(by_set)))]
        means = means + by_set[resampled].mean(axis=1)
    for rival in (means[:, 1], means[:, 1:].max(axis=1)):
        ratio = means[:, 0] / rival
        low, high = np.quantile(ratio[1:], [0.025, 0.975])
        yield f"{ratio[0]:.2f} ({low:.2f}-{high:.2f})"
