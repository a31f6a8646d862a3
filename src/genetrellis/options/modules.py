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
        None, ge=2, le=MOST_MODULES, description="Find this many modules. The default is as many as the data support."
    )
    max_modules: int | None = Field(
        None,
        ge=2,
        le=MOST_MODULES,
        description="Find at most this many modules. The default is 200, or 20 with the rbf similarity.",
    )
    similarity: Literal["whitened", "rbf"] = Field(
        "whitened",
        description="Compare the genes by this similarity. With 'rbf', as in the paper, every gene is put into "
        "one of a few broad modules.",
    )
    alpha: float | None = Field(
        None, ge=0, description="Give the prior knowledge this weight. By default it is chosen from the data."
    )
    beta: float | None = Field(
        None,
        ge=0,
        description="Shrink the interactions between modules by this penalty. By default there is none, or with "
        "the rbf similarity it is chosen from the data.",
    )
    restarts: int = Field(
        10, ge=1, le=1000, description="Start the fit of the rbf similarity this many times, and keep the best result."
    )

    @property
    def min_modules(self) -> int:
        return 2


class ModuleOptions(SurvivalOptions, KmfOptions, DatasetRunOptions):
    """Find modules of co-expressed genes and their interactions, and test how they change between conditions."""

    genes: Genes = Field(
        [],
        description=f"Use only these genes. Give {GENES_HELP}. With --phenotype or --top, the genes are selected from "
        "this list.",
    )
    top: int | None = Field(
        None,
        ge=4,
        description="Select this many genes, by --phenotype or else by their variance. The default is all genes, "
        "or 250 with a phenotype or the rbf similarity.",
    )
    phenotype: str | None = Field(
        None,
        description="Select the genes that predict this trait. Write NAME:factor if its values are labels, or "
        "NAME:number if they are amounts.",
    )
    prior: SourceName = Field(
        None,
        description="Take prior knowledge about related genes from this ontology, network or collection, or give "
        "'none'. The default is the project's ontology.",
    )
    ontology: SourceName = Field(None, description="Take this ontology as the prior.")
    network: SourceName = Field(None, description="Take this network as the prior.")
    collection: SourceNames = Field(
        [], description="Name the modules only after gene sets of this collection. You can repeat this option."
    )
    by: str | None = Field(
        None, description="Compare the conditions that this trait gives, or those of a split such as 'age>70'."
    )
    control: str | None = Field(None, description="Compare each other condition with this one.")
    subject: str | None = Field(
        None,
        description="This trait names the patient or animal of each sample. By default, a trait with a name such as "
        "patient or subject is used.",
    )
    batch: str | None = Field(None, description="Remove the batch effect of this trait.")
    permutations: int = Field(1000, ge=1, le=1_000_000, description="Permute the condition labels this many times.")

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
