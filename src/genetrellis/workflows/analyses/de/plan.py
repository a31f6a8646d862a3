"""`analyze de`."""

from collections.abc import Callable
from functools import partial

import numpy as np

from genetrellis.analytics.expression.pca_and_clustering import principal_components
from genetrellis.options.de import DeOptions
from genetrellis.queries.datasets import pull_samples
from genetrellis.reports.analyses.de import de_report
from genetrellis.workflows.analyses.confounding import Confounding, plan_confounding
from genetrellis.workflows.analyses.de.comparison import plan_comparison
from genetrellis.workflows.analyses.de.contrasts import contrasts_of, joined
from genetrellis.workflows.analyses.de.core import Comparison, Measured, explain_gaps
from genetrellis.workflows.analyses.heat_map import heat_map_of
from genetrellis.workflows.selection.samples import describe_covariates
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs

_DRAWN_GENES = 1000


def plan(inputs: Inputs, options: DeOptions) -> Callable[[], Findings]:
    dataset = inputs.source("Dataset", options.dataset)
    traits = pull_samples(inputs.graph, dataset)
    comparison = plan_comparison(inputs, options, dataset, traits)
    comparison.design()
    confounding = plan_confounding(
        inputs, dataset, traits, comparison.groups, comparison.covariates, comparison.subjects
    )
    return partial(_test, inputs, options, comparison, confounding, *comparison.pull(inputs))


def _test(
    inputs: Inputs,
    options: DeOptions,
    comparison: Comparison,
    confounding: Confounding,
    measured: Measured,
    values: np.ndarray,
) -> Findings:
    genes, result = comparison.fit(measured, values, inputs.notes)
    contrasts = contrasts_of(comparison, genes, result)
    table, lists = joined(genes, contrasts)
    hits = table.index[table["gene"].isin(lists["hits"])]
    inputs.notes += explain_gaps(comparison, genes, result)
    samples = comparison.traits()
    traits = samples.loc[comparison.units.unique()]
    drawn = table.loc[hits].filter(regex=r"^p(_\d+)?$").min(axis=1).nsmallest(_DRAWN_GENES).index
    heat_map = heat_map_of(genes[drawn], result.values[drawn], traits) if len(drawn) else None
    adjusted = describe_covariates(comparison.covariates)
    subjects = comparison.use_of_subjects(measured.scale)
    counted = "; ".join(f"{contrast.title}: {contrast.up:,} up, {contrast.down:,} down" for contrast in contrasts)
    table = table.reset_index(drop=True)
    findings = Findings(
        tables={"genes": table, "samples": samples.reset_index()},
        summary=f"{counted}, of {len(genes):,} genes"
        + (f", adjusted for {adjusted}" if adjusted else "")
        + (f"; {subjects}" if subjects else ""),
        report=de_report(
            options,
            measured.scale,
            _model(comparison, subjects),
            contrasts,
            lists,
            traits,
            principal_components(result.values),
            heat_map,
        ),
        preview=table.iloc[:10, :6],
        scored=table,
        order=["p"],
        ranked_by="t",
        headline=[f"{column}{contrast.suffix}" for contrast in contrasts for column in ("log2fc", "p", "padj")],
        lists=lists,
        counts={"genes tested": len(genes), "prior degrees of freedom": f"{result.prior.freedom:.4g}"},
        details={"samples": comparison.groups.index.tolist()},
    )
    return confounding.added_to(findings, inputs.notes)


def _model(comparison: Comparison, subjects: str) -> str:
    terms = ", ".join(map(str, [comparison.groups.name, *comparison.covariates]))
    return f"A linear model of {terms} was fitted to each gene over {len(comparison.groups)} samples" + (
        f" ({subjects})" if subjects else ""
    )
