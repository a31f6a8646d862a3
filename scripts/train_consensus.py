"""Trains the consensus on the tuning sets of the accuracy benchmark: `python -m scripts.train_consensus`.

It needs the real data (GENETRELLIS_TEST_DATA), takes about five minutes, and must be run again whenever the evidence
or a single method changes. The test sets, and the BioPlex network, are never seen.
"""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.recovery_data import hide_a_third, load_network, sets_of
from genetrellis.analytics.ranking import consensus
from genetrellis.analytics.ranking.consensus_features import Evidence
from genetrellis.analytics.ranking.propagation import Spreader

# Splits of each disease's genes and of each process's. There are few diseases, so they are split more often.
REPEATS = {"STRING": (8, 2), "BioGRID": (6, 2), "STRING 11.5": (4, 1), "STRING physical": (2, 1)}
SHORT_LISTS = 0.15
HIDDEN_UNITS = (48, 24)
MEMBERS = 5
EPOCHS = 16
BATCH = 8
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.05
FOCUS = 0.3


@dataclass(frozen=True)
class Example:
    """All hidden genes of one ranking task, and a sample of the others in which each stands for `weight` genes."""

    evidence: np.ndarray
    hidden: np.ndarray
    weight: np.ndarray


def examples(random):
    for network_name, repeats in REPEATS.items():
        genes, network = load_network(network_name)
        evidence = Evidence(Spreader.of(network))
        ranks = [name.endswith("_rank") and name != "degree_rank" for name in evidence.features(np.arange(5))]
        for kind, name, members in sets_of("tuning", genes):
            for repeat in range(repeats[kind == "process"]):
                seeds, hidden = hide_a_third(name, members, repeat)
                if random.random() < SHORT_LISTS:
                    seeds = np.sort(random.permutation(seeds)[: random.integers(1, 12)])
                    hidden = np.setdiff1d(members, seeds)
                matrix = evidence.matrix(seeds)
                # Genes that any evidence ranks high are the hard ones, and are sampled most.
                chance = np.clip((80 / len(genes) / np.exp(matrix[:, ranks].min(axis=1))) ** 1.3, 0.006, 1)
                chance[hidden], chance[seeds] = 1, 0
                kept = np.flatnonzero(random.random(len(genes)) < chance)
                yield Example(matrix[kept], np.isin(kept, hidden), 1 / chance[kept])
        print(network_name, flush=True)


def loss_gradient(scores, example):
    """Each hidden gene competes with all other genes in a softmax. Those within reach of the top count more."""
    odds = np.exp(scores - scores.max())
    rivals = odds * example.weight * ~example.hidden
    found = odds[example.hidden] * example.hidden.sum()
    won = found / (found + rivals.sum())
    pull = (1 - won) * (won + 0.002) ** FOCUS / len(found)
    gradient = rivals / rivals.sum() * pull.sum()
    gradient[example.hidden] = -pull
    return gradient


def gradients(weights, biases, batch):
    layers = [np.vstack([example.evidence for example in batch])]
    for weight, bias in zip(weights, biases, strict=True):
        layers.append(layers[-1] @ weight + bias)
        if weight is not weights[-1]:
            np.maximum(layers[-1], 0, out=layers[-1])
    scores = np.split(layers.pop()[:, 0], np.cumsum([len(example.hidden) for example in batch])[:-1])
    error = np.concatenate(list(map(loss_gradient, scores, batch))).astype(np.float32)[:, None] / len(batch)
    of_weights, of_biases = [], []
    for weight, layer in zip(weights[::-1], layers[::-1], strict=True):
        of_weights.insert(0, layer.T @ error)
        of_biases.insert(0, error.sum(axis=0, keepdims=True))
        if weight is not weights[0]:
            error = error @ weight.T * (layer > 0)
    return of_weights + of_biases


def train(data, random):
    """One member of the ensemble, by AdamW."""
    shapes = list(pairwise([data[0].evidence.shape[1], *HIDDEN_UNITS, 1]))
    weights = [random.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
    biases = [np.zeros((1, shape[1]), np.float32) for shape in shapes]
    moments = [(np.zeros_like(values), np.zeros_like(values)) for values in weights + biases]
    order = np.concatenate([random.permutation(len(data)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, rows in enumerate(batches, 1):
        rate = LEARNING_RATE * min(step / 30, 1) * (1 - step / len(batches))
        found = gradients(weights, biases, [data[row] for row in rows])
        for values, gradient, (mean, square) in zip(weights + biases, found, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            values -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8) + WEIGHT_DECAY * values)
    return {
        f"{name}{layer}": arrays[layer]
        for name, arrays in (("weights", weights), ("bias", biases))
        for layer in range(consensus.LAYERS)
    }


def main():
    random = np.random.default_rng(0)
    data = list(examples(random))
    sample = np.vstack([example.evidence[::5] for example in data])
    model = {"mean": sample.mean(0), "spread": sample.std(0) + 1e-6, "lowest": sample.min(0), "highest": sample.max(0)}
    for example in data:
        example.evidence[:] = (example.evidence - model["mean"]) / model["spread"]
    members = [train(data, random) for _ in range(MEMBERS)]
    model |= {name: np.stack([member[name] for member in members]) for name in members[0]}
    np.savez_compressed(Path(consensus.__file__).with_name("consensus.npz"), **model)


if __name__ == "__main__":
    main()
