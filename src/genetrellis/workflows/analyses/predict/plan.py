"""`analyze predict`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import softmax

from genetrellis.analytics.biomarkers import calibration
from genetrellis.analytics.biomarkers.model import single_scores
from genetrellis.analytics.biomarkers.outcomes import Survival
from genetrellis.analytics.expression.adjustment import rescaled
from genetrellis.analytics.stats.classification import interval, resampled_counts
from genetrellis.errors import InputError
from genetrellis.options.biomarkers import PredictOptions
from genetrellis.queries.datasets import pull_sample_nodes, pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.reports.analyses.predict import predict_report
from genetrellis.workflows.analyses.biomarkers.accuracy import accuracy_figure, stated
from genetrellis.workflows.analyses.biomarkers.labelled import Observed
from genetrellis.workflows.analyses.predict.stored_panel import StoredPanel, pull_panel
from genetrellis.workflows.analyses.predict.truth import known_outcomes, true_outcomes
from genetrellis.workflows.selection.samples import identify_traits, picked
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_LEAST_TO_RESCALE = 10
_RISKS = ["low risk", "high risk"]
_WITHHELD = {"classes": "classes", "survival": "risk groups", "number": "predicted values"}
_REMEDIES = {
    "classes": "To get classes, give the class of a few samples of this platform, best two or three of each class, in "
    "a trait that is empty for the others, and name it with --calibrate.",
    "survival": "If these patients are like those in training, --rescale genes gives risk groups.",
    "number": "To get them, give the value of a few samples of this platform in a trait that is empty for the others, "
    "and name it with --calibrate.",
}


@dataclass(frozen=True)
class _Task:
    options: PredictOptions
    panel: StoredPanel
    logs: np.ndarray
    """The trained genes by the chosen samples."""
    nodes: pd.Series
    is_own: bool
    truth: Observed | None
    known: tuple[Observed, np.ndarray] | None
    """The samples that calibrate, and their logs."""
    missing: list[str]


def plan(inputs: Inputs, options: PredictOptions) -> Callable[[], Findings]:
    run = inputs.use(inputs.find(options.panel.removeprefix("run:"), "Run"))
    panel, dataset = pull_panel(inputs, run), inputs.source("Dataset", options.dataset)
    traits = pull_samples(inputs.graph, dataset)
    nodes = pd.Series(pull_sample_nodes(inputs.graph, dataset), traits.index)
    chosen = picked(traits, options.where)
    inputs.provenance.add_samples(chosen.index)
    if seen := chosen.index.intersection(panel.samples).tolist():
        inputs.notes.append(
            f"{len(seen):,} samples are named like those that {run.name} was trained on. "
            "If they are the same, the accuracy is overestimated."
        )
    if lacking := [name for name in panel.covariates if name not in traits and name != panel.batch]:
        inputs.notes.append(f"The panel was adjusted for {listing(lacking)}, which these samples lack.")
    if truth := true_outcomes(panel, chosen, options, inputs.notes):
        identify_traits(inputs, dataset, truth.table.add_suffix(" as observed"))
    logs, trained = panel.pull_logs(inputs, dataset, traits), panel.trained
    missing = [gene for gene, row in zip(trained.members, logs, strict=False) if np.isnan(row).all()]
    if len(missing) == trained.size:
        raise InputError(f"{dataset.name} has none of the panel's genes: {listing(missing)}. Choose another data set.")
    if missing:
        inputs.notes.append(
            f"{dataset.name} lacks these genes, which therefore do not count towards any outcome: "
            f"{', '.join(sorted(missing))}. A panel that is picked with --genes dataset:{dataset.name} avoids that."
        )
    known = _known_samples(inputs, options, panel, dataset, traits, logs) if options.calibrate else None
    if known:
        # A gene that only one side has would bring an offset that the calibration does not see.
        is_lacking = (np.isnan(logs).all(axis=1) | np.isnan(known[1]).all(axis=1))[:, None]
        logs, known = np.where(is_lacking, np.nan, logs), (known[0], np.where(is_lacking, np.nan, known[1]))
    if options.rescale == "genes":
        if len(traits) < _LEAST_TO_RESCALE:
            raise InputError(f"{len(traits)} samples are too few for --rescale genes. Leave that option out.")
        # All samples count, since --where may have picked by the label.
        logs = rescaled(logs, trained.means, trained.deviations)
    logs, is_own = logs[:, traits.index.get_indexer(chosen.index)], dataset.name == panel.dataset.name
    task = _Task(options, panel, logs, nodes[chosen.index], is_own, truth, known, sorted(missing))
    return partial(_predict, task, inputs.notes)


def _known_samples(
    inputs: Inputs, options: PredictOptions, panel: StoredPanel, dataset: Entry, traits: pd.DataFrame, logs: np.ndarray
) -> tuple[Observed, np.ndarray]:
    if panel.kind == "survival":
        raise InputError("A few patients cannot calibrate a panel of survival. Leave --calibrate out, to get scores.")
    if options.calibration_dataset:
        dataset = inputs.source("Dataset", options.calibration_dataset)
        traits = pull_samples(inputs.graph, dataset)
        logs = panel.pull_logs(inputs, dataset, traits)
    known = known_outcomes(panel, traits, str(options.calibrate), options.case, inputs.notes)
    if known.table.empty:
        raise InputError(f"No sample has a value of {options.calibrate}. Give --calibrate a trait that a few have.")
    identify_traits(inputs, dataset, known.table.add_suffix(" as known"))
    return known, logs[:, traits.index.get_indexer(known.table.index)]


def _scores(task: _Task) -> tuple[np.ndarray, np.ndarray, str]:
    """The scores, which samples they place on the training data's scale, and how."""
    trained = task.panel.trained
    scores, has_genes = trained.scores(task.logs), ~np.isnan(task.logs[: trained.size]).all(axis=0)
    if task.known:
        known, logs = task.known
        if known.kind == "number":
            calibrated = calibration.by_amounts(trained, logs, known.values.to_numpy())
        else:
            calibrated = calibration.by_classes(trained, logs, known.outcome.strata)
        return calibrated(scores), has_genes, f"calibrated on {len(known.table):,} known samples"
    if task.options.rescale == "genes":
        return scores, has_genes, "each gene rescaled to the training data's mean and deviation"
    is_trusted = task.is_own or task.options.rescale == "none"
    return scores, has_genes & (is_trusted | trained.is_on_scale(task.logs)), "each sample by its own values"


