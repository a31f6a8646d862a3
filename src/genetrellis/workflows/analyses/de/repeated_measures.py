"""How a test allows for several samples of one subject."""

from dataclasses import dataclass

import pandas as pd

from genetrellis.analytics.expression.design import is_answered_within
from genetrellis.workflows.analyses.de.question import Question
from genetrellis.workflows.selection.subjects import units_of


@dataclass(frozen=True)
class RepeatedMeasures:
    absorbed: pd.Series | None = None
    """Samples with one label are compared only with each other."""
    correlated: pd.Series | None = None
    """Samples with one label share the consensus correlation."""
    merged: pd.Series | None = None
    """Samples with one label become one."""
    use: str = ""

    def described(self, correlation: float) -> str:
        return self.use if self.correlated is None else f"{self.use} correlate by {correlation:.3f}"

    def labels_of(self, samples: pd.Index) -> list[pd.Series | None]:
        """The absorbed, correlated and merged labels of these samples, where any of them share one."""
        held = [None if labels is None else labels[samples] for labels in (self.absorbed, self.correlated, self.merged)]
        return [None if labels is None or labels.is_unique else labels for labels in held]


def has_repeats(question: Question) -> bool:
    """Whether a subject has several samples in one group."""
    return not units_of(question.cells, question.subjects).is_unique


def merged_repeats(question: Question) -> RepeatedMeasures:
    units = units_of(question.cells, question.subjects)
    return RepeatedMeasures(merged=units, use="a subject's samples in one group are merged")


def repeated_measures(question: Question) -> RepeatedMeasures:
    subjects, cells = question.subjects, question.cells
    if subjects is None or subjects.is_unique:
        return RepeatedMeasures()
    name, units = subjects.name, units_of(cells, subjects)
    # For each hypothesis: which subjects have samples in which of its groups.
    visits = [pd.crosstab(subjects[samples], cells[samples]) > 0 for samples in question.involved]
    spanning = [int((visited.sum(axis=1) > 1).sum()) for visited in visits]
    pairs = "pairs" if all(visited.shape[1] == 2 for visited in visits) else "subjects"
    paired = f"paired by {name} ({' and '.join(map(str, spanning))} {pairs})"
    by_subject = RepeatedMeasures(correlated=subjects, use=f"the samples of each {name}")
    is_term = (name,) in question.model.terms
    if units.is_unique:
        is_complete = all(visited.all(axis=None) for visited in visits)
        return RepeatedMeasures(subjects, use=paired) if is_complete or is_term else by_subject
    repeats = f"the samples of each {name} in a group"
    are_paired = all(count >= max(2, visited.sum().min() / 2) for count, visited in zip(spanning, visits, strict=True))
    if not are_paired and not is_term:
        return RepeatedMeasures(correlated=units, use=repeats)
    # A subject's samples in one group are more alike than those in different groups, so one correlation cannot serve.
    if is_term or is_answered_within(question.model, question.traits, question.hypotheses, subjects):
        return RepeatedMeasures(subjects, merged=units, use=f"{repeats} are merged, then {paired}")
    return by_subject
