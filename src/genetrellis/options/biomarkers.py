"""Parameters of `analyze biomarkers` and `analyze predict`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from genetrellis.options.base import GENES_HELP, Genes, Mark, Options, SourceName, Texts
from genetrellis.options.de import HighestAdjustedP, LeastFoldChange, SurvivalOptions
from genetrellis.options.samples import DatasetRunOptions

USUAL_SIZE = 20


class PanelOptions(Options):
    """What the method itself takes, with or without a database."""

    size: int | None = Field(
        None,
        ge=1,
        le=500,
        description=f"The panel can have at most this many genes. The default is {USUAL_SIZE}, or no limit if "
        "alpha is fixed.",
    )
    nu: float = Field(
        0.8, gt=0, le=1, description="Allow this share of each class to lie outside the boundary of the class."
    )
    min_entropy: float = Field(
        0.5, ge=0, description="Leave out the genes whose entropy, measured in ten bins, is at most this many bits."
    )
    min_correlation: float = Field(
        0.3, ge=-1, le=1, description="Leave out the pairs whose absolute Spearman correlation is below this."
    )
    single_solve: bool = Field(
        False,
        description="Solve the linear programme once, as the paper does, and fit a coefficient to each feature. "
        "The options --alpha, --slack-cost, --literal and --grid switch this on too.",
    )
    alpha: float | None = Field(
        None,
        gt=0,
        description="Set the paper's parameter alpha. By default it is searched so that the panel has the given size.",
    )
    slack_cost: float | None = Field(
        None,
        gt=0,
        description="Set the paper's parameter C, which is the cost of a sample outside its class. It replaces --nu.",
    )
    gene_cost: float = Field(
        1, gt=0, description="Set the paper's parameter lambda, which is the cost of a single gene. A pair costs 1."
    )
    literal: bool = Field(
        False,
        description="Follow the paper exactly: features are not scaled, affinities are products, positive "
        "correlations are weights, alpha is 0.1 and C is 100.",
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
    """Select and validate a small panel of genes and interacting pairs that predicts classes, survival or a number."""

    by: str | None = Field(
        None, description="Predict the classes or the number in this trait, or a condition such as 'age>70'."
    )
    case: str | None = Field(
        None, description="Count this class as positive. If the trait has more than two classes, also give --control."
    )
    control: str | None = Field(
        None, description="Distinguish the positive class from this one. Samples of other classes are left out."
    )
    network: SourceName = Field(
        None,
        description="Take the pairs of genes from this network. You need to name it only if the project has several.",
    )
    genes: Genes = Field(
        [],
        description=f"Select the panel only from these genes. Give {GENES_HELP}. If the list was chosen by the "
        "outcome of these samples, it is chosen again in each fold.",
    )
    changed: bool = Field(False, description="Select the panel only from the genes that differ between the classes.")
    factors: Genes = Field(
        [],
        description="Keep only the pairs in which one gene is among these transcription factors and is changed. "
        "For all factors, give set:GO:0003700.",
    )
    lfc: LeastFoldChange = 0
    padj: HighestAdjustedP = 0.05
    subject: str | None = Field(
        None,
        description="This trait names the patient or animal of each sample, so that their samples stay in one "
        "fold. By default, a trait with a name such as patient, subject or donor is used.",
    )
    batch: str | None = Field(
        None,
        description="Remove the batch effect of this trait, and also test the panel by leaving out one batch at a "
        "time.",
    )
    covariate: Texts = Field(
        [],
        description="Adjust for this trait. Write NAME:factor if its values are labels, or NAME:number if they are "
        "amounts. You can repeat this option.",
    )
    validation: bool = Field(
        True,
        alias="validate",
        description="Cross-validate every step, and compare the panel with simpler methods (the baselines).",
    )
    folds: int = Field(5, ge=2, description="Split the samples into this many folds for the cross-validation.")
    repeats: int | None = Field(
        None,
        ge=1,
        le=1000,
        description="Repeat the cross-validation this many times. The default is 4, or 2 with 400 or more samples.",
    )
    milp: float = Field(
        0, ge=0, description="Add the baseline MILP_k, and let it search for this many seconds in each fold."
    )

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if (self.by is None) == (self.time is None):
            raise ValueError("Say what to predict: either --by for classes or a number, or --time with --event.")
        if self.time and (self.case or self.control):
            raise ValueError("--case and --control name classes of --by. With --time, choose samples by --where.")
        return self


class PredictOptions(SurvivalOptions, DatasetRunOptions):
    """Apply a stored panel to other samples, without fitting it again."""

    panel: Annotated[str, Mark.RESOLVED] = Field(description="Apply the panel of this run of `analyze biomarkers`.")
    by: str | None = Field(None, description="Measure the accuracy against the true classes or numbers in this trait.")
    case: str | None = Field(
        None,
        description="This level of --by is the panel's positive class. Give it if the level has another name "
        "than in the training data.",
    )
    calibrate: str | None = Field(
        None,
        description="Calibrate the panel for another platform with this trait. It gives the class or number of a "
        "few samples, and is empty for the others. Two or three samples of each class work best.",
    )
    calibration_dataset: SourceName = Field(
        None,
        description="Take the samples for --calibrate from this other data set, which must be of the same platform.",
    )
    rescale: Literal["auto", "genes", "none"] = Field(
        "auto",
        description="Choose when samples get a class. With 'auto', they get one only if they are on the scale of "
        "the training data, or if you give --calibrate. With 'none', all samples get one. With 'genes', each "
        "gene is first given the mean and standard deviation of the training data. That is correct only if the "
        "classes are as common as there, and it makes a sample's score depend on the other samples.",
    )

    @model_validator(mode="after")
    def _one_way_to_the_scale(self) -> Self:
        if self.calibration_dataset and not self.calibrate:
            raise ValueError("Add --calibrate, with the trait that gives the known samples' classes.")
        if self.calibrate and self.rescale != "auto":
            raise ValueError("--calibrate and --rescale both set the scale. Give only one of them.")
        return self