def _predict(task: _Task, notes: list[str]) -> Findings:
    panel, samples = task.panel, task.nodes.index
    scores, placed, how = _scores(task)
    table, withheld = _sample_table(panel, samples, scores, placed), _WITHHELD[panel.kind]
    if not placed.any():
        summary = f"scored {len(table):,} samples, higher for {_higher(panel)}, without {withheld}"
    elif panel.kind == "number":
        summary = f"predicted {panel.outcome} for {placed.sum():,} samples ({how})"
    else:
        counts = [f"{(table['predicted'] == name).sum():,} {name}" for name in (panel.classes or _RISKS)[::-1]]
        summary = f"predicted {', '.join(counts)} ({how})"
    if not placed.all():
        summary += f"; {(~placed).sum():,} with only a score" if placed.any() else ""
        notes.append(
            f"No {withheld} are given for {listing(samples[~placed]) if placed.any() else 'these samples'}, because "
            "their values do not show that they lie on the training data's scale. The score only orders samples of "
            f"one platform. {_REMEDIES[panel.kind]}"
        )
    tables, accuracy = {}, None
    if task.truth:
        names = ["time", "event"] if panel.kind == "survival" else ["observed"]
        table = table.join(task.truth.table.set_axis(names, axis=1), on="sample")
        if measured := _measured(task, task.truth, scores, placed, notes):
            tables["validation"], truth, predictions = measured
            accuracy = tables["validation"], accuracy_figure(truth, {"the panel": predictions[None]}, "these samples")
            summary += f"; {stated(truth.outcome.measure, tables['validation'].iloc[0])}"
    table = table.sort_values(["score", "sample"], ascending=[False, True], ignore_index=True)
    return Findings(
        tables={"samples": table, **tables},
        summary=summary,
        report=predict_report(table, _meaning(panel, is_placed=bool(placed.any())), accuracy, how),
        preview=table.filter(["sample", "predicted", "probability", "score"]).head(10),
        scored=table,
        scored_nodes=task.nodes[table["sample"]].tolist(),
        order=["-score"],
        counts={"panel genes": panel.trained.size, "missing genes": ", ".join(task.missing) or "none"},
    )


