"""`analyze predict`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.trained_panel import LEAST_TO_RESCALE
from genetrellis.analytics.stats.classification import auc, error_rates, resampled_counts, roc_curve
from genetrellis.errors import InputError
from genetrellis.options.biomarkers import PredictOptions
from genetrellis.queries.datasets import pull_sample_nodes, pull_samples
from genetrellis.reports.analyses.predict import predict_report
from genetrellis.workflows.analyses.predict.stored_panel import StoredPanel, pull_panel
from genetrellis.workflows.selection.logged_values import pull_expression
from genetrellis.workflows.selection.samples import grouped, identify_traits, level, picked
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_NO_BOUNDARY = (
    "No class is given, because nothing shows where the boundary between the classes lies in these values: they are "
    "not on the training data's scale, and no two distinct groups of samples were found. The score only orders the "
    "samples. To get classes, load the samples together with samples of each class from the same platform, or, if "
    "you know that the classes are as common as in the training data, add --rescale genes."
)


@dataclass(frozen=True)
class _Task:
    panel: StoredPanel
    values: pd.DataFrame
    """Logged genes by all samples of the data set, since --where may have picked by the label."""
    covariates: pd.DataFrame
    nodes: pd.Series
    """Of the chosen samples."""
    truth: pd.Series | None
    missing: list[str]
    rescale: str
    random_seed: int


def plan(inputs: Inputs, options: PredictOptions) -> Callable[[], Findings]:
    run = inputs.use(inputs.find(options.panel.removeprefix("run:"), "Run"))
    panel, dataset = pull_panel(inputs, run), inputs.source("Dataset", options.dataset)
    traits = pull_samples(inputs.graph, dataset)
    nodes = pd.Series(pull_sample_nodes(inputs.graph, dataset), traits.index)
    chosen = picked(traits, options.where)
    inputs.provenance.add_samples(chosen.index)
    if options.rescale == "genes" and len(traits) < LEAST_TO_RESCALE:
        raise InputError(f"{len(traits)} samples are too few for --rescale genes. Leave that option out.")
    is_own = dataset.name == panel.dataset.name
    if seen := chosen.index.intersection(panel.frozen["samples"]).tolist():
        inputs.notes.append(
            f"{len(seen):,} samples are named like those that {run.name} was trained on. "
            "If they are the same, the accuracy is overestimated."
        )
    truth = _true_classes(inputs, options, chosen, panel.frozen["classes"]) if options.by else None
    known = panel.covariates_of(dataset, traits)
    identify_traits(inputs, dataset, known if truth is None else known.assign(observed=truth))
    if lacking := panel.covariates.columns.difference([*known.columns, *filter(None, [panel.batch])]).tolist():
        inputs.notes.append(f"The panel was adjusted for {listing(lacking)}, which these samples lack.")
    expression = pull_expression(inputs, dataset, traits.index)
    values = pd.DataFrame(expression.logs(), expression.genes, traits.index)
    missing = sorted(set(panel.frozen["genes"]).difference(values.dropna(how="all").index))
    if len(missing) == len(panel.frozen["genes"]):
        raise InputError(f"{dataset.name} has none of the panel's genes: {listing(missing)}. Choose another data set.")
    if missing:
        inputs.notes.append(f"{dataset.name} lacks these genes, which then speak for no class: {', '.join(missing)}.")
    rescale = "none" if options.rescale == "auto" and is_own else options.rescale
    task = _Task(panel, values, known, nodes[chosen.index], truth, missing, rescale, options.random_seed)
    return partial(_predict, task, inputs.notes)


def _true_classes(inputs: Inputs, options: PredictOptions, chosen: pd.DataFrame, classes: list[str]) -> pd.Series:
    """Each sample's class in the panel's words, or missing."""
    groups, holding = grouped(chosen, options.by or "")
    levels = groups.dropna().unique()
    if (case := options.case or holding) and len(classes) == 2 and (options.case or not set(levels) <= set(classes)):
        return groups.map({name: classes[name == level(groups, case)] for name in levels})
    spelling = {name.casefold(): name for name in classes}
    truth = groups.map({name: spelling.get(name.casefold()) for name in levels})
    if len(others := groups[truth.isna()].dropna().unique()):
        if truth.nunique() < 2:
            raise InputError(
                f"{groups.name} has the levels {listing(levels)}, and the panel the classes {listing(classes)}. "
                f"With two classes, say by --case which level is {classes[-1]}."
            )
        inputs.notes.append(f"The AUC leaves out the samples of {listing(others)}, which the panel does not know.")
    return truth


def _predict(task: _Task, notes: list[str]) -> Findings:
    model, classes, samples = task.panel.model, task.panel.frozen["classes"], task.nodes.index
    prepared = task.panel.prepared(task.values, task.covariates, task.rescale)
    expression, placed = prepared.values[:, task.values.columns.get_indexer(samples)], prepared.places_classes
    chances = model.probabilities(expression)
    table = _sample_table(samples, classes, model.scores(expression), chances if placed else None)
    if placed:
        counts = ", ".join(f"{(table['predicted'] == name).sum():,} {name}" for name in classes[::-1])
        summary = f"predicted {counts} ({prepared.how})"
    else:
        summary = f"scored {len(table):,} samples, higher for {classes[-1]}, without classes"
        notes.append(_NO_BOUNDARY)
    tables, curve = {}, None
    if task.truth is not None:
        table["observed"], known = task.truth.to_numpy(), task.truth.notna().to_numpy()
        if task.truth.nunique() > 1:
            chances, labels = chances[known], pd.Index(classes).get_indexer(task.truth[known])
            resamples = resampled_counts(np.flatnonzero(known), task.random_seed)
            low, high = np.nanquantile(auc(chances, labels, resamples), [0.025, 0.975])
            measures = {"auc": auc(chances, labels)[0], "auc_low": low, "auc_high": high}
            measures |= error_rates(chances, labels) if placed else {}
            tables, curve = {"validation": pd.DataFrame([measures])}, roc_curve(chances, labels)
            summary += f"; AUC {measures['auc']:.3f} ({low:.3f}-{high:.3f})"
        else:
            notes.append("The labelled samples are of one class, so there is no AUC.")
    best = "probability" if placed and len(classes) > 2 else "score"
    table = table.sort_values([best, "sample"], ascending=[False, True], ignore_index=True)
    return Findings(
        tables={"samples": table, **tables},
        summary=summary,
        report=predict_report(table, tables.get("validation"), curve, classes, prepared.how),
        preview=table.filter(["sample", "predicted", "probability", "score"]).head(10),
        scored=table,
        scored_nodes=task.nodes[table["sample"]].tolist(),
        order=[f"-{best}"],
        counts={"panel genes": len(task.panel.frozen["genes"]), "missing genes": ", ".join(task.missing) or "none"},
    )


def _sample_table(
    samples: pd.Index, classes: list[str], scores: np.ndarray, chances: np.ndarray | None
) -> pd.DataFrame:
    """A class's score is its mean log odds against the others. Without `chances`, there are only scores."""
    against_others = (scores - scores.mean(axis=1, keepdims=True)) * len(classes) / (len(classes) - 1)
    table = pd.DataFrame({"sample": samples})
    if chances is not None:
        table["predicted"] = np.take(classes, chances.argmax(axis=1))
        table["probability"] = chances[:, 1] if len(classes) == 2 else chances.max(axis=1)
        table[[f"probability_{name}" for name in classes]] = chances
    table["score"] = against_others[:, -1]
    if len(classes) > 2:
        table[[f"score_{name}" for name in classes]] = against_others
    return table
