"""Cross-validation of a panel and its baselines. Every step that looks at the data is redone in each fold."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers import baselines
from genetrellis.analytics.biomarkers.baselines import Prediction
from genetrellis.analytics.biomarkers.features import gene_count, within_size
from genetrellis.analytics.biomarkers.milp_k import milp_k
from genetrellis.analytics.biomarkers.model import PanelModel, single_scores
from genetrellis.analytics.biomarkers.outcomes import Outcome
from genetrellis.analytics.biomarkers.ppia_coexp import Panel, fit_panel
from genetrellis.analytics.biomarkers.references import choose_references, levels
from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.expression.adjustment import Adjustment
from genetrellis.analytics.stats.classification import interval, resampled_counts, split_samples
from genetrellis.options.biomarkers import USUAL_SIZE, BiomarkerOptions

OURS = "ppia-coexp"
COVARIATES = "covariates"
BOTH = "ppia-coexp+covariates"
_SIZES = (1, 2, 3, 5, 8, 12, 16, 20, 30, 50, 100, 200)
_MANY_SAMPLES = 400

Restriction = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
"""From the training samples and their adjusted expression, to the candidate genes and pairs."""


@dataclass(frozen=True)
class Cohort:
    expression: np.ndarray
    """Logged genes by samples."""
    outcome: Outcome
    covariates: np.ndarray
    subjects: np.ndarray | None
    batches: np.ndarray | None
    restriction: Restriction
    normalised: bool = False
    """The samples were brought to one level together, so a single new one needs reference genes."""
    measurable: np.ndarray | bool = True
    """The genes that new samples will have, and that can therefore be references."""

    def train(self, samples: np.ndarray, options: BiomarkerOptions) -> "Training":
        expression, covariates = self.expression.take(samples, axis=1), self.covariates[samples]
        adjustment, is_whole = Adjustment.fit(expression, covariates), ~np.isnan(expression).any(axis=1)
        expression = adjustment.apply(expression, covariates)
        genes, pairs = self.restriction(samples, expression)
        genes, pairs = genes[adjustment.usable[genes]], pairs[adjustment.usable[pairs].all(axis=1)]
        subjects = None if self.subjects is None else self.subjects[samples]
        panel = fit_panel(expression, self.outcome.take(samples), genes, pairs, options, subjects)
        steady = self.measurable & (is_whole if is_whole.mean() > 0.1 else adjustment.usable)
        references = choose_references(expression, steady, panel.model, needed=self.normalised)
        return Training(adjustment, expression, genes, len(pairs), subjects, panel, references)


@dataclass(frozen=True)
class Training:
    adjustment: Adjustment
    expression: np.ndarray
    genes: np.ndarray
    pairs: int
    subjects: np.ndarray | None
    panel: Panel
    references: np.ndarray


@dataclass(frozen=True)
class Validation:
    table: pd.DataFrame
    sizes: pd.DataFrame
    """The measures of the panel's first features, by their number of genes."""
    predictions: dict[str, np.ndarray]
    """By method: repeats by samples by the outcome's columns."""
    picked: dict[tuple[int, int], float]
    """The share of folds that picked each feature."""
    gain: tuple[float, float, float] | None
    """What the panel adds to the covariates alone, or to chance if that is better, and the ends of its interval."""


@dataclass(frozen=True)
class _Fold:
    predictions: dict[str, Prediction]
    scores: np.ndarray
    by_size: dict[int, np.ndarray]
    features: list[tuple[int, int]]


