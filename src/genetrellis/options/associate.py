"""Parameters of `analyze associate`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from genetrellis.options.base import Mark, RunOptions, SourceName, SourceNames, Texts


class AssociateOptions(RunOptions):
    """Test a gene's tie to each gene set in the network, and name its likely targets there."""

    gene: Annotated[str, Mark.POSITIONAL, Mark.RESOLVED] = Field(description="The gene.")
    set: Texts = Field([], description="Test only this set, by name or id. Repeatable.")
    collection: SourceNames = Field([], description="Take the sets from this collection only. Repeatable.")
    network: SourceName = Field(None, description="The network, if the project has several.")
    permutations: int = Field(10_000, ge=1, le=10_000_000, description="Random sets drawn for each set.")
    null: Literal["matched", "uniform"] = Field(
        "matched", description="Random sets match the set's degrees or, as in the paper, are plain uniform draws."
    )
    draw_size: int | None = Field(
        None, ge=1, description="With --null uniform, draw this many genes (the paper: 50) instead of the set's size."
    )
    min_size: int = Field(2, ge=1, description="Without --set, test sets with at least this many genes in the network.")
    max_size: int = Field(2000, ge=1, description="Without --set, test sets with at most this many.")
    padj: float = Field(0.05, gt=0, le=1, description="The gene is tied to a set below this adjusted p.")

    @model_validator(mode="after")
    def _size_needs_uniform(self) -> Self:
        if self.draw_size and self.null != "uniform":
            raise ValueError("A matched draw has the set's own size. Add --null uniform, or leave out --draw-size.")
        return self
