"""Parameters of `analyze associate`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from genetrellis.options.base import Mark, RunOptions, SourceName, SourceNames, Texts


class AssociateOptions(RunOptions):
    """Test whether a gene is close to each gene set in the network, and list its likely targets."""

    gene: Annotated[str, Mark.POSITIONAL, Mark.RESOLVED] = Field(description="Test this gene.")
    set: Texts = Field(
        [], description="Test only the gene set with this name or identifier. You can repeat this option."
    )
    collection: SourceNames = Field(
        [], description="Take the gene sets only from this collection. You can repeat this option."
    )
    network: SourceName = Field(
        None, description="Use this network. You need to name it only if the project has several."
    )
    permutations: int = Field(
        10_000, ge=1, le=10_000_000, description="Compare each gene set with this many random sets."
    )
    null: Literal["matched", "uniform"] = Field(
        "matched",
        description="Choose how random sets are drawn. With 'matched', their genes have as many neighbours as "
        "the genes of the set. With 'uniform', all genes are equally likely, as in the paper.",
    )
    draw_size: int | None = Field(
        None,
        ge=1,
        description="With --null uniform, put this many genes into each random set. The default is the size of "
        "the tested set. The paper uses 50.",
    )
    min_size: int = Field(
        2, ge=1, description="Without --set, test only the sets that have at least this many genes in the network."
    )
    max_size: int = Field(
        2000, ge=1, description="Without --set, test only the sets that have at most this many genes in the network."
    )
    padj: float = Field(0.05, gt=0, le=1, description="Report an association if its adjusted p-value is below this.")

    @model_validator(mode="after")
    def _size_needs_uniform(self) -> Self:
        if self.draw_size and self.null != "uniform":
            raise ValueError("A matched draw has the set's own size. Add --null uniform, or leave out --draw-size.")
        return self
