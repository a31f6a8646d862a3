"""`analyze biomarkers`."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.candidates import Restriction
from genetrellis.analytics.biomarkers.chosen_lists import Rankings
from genetrellis.analytics.biomarkers.features import ALONE, genes_of, spearman
from genetrellis.analytics.biomarkers.validation import OURS, Cohort, Training, Validation, cross_validate
from genetrellis.analytics.expression.design import covariate_columns
from genetrellis.analytics.stats.classification import roc_curve
from genetrellis.errors import InputError
from genetrellis.options.biomarkers import BiomarkerOptions
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.queries.networks import pull_edges, pull_genes
from genetrellis.queries.runs import pair_creation
from genetrellis.reports.analyses.biomarkers import biomarker_report
from genetrellis.workflows.analyses.biomarkers.classes import Labelled, labelled_samples
from genetrellis.workflows.analyses.biomarkers.restriction import GeneChoice, gene_choice
from genetrellis.workflows.analyses.confounding import Confounding, plan_confounding
from genetrellis.workflows.analyses.heat_map import heat_map_of
from genetrellis.workflows.selection.logged_values import pull_expression
from genetrellis.workflows.selection.samples import describe_covariates
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_DRAWN_NEIGHBOURS = 15


@dataclass(frozen=True)
class _Task:
    options: BiomarkerOptions
    samples: Labelled
    genes: pd.Index
    expression: np.ndarray
    trend: bool
    pairs: np.ndarray
    allowed: GeneChoice
    factors: GeneChoice
    confounding: Confounding


def plan(inputs: Inputs, options: BiomarkerOptions) -> Callable[[], Findings]:
    dataset = inputs.source("Dataset", options.dataset)
    network = inputs.source("Network", options.network) if options.network or inputs.of_kind("Network") else None
    traits = pull_samples(inputs.graph, dataset)
    samples = labelled_samples(traits, options, inputs.notes)
    inputs.provenance.add_samples(names := samples.groups.index)
    allowed, factors = (
        gene_choice(inputs, option, terms, names, validated=options.validation)
        for option, terms in (("genes", options.genes), ("factors", options.factors))
    )
    confounding = plan_confounding(inputs, dataset, traits, samples.groups, samples.covariates, samples.subjects)
    genes, expression = pull_expression(inputs, dataset, names).usable_logs()
    trend, pairs = dataset.properties["scale"] != "log2", _pull_pairs(inputs, network, genes)
    task = _Task(options, samples, genes, expression, trend, pairs, allowed, factors, confounding)
    return partial(_pick, task, inputs.notes)


def _pull_pairs(inputs: Inputs, network: Entry | None, genes: pd.Index) -> np.ndarray:
    """The network's edges among the measured genes, as their places in `genes`."""
    if network is None:
        inputs.notes.append("The project has no network, so the panel holds single genes only.")
        return np.empty((0, 2), int)
    linked = pull_genes(inputs.graph, network)
    linked = linked[linked["gene"].isin(genes)]
    edges = pull_edges(inputs.graph, network, linked)
    inputs.identify(network, "edges among the measured genes", linked["gene"].tolist(), edges.first, edges.second)
    if not len(edges.first):
        inputs.notes.append(f"{network.name} joins no two measured genes, so the panel holds single genes only.")
    return genes.get_indexer(linked["gene"])[np.column_stack([edges.first, edges.second])]


