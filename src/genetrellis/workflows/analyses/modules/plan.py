"""`analyze modules`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.modules.conditions import ranks_in_modules
from genetrellis.analytics.modules.find import find_modules, interactions, sample_scores
from genetrellis.errors import InputError
from genetrellis.options.modules import MOST_GENES, ModuleOptions
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.queries.runs import module_creation
from genetrellis.reports.analyses.modules import modules_report
from genetrellis.reports.numbers import p_floor
from genetrellis.workflows.analyses.modules.inputs import ModuleSamples, chosen_genes, module_samples, usable_data
from genetrellis.workflows.analyses.modules.priors import Relations, prior_source, relations_by
from genetrellis.workflows.analyses.modules.tables import difference_tables, module_names, trait_table
from genetrellis.workflows.selection.gene_notation import resolve_genes
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets
from genetrellis.workflows.selection.logged_values import Expression, pull_expression
from genetrellis.workflows.selection.samples import describe_covariates, identify_traits
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.selection.subjects import describe_subjects, identify_subjects
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_NAMED_GENES = 5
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
    if len(allowed or ()) > MOST_GENES and not (options.top or options.phenotype):
        raise InputError(f"A fit takes at most {MOST_GENES:,} genes. Add --top to take the most variable of --genes.")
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
    factors, numbers = found, np.arange(found.count) + 1
    weights = factors.memberships.max(axis=1)
    genes = pd.DataFrame({"gene": data.genes, "module": factors.labels + 1, "membership": weights})
    genes = genes.assign(rank=ranks_in_modules(factors.labels, weights)).sort_values(["module", "rank"])
    order, genes = genes.index.to_numpy(), genes.reset_index(drop=True)
    shown = order[:: 1 + len(order) // 600]
    members = [genes["gene"][genes["module"] == number].tolist() for number in numbers]
    modules = pd.DataFrame(
        {"module": numbers, "size": map(len, members), "centrality": factors.couplings.sum(axis=0) - 1}
    )
    modules = modules.join(module_names(task.sets and task.sets.within(measured), members))
    modules["first_genes"] = [", ".join(names[:_NAMED_GENES]) for names in members]
    scores = sample_scores(factors, data.expression)
    optional = {"selection": selection}
    tables = {
        "genes": genes,
        "interactions": interactions(factors.couplings).sort_values("strength", ascending=False, ignore_index=True),
        "modules": modules,
        "samples": pd.DataFrame(scores, samples.traits.index, [f"module_{number}" for number in numbers]).reset_index(),
        "traits": trait_table(scores, samples),
        **difference_tables(found, data, samples, options),
        **{name: table for name, table in optional.items() if table is not None},
    }
    scored = genes if selection is None else genes.convert_dtypes().merge(selection, how="outer", on="gene")
    counts = {"prior": task.prior.name if task.prior else "none", "alpha": found.alpha, "beta": found.beta}
    return Findings(
        tables=tables,
        summary=_summary(tables, samples, options),
        report=modules_report(options, tables, found.similarity(shown), np.arange(len(shown)), samples.control, counts),
        preview=modules[["module", "size", "centrality", "first_genes", "name"]],
        scored=scored,
        order=["module", "rank"],
        headline=scored.columns[1:].tolist(),
        lists={
            "hits": genes["gene"].tolist(),
            "tested": measured[allowed].tolist(),
            **{str(number): names for number, names in zip(numbers, members, strict=True)},
        },
        labels={str(number): f"Module_{options.name}_{number}" for number in numbers},
        counts=counts | ({} if r_hat is None else {"R-hat of the selection": round(r_hat, 3)}),
        details={"samples": samples.traits.index.tolist()} if options.phenotype or options.by else {},
        statements=lambda run_id: [module_creation(run_id, modules.iloc[:, :4], genes, tables["interactions"])],
    )


def _summary(tables: dict[str, pd.DataFrame], samples: ModuleSamples, options: ModuleOptions) -> str:
    summary = f"{len(tables['modules'])} modules of {len(tables['genes']):,} genes in {len(samples.traits):,} samples"
    if samples.phenotype is not None:
        summary += f", picked by {describe_covariates(samples.phenotype.to_frame())}"
    if "differences" in tables:
        pairs, modules, genes = (
            (tables[name]["padj"] < _LEVEL).sum() for name in ("differences", "module_changes", "gene_shifts")
        )
        summary += (
            f"; against {samples.control}, {pairs} interactions, {modules} modules and {genes} genes' ranks change "
            f"({p_floor(options.permutations)})"
        )
    return summary + describe_subjects(samples.named_subjects)
