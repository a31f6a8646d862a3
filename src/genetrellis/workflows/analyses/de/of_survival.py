"""The question of `--time` with `--event`.

The linear model has each sample's martingale residual as its trait: the event, less the events that were expected in
its time. That gives voom's weights, the fold changes and the tests of gene sets. Each gene's own test is Cox's.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.design import covariate_columns
from genetrellis.analytics.expression.differential import Differential
from genetrellis.analytics.expression.pca_and_clustering import centred
from genetrellis.analytics.expression.terms import Model
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.options.de import ComparisonOptions
from genetrellis.workflows.analyses.de.question import Question
from genetrellis.workflows.analyses.de.term_tests import term_test
from genetrellis.workflows.selection.follow_up import follow_up, of_subjects, require_events, times_of
from genetrellis.workflows.selection.samples import covariates
from genetrellis.workflows.selection.subjects import complete_with_subjects

_RISK = "excess events"


def question_of_survival(
    options: ComparisonOptions, traits: pd.DataFrame, chosen: pd.DataFrame, notes: list[str]
) -> Question:
    followed = follow_up(chosen, str(options.time), str(options.event))
    adjusted = covariates(traits, options.covariate).loc[chosen.index]
    if len(twice := adjusted.columns.intersection(followed.columns)):
        raise InputError(f"{twice[0]} is the outcome, so it cannot also be a covariate. Leave that out.")
    known, subjects = complete_with_subjects(
        chosen, pd.concat([followed, adjusted], axis=1), options.subject, None, notes
    )
    followed, adjusted = followed.loc[known.index], adjusted.loc[known.index]
    require_events(followed, subjects)
    units = known.index.to_series() if subjects is None else subjects
    own = of_subjects(known, units)
    times, coded = times_of(own[followed.columns]), covariate_columns(own[adjusted.columns])
    residuals = pd.Series(times.events - times.expected_events(coded @ times.cox(coded)), own.index)
    table = pd.concat([units.map(residuals).rename(_RISK), adjusted], axis=1)
    model = Model.of([(name,) for name in table], table)
    title = f"survival by {followed.columns[0]} ({times.events.sum():,} events in {len(own):,})"
    groups = followed.iloc[:, 1].map({1: "event", 0: "censored"})
    hypotheses = [term_test(model, (_RISK,), {}, notes)]
    return Question(table, model, hypotheses, [title], [table.index], [_RISK], groups, subjects, followed)


def with_cox_tests(result: Differential, followed: pd.DataFrame, adjusted: pd.DataFrame) -> Differential:
    """The tables have a row for each column of the fit. `t` becomes the z of the score test."""
    [table] = result.tables
    cox = times_of(followed).score_tests(centred(result.values), covariate_columns(adjusted))
    cox = cox.set_axis(table.index).mask(table["p"].isna(), np.nan, axis=0)
    padj = benjamini_hochberg(cox["p"].to_numpy())
    return replace(result, tables=[table.assign(t=cox["z"], p=cox["p"], padj=padj, loghr=cox["loghr"])])