def cross_validate(cohort: Cohort, options: BiomarkerOptions, final_size: int) -> Validation:
    outcome = cohort.outcome
    repeats = options.repeats or (4 if len(outcome) < _MANY_SAMPLES else 2)
    seeds = np.random.SeedSequence(options.random_seed).generate_state(repeats)
    by_repeat = [split_samples(outcome.strata, cohort.subjects, options.folds, seed) for seed in seeds]
    splits, by_batch = [split for repeat in by_repeat for split in repeat], _batch_splits(cohort)
    sizes = [*(size for size in _SIZES if size < final_size), final_size]
    tasks = [(*split, False) for split in splits] + [(*split, True) for split in by_batch]
    done = list(spread(lambda task: _fold(cohort, options, sizes, *task), tasks, "Cross-validating"))
    folds, left_out = done[: len(splits)], done[len(splits) :]
    # Each repeat's test folds cover every sample once.
    order = np.concatenate([test for _, test in splits]).reshape(repeats, -1).argsort(axis=1)[:, :, None]

    def assembled(parts: list[np.ndarray]) -> np.ndarray:
        return np.take_along_axis(np.concatenate(parts).reshape(repeats, len(outcome), -1), order, axis=1)

    by_method = {name: [fold.predictions[name] for fold in folds] for name in folds[0].predictions}
    if COVARIATES in by_method:
        both = _with_covariates(cohort, by_repeat, assembled([fold.scores for fold in folds]))
        by_method[BOTH] = [replace(ours, values=values) for ours, values in zip(by_method[OURS], both, strict=True)]
    predictions = {name: assembled([part.values for part in parts]) for name, parts in by_method.items()}
    table, gain = _table(cohort, predictions, by_method, options.random_seed)
    if by_batch:
        tests = [outcome.take(test) for _, test in by_batch]
        accuracies = {name: _batch_accuracy(name, left_out, tests) for name in left_out[0].predictions}
        table[f"{outcome.measure}_new_batch"] = table["method"].map(accuracies)
    rows = [{"genes": size, **_means(assembled([fold.by_size[size] for fold in folds]), outcome)} for size in sizes]
    counted = Counter(feature for fold in folds for feature in fold.features)
    picked = {feature: count / len(folds) for feature, count in counted.items()}
    return Validation(table, pd.DataFrame(rows), predictions, picked, gain)


def _fold(
    cohort: Cohort, options: BiomarkerOptions, sizes: list[int], train: np.ndarray, test: np.ndarray, new_batch: bool
) -> _Fold:
    training, outcome = cohort.train(train, options), cohort.outcome.take(train)
    unseen = training.adjustment.apply(cohort.expression[:, test], cohort.covariates[test])
    if new_batch:
        unseen += (training.adjustment.means - unseen.mean(axis=1))[:, None]
    levelled = unseen - levels(unseen[training.references], training.adjustment.means[training.references])

    def predict(model: PanelModel, values: np.ndarray) -> Prediction:
        predictions = outcome.predictions(model.scores(values))
        return Prediction(predictions, len(model.first), gene_count(model.features(values)))

    panel = training.panel
    ours, features = predict(panel.model, levelled), panel.model.features(training.expression)
    size = ours.genes or options.size or USUAL_SIZE
    alone, no_pairs = options.model_copy(update={"size": size}), np.empty((0, 2), int)
    genes_only = fit_panel(training.expression, outcome, training.genes, no_pairs, alone, training.subjects)
    predictions = {OURS: ours, "genes-only": predict(genes_only.model, levelled)}
    predictions |= _baselines(options, size, outcome, training.expression[training.genes], unseen[training.genes])
    if cohort.covariates.shape[1]:
        values = baselines.regression(cohort.covariates[train], outcome, cohort.covariates[test]).values
        predictions[COVARIATES] = Prediction(values, 0, 0)
    by_size = {
        most: predict(panel.refit(features.take(within_size(features, most))), levelled).values for most in sizes
    }
    picked = list(zip(features.first.tolist(), features.second.tolist(), strict=True))
    return _Fold(predictions, single_scores(panel.model.scores(levelled)), by_size, picked)


