"""Parameters of `analyze modules`."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from genetrellis.options.base import GENES_HELP, Genes, Options, SourceName, SourceNames
from genetrellis.options.de import SurvivalOptions
from genetrellis.options.samples import DatasetRunOptions

MOST_GENES = 10_000
MOST_MODULES = 200
MOST_RBF_MODULES = 20


class KmfOptions(Options):
    """What the method itself takes, with or without a database."""

    modules: int | None = Field(
        None, ge=2, le=MOST_MODULES, description="The number of modules. Default: as many as the data support."
    )
    max_modules: int | None = Field(
        None, ge=2, le=MOST_MODULES, description="The highest number of modules. Default: 200, or 20 for rbf."
    )
    similarity: Literal["whitened", "rbf"] = Field(
        "whitened", description="How genes are compared. The paper's rbf puts every gene into one of a few modules."
    )
    alpha: float | None = Field(None, ge=0, description="The prior's weight. Default: chosen from the data.")
    beta: float | None = Field(
        None, ge=0, description="The penalty on interactions. Default: none, or for rbf chosen from the data."
    )
    restarts: int = Field(10, ge=1, le=1000, description="Starts of the rbf fit, of which the best is kept.")

    @property
    def min_modules(self) -> int:
        return 2


class ModuleOptions(SurvivalOptions, KmfOptions, DatasetRunOptions):
    """Find modules of co-expressed genes and their interactions by KMF, and how conditions change them."""

    genes: Genes = Field([], description=f"Fit these genes, or with --phenotype or --top pick from them: {GENES_HELP}.")
    top: int | None = Field(
        None,
        ge=4,
        description="How many genes to pick, by --phenotype or variance. Default: all; 250 for a phenotype or rbf.",
    )
    phenotype: str | None = Field(
        None, description="Pick the genes that predict this trait; NAME:factor or NAME:number says how."
    )
    prior: SourceName = Field(
        None, description="The ontology, network or collection that relates genes, or 'none'. Else the one ontology."
    )
    ontology: SourceName = Field(None, description="Take this ontology as the prior.")
    network: SourceName = Field(None, description="Take this network as the prior.")
    collection: SourceNames = Field([], description="Name the modules from this collection only. Repeatable.")
    by: str | None = Field(None, description="Compare the conditions that this trait, or a split, gives.")
    control: str | None = Field(None, description="The condition that each other one is compared with.")
    subject: str | None = Field(None, description="The trait that pairs samples. Else one named patient or subject.")
    batch: str | None = Field(None, description="Adjust for this trait.")
    permutations: int = Field(1000, ge=1, le=1_000_000, description="Shuffles of the conditions.")

    @property
    def min_modules(self) -> int:
        """Genes picked by a phenotype split into those up and those down, most stably and to no purpose."""
        return 3 if self.phenotype else 2

    def settings(self) -> dict[str, Any]:
        """Stored runs have 20 where no limit was given, so a limit of 20 that is given must read differently."""
        limit: int | str = self.max_modules or MOST_RBF_MODULES
        if self.max_modules == MOST_RBF_MODULES and self.similarity != "rbf":
            limit = f"limited to {limit}"
        return super().settings() | {"max_modules": limit}

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if sum(map(bool, (self.prior, self.ontology, self.network))) > 1:
            raise ValueError("There is one prior. Give only one of --prior, --ontology and --network.")
        if self.control and not self.by:
            raise ValueError("--control names a level of --by. Add --by TRAIT.")
        return self