def _pick(task: _Task, notes: list[str]) -> Findings:
    options, samples, genes, pairs = task.options, task.samples, task.genes, task.pairs
    cohort = _cohort(task, notes)
    training = cohort.train(np.arange(len(cohort.classes)), options)
    if not len(training.panel.weights):
        raise InputError(f"No panel can be picked: {_why_empty(task, training)}")
    members = genes_of(training.panel.model.features(training.expression))
    validation = cross_validate(cohort, options, len(members)) if options.validation else None
    panel = _panel_table(genes, training, samples.levels, validation)
    ends = panel.melt("weight", ["gene", "partner"]).dropna()
    weights = ends.groupby("value")["weight"].max().rename_axis("gene").reset_index()
    weights = weights.sort_values("weight", ascending=False, kind="stable", ignore_index=True)
    summary = f"{samples.describe()}: a panel of {len(members)} genes, with {panel['partner'].count()} pairs"
    tables, curves = {"panel": panel}, {}
    if validation:
        tables |= {"validation": validation.table, "sizes": validation.sizes, "picked": _picked(genes, validation)}
        ours = validation.table.set_index("method").loc[OURS]
        summary += f"; AUC {ours['auc']:.3f} ({ours['auc_low']:.3f}-{ours['auc_high']:.3f})"
        classes = np.tile(cohort.classes, len(validation.probabilities[OURS]))
        curves = {name: roc_curve(np.vstack(list(parts)), classes) for name, parts in validation.probabilities.items()}
    if len(samples.covariates.columns):
        summary += f", adjusted for {describe_covariates(samples.covariates)}"
    notes += _verdicts(options, validation)
    traits = pd.concat([samples.groups, samples.covariates], axis=1)
    labels = pd.Index(panel["gene"] + (" \N{MULTIPLICATION SIGN} " + panel["partner"]).fillna(""))
    heat_map = heat_map_of(labels, training.panel.model.standardised(training.expression).T, traits)
    findings = Findings(
        tables=tables,
        summary=summary,
        report=biomarker_report(
            options, samples.levels, tables, curves, heat_map, _surroundings(genes, members, pairs)
        ),
        preview=(validation.table.iloc[:, :6] if validation else panel.head(10)),
        scored=weights,
        order=["-weight"],
        headline=["weight"],
        lists={"hits": weights["gene"].tolist(), "ranking": weights["gene"].tolist(), "tested": genes.tolist()},
        counts={
            "candidate genes": len(training.genes),
            "candidate pairs": training.pairs,
            "alpha": training.panel.alpha,
        },
        details=_frozen(genes, members, training, samples),
        statements=lambda run_id: [pair_creation(run_id, options.name, panel.dropna(subset="partner"))],
    )
    return task.confounding.added_to(findings, notes)


def _why_empty(task: _Task, training: Training) -> str:
    if len(training.genes) and len(adjusted := task.samples.covariates.columns):
        return (
            f"after adjusting for {listing(adjusted)}, no gene separates the classes. If the classes differ wholly in "
            "that, the two effects cannot be told apart: add samples, so that each batch holds several classes."
        )
    if len(training.genes):
        return (
            f"none of the {len(training.genes):,} candidate genes varies and separates the classes enough. "
            "Allow more genes, lower --min-entropy, or leave out --alpha and --slack-cost."
        )
    listed = task.genes.isin(task.allowed.fixed)
    if not training.adjustment.usable[listed if listed.any() else slice(None)].any():
        return (
            "every candidate gene lacks more than a fifth of its values. Leave out the samples with most missing "
            "values by --where, or impute the values before you load them."
        )
    return "no measured gene is left by --genes, --changed and --factors. Allow more genes, or loosen --lfc and --padj."


def _surroundings(genes: pd.Index, members: np.ndarray, pairs: np.ndarray) -> pd.DataFrame:
    """The interactions of the panel's genes with each other, and with the few genes that join most of them."""
    inside = np.isin(pairs, members)
    linked = pd.Series(pairs[inside[:, ::-1] & ~inside]).value_counts()
    kept = np.isin(pairs, [*members, *linked.index[linked > 1][:_DRAWN_NEIGHBOURS]]).all(axis=1)
    return _named(genes, pairs[kept & inside.any(axis=1)])


