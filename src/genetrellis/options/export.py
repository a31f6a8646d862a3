"""Parameters of `export`."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from genetrellis.options.base import GENES_HELP, Genes, Mark, OptionalFile, Options, SourceName

ExportFormat = Literal["graphml", "cx2", "gmt", "xlsx"]


class SubgraphOptions(Options):
    name: Annotated[str | None, Mark.POSITIONAL] = Field(
        None, description="Take the genes or tables of this run or source."
    )
    genes: Genes = Field(
        [],
        description=f"Take only these genes. Give {GENES_HELP}. The default is the hits and seeds of a run, or all "
        "genes of a source.",
    )
    network: SourceName = Field(
        None,
        description="Take the edges from this network. The default is the run's network, or the only one in the "
        "project.",
    )


class ExportOptions(SubgraphOptions):
    """Write a run, a source or a subgraph for Cytoscape (graphml, cx2), as gene sets (gmt) or for Excel (xlsx)."""

    format: ExportFormat | None = Field(
        None, description="Write this format. The default is the format that the ending of --out names, or else xlsx."
    )
    out: OptionalFile = Field(None, description="Write to this file. The default is NAME.FORMAT.")
    replace: bool = Field(False, description="Overwrite the file if it exists.")

    @property
    def ending(self) -> str:
        return self.format or (self.out.suffix[1:].lower() if self.out else "xlsx")

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if not (self.name or self.genes):
            raise ValueError("Name a run or a source, or give --genes for a subgraph.")
        if self.ending not in get_args(ExportFormat):
            raise ValueError(f"End --out in one of {', '.join(get_args(ExportFormat))}, or give --format.")
        if self.out and self.out.suffix[1:].lower() in set(get_args(ExportFormat)) - {self.ending}:
            raise ValueError(f"--out ends in {self.out.suffix}, but --format is {self.format}. Make them agree.")
        return self
