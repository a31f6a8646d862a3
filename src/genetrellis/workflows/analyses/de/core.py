"""Differential expression on data in memory: what is compared, the fit and the table."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.blocks import Blocks
from genetrellis.analytics.expression.design import GROUP, Design
from genetrellis.analytics.expression.differential import Differential, differential_expression, directions, six_classes
from genetrellis.analytics.expression.voom import well_counted
from genetrellis.errors import InputError
from genetrellis.options.de import ComparisonOptions
from genetrellis.workflows.analyses.de.of_formula import question_of_formula
from genetrellis.workflows.analyses.de.of_groups import asks_for_groups, question_of_groups
from genetrellis.workflows.analyses.de.of_survival import question_of_survival, with_cox_tests
from genetrellis.workflows.analyses.de.question import Question
from genetrellis.workflows.analyses.de.repeated_measures import (
    RepeatedMeasures,
    has_repeats,
    merged_repeats,
    repeated_measures,
)
from genetrellis.workflows.wording import listing


@dataclass(frozen=True)
class Measured:
    """What the rows of some values are."""

    genes: pd.Index
    scale: str
    """counts or log2: as the values arrive, which need not be how the data set stores them."""


@dataclass(frozen=True)
class Comparison:
    options: ComparisonOptions
    question: Question
    measures: RepeatedMeasures

    @property
    def groups(self) -> pd.Series:
        return self.question.groups

    @property
    def columns(self) -> pd.Index:
        """The samples that the fit's columns stand for. Merged ones go by their first."""
        samples, merged = self.groups.index, self.measures.merged
        return samples if merged is None else samples[~merged[samples].duplicated()]

    @property
    def least_samples(self) -> int:
        """The number of samples in which a gene's count must pass the filter."""
        return max(2, int(self.groups[self.columns].value_counts().min()))

    def without(self, samples: pd.Index) -> Self:
        """The same model and hypotheses, on the other samples."""
        kept = ~self.groups.index.isin(samples)
        return replace(
            self, question=replace(self.question, traits=self.question.traits[kept], groups=self.groups[kept])
        )

    def directions(self, result: Differential) -> list[np.ndarray]:
        return [directions(table, self.options.lfc, self.options.padj) for table in result.tables]

    def traits(self) -> pd.DataFrame:
        """The tested traits, subject and covariates of each sample."""
        question = self.question
        tested = question.traits[question.tested].rename(columns={GROUP: self.groups.name})
        tested = tested if question.follow_up is None else question.follow_up
        table = pd.concat([tested, question.subjects, question.covariates], axis=1).loc[self.groups.index]
        return table.loc[:, ~table.columns.duplicated()]

    def design(self) -> Design:
        question = self.question
        labels = self.measures.labels_of(self.groups.index)
        return Design.of_model(question.model, question.traits, question.hypotheses, *labels)

    def fit(self, measured: Measured, values: np.ndarray, notes: list[str]) -> tuple[pd.Index, Differential]:
        """The genes that can be tested, and their fit."""
        genes, scale = measured.genes, measured.scale
        kept = np.ones(len(genes), dtype=bool)
        if (merged := self.measures.merged) is not None:
            values = Blocks.of(merged[self.groups.index]).merged(values, are_counts=scale == "counts")
        if scale == "counts":
            kept = ~np.isnan(values).any(axis=1)
            if not kept.all():
                notes.append(f"Genes with a missing count are left out: {listing(genes[~kept])}.")
            kept[kept] = well_counted(values[kept], self.options.min_cpm, self.least_samples)
            if len(empty := self.columns[values[kept].sum(axis=0) == 0]) and kept.any():
                raise InputError(f"{listing(empty)} has no counts. Leave it out with --where sample!={empty[0]}.")
        constant = kept & ~(np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1))
        if constant.any():
            notes.append(f"{constant.sum():,} constant genes cannot be tested: {listing(genes[constant])}.")
        if not (kept := kept & ~constant).any():
            raise InputError("No gene both varies and passes the filter. Check the data.")
        tested = values if kept.all() else values[kept]
        result = differential_expression(tested, scale, self.design(), trend=self.options.trend)
        if (followed := self.question.follow_up) is not None:
            result = with_cox_tests(result, followed.loc[self.columns], self.question.covariates.loc[self.columns])
        return genes[kept], result


def suffix_of(contrast: int) -> str:
    """Of its columns and lists: none for the first contrast, then _2, _3."""
    return f"_{contrast + 1}" if contrast else ""


def statistic_of(table: pd.DataFrame) -> str:
    return "f" if "f" in table else "t"


def has_six_classes(tables: list[pd.DataFrame]) -> bool:
    return [statistic_of(table) for table in tables] == ["t", "t"]


def side_by_side(genes: pd.Index, tables: list[pd.DataFrame], signs: list[np.ndarray]) -> pd.DataFrame:
    """The main table: all contrasts, in the order of the first. Its index is each gene's position in `genes`."""
    table = tables[0].assign(gene=genes).filter(["gene", "log2fc", "mean", "t", "f", "p", "padj", "loghr"])
    for contrast, later in enumerate(tables[1:], 1):
        table = table.join(later.filter(["log2fc", "t", "f", "p", "padj"]).add_suffix(suffix_of(contrast)))
    if has_six_classes(tables):
        classes = six_classes(*signs)
        names = np.array(list(classes))
        table["class"] = [",".join(names[held]) or None for held in np.transpose(list(classes.values()))]
    return table.iloc[np.lexsort((-table[statistic_of(table)].abs(), table["p"]))]


def explain_gaps(comparison: Comparison, genes: pd.Index, result: Differential) -> list[str]:
    """Notes on the genes that have no test, and on the contrasts that have no hits."""
    notes = []
    for title, table, signs in zip(
        comparison.question.titles, result.tables, comparison.directions(result), strict=True
    ):
        if len(untested := genes[table["p"].isna()]):
            notes.append(f"{title}: too many values are missing to test {listing(untested)}.")
        if not signs.any():
            passing = (table["padj"] < comparison.options.padj).sum()
            reason = (
                f"{passing:,} pass --padj, but none --lfc"
                if passing
                else f"the lowest adjusted p is {table['padj'].min():.2g}"
            )
            notes.append(f"{title} has no hits: {reason}.")
    return notes


def compare(options: ComparisonOptions, traits: pd.DataFrame, chosen: pd.DataFrame, notes: list[str]) -> Comparison:
    """`traits` are those of all samples, and settle the traits' types. `chosen` are the rows to compare."""
    if options.time:
        question = question_of_survival(options, traits, chosen, notes)
        if question.subjects is None or question.subjects.is_unique:
            return Comparison(options, question, RepeatedMeasures())
        use = f"the samples of each {question.subjects.name} are merged"
        return Comparison(options, question, RepeatedMeasures(merged=question.subjects, use=use))
    is_of_groups = asks_for_groups(options, traits)
    question = (question_of_groups if is_of_groups else question_of_formula)(options, traits, chosen, notes)
    measures = repeated_measures(question)
    if is_of_groups and question.subjects is not None and not options.subject and not has_repeats(question):
        # To ignore pairs costs power but gives no false hits.
        if measures.use and (name := question.subjects.name) not in question.traits:
            notes.append(f"The test is unpaired. With --subject {name} it compares within each subject.")
        question, measures = replace(question, subjects=None), RepeatedMeasures()
    elif is_of_groups and not options.subject and measures.correlated is not None:
        # One correlation for all genes gives false hits where genes differ in it, so it is used only when asked for.
        measures = merged_repeats(question)
    return Comparison(options, question, measures)
