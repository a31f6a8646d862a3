"""`analyze de`."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.design import GROUP
from genetrellis.analytics.expression.pca_and_clustering import principal_components
from genetrellis.options.de import DeOptions
from genetrellis.queries.datasets import pull_samples
from genetrellis.reports.analyses.de import de_report
from genetrellis.workflows.analyses.confounding import Confounding, plan_confounding
from genetrellis.workflows.analyses.de.comparison import plan_comparison
from genetrellis.workflows.analyses.de.contrasts import contrasts_of, joined
from genetrellis.workflows.analyses.de.core import Comparison, Measured, explain_gaps, statistic_of
from genetrellis.workflows.analyses.heat_map import heat_map_of
from genetrellis.workflows.analyses.qc.core import quality_headline
from genetrellis.workflows.selection.samples import describe_covariates
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs

_DRAWN_GENES = 1000


def plan(inputs: Inputs, options: DeOptions) -> Callable[[], Findings]:
    dataset = inputs.source("Dataset", options.dataset)
    traits = pull_samples(inputs.graph, dataset)
    comparison = plan_comparison(inputs, options, dataset, traits)
    comparison.design()
    question = comparison.question
    confounding = plan_confounding(
        inputs, dataset, traits, question.groups, question.covariates, question.subjects, question.outcomes
    )
    return partial(_test, inputs, options, comparison, confounding, traits, *comparison.pull(inputs))


def _test(
    inputs: Inputs,
    options: DeOptions,
    comparison: Comparison,
    confounding: Confounding,
    traits: pd.DataFrame,
    measured: Measured,
    values: np.ndarray,
) -> Findings:
    genes, result = comparison.fit(measured, values, inputs.notes)
    contrasts = contrasts_of(comparison, genes, result)
    table, lists = joined(genes, contrasts)
    hits = table.index[table["gene"].isin(lists["hits"])]
    inputs.notes += explain_gaps(comparison, genes, result)
    quality = quality_headline(values, measured.scale, traits.loc[comparison.groups.index])
    if quality.summary:
        inputs.notes.append(f"The check of sample quality found: {quality.summary}. `analyze qc` shows the details.")
    samples = comparison.traits()
    drawn = table.loc[hits].filter(regex=r"^p(_\d+)?$").min(axis=1).nsmallest(_DRAWN_GENES).index
    heat_map = heat_map_of(genes[drawn], result.values[drawn], samples.loc[comparison.columns]) if len(drawn) else None
    adjusted = describe_covariates(comparison.question.covariates)
    subjects = comparison.measures.described(result.design.correlation)
    counted = "; ".join(f"{contrast.title}: {contrast.counted}" for contrast in contrasts)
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
            comparison.groups[comparison.columns],
            principal_components(result.values),
            heat_map,
            quality=quality.text,
            least_samples=comparison.least_samples,
            is_correlated=result.design.correlated is not None,
        ),
        preview=table.head(10)[["gene", *result.tables[0]]],
        scored=table,
        order=["p"],
        ranked_by=statistic_of(table),
        headline=[
            f"{column}{contrast.suffix}"
            for contrast in contrasts
            for column in ("log2fc" if contrast.is_signed else "f", "p", "padj")
        ],
        lists=lists,
        counts={"genes tested": len(genes), "prior degrees of freedom": f"{result.prior.freedom:.4g}"},
        details={
            "samples": comparison.groups.index.tolist(),
            "contrasts": [hypothesis.name for hypothesis in comparison.question.hypotheses],
        },
    )
    return confounding.added_to(findings, inputs.notes)


def _model(comparison: Comparison, subjects: str) -> str:
    names = {GROUP: str(comparison.groups.name)}
    terms = ", ".join(":".join(names.get(name, name) for name in term) for term in comparison.question.model.terms[1:])
    if (followed := comparison.question.follow_up) is not None:
        return f"Each gene was tested against {followed.columns[0]} in {len(comparison.columns)} patients"
    return f"A linear model of {terms} was fitted to each gene over {len(comparison.groups)} samples" + (
        f" ({subjects})" if subjects else ""
    )
