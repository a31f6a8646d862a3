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
_LISTS_HELP = (
    f"Compare this list of genes with the others. Give {GENES_HELP}. Repeat this option for several lists. "
    "run:NAME:classes gives the six classes of a de run."
)


class PlacedOptions(SourceOptions):
    build: Literal["hg19", "hg38"] | None = Field(
        None, description="State the build of the human genome, if it cannot be recognised from the files."
    )


class AnnotationOptions(PlacedOptions):
    """Load the position, strand and transcription start site (TSS) of each gene from GTF, GFF3 or BED."""

    file: File = Field(description="Load this GTF, GFF3 or BED file.")
    names: OptionalPairs = Field(None, description="Map the transcripts of the file to genes with this table.")
    attribute: str | None = Field(
        None, description="Read the genes from this attribute of the GTF or GFF3 file, such as gene_id."
    )


class TrackOptions(PlacedOptions):
    """Register BAM, bigWig, bedGraph and peak files by mark and group. The data stays in the files."""

    sheet: TableFile = Field(description="This table lists the tracks, in the columns file, mark and group.")


class GenomeRunOptions(RunOptions):
    tracks: SourceName = Field(
        None, description="Use this source of tracks. You need to name it only if the project has several."
    )
    annotation: SourceName = Field(
        None, description="Use this genome annotation. You need to name it only if the project has several."
    )
    genes: Genes = Field([], description=_LISTS_HELP)


class TssOptions(DatasetRunOptions, GenomeRunOptions):
    """Measure the signal around transcription start sites (TSS), and compare it between lists and with expression."""

    mark: Texts = Field([], description="Use only the tracks of this mark. You can repeat this option.")
    group: Texts = Field([], description="Use only the tracks of this group. You can repeat this option.")
    flank: int = Field(
        5000, ge=1, le=1_000_000, description="Measure the signal over this many bases on each side of the TSS."
    )
    bins: int = Field(100, ge=1, le=1000, description="Divide the whole window around the TSS into this many bins.")
    rescale: bool = Field(
        False,
        description="Divide the signal of each file by its mean. Use this if the files are not normalised in the "
        "same way.",
    )
    by: str | None = Field(
        None, description="Use this trait to match the samples of the data set to the groups of the tracks."
    )

    @model_validator(mode="after")
    def _bins_are_whole(self) -> Self:
        if 2 * self.flank % self.bins:
            raise ValueError(f"{self.bins} bins do not divide {2 * self.flank} bases. Change --bins or --flank.")
        return self


class EnhancerOptions(GenomeRunOptions):
    """Find putative, active and condition-specific enhancers, and link them to nearby genes."""

    case: str | None = Field(None, description="Find the enhancers that are active in this group of tracks.")
    control: Texts = Field(
        [], description="Compare with this group. The default is all other groups. You can repeat this option."
    )
    reference: str | None = Field(
        None,
        description="Define the putative enhancers by the peaks of this group. The default is the peaks of all groups.",
    )
    putative: OptionalFile = Field(
        None, description="Read the putative enhancers from this BED file, instead of defining them by the peaks."
    )
    distance: int = Field(
        200_000,
        ge=0,
        le=1_000_000,
        description="An enhancer can be at most this many bases from the transcription start site of a gene.",
    )
    min_samples: int | None = Field(
        None,
        ge=1,
        description="A peak must be in this many replicates of a group. The default is half of them, and at "
        "least two if there are several.",
    )


class MotifOptions(RunOptions):
    """Find the known motifs that are enriched in regions or sequences."""

    regions: Regions = Field(
        description="Search these regions. Give a BED file, a FASTA file or the name of an enhancers run. A run "
        "gives its specific enhancers. For its other sets, write run:RUN:control, run:RUN:active or run:RUN:putative."
    )
    motifs: OptionalFile = Field(
        None,
        description="Read the motifs from this JASPAR, MEME or HOMER file. The default is JASPAR's vertebrate core "
        "collection.",
    )
    genome: OptionalFile = Field(
        None,
        description="Read the sequences from this FASTA file of the genome. It is needed if the regions are positions.",
    )
    background: Annotated[
        str | None, BeforeValidator(lambda value: value and str(value)), Mark.RESOLVED, Accepts("AnyPath | None")
    ] = Field(
        None,
        description="Compare with these regions or sequences, or give 'shuffle' for shuffled sequences. The default "
        "is random regions of the genome, or shuffled sequences if the regions are a FASTA file.",
    )
    factors: Genes = Field([], description=f"Test only the motifs of these transcription factors. Give {GENES_HELP}.")
    size: int | None = Field(
        None,
        ge=0,
        le=100_000,
        description="Search a window of this many bases at the centre of each region. The default is 1000, or "
        "200 if the peaks have summits. With 0, the whole region is searched.",
    )
    mask: bool = Field(True, description="Leave out repeats, which are the lower-case bases of the genome file.")
    match_p: float = Field(1e-4, gt=0, le=1e-3, description="A site matches a motif if its p-value is below this.")
    padj: float = Field(0.05, gt=0, le=1, description="Call a motif enriched if its adjusted p-value is below this.")
    linked: int = Field(
        50, ge=0, description="Link this many of the most enriched motifs to the enhancers that contain them."
    )
