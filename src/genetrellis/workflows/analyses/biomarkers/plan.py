"""`analyze biomarkers`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.candidates import Restriction
from genetrellis.analytics.biomarkers.chosen_lists import Rankings
from genetrellis.analytics.biomarkers.features import ALONE, genes_of, spearman
from genetrellis.analytics.biomarkers.formula import formula_table, spreadsheet_formulas
from genetrellis.analytics.biomarkers.trained_panel import TrainedPanel
from genetrellis.analytics.biomarkers.validation import OURS, Cohort, Training, Validation, cross_validate
from genetrellis.analytics.expression.design import covariate_columns
from genetrellis.analytics.expression.normalisation import normalises
from genetrellis.errors import InputError
from genetrellis.options.biomarkers import BiomarkerOptions
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.queries.networks import pull_edges, pull_genes
from genetrellis.queries.runs import pair_creation
from genetrellis.reports.analyses.biomarkers import Accuracy, biomarker_report
from genetrellis.reports.text import counted
from genetrellis.workflows.analyses.biomarkers.accuracy import accuracy_figure, gain_over_covariates, stated, verdicts
from genetrellis.workflows.analyses.biomarkers.labelled import Labelled, Observed, labelled_samples
from genetrellis.workflows.analyses.biomarkers.restriction import GeneChoice, gene_choice
from genetrellis.workflows.analyses.confounding import Confounding, plan_confounding
from genetrellis.workflows.analyses.heat_map import heat_map_of
from genetrellis.workflows.selection.logged_values import pull_expression
from genetrellis.workflows.selection.samples import describe_covariates, identify_traits
from genetrellis.workflows.selection.subjects import identify_subjects
from genetrellis.workflows.selection.trait_types import type_names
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
    scale: str
    """As the data set stores its values."""
    normalised: bool
    pairs: np.ndarray
    allowed: GeneChoice
    factors: GeneChoice
    confounding: Confounding | None


def plan(inputs: Inputs, options: BiomarkerOptions) -> Callable[[], Findings]:
    dataset = inputs.source("Dataset", options.dataset)
    network = inputs.source("Network", options.network) if options.network or inputs.of_kind("Network") else None
    traits = pull_samples(inputs.graph, dataset)
    samples = labelled_samples(traits, options, inputs.notes)
    inputs.provenance.add_samples(names := samples.names)
    allowed, factors = (
        gene_choice(inputs, option, terms, names, validated=options.validation)
        for option, terms in (("genes", options.genes), ("factors", options.factors))
    )
    if samples.observed.kind == "classes":
        groups = samples.observed.values
        confounding = plan_confounding(inputs, dataset, traits, groups, samples.covariates, samples.subjects)
    else:
        confounding = None
        identify_traits(inputs, dataset, pd.concat([samples.observed.table, samples.covariates], axis=1))
        identify_subjects(inputs, dataset, samples.subjects)
    genes, expression = pull_expression(inputs, dataset, names).usable_logs()
    scale, pairs = dataset.properties["scale"], _pull_pairs(inputs, network, genes)
    normalised = scale != "log2" or normalises(scale, dataset.properties.get("normalise", "auto"))
    task = _Task(options, samples, genes, expression, scale, normalised, pairs, allowed, factors, confounding)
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
    training = cohort.train(np.arange(len(cohort.outcome)), options)
    if not len(training.panel.weights):
        raise InputError(f"No panel can be picked: {_why_empty(task, training)}")
    members = genes_of(training.panel.model.features(training.expression))
    validation = cross_validate(cohort, options, len(members)) if options.validation else None
    panel = _panel_table(genes, training, samples.observed, validation)
    ends = panel.melt("weight", ["gene", "partner"]).dropna()
    weights = ends.groupby("value")["weight"].max().rename_axis("gene").reset_index()
    weights = weights.sort_values("weight", ascending=False, kind="stable", ignore_index=True)
    paired = panel["partner"].count()
    summary = f"{samples.describe()}: a panel of {len(members)} genes, with {counted(paired, 'pair')}"
    tables, accuracy, measure = {"panel": panel}, None, cohort.outcome.measure
    if validation:
        tables |= {"validation": validation.table, "sizes": validation.sizes, "picked": _picked(genes, validation)}
        summary += f"; {stated(measure, validation.table.set_index('method').loc[OURS])}"
        accuracy = _accuracy(samples.observed, validation)
        notes += verdicts(validation, cohort.outcome, has_batch=bool(options.batch))
    else:
        notes.append("The panel was not validated, so nothing is known of its accuracy.")
    if len(samples.covariates.columns):
        summary += f", adjusted for {describe_covariates(samples.covariates)}"
    trained, how_to_score = _trained(task, cohort, training), []
    # The paper's products of logs have no weight for each gene.
    if not options.literal:
        tables["formula"] = formula_table(trained, _columns("weight", samples.observed))
        how_to_score = _how_to_score(trained, tables["formula"], task.scale)
    traits = pd.concat([samples.observed.table, samples.covariates], axis=1)
    labels = pd.Index(panel["gene"] + (" \N{MULTIPLICATION SIGN} " + panel["partner"]).fillna(""))
    heat_map = heat_map_of(labels, training.panel.model.standardised(training.expression).T, traits)
    neighbours = _surroundings(genes, members, pairs)
    findings = Findings(
        tables=tables,
        summary=summary,
        report=biomarker_report(options, measure, tables, accuracy, heat_map, neighbours, how_to_score),
        files={"formula.txt": "\n".join([*how_to_score, ""]).encode()} if how_to_score else {},
        preview=(validation.table.iloc[:, :6] if validation else panel.head(10)),
        scored=weights,
        order=["-weight"],
        headline=["weight"],
        lists={"hits": weights["gene"].tolist(), "ranking": weights["gene"].tolist(), "tested": genes.tolist()},
        counts={
            "candidate genes": len(training.genes),
            "candidate pairs": training.pairs,
            "reference genes": trained.references,
            "alpha": training.panel.alpha,
        },
        details=_details(trained, samples),
        statements=lambda run_id: [pair_creation(run_id, options.name, panel.dropna(subset="partner"))],
    )
    return task.confounding.added_to(findings, notes) if task.confounding else findings


def _accuracy(observed: Observed, validation: Validation) -> Accuracy:
    outcome, table = observed.outcome, validation.table.set_index("method")
    measure, best = outcome.measure, table.index[~table.index.str.startswith(OURS)][0]
    finding = (
        f"On samples that it had not seen, the panel reached {stated(measure, table.loc[OURS])}. "
        f"The best baseline, {best}, reached {table[measure][best]:.3f}. "
        f"{gain_over_covariates(validation, measure) or ''}"
    )
    named = {f"{name} {table[measure][name]:.3f}": values for name, values in validation.predictions.items()}
    return Accuracy(finding.strip(), accuracy_figure(observed, named, "the held-out samples"), outcome.chance)


def _trained(task: _Task, cohort: Cohort, training: Training) -> TrainedPanel:
    # Logs from 0 up had 1 added. Other values need only something far below the lowest, so that a zero has a log.
    lowest = np.nanmin(task.expression)
    pseudocount = 1.0 if task.scale == "counts" or (task.scale == "linear" and lowest == 0) else 2 ** (lowest - 4)
    kept = np.broadcast_to(cohort.measurable, len(task.genes)).copy()
    kept[genes_of(training.panel.model.features(task.expression))] = True
    places, expression = kept.cumsum() - 1, pd.DataFrame(task.expression[kept], task.genes[kept], copy=False)
    model, references = training.panel.model.renumbered(places), places[training.references]
    return TrainedPanel.of(model, expression, cohort.outcome, task.samples.covariates, references, pseudocount)


def _how_to_score(trained: TrainedPanel, table: pd.DataFrame, scale: str) -> list[str]:
    values = {"log2": "log2 values", "counts": "counts"}.get(scale, "values, not logged,")
    covariates = (
        " A covariate takes its number, or 1 for the sample's level and 0 for the others." if trained.terms else ""
    )
    formulas = spreadsheet_formulas(trained, table.shape[1] - 2, is_logged=scale == "log2")
    return [
        f"Open formula.tsv in a spreadsheet. In the first free column, put one sample's {values} beside their genes, "
        f"and leave the intercept's cell empty.{covariates} Then enter what follows, and fill a range down from "
        "its first cell. The last cell gives the score.",
        *(f"In {cells}: {formula}" for cells, formula in formulas.items()),
    ]


def _columns(name: str, observed: Observed) -> list[str]:
    return [f"{name}_{level}" for level in observed.levels] if len(observed.levels) > 2 else [name]


def _why_empty(task: _Task, training: Training) -> str:
    if len(training.genes) and len(adjusted := task.samples.covariates.columns):
        return (
            f"after adjusting for {listing(adjusted)}, no gene follows the outcome. If the outcome differs wholly with "
            "that, the two effects cannot be told apart: add samples, so that each batch holds several outcomes."
        )
    if len(training.genes):
        return (
            f"none of the {len(training.genes):,} candidate genes varies and follows the outcome enough. "
            "Allow more genes, lower --min-entropy, or leave out --alpha and --slack-cost."
        )
    listed = task.genes.isin(task.allowed.fixed)
    if not training.adjustment.usable[listed if listed.any() else slice(None)].any():
        return (
            "every candidate gene lacks more than a fifth of its values. Leave out the samples with most missing "
            "values by --where, or impute the values before you load them."
        )
    return "no measured gene is left by --genes, --changed and --factors. Allow more genes, or relax --lfc and --padj."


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
    outcome = samples.observed.outcome
    rankings = Rankings(task.expression, outcome, covariates, subjects) if options.validation else None
    allowed, factors = (
        choice.masker(task.genes, samples.names, rankings, notes) if terms else None
        for choice, terms in ((task.allowed, options.genes), (task.factors, options.factors))
    )
    restriction = Restriction(options, outcome, task.pairs, task.scale != "log2", allowed, factors)
    is_for_dataset = bool(options.genes) and all(str(term).startswith("dataset:") for term in options.genes)
    measurable = task.genes.isin(task.allowed.fixed) if is_for_dataset else True
    return Cohort(task.expression, outcome, covariates, subjects, batches, restriction, task.normalised, measurable)


def _named(genes: pd.Index, ends: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"gene": genes[ends[:, 0]], "partner": genes[ends[:, 1]].where(ends[:, 1] != ALONE)})


def _panel_table(
    genes: pd.Index, training: Training, observed: Observed, validation: Validation | None
) -> pd.DataFrame:
    model = training.panel.model
    ends, paired = np.column_stack([model.first, model.second]), model.second != ALONE
    table = _named(genes, ends).assign(weight=training.panel.weights, correlation=np.nan)
    table.loc[paired, "correlation"] = spearman(training.expression, ends[paired])
    if validation:
        table["picked"] = [validation.picked.get(feature, 0.0) for feature in map(tuple, ends.tolist())]
    columns = _columns("coefficient", observed)
    table[columns] = model.coefficients[-len(columns) :].T
    return table


def _picked(genes: pd.Index, validation: Validation) -> pd.DataFrame:
    table = _named(genes, np.array(list(validation.picked), int).reshape(-1, 2)).assign(
        picked=list(validation.picked.values())
    )
    return table.sort_values(["picked", "gene", "partner"], ascending=[False, True, True], ignore_index=True)


def _details(trained: TrainedPanel, samples: Labelled) -> dict[str, Any]:
    """All that `predict` needs."""
    return {
        "samples": samples.names.tolist(),
        "kind": samples.observed.kind,
        "outcome": samples.observed.values.name,
        "classes": samples.observed.levels,
        "covariates": type_names(samples.covariates),
        "genes": trained.members,
        "panel": trained.frozen(),
    }
