"""Parameters of `analyze de`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from genetrellis.options.base import Options, Texts
from genetrellis.options.expression import ValueOptions
from genetrellis.options.samples import DatasetRunOptions, WhereOptions

LeastFoldChange = Annotated[
    float,
    Field(
        ge=0, description="Call a gene changed only if its absolute log2 fold change is above this. The paper uses 0.8."
    ),
]
HighestAdjustedP = Annotated[
    float, Field(gt=0, le=1, description="Call a gene changed only if its adjusted p-value is below this.")
]


class SurvivalOptions(Options):
    """A censored time, for every command that takes one."""

    time: str | None = Field(None, description="This trait gives the time to the event, or to the end of follow-up.")
    event: str | None = Field(
        None,
        description="With --time, this trait says whether the event happened: 1 for an event and 0 if censored. "
        "You can also give a condition such as 'status=dead'.",
    )

    @model_validator(mode="after")
    def _go_together(self) -> Self:
        if (self.time is None) != (self.event is None):
            raise ValueError("Give --time and --event together: how long each patient was followed, and how it ended.")
        return self


class ComparisonOptions(SurvivalOptions, WhereOptions):
    """What the method itself takes, with or without a database."""

    by: str | None = Field(
        None,
        description="Compare the groups that this trait gives, or those of a condition such as 'age>70'. For a "
        "numeric trait, its slope is tested.",
    )
    case: Texts = Field(
        [],
        description="Compare this group with the control. A positive fold change means higher in this group. Repeat "
        "this option for several contrasts.",
    )
    control: Texts = Field(
        [],
        description="Use this group as the control. Give one for all contrasts, or one for each. With --test, it "
        "is the reference level of a factor.",
    )
    design: str | None = Field(
        None, description="Fit this formula of traits instead of --by, such as '~ batch + sex * day'."
    )
    test: Texts = Field(
        [], description="Test this term of the design, such as day or sex:day. You can repeat this option."
    )
    contrast: Texts = Field(
        [],
        description="Test this contrast of groups, such as 'Day8 - Day0' or '(A + B)/2 - C'. You can repeat this "
        "option.",
    )
    covariate: Texts = Field(
        [],
        description="Adjust for this trait. Write NAME:factor if its values are labels, or NAME:number if they are "
        "amounts. You can repeat this option.",
    )
    subject: str | None = Field(
        None,
        description="This trait names the patient or animal of each sample. It is used to pair samples and to "
        "account for repeated samples.",
    )
    trend: bool = Field(
        False,
        description="Let the prior variance depend on the mean expression, as in limma-trend. For counts, this "
        "replaces voom.",
    )
    min_cpm: float = Field(
        1,
        ge=0,
        description="For counts, test only the genes that exceed this many counts per million in at least as "
        "many samples as the smallest group has.",
    )
    lfc: LeastFoldChange = 0
    padj: HighestAdjustedP = 0.05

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
    """Find the genes that differ between groups (by limma's t and F), or are associated with a number or survival."""


class DeInMemoryOptions(ValueOptions, ComparisonOptions):
    """Without a project, one call both reads the values and tests them."""