def _baselines(
    options: BiomarkerOptions, size: int, outcome: Outcome, train: np.ndarray, test: np.ndarray
) -> dict[str, Prediction]:
    """`train` and `test` are genes by samples, and are standardised in place."""
    means, deviations = train.mean(axis=1, keepdims=True), np.maximum(train.std(axis=1, keepdims=True), 1e-9)
    for values in (train, test):
        values -= means
        values /= deviations
    given = train.T, outcome, test.T
    methods: dict[str, Callable[[], Prediction]] = {
        "signed-sum": lambda: baselines.signed_sum(*given, size),
        "t-test": lambda: baselines.t_test_filter(*given, size),
        "lasso": lambda: baselines.lasso(*given, size),
        "random-forest": lambda: baselines.random_forest(*given, size, options.random_seed),
    }
    if options.milp:
        methods["milp-k"] = lambda: milp_k(*given, size, options.milp)
    return {name: method() if len(means) else baselines.regression(*given) for name, method in methods.items()}


def _with_covariates(
    cohort: Cohort, by_repeat: list[list[tuple[np.ndarray, np.ndarray]]], scores: np.ndarray
) -> list[np.ndarray]:
    """Each fold's predictions from the covariates and the panel's held-out scores (Tibshirani and Efron 2002).

    On its own training samples the panel would look so good that the covariates got no weight.
    """
    predictions = []
    for splits, held_out in zip(by_repeat, scores, strict=True):
        values = np.hstack([held_out, cohort.covariates])
        for train, test in splits:
            predictions.append(baselines.regression(values[train], cohort.outcome.take(train), values[test]).values)
    return predictions


def _batch_splits(cohort: Cohort) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each batch whose outcomes differ, against the other batches without its subjects."""
    splits, strata = [], cohort.outcome.strata
    for batch in [] if cohort.batches is None else np.unique(cohort.batches):
        test = cohort.batches == batch
        train = ~test if cohort.subjects is None else ~np.isin(cohort.subjects, cohort.subjects[test])
        learnable = np.bincount(strata[train], minlength=strata.max() + 1).min() >= 2
        if learnable and len(np.unique(strata[test])) > 1:
            splits.append((np.flatnonzero(train), np.flatnonzero(test)))
    return splits


def _batch_accuracy(method: str, folds: list[_Fold], tests: list[Outcome]) -> float:
    accuracies = [
        test.accuracy(fold.predictions[method].values, np.ones((1, len(test))))[0]
        for fold, test in zip(folds, tests, strict=True)
    ]
    return float(np.ma.average(np.ma.masked_invalid(accuracies), weights=list(map(len, tests))))


def _means(repeats: np.ndarray, outcome: Outcome) -> dict[str, float]:
    return pd.DataFrame([outcome.measures(one) for one in repeats]).mean().to_dict()


def _table(
    cohort: Cohort, predictions: dict[str, np.ndarray], by_method: dict[str, list[Prediction]], random_seed: int
) -> tuple[pd.DataFrame, tuple[float, float, float] | None]:
    """The measures of each method, and the gain over the covariates."""
    outcome, measure = cohort.outcome, cohort.outcome.measure
    counts = resampled_counts(np.arange(len(outcome)) if cohort.subjects is None else cohort.subjects, random_seed)
    # Resampled subjects under each repeat's predictions: both the choice of subjects and that of folds vary.
    draws = {
        name: np.concatenate([outcome.accuracy(one, counts) for one in repeats])
        for name, repeats in predictions.items()
    }
    rows = {}
    for name, parts in by_method.items():
        means = _means(predictions[name], outcome)
        row = {"method": name, measure: means.pop(measure), "features": np.mean([part.features for part in parts])}
        row["genes"] = np.mean([part.genes for part in parts])
        row[f"{measure}_low"], row[f"{measure}_high"] = interval(draws[name])
        rows[name] = row | means | {"clearly_better": interval(draws[name] - draws[OURS])[0] > 0}
    table = pd.DataFrame(rows.values()).sort_values(measure, ascending=False, kind="stable", ignore_index=True)
    if BOTH not in rows:
        return table, None
    accuracy = table.set_index("method")[measure]
    # Useless covariates do worse than chance in folds, and to reach chance is no gain.
    alone, drawn_alone = (np.maximum(values, outcome.chance) for values in (accuracy[COVARIATES], draws[COVARIATES]))
    return table, (accuracy[BOTH] - alone, *interval(draws[BOTH] - drawn_alone))