def _measured(
    task: _Task, truth: Observed, scores: np.ndarray, placed: np.ndarray, notes: list[str]
) -> tuple[pd.DataFrame, Observed, np.ndarray] | None:
    """The measures, and the outcomes and predictions of the samples that count for them."""
    if task.known and task.options.calibration_dataset in (None, task.options.dataset):
        truth = truth.of(truth.table.index.difference(task.known[0].table.index, sort=False))
    rows, outcome = task.nodes.index.get_indexer(truth.table.index), truth.outcome
    if truth.values.nunique() < 2 or (isinstance(outcome, Survival) and not outcome.events.any()):
        notes.append("The accuracy is not measured, because the labelled samples do not differ in their outcome.")
        return None
    predictions, measure = outcome.predictions(scores[rows]), outcome.measure
    rates = outcome.measures(predictions)
    if truth.kind == "classes" and not placed[rows].all():
        called = np.flatnonzero(placed[rows])
        has_all = truth.values.iloc[called].nunique() == truth.values.nunique()
        rates = outcome.take(called).measures(predictions[called]) if has_all else {}
        # Far from the boundary all probabilities round to 0 or 1, which would lose the samples' order.
        predictions = outcome.predictions(scores[rows] - scores[rows].mean(axis=0))
    low, high = interval(outcome.accuracy(predictions, resampled_counts(rows, task.options.random_seed)))
    row = {measure: outcome.measures(predictions)[measure], f"{measure}_low": low, f"{measure}_high": high}
    row |= {name: rate for name, rate in rates.items() if name != measure}
    return pd.DataFrame([row]), truth, predictions


def _sample_table(panel: StoredPanel, samples: pd.Index, scores: np.ndarray, placed: np.ndarray) -> pd.DataFrame:
    """Samples that are not `placed` have only scores."""
    classes, shown, calls = panel.classes, single_scores(scores), pd.DataFrame(index=samples.rename("sample"))
    if panel.kind == "classes":
        chances = softmax(scores, axis=1)
        calls["predicted"] = np.take(classes, chances.argmax(axis=1))
        calls["probability"] = chances[:, 1] if len(classes) == 2 else chances.max(axis=1)
        calls[[f"probability_{name}" for name in classes]] = chances
    elif panel.kind == "survival":
        calls["predicted"] = np.take(_RISKS, (shown[:, 0] > panel.trained.median_score).astype(int))
    else:
        calls["predicted"] = shown[:, 0]
    table = calls[placed].reindex(calls.index) if placed.any() else calls[[]]
    table["score"] = shown[:, -1]
    if len(classes) > 2:
        table[[f"score_{name}" for name in classes]] = shown
    return table.reset_index()


def _higher(panel: StoredPanel) -> str:
    return (
        panel.classes[-1]
        if panel.classes
        else "an early event"
        if panel.kind == "survival"
        else f"a high {panel.outcome}"
    )


def _meaning(panel: StoredPanel, *, is_placed: bool) -> str:
    if not is_placed:
        return f"A higher score is more evidence for {_higher(panel)}. The score only orders these samples."
    if panel.kind == "survival":
        return (
            "The score is the log hazard ratio, relative to the average training sample. A high risk means a score "
            "above the median of the training samples."
        )
    if panel.kind == "number":
        return f"The score is the predicted {panel.outcome}."
    return (
        f"The probability is that of {panel.classes[1] if len(panel.classes) == 2 else 'the predicted class'}, "
        f"assuming that all classes are equally common. The score is the log odds of {panel.classes[-1]}."
    )
