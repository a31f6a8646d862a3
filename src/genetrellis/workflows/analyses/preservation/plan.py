"""`analyze preservation`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from genetrellis.analytics.modules.preservation import LEAST_GENES, module_scores, preservation
from genetrellis.errors import InputError
from genetrellis.options.modules import ModuleOptions
from genetrellis.options.preservation import PreservationOptions
from genetrellis.queries.datasets import pull_samples
from genetrellis.queries.entries import Entry
from genetrellis.queries.runs import pull_modules
from genetrellis.reports.analyses.preservation import preservation_report
from genetrellis.workflows.analyses.modules.inputs import ModuleSamples, module_samples, usable_data
from genetrellis.workflows.analyses.modules.tables import hub_genes, score_table
from genetrellis.workflows.analyses.modules.traits import trait_tables
from genetrellis.workflows.selection.logged_values import Expression, pull_expression
from genetrellis.workflows.selection.samples import identify_traits
from genetrellis.workflows.selection.subjects import identify_subjects
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_LEVEL = 0.05
_PREVIEW_ROWS = 20


@dataclass(frozen=True)
class _Task:
    options: PreservationOptions
    run: Entry
    dataset: Entry
    modules: pd.DataFrame
    members: pd.DataFrame
    samples: ModuleSamples
    expression: Expression


def plan(inputs: Inputs, options: PreservationOptions) -> Callable[[], Findings]:
    run = _modules_run(inputs, options.modules.removeprefix("run:"))
    modules, members = pull_modules(inputs.graph, run)
    if members.empty:
        raise InputError(f"The run {run.name} found no modules, so there is nothing to test. Name another run.")
    inputs.identify(run, "modules", *(members[column].tolist() for column in members))
    dataset = inputs.source("Dataset", options.dataset)
    traits = pull_samples(inputs.graph, dataset)
    choice = ModuleOptions.checked(**options.model_dump(include={"name", "where", "batch", "subject"}))
    samples = module_samples(traits, choice, inputs.notes)
    inputs.provenance.add_samples(samples.traits.index)
    identify_traits(inputs, dataset, traits.loc[samples.traits.index])
    identify_subjects(inputs, dataset, samples.named_subjects)
    details = run.parsed("details")
    if seen := samples.traits.index.intersection(details.get("fitted", details.get("samples", []))).tolist():
        inputs.notes.append(
            f"{len(seen):,} samples are named like those in which {run.name} found its modules. If they are the same, "
            "preservation is overestimated. --where leaves them out."
        )
    elif dataset.name in run.uses and not details:
        inputs.notes.append(
            f"{run.name} found its modules in {dataset.name}. In the same samples, preservation is overestimated."
        )
    expression = pull_expression(inputs, dataset, samples.traits.index)
    return partial(_test, _Task(options, run, dataset, modules, members, samples, expression), inputs.notes)


def _modules_run(inputs: Inputs, name: str) -> Entry:
    run = inputs.find(name, "Run")
    if run.properties["method"] != "modules":
        fitting = listing(entry.name for entry in inputs.of_kind("Run") if entry.properties["method"] == "modules")
        raise InputError(
            f"--modules takes a run of `analyze modules`, and {name} is not. Those are: {fitting or 'none'}."
        )
    return inputs.use(run)


def _matrix(members: pd.DataFrame, numbers: pd.Index, genes: pd.Index) -> sparse.csr_array:
    places = numbers.get_indexer(members["module"]), genes.get_indexer(members["gene"])
    return sparse.csr_array((members["membership"], places), (len(numbers), len(genes)))


def _test(task: _Task, notes: list[str]) -> Findings:
    options, numbers = task.options, pd.Index(task.modules["module"])
    data = usable_data(*task.expression.usable_logs(), task.samples, notes)
    members = task.members[task.members["gene"].isin(data.genes) & (task.members["membership"] > 0)]
    memberships = _matrix(members, numbers, data.genes)
    measured = np.diff(memberships.indptr)
    if measured.max() < LEAST_GENES:
        raise InputError(
            f"{task.dataset.name} measures fewer than {LEAST_GENES} genes of each module. Choose another --dataset."
        )
    if len(absent := task.members["gene"][~task.members["gene"].isin(data.genes)].unique()):
        notes.append(f"{len(absent):,} of the modules' genes are not usable in {task.dataset.name}: {listing(absent)}.")
    if len(untested := numbers[measured < LEAST_GENES]):
        notes.append(
            f"Modules with fewer than {LEAST_GENES} measured genes are not tested: {listing(map(str, untested))}."
        )
    table = preservation(data.expression, memberships, options.permutations, options.random_seed)
    table.insert(0, "module", numbers)
    table["size"] = task.members["module"].value_counts().reindex(numbers, fill_value=0).to_numpy()
    table = table.assign(measured=measured, name=task.modules["name"], first_genes=hub_genes(members, numbers))
    table = table.sort_values("z", ascending=False, kind="stable")
    nodes, table = task.modules["node"][table.index].tolist(), table.reset_index(drop=True)
    # As in the run itself, a gene counts only for the score of its main module.
    values = module_scores(data.expression, _matrix(members[members["is_main"]], numbers, data.genes))
    scores, scored = score_table(values, task.samples.traits.index, numbers), ~np.isnan(values[0])
    traits = trait_tables(values[:, scored], numbers[scored], task.samples, notes)
    tables = {"modules": table, "samples": scores, **traits}
    return Findings(
        tables=tables,
        summary=f"{(table['padj'] < _LEVEL).sum()} of {table['p'].count()} modules of {task.run.name} hold in "
        f"{len(scores):,} samples of {task.dataset.name}",
        report=preservation_report(options, tables),
        preview=table[["module", "z", "padj", "measured", "name"]].head(_PREVIEW_ROWS),
        scored=table.drop(columns=["name", "first_genes"]),
        scored_nodes=nodes,
        order=["-z"],
        counts={"genes to draw from": len(data.genes)},
    )