def _cohort(task: _Task, notes: list[str]) -> Cohort:
    options, samples = task.options, task.samples
    subjects = None if samples.subjects is None else pd.factorize(samples.subjects)[0]
    batches = pd.factorize(samples.covariates.iloc[:, 0])[0] if options.batch else None
    covariates = covariate_columns(samples.covariates)
    rankings = Rankings(task.expression, samples.classes, covariates, subjects) if options.validation else None
    allowed, factors = (
        choice.masker(task.genes, samples.groups.index, rankings, notes) if terms else None
        for choice, terms in ((task.allowed, options.genes), (task.factors, options.factors))
    )
    restriction = Restriction(options, samples.classes, task.pairs, task.trend, allowed, factors)
    return Cohort(task.expression, samples.classes, covariates, subjects, batches, restriction)


def _named(genes: pd.Index, ends: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"gene": genes[ends[:, 0]], "partner": genes[ends[:, 1]].where(ends[:, 1] != ALONE)})


def _panel_table(genes: pd.Index, training: Training, levels: list[str], validation: Validation | None) -> pd.DataFrame:
    model = training.panel.model
    ends, paired = np.column_stack([model.first, model.second]), model.second != ALONE
    table = _named(genes, ends).assign(weight=training.panel.weights, correlation=np.nan)
    table.loc[paired, "correlation"] = spearman(training.expression, ends[paired])
    if validation:
        table["picked"] = [validation.picked.get(feature, 0.0) for feature in map(tuple, ends.tolist())]
    names = {1: "coefficient"} if len(levels) == 2 else {row: f"coefficient_{name}" for row, name in enumerate(levels)}
    return table.assign(**{name: model.coefficients[row] for row, name in names.items()})


def _picked(genes: pd.Index, validation: Validation) -> pd.DataFrame:
    table = _named(genes, np.array(list(validation.picked), int).reshape(-1, 2)).assign(
        picked=list(validation.picked.values())
    )
    return table.sort_values(["picked", "gene", "partner"], ascending=[False, True, True], ignore_index=True)


def _verdicts(options: BiomarkerOptions, validation: Validation | None) -> list[str]:
    if validation is None:
        return ["The panel was not validated, so nothing is known of its accuracy."]
    notes = []
    table = validation.table.set_index("method")
    if table["auc_low"][OURS] <= 0.5:
        notes.append("The panel is no better than chance: its interval reaches an AUC of 0.5.")
    elif len(winners := table[table["auc"].round(3) > round(table["auc"][OURS], 3)]):
        named = [
            f"{name} ({row['auc']:.3f}, {'clearly' if row['clearly_better'] else 'within the noise'})"
            for name, row in winners.iterrows()
        ]
        notes.append(f"A baseline has a higher AUC: {listing(named)}.")
    if "covariates" in table.index and table["auc_low"]["covariates"] > 0.5:
        notes.append(
            "Batch or covariates alone predict the class. Adjusting removed them, and any signal that they share."
        )
    if options.batch and "auc_new_batch" not in table:
        notes.append("No batch could be left out: it must hold two classes, and the rest all classes.")
    return notes


def _frozen(genes: pd.Index, members: np.ndarray, training: Training, samples: Labelled) -> dict[str, Any]:
    """All that `predict` needs. Features name genes by their place among the panel's."""
    model, expression = asdict(training.panel.model), training.expression[members]
    model |= {
        end: np.where(model[end] == ALONE, ALONE, members.searchsorted(model[end])) for end in ("first", "second")
    }
    return {
        "samples": samples.groups.index.tolist(),
        "classes": samples.levels,
        "covariates": {
            name: "number" if values.dtype == float else "factor" for name, values in samples.covariates.items()
        },
        "genes": genes[members].tolist(),
        "means": expression.mean(axis=1).tolist(),
        "midpoints": pd.DataFrame(expression.T).groupby(samples.classes).mean().mean().tolist(),
        "deviations": expression.std(axis=1).tolist(),
        "model": {name: np.asarray(value).tolist() for name, value in model.items()},
    }
