"""Differential expression on data in memory: what is compared, the fit and the table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.design import Design, unit_means, unit_sums
from genetrellis.analytics.expression.differential import Differential, differential_expression, directions, six_classes
from genetrellis.analytics.expression.voom import well_counted
from genetrellis.errors import InputError
from genetrellis.options.de import ComparisonOptions
from genetrellis.workflows.selection.samples import (
    complete,
    control_of,
    covariates,
    grouped,
    level,
)
from genetrellis.workflows.selection.subjects import are_paired, paired_subjects, subjects_of, units_of
from genetrellis.workflows.selection.trait_types import trait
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
    groups: pd.Series
    covariates: pd.DataFrame
    pairs: list[tuple[str, str]]
    """Case and control of each contrast."""
    subjects: pd.Series | None
    is_paired: bool

    @property
    def units(self) -> pd.Series:
        return units_of(self.groups, self.subjects)

    @property
    def is_averaged(self) -> bool:
        return not self.units.is_unique

    @property
    def sizes(self) -> pd.Series:
        """The number of units in each group."""
        return self.units.groupby(self.groups).nunique()

    def titles(self) -> list[str]:
        sizes = self.sizes
        return [f"{case} ({sizes[case]}) against {control} ({sizes[control]})" for case, control in self.pairs]

    def directions(self, result: Differential) -> list[np.ndarray]:
        return [directions(table, self.options.lfc, self.options.padj) for table in result.tables]

    def use_of_subjects(self, scale: str) -> str:
        if self.subjects is None:
            return ""
        uses = []
        if self.is_averaged:
            how = "added up" if scale == "counts" else "averaged"
            uses.append(f"the samples of each {self.subjects.name} in a group are {how}")
        if self.is_paired:
            counts = [str(paired_subjects(self.groups, self.subjects, pair)) for pair in self.pairs]
            uses.append(f"paired by {self.subjects.name} ({' and '.join(counts)} pairs)")
        return "; ".join(uses)

    def traits(self) -> pd.DataFrame:
        """The group, subject and covariates of each sample."""
        table = pd.concat([self.groups, self.subjects, self.covariates], axis=1).loc[self.groups.index]
        return table.loc[:, ~table.columns.duplicated()]

    def design(self) -> Design:
        terms = pd.concat([self.subjects, self.covariates], axis=1) if self.is_paired else self.covariates
        units = self.units.to_numpy() if self.is_averaged else None
        return Design.of(self.groups, terms.loc[self.groups.index], self.pairs, units)

    def fit(self, measured: Measured, values: np.ndarray, notes: list[str]) -> tuple[pd.Index, Differential]:
        """The genes that can be tested, and their fit, which has a column for each unit."""
        genes, scale = measured.genes, measured.scale
        units, kept = self.units, np.ones(len(genes), dtype=bool)
        if self.is_averaged:
            values = (unit_sums if scale == "counts" else unit_means)(values, units.to_numpy())
        if scale == "counts":
            kept = ~np.isnan(values).any(axis=1)
            if not kept.all():
                notes.append(f"Genes with a missing count are left out: {listing(genes[~kept])}.")
            kept[kept] = well_counted(values[kept], self.options.min_cpm, self.sizes.min())
            if len(empty := units.unique()[values[kept].sum(axis=0) == 0]) and kept.any():
                raise InputError(f"{listing(empty)} has no counts. Leave it out with --where sample!={empty[0]}.")
        constant = kept & ~(np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1))
        if constant.any():
            notes.append(f"{constant.sum():,} constant genes cannot be tested: {listing(genes[constant])}.")
        if not (kept := kept & ~constant).any():
            raise InputError("No gene both varies and passes the filter. Check the data.")
        tested = values if kept.all() else values[kept]
        return genes[kept], differential_expression(tested, scale, self.design(), trend=self.options.trend)


def suffix_of(contrast: int) -> str:
    """Of its columns and lists: none for the first contrast, then _2, _3."""
    return f"_{contrast + 1}" if contrast else ""


def side_by_side(genes: pd.Index, tables: list[pd.DataFrame], signs: list[np.ndarray]) -> pd.DataFrame:
    """The main table: all contrasts, in the order of the first. Its index is each gene's position in `genes`."""
    table = tables[0].assign(gene=genes)[["gene", "log2fc", "mean", "t", "p", "padj"]]
    for contrast, later in enumerate(tables[1:], 1):
        table = table.join(later[["log2fc", "t", "p", "padj"]].add_suffix(suffix_of(contrast)))
    if len(tables) == 2:
        classes = six_classes(*signs)
        names = np.array(list(classes))
        table["class"] = [",".join(names[held]) or None for held in np.transpose(list(classes.values()))]
    return table.iloc[np.lexsort((-table["t"].abs(), table["p"]))]


