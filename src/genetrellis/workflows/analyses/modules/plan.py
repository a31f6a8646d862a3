"""`analyze modules`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.modules.find import find_modules, interactions, sample_scores
from genetrellis.analytics.modules.result import Modules
from genetrellis.errors import InputError
from genetrellis.options.modules import ModuleOptions
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.queries.runs import module_creation
from genetrellis.reports.analyses.modules import modules_report
from genetrellis.reports.numbers import p_floor
from genetrellis.reports.text import counted
from genetrellis.workflows.analyses.modules.inputs import ModuleSamples, chosen_genes, module_samples, usable_data
from genetrellis.workflows.analyses.modules.priors import Relations, prior_source, relations_by
from genetrellis.workflows.analyses.modules.tables import (
    difference_tables,
    gene_table,
    member_table,
    module_table,
    score_table,
)
from genetrellis.workflows.analyses.modules.traits import trait_tables
from genetrellis.workflows.selection.gene_notation import resolve_genes
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets
from genetrellis.workflows.selection.logged_values import Expression, pull_expression
from genetrellis.workflows.selection.samples import describe_covariates, identify_traits
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.selection.subjects import describe_subjects, identify_subjects
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_PREVIEW_ROWS = 20
_LEVEL = 0.05
_UNSTABLE = 0.2


@dataclass(frozen=True)
class _Task:
    options: ModuleOptions
    dataset: Entry
    samples: ModuleSamples
    expression: Expression
    allowed: list[str] | None
    prior: Entry | None
    relations: Relations
    sets: GeneSets | None


def plan(inputs: Inputs, options: ModuleOptions) -> Callable[[], Findings]:
    dataset = inputs.source("Dataset", options.dataset)
    traits = pull_samples(inputs.graph, dataset)
    samples = module_samples(traits, options, inputs.notes)
    inputs.provenance.add_samples(samples.traits.index)
    identify_traits(inputs, dataset, traits.loc[samples.traits.index])
    identify_subjects(inputs, dataset, samples.named_subjects)
    allowed = resolve_genes(inputs, "genes", options.genes) if options.genes else None
    inputs.notes += _picking_notes(inputs, dataset)
    has_sets = options.collection or inputs.of_kind("Collection", "Ontology")
    sets = pull_sets(inputs, list_sets(inputs, options.collection)) if has_sets else None
    expression = pull_expression(inputs, dataset, samples.traits.index)
    prior = prior_source(inputs, options)
    relations = relations_by(inputs, prior, expression.genes if allowed is None else pd.Index(allowed))
    return partial(_find, inputs, _Task(options, dataset, samples, expression, allowed, prior, relations, sets))


def _find(inputs: Inputs, task: _Task) -> Findings:
    options, samples, notes = task.options, task.samples, inputs.notes
    measured, logged = task.expression.usable_logs()
    allowed = np.ones(len(measured), dtype=bool) if task.allowed is None else measured.isin(task.allowed)
    if absent := sorted(set(task.allowed or ()).difference(measured)):
        notes.append(
            f"{len(absent):,} of the genes are not measured or expressed in {task.dataset.name}: {listing(absent)}."
        )
    data = usable_data(measured[allowed], logged[allowed], samples, notes)
    if len(data.genes) < 4:
        raise InputError(f"Only {len(data.genes)} of the genes are measured and vary. Give more.")
    data, selection, r_hat = chosen_genes(data, samples, options, task.relations, notes)
    found = find_modules(
        data.centred, lambda rows: task.relations(data.genes[rows]), samples.subjects, options, options.random_seed
    )
    numbers, members = pd.RangeIndex(1, found.count + 1), member_table(found, data.genes)
    genes = gene_table(found, data.genes, members)
    modules = module_table(found, members, task.sets and task.sets.within(measured))
    scores = sample_scores(found, data.expression)
    notes += _doubts(found)
    tables = {
        "genes": genes,
        "members": members,
        "interactions": interactions(found.couplings).sort_values(
            "strength", key=abs, ascending=False, ignore_index=True
        ),
        "modules": modules,
        "samples": score_table(scores, samples.traits.index, numbers),
        **trait_tables(scores, numbers, samples, notes),
        **difference_tables(found, data, samples, options),
        **({} if selection is None else {"selection": selection}),
    }
    scored = genes if selection is None else genes.convert_dtypes().merge(selection, how="outer", on="gene")
    counts = {"prior": task.prior.name if task.prior else "none", "alpha": found.alpha, "beta": found.beta}
    names = samples.traits.index.tolist()
    nodes = modules[["module", "size", "centrality", "name", "stability"]]
    return Findings(
        tables=tables,
        summary=_summary(tables, samples, options),
        report=modules_report(
            options, tables, lambda shown: found.similarity(data.genes.get_indexer(shown)), samples.control, counts
        ),
        preview=modules[["module", "size", "stability", "first_genes", "name"]].head(_PREVIEW_ROWS),
        scored=scored,
        order=["module", "rank"],
        headline=scored.columns[1:].tolist(),
        lists={
            "hits": genes["gene"][genes["module"] > 0].tolist(),
            "tested": measured[allowed].tolist(),
            **{str(number): rows.tolist() for number, rows in members.groupby("module")["gene"]},
        },
        labels={str(number): f"Module_{options.name}_{number}" for number in numbers},
        counts=counts | ({} if r_hat is None else {"R-hat of the selection": round(r_hat, 3)}),
        # `samples` are those whose labels the run has seen.
        details={"fitted": names} | ({"samples": names} if options.phenotype or options.by else {}),
        statements=lambda run_id: [module_creation(run_id, nodes, members, tables["interactions"])],
    )


def _picking_notes(inputs: Inputs, dataset: Entry) -> list[str]:
    """For --genes that an earlier run picked by a trait of this data set."""
    return [
        f"{run.name} picked the genes by {picking} in {dataset.name}. In the same samples, the modules' p-values "
        "against that trait, and against traits that correlate with it, are too small."
        for run in inputs.used
        if run.kind == "Run" and dataset.name in run.uses
        if (picking := run.parsed("parameters").get("phenotype" if run.properties["method"] == "modules" else "by"))
    ]


def _doubts(found: Modules) -> list[str]:
    if not found.count:
        return [
            "No modules were found: these genes are not more correlated than random data is. With more samples, "
            "modules may be found. --modules forces a number, without validating it."
        ]
    doubts = []
    if not found.chosen:
        doubts.append(
            "The number of modules was given by --modules, and was not validated: even noise can be cut into modules. "
            "Judge each by its stability."
        )
    if (unstable := np.flatnonzero(found.stability < _UNSTABLE) + 1).size:
        doubts.append(
            f"Do not trust modules that are hardly found again in half of the samples (stability below {_UNSTABLE}). "
            f"Here that is {len(unstable)} of {found.count}, numbered {listing(map(str, unstable))}."
        )
    return doubts


def _summary(tables: dict[str, pd.DataFrame], samples: ModuleSamples, options: ModuleOptions) -> str:
    count, genes = len(tables["modules"]), tables["genes"]
    inside = (genes["module"] > 0).sum()
    summary = f"{counted(count, 'module')} of {inside:,}" if count else f"no modules among {len(genes):,}"
    summary += f" genes in {len(samples.traits):,} samples"
    if 0 < inside < len(genes):
        summary += f" ({len(genes) - inside:,} genes are in none)"
    if samples.phenotype is not None:
        summary += f", picked by {describe_covariates(samples.phenotype.to_frame())}"
    if "differences" in tables:
        pairs, modules, shifts = (
            f"{(tables[name]['padj'] < _LEVEL).sum():,} of {len(tables[name]):,}"
            for name in ("differences", "module_changes", "gene_shifts")
        )
        summary += (
            f"; against {samples.control}, {pairs} interactions, {modules} modules and {shifts} genes' ranks change "
            f"(for modules and genes, {p_floor(options.permutations)})"
        )
    return summary + describe_subjects(samples.named_subjects)
