"""Parameters of `analyze biomarkers` and `analyze predict`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from genetrellis.options.base import GENES_HELP, Genes, Mark, Options, SourceName, Texts
from genetrellis.options.de import SurvivalOptions
from genetrellis.options.samples import DatasetRunOptions

USUAL_SIZE = 20


class PanelOptions(Options):
    """What the method itself takes, with or without a database."""

    size: int | None = Field(
        None, ge=1, le=500, description=f"The most genes in the panel: {USUAL_SIZE}, or with a fixed alpha no limit."
    )
    nu: float = Field(0.8, gt=0, le=1, description="The share of each class that may lie outside its boundary.")
    min_entropy: float = Field(0.5, ge=0, description="Leave out genes with no more bits than this in ten bins.")
    min_correlation: float = Field(0.3, ge=-1, le=1, description="Leave out pairs with a lower |Spearman correlation|.")
    single_solve: bool = Field(
        False,
        description="Solve the programme once, as the paper does, and fit a coefficient to each feature. "
        "--alpha, --slack-cost, --literal and --grid imply it.",
    )
    alpha: float | None = Field(None, gt=0, description="The paper's alpha, instead of searching it for --size.")
    slack_cost: float | None = Field(None, gt=0, description="The paper's C, instead of --nu.")
    gene_cost: float = Field(1, gt=0, description="The paper's lambda: the cost of a gene, against 1 for a pair.")
    literal: bool = Field(
        False,
        description="As in the paper: unscaled features, products as affinities, positive correlations as weights, "
        "alpha 0.1 and C 100.",
    )
    grid: bool = Field(False, description="Choose alpha and C from the paper's grid, by inner cross-validation.")

    @property
    def solves_once(self) -> bool:
        return bool(self.single_solve or self.alpha or self.slack_cost or self.literal or self.grid)

    @model_validator(mode="after")
    def _grid_chooses(self) -> Self:
        if self.grid and (self.alpha or self.slack_cost):
            raise ValueError("--grid chooses alpha and C itself. Leave out --alpha and --slack-cost.")
        return self


class BiomarkerOptions(SurvivalOptions, PanelOptions, DatasetRunOptions):
    """Pick a short panel of genes and interacting pairs for classes, survival or a number, and validate it."""

    by: str | None = Field(
        None, description="The trait with the classes or the number to predict, or a split such as 'age>70'."
    )
    case: str | None = Field(None, description="The class that counts as positive. With more than two, add --control.")
    control: str | None = Field(None, description="The class to tell it from. Other samples are left out.")
    network: SourceName = Field(None, description="The network that gives the pairs, if the project has several.")
    genes: Genes = Field(
        [],
        description=f"Pick from these genes only: {GENES_HELP}. A list chosen by these labels is redone in each fold.",
    )
    changed: bool = Field(False, description="Pick only from the genes that differ between the classes.")
    factors: Genes = Field(
        [], description="Keep only pairs with a changed one of these transcription factors, such as set:GO:0003700."
    )
    lfc: float = Field(0, ge=0, description="A changed gene's |log2 fold change| is above this (the paper: 0.8).")
    padj: float = Field(0.05, gt=0, le=1, description="A changed gene's adjusted p is below this.")
    subject: str | None = Field(
        None, description="The trait whose samples stay in one fold. Without it, one named patient, subject or donor."
    )
    batch: str | None = Field(None, description="Adjust for this trait, and test on each batch left out.")
    covariate: Texts = Field([], description="Adjust for this trait; NAME:factor or NAME:number says how. Repeatable.")
    validation: bool = Field(True, alias="validate", description="Cross-validate every step, beside the baselines.")
    folds: int = Field(5, ge=2, description="Folds of the validation.")
    repeats: int | None = Field(None, ge=1, le=1000, description="Splits into folds: 4, or from 400 samples on 2.")
    milp: float = Field(0, ge=0, description="Add the baseline MILP_k, with this many seconds for each fold.")

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if (self.by is None) == (self.time is None):
            raise ValueError("Say what to predict: either --by for classes or a number, or --time with --event.")
        if self.time and (self.case or self.control):
            raise ValueError("--case and --control name classes of --by. With --time, choose samples by --where.")
        return self


class PredictOptions(SurvivalOptions, DatasetRunOptions):
    """Apply a stored panel, frozen, to other samples."""

    panel: Annotated[str, Mark.RESOLVED] = Field(description="The run of `analyze biomarkers`.")
    by: str | None = Field(None, description="The trait with the true classes or numbers, to measure the accuracy.")
    case: str | None = Field(
        None, description="The level of --by that is the panel's positive class, if named otherwise."
    )
    calibrate: str | None = Field(
        None,
        description="For another platform: a trait that gives the class or number of a few samples, and is empty for "
        "the others. Best are two or three of each class.",
    )
    calibration_dataset: SourceName = Field(
        None, description="The data set with the samples of --calibrate, if it is another one of the same platform."
    )
    rescale: Literal["auto", "genes", "none"] = Field(
        "auto",
        description="'auto' gives a class only to samples that lie on the training data's scale, or with --calibrate. "
        "'none' gives one to all. 'genes' first gives each gene the training data's mean and deviation, which is right "
        "only if the classes are as common as there, and makes a sample's score depend on the others.",
    )

    @model_validator(mode="after")
    def _one_way_to_the_scale(self) -> Self:
        if self.calibration_dataset and not self.calibrate:
            raise ValueError("Add --calibrate, with the trait that gives the known samples' classes.")
        if self.calibrate and self.rescale != "auto":
            raise ValueError("--calibrate and --rescale both set the scale. Give only one of them.")
        return self
