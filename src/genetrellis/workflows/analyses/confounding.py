"""Adds to a comparison of groups the other traits that differ between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import pandas as pd

from genetrellis.analytics.stats.confounders import confounders, restates
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.loaders.text.column_names import BATCH, is_named
from genetrellis.workflows.selection.samples import identify_traits
from genetrellis.workflows.selection.subjects import identify_subjects, units_of
from genetrellis.workflows.selection.trait_types import all_typed, type_names
from genetrellis.workflows.wording import listing

if TYPE_CHECKING:
    from genetrellis.queries.entries import Entry
    from genetrellis.workflows.store.findings import Findings
    from genetrellis.workflows.store.inputs import Inputs

_LEVEL = 0.05


@dataclass(frozen=True)
class Confounding:
    groups: pd.Series
    traits: pd.DataFrame
    """The other traits, each with its type."""
    adjusted: pd.Index
    units: pd.Series

    def table(self) -> pd.DataFrame:
        table = confounders(self.groups, self.traits, self.units)
        if not table.empty:
            table.insert(2, "adjusted_for", table["trait"].isin(self.adjusted))
            table["type"] = table["trait"].map(type_names(self.traits))
        return table

    def added_to(self, findings: "Findings", notes: list[str]) -> "Findings":
        from genetrellis.reports.blocks import Section, Table

        if (table := self.table()).empty:
            return findings
        notes += self.notes(table, " (see confounders.tsv)")
        text = (
            "The other traits of the samples are compared between the groups. A trait that differs between the "
            "groups can explain a result as well as the groups do. With few samples, a high p does not rule that out."
        )
        section = Section(
            "Confounders", [text, Table(table, {"adjusted_for": "adjusted for", "by_group": "means or counts"})]
        )
        sections = findings.report.sections
        report = replace(findings.report, sections=[*sections[:1], section, *sections[1:]])
        return replace(findings, tables={**findings.tables, "confounders": table}, report=report)

    def notes(self, table: pd.DataFrame, pointer: str = "") -> list[str]:
        """A trait that restates the groups is no news, unless it is a batch. Among many, some differ by chance."""
        if table.empty:
            return []
        p = table[~table["adjusted_for"]].set_index("trait")["p"]
        notes, restating = [], [name for name in p.index if restates(self.groups, self.traits[name])]
        if batches := [name for name in restating if is_named(name, BATCH)]:
            notes.append(f"The groups differ wholly in {listing(batches)}, so no test can separate the two effects.")
        p = p.drop(restating)
        if len(differing := p.index[benjamini_hochberg(p.to_numpy(float)) < _LEVEL]):
            notes.append(
                f"The groups also differ in {listing(differing, 6)}{pointer}. If such a trait is not a part or a "
                "result of the condition, adjust for it with --covariate."
            )
        return notes


def plan_confounding(
    inputs: "Inputs",
    dataset: "Entry",
    traits: pd.DataFrame,
    groups: pd.Series,
    covariates: pd.DataFrame,
    subjects: pd.Series | None,
    tested: Sequence[str] = (),
) -> Confounding:
    """`traits` are those of the whole data set. Those of the compared samples count for the run's identity."""
    identify_traits(inputs, dataset, traits.loc[groups.index])
    identify_subjects(inputs, dataset, subjects)
    return confounding_of(traits, groups, covariates, subjects, tested)


def confounding_of(
    traits: pd.DataFrame, groups: pd.Series, covariates: pd.DataFrame, subjects: pd.Series | None, tested: Sequence[str]
) -> Confounding:
    """`tested` are the traits of which the groups are made."""
    in_design = [groups.name, *tested, *([] if subjects is None else [subjects.name])]
    others = all_typed(traits, covariates).drop(columns=in_design, errors="ignore").loc[groups.index]
    return Confounding(groups, others, covariates.columns, units_of(groups, subjects))
