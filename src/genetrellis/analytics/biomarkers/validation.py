"""Cross-validation of a panel and its baselines. Every step that looks at the data is redone in each fold."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers import baselines
from genetrellis.analytics.biomarkers.baselines import Prediction
from genetrellis.analytics.biomarkers.features import gene_count, within_size
from genetrellis.analytics.biomarkers.milp_k import milp_k
from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.ppia_coexp import Panel, fit_panel
from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.expression.adjustment import Adjustment
from genetrellis.analytics.stats.classification import auc, error_rates, resampled_counts, split_samples
from genetrellis.options.biomarkers import USUAL_SIZE, BiomarkerOptions

OURS = "ppia-coexp"
_SIZES = (1, 2, 3, 5, 8, 12, 16, 20, 30, 50, 100, 200)
_MANY_SAMPLES = 400

Restriction = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
"""From the training samples and their adjusted expression, to the candidate genes and pairs."""


@dataclass(frozen=True)
class Cohort:
    expression: np.ndarray
    """Logged genes by samples."""
    classes: np.ndarray
    covariates: np.ndarray
    subjects: np.ndarray | None
    batches: np.ndarray | None
    restriction: Restriction

    def train(self, samples: np.ndarray, options: BiomarkerOptions) -> "Training":
        expression, covariates = self.expression.take(samples, axis=1), self.covariates[samples]
        adjustment = Adjustment.fit(expression, covariates)
        expression = adjustment.apply(expression, covariates)
        genes, pairs = self.restriction(samples, expression)
        genes, pairs = genes[adjustment.usable[genes]], pairs[adjustment.usable[pairs].all(axis=1)]
        subjects = None if self.subjects is None else self.subjects[samples]
        panel = fit_panel(expression, self.classes[samples], genes, pairs, options, subjects)
        return Training(adjustment, expression, genes, len(pairs), subjects, panel)


@dataclass(frozen=True)
class Training:
    adjustment: Adjustment
    expression: np.ndarray
    genes: np.ndarray
    pairs: int
    subjects: np.ndarray | None
    panel: Panel


@dataclass(frozen=True)
class Validation:
    table: pd.DataFrame
    sizes: pd.DataFrame
    """genes, auc and accuracy of the panel's first features."""
    probabilities: dict[str, np.ndarray]
    """By method: repeats by samples by classes."""
    picked: dict[tuple[int, int], float]
    """The share of folds that picked each feature."""


@dataclass(frozen=True)
class _Fold:
    predictions: dict[str, Prediction]
    by_size: dict[int, np.ndarray]
    features: list[tuple[int, int]]


def cross_validate(cohort: Cohort, options: BiomarkerOptions, final_size: int) -> Validation:
    classes = cohort.classes
    repeats = options.repeats or (4 if len(classes) < _MANY_SAMPLES else 2)
    seeds = np.random.SeedSequence(options.random_seed).generate_state(repeats)
    splits = [split for seed in seeds for split in split_samples(classes, cohort.subjects, options.folds, seed)]
    by_batch = _batch_splits(cohort)
    sizes = [*(size for size in _SIZES if size < final_size), final_size]
    tasks = [(*split, False) for split in splits] + [(*split, True) for split in by_batch]
    done = list(spread(lambda task: _fold(cohort, options, sizes, *task), tasks, "Cross-validating"))
    folds, left_out = done[: len(splits)], done[len(splits) :]
    # Each repeat's test folds cover every sample once.
    order = np.concatenate([test for _, test in splits]).reshape(repeats, -1).argsort(axis=1)[:, :, None]

    def assembled(parts: list[np.ndarray]) -> np.ndarray:
        return np.take_along_axis(np.concatenate(parts).reshape(repeats, len(classes), -1), order, axis=1)

    chances = {
        name: assembled([fold.predictions[name].probabilities for fold in folds]) for name in folds[0].predictions
    }
    table = _table(cohort, chances, folds, options.random_seed)
    if by_batch:
        tests = [classes[test] for _, test in by_batch]
        table["auc_new_batch"] = [_batch_auc(name, left_out, tests) for name in table["method"]]
    rows = [{"genes": size, **_means(assembled([fold.by_size[size] for fold in folds]), classes)} for size in sizes]
    picked = Counter(feature for fold in folds for feature in fold.features)
    return Validation(table, pd.DataFrame(rows), chances, {key: count / len(folds) for key, count in picked.items()})