def explain_gaps(comparison: Comparison, genes: pd.Index, result: Differential) -> list[str]:
    """Notes on the genes that have no test, and on the contrasts that have no hits."""
    notes = []
    for title, table, signs in zip(comparison.titles(), result.tables, comparison.directions(result), strict=True):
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
    groups, holding = grouped(chosen, options.by)
    adjusted = covariates(traits, options.covariate).loc[chosen.index]
    pairs = _pairs(options, groups, holding)
    named_subject = None if options.subject in (None, "sample") else trait(chosen, options.subject)
    groups = groups[complete(pd.concat([groups, named_subject, adjusted], axis=1), notes).index]
    subjects = subjects_of(chosen.loc[groups.index], options.subject, groups.name)
    groups = _replicated(groups, subjects, pairs, notes)
    is_paired = subjects is not None and are_paired(groups, subjects, pairs)
    if subjects is not None and not options.subject and units_of(groups, subjects).is_unique:
        # Nothing is averaged, so subjects matter only if they pair the samples and no covariate does so already.
        is_paired = is_paired and subjects.name not in adjusted
        subjects = subjects if is_paired else None
    if subjects is not None:
        groups = groups if is_paired else _independent(groups, subjects, pairs, notes)
        subjects = subjects[groups.index]
    return Comparison(options, groups, adjusted.loc[groups.index], pairs, subjects, is_paired)


def _replicated(
    groups: pd.Series, subjects: pd.Series | None, pairs: list[tuple[str, str]], notes: list[str]
) -> pd.Series:
    """The groups that have at least two units."""
    sizes = units_of(groups, subjects).groupby(groups).nunique()
    for name in dict.fromkeys(name for pair in pairs for name in pair):
        if sizes.get(name, 0) < 2:
            samples = groups.index[groups == name]
            if subjects is not None and len(samples) > 1:
                raise InputError(
                    f"All samples of the group {name} have one {subjects.name}, {subjects[samples[0]]}. A comparison "
                    "needs at least two subjects in each group. --subject names the trait that says whose a sample is."
                )
            held = f"only the sample {samples[0]}" if len(samples) else "no complete sample"
            raise InputError(f"The group {name} has {held}. A comparison needs at least two in each group.")
    if len(alone := sizes.index[sizes < 2]):
        notes.append(f"Groups of one sample or subject say nothing of variance and are left out: {listing(alone)}.")
    return groups[~groups.isin(alone)]


def _independent(groups: pd.Series, subjects: pd.Series, pairs: list[tuple[str, str]], notes: list[str]) -> pd.Series:
    """For a test between subjects, other groups lend their variance only if they bring subjects of their own."""
    if any(paired_subjects(groups, subjects, pair) for pair in pairs):
        notes.append("Too few subjects are in both groups of a contrast for a paired test, so the test is unpaired.")
    subjects = subjects[groups.index]
    is_shared = groups.groupby(subjects).transform("nunique") > 1
    if repeating := sorted(set(groups[is_shared]).difference(*pairs)):
        notes.append(f"Groups that repeat the subjects of others are left out: {listing(repeating)}.")
    return groups[~groups.isin(repeating)]


def _pairs(options: ComparisonOptions, groups: pd.Series, holding: str | None) -> list[tuple[str, str]]:
    levels = sorted(groups.dropna().unique())
    cases, controls = ([level(groups, name) for name in names] for names in (options.case, options.control))
    if not cases and not controls:
        controls = [control_of(groups, holding)]
    if controls and not cases:
        cases = [name for name in levels if name not in controls]
    if len(levels) == 2 and not controls and cases:
        controls = [name for name in levels if name not in cases]
    if not cases or not controls:
        raise InputError(f"Say what to compare with --case and --control. {groups.name} has: {listing(levels, 30)}.")
    pairs = [(str(case), str(control)) for case, control in np.broadcast(cases, controls)]
    if same := [case for case, control in pairs if case == control]:
        raise InputError(f"{same[0]} is both --case and --control. Name two different groups.")
    return list(dict.fromkeys(pairs))
