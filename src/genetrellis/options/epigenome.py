"""Parameters of `ingest annotation`, `ingest tracks`, `analyze tss`, `analyze enhancers` and `analyze motifs`."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from genetrellis.options.base import (
    GENES_HELP,
    Accepts,
    File,
    Genes,
    Mark,
    OptionalFile,
    OptionalPairs,
    RunOptions,
    SourceName,
    SourceOptions,
    TableFile,
    Texts,
)
from genetrellis.options.objects import kind_of
from genetrellis.options.samples import DatasetRunOptions


def _as_regions(value: object) -> str:
    if kind_of(value):
        raise ValueError("give a run's name or the path of a BED file")
    return str(value)


Regions = Annotated[str, BeforeValidator(_as_regions), Mark.RESOLVED, Accepts("AnyPath")]
_LISTS_HELP = f"A list to compare: {GENES_HELP}; run:NAME:classes gives a de run's six. Repeat for each list."


class PlacedOptions(SourceOptions):
    build: Literal["hg19", "hg38"] | None = Field(None, description="The human build, where the files do not say.")


class AnnotationOptions(PlacedOptions):
    """Give the genes their position, strand and TSS, from GTF, GFF3 or BED."""

    file: File = Field(description="The annotation.")
    names: OptionalPairs = Field(None, description="A table from the file's transcripts to genes.")
    attribute: str | None = Field(None, description="The GTF or GFF3 attribute that names the genes, such as gene_id.")


class TrackOptions(PlacedOptions):
    """Register BAM, bigWig, bedGraph and peak files by mark and group. The data stays in the files."""

    sheet: TableFile = Field(description="A table with the columns file, mark and group.")


class GenomeRunOptions(RunOptions):
    tracks: SourceName = Field(None, description="The tracks, if the project has several.")
    annotation: SourceName = Field(None, description="The annotation, if the project has several.")
    genes: Genes = Field([], description=_LISTS_HELP)


class TssOptions(DatasetRunOptions, GenomeRunOptions):
    """Profile the signal around each gene's TSS, and compare it between lists of genes and with expression."""

    mark: Texts = Field([], description="Only this mark. Repeatable.")
    group: Texts = Field([], description="Only this group of tracks. Repeatable.")
    flank: int = Field(5000, ge=1, le=1_000_000, description="Bases on each side of the TSS.")
    bins: int = Field(100, ge=1, le=1000, description="Bins across the whole window.")
    rescale: bool = Field(False, description="Divide each file by its mean, for files that are not normalised alike.")
    by: str | None = Field(None, description="The trait that puts the data set's samples into the tracks' groups.")

    @model_validator(mode="after")
    def _bins_are_whole(self) -> Self:
        if 2 * self.flank % self.bins:
            raise ValueError(f"{self.bins} bins do not divide {2 * self.flank} bases. Change --bins or --flank.")
        return self


class EnhancerOptions(GenomeRunOptions):
    """Find putative, active and condition-specific enhancers, and join them to the genes near them."""

    case: str | None = Field(None, description="The group of tracks whose enhancers are sought.")
    control: Texts = Field([], description="The group to compare with, instead of all others. Repeatable.")
    reference: str | None = Field(None, description="The group whose peaks give the putative enhancers, not all.")
    putative: OptionalFile = Field(None, description="A BED file of putative enhancers, instead of the peaks'.")
    distance: int = Field(200_000, ge=0, le=1_000_000, description="How far an enhancer may lie from a TSS.")
    min_samples: int | None = Field(
        None, ge=1, description="A base is a group's peak in this many of its files. By default half, and two of two."
    )


class MotifOptions(RunOptions):
    """Find the known motifs that are enriched in regions or sequences."""

    regions: Regions = Field(description="BED, FASTA, or an enhancers run: RUN, or run:RUN:control, active, putative.")
    motifs: OptionalFile = Field(None, description="JASPAR, MEME or HOMER motifs, instead of JASPAR's vertebrate core.")
    genome: OptionalFile = Field(None, description="The genome as FASTA, which regions need.")
    background: Annotated[
        str | None, BeforeValidator(lambda value: value and str(value)), Mark.RESOLVED, Accepts("AnyPath | None")
    ] = Field(None, description="Other regions or sequences, or shuffle. Without it, the genome; for FASTA, shuffles.")
    factors: Genes = Field([], description=f"Test only the motifs of these factors: {GENES_HELP}.")
    size: int | None = Field(
        None,
        ge=0,
        le=100_000,
        description="Bases around a region's centre: 1000, or 200 at a summit. 0 takes it whole.",
    )
    mask: bool = Field(True, description="Leave out the genome's repeats, which it writes in lower case.")
    match_p: float = Field(1e-4, gt=0, le=1e-3, description="A site is a match below this p.")
    padj: float = Field(0.05, gt=0, le=1, description="A motif is enriched below this adjusted p.")
    linked: int = Field(
        50, ge=0, description="Join this many of the best enriched motifs to the enhancers that hold them."
    )
