"""Parameters of `analyze de`."""

from typing import Self

from pydantic import Field, model_validator

from genetrellis.options.base import Texts
from genetrellis.options.expression import ValueOptions
from genetrellis.options.samples import DatasetRunOptions, WhereOptions


class ComparisonOptions(WhereOptions):
    """What the method itself takes, with or without a database."""

    by: str = Field(description="The trait that gives the groups, or a split such as 'age>70'.")
    case: Texts = Field([], description="The group that counts as up. Repeat for several contrasts.")
    control: Texts = Field([], description="The group to compare with: one for all contrasts, or one for each.")
    covariate: Texts = Field([], description="Adjust for this trait; NAME:factor or NAME:number says how. Repeatable.")
    subject: str | None = Field(
        None,
        description="The trait that names the patient or animal. It pairs samples and averages repeated ones.",
    )
    trend: bool = Field(False, description="Let the prior variance follow the mean. On counts, this replaces voom.")
    min_cpm: float = Field(
        1, ge=0, description="Of counts, test genes above this many per million in as many samples as the least group."
    )
    lfc: float = Field(0, ge=0, description="A hit's |log2 fold change| is above this (the paper: 0.8).")
    padj: float = Field(0.05, gt=0, le=1, description="A hit's adjusted p is below this.")

    @model_validator(mode="after")
    def _contrasts_pair_up(self) -> Self:
        if min(len(self.case), len(self.control)) > 1 and len(self.case) != len(self.control):
            raise ValueError("Give one --control for all contrasts, or one for each --case.")
        return self


class DeOptions(ComparisonOptions, DatasetRunOptions):
    """Find the genes that differ between groups of samples, by limma's moderated t."""


class DeInMemoryOptions(ValueOptions, ComparisonOptions):
    """Without a project, one call both reads the values and tests them."""