def _fold(
    cohort: Cohort, options: BiomarkerOptions, sizes: list[int], train: np.ndarray, test: np.ndarray, new_batch: bool
) -> _Fold:
    training, classes = cohort.train(train, options), cohort.classes[train]
    unseen = training.adjustment.apply(cohort.expression[:, test], cohort.covariates[test])
    if new_batch:
        unseen += (training.adjustment.means - unseen.mean(axis=1))[:, None]

    def predict(model: PanelModel) -> Prediction:
        return Prediction(model.probabilities(unseen), len(model.first), gene_count(model.features(unseen)))

    ours, features = predict(training.panel.model), training.panel.model.features(training.expression)
    size = ours.genes or options.size or USUAL_SIZE
    alone = options.model_copy(update={"size": size})
    genes_only = fit_panel(
        training.expression, classes, training.genes, np.empty((0, 2), int), alone, training.subjects
    )
    predictions = {OURS: ours, "genes-only": predict(genes_only.model)}
    predictions |= _baselines(options, size, classes, training.expression[training.genes], unseen[training.genes])
    if cohort.covariates.shape[1]:
        chances = baselines.logistic(cohort.covariates[train], classes, cohort.covariates[test]).probabilities
        predictions["covariates"] = Prediction(chances, 0, 0)
    by_size = {
        most: PanelModel.fit(features.take(within_size(features, most)), classes).probabilities(unseen)
        for most in sizes
    }
    return _Fold(predictions, by_size, list(zip(features.first.tolist(), features.second.tolist(), strict=True)))


def _baselines(
    options: BiomarkerOptions, size: int, classes: np.ndarray, train: np.ndarray, test: np.ndarray
) -> dict[str, Prediction]:
    means, deviations = train.mean(axis=1), np.maximum(train.std(axis=1), 1e-9)
    train, test = (train.T - means) / deviations, (test.T - means) / deviations
    methods: dict[str, Callable[[], Prediction]] = {
        "t-test": lambda: baselines.t_test_filter(train, classes, test, size),
        "lasso": lambda: baselines.lasso(train, classes, test, size),
        "random-forest": lambda: baselines.random_forest(train, classes, test, size, options.random_seed),
    }
    if options.milp:
        methods["milp-k"] = lambda: milp_k(train, classes, test, size, options.milp)
    return {
        name: method() if len(means) else baselines.logistic(train, classes, test) for name, method in methods.items()
    }


def _batch_splits(cohort: Cohort) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each batch that holds two classes or more, against the other batches without its subjects."""
    splits = []
    for batch in [] if cohort.batches is None else np.unique(cohort.batches):
        test = cohort.batches == batch
        train = ~test if cohort.subjects is None else ~np.isin(cohort.subjects, cohort.subjects[test])
        learnable = np.bincount(cohort.classes[train], minlength=cohort.classes.max() + 1).min() >= 2
        if learnable and len(np.unique(cohort.classes[test])) > 1:
            splits.append((np.flatnonzero(train), np.flatnonzero(test)))
    return splits


def _batch_auc(method: str, folds: list[_Fold], tests: list[np.ndarray]) -> float:
    areas = [
        auc(fold.predictions[method].probabilities, classes)[0] for fold, classes in zip(folds, tests, strict=True)
    ]
    return float(np.average(areas, weights=list(map(len, tests))))


def _means(repeats: np.ndarray, classes: np.ndarray) -> dict[str, float]:
    return (
        pd.DataFrame([{"auc": auc(one, classes)[0], **error_rates(one, classes)} for one in repeats]).mean().to_dict()
    )


def _table(cohort: Cohort, chances: dict[str, np.ndarray], folds: list[_Fold], random_seed: int) -> pd.DataFrame:
    classes = cohort.classes
    counts = resampled_counts(np.arange(len(classes)) if cohort.subjects is None else cohort.subjects, random_seed)
    # Resampled subjects under each repeat's predictions: both the choice of subjects and that of folds vary.
    areas = {name: np.concatenate([auc(one, classes, counts) for one in repeats]) for name, repeats in chances.items()}
    rows = []
    for name, repeats in chances.items():
        means, parts = _means(repeats, classes), [fold.predictions[name] for fold in folds]
        row = {"method": name, "auc": means.pop("auc"), "features": np.mean([part.features for part in parts])}
        row["genes"] = np.mean([part.genes for part in parts])
        row["auc_low"], row["auc_high"] = np.nanquantile(areas[name], [0.025, 0.975])
        rows.append(row | means | {"clearly_better": np.nanquantile(areas[name] - areas[OURS], 0.025) > 0})
    return pd.DataFrame(rows).sort_values("auc", ascending=False, kind="stable", ignore_index=True)
