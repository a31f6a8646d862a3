"""Parameters of `analyze de`."""

from typing import Self

from pydantic import Field, model_validator

from genetrellis.options.base import Options, Texts
from genetrellis.options.expression import ValueOptions
from genetrellis.options.samples import DatasetRunOptions, WhereOptions


class SurvivalOptions(Options):
    """A censored time, for every command that takes one."""

    time: str | None = Field(None, description="The trait with the time to the event, or to the end of follow-up.")
    event: str | None = Field(
        None, description="With --time: the trait that is 1 for an event and 0 if censored, or such as 'status=dead'."
    )

    @model_validator(mode="after")
    def _go_together(self) -> Self:
        if (self.time is None) != (self.event is None):
            raise ValueError("Give --time and --event together: how long each patient was followed, and how it ended.")
        return self


class ComparisonOptions(SurvivalOptions, WhereOptions):
    """What the method itself takes, with or without a database."""

    by: str | None = Field(
        None, description="The trait that gives the groups, a split such as 'age>70', or a number, for its slope."
    )
    case: Texts = Field([], description="The group that counts as up. Repeat for several contrasts.")
    control: Texts = Field(
        [],
        description="The group to compare with: one for all contrasts, or one for each. With --test, a factor's "
        "reference level.",
    )
    design: str | None = Field(
        None, description="In place of --by, a formula of traits, such as '~ batch + sex * day'."
    )
    test: Texts = Field([], description="Test this term of the design, such as day or sex:day. Repeatable.")
    contrast: Texts = Field(
        [], description="Test this sum of groups, such as 'Day8 - Day0' or '(A + B)/2 - C'. Repeatable."
    )
    covariate: Texts = Field([], description="Adjust for this trait; NAME:factor or NAME:number says how. Repeatable.")
    subject: str | None = Field(
        None,
        description="The trait that names the patient or animal. It pairs samples, and allows for repeated ones.",
    )
    trend: bool = Field(False, description="Let the prior variance follow the mean. On counts, this replaces voom.")
    min_cpm: float = Field(
        1, ge=0, description="Of counts, test genes above this many per million in as many samples as the least group."
    )
    lfc: float = Field(0, ge=0, description="A hit's |log2 fold change| is above this (the paper: 0.8).")
    padj: float = Field(0.05, gt=0, le=1, description="A hit's adjusted p is below this.")

    @model_validator(mode="after")
    def _contrasts_pair_up(self) -> Self:
        if self.time and any((self.by, self.design, self.case, self.control, self.test, self.contrast, self.lfc)):
            raise ValueError(
                "--time tests survival, and goes with --event, --covariate and --where. Leave out the rest."
            )
        if not self.time and bool(self.by) == bool(self.design):
            raise ValueError(
                "Give either --by, the trait to compare, or --design, a formula of several traits, or --time."
            )
        if self.case and (self.design or self.test or self.contrast):
            raise ValueError("--case goes only with --by. In its place, write --contrast 'CASE - CONTROL'.")
        if self.control and self.contrast and not self.test:
            raise ValueError("--contrast names its own groups. Leave --control out.")
        if min(len(self.case), len(self.control)) > 1 and len(self.case) != len(self.control):
            raise ValueError("Give one --control for all contrasts, or one for each --case.")
        return self


class DeOptions(ComparisonOptions, DatasetRunOptions):
    """Find the genes that differ between groups of samples or follow a trait (limma's t and F) or survival."""


class DeInMemoryOptions(ValueOptions, ComparisonOptions):
    """Without a project, one call both reads the values and tests them."""
