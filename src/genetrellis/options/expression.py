"""Parameters of `ingest expression` and `ingest samples`."""

from typing import Annotated, Literal

from pydantic import Field

from genetrellis.options.base import (
    Mark,
    MatrixFiles,
    OptionalPairs,
    OptionalSamples,
    Options,
    SampleFile,
    ScoreTableFile,
    SourceName,
    SourceOptions,
    Texts,
)


class ValueOptions(Options):
    """What the values of a matrix mean."""

    scale: Literal["counts", "linear", "intensity", "log2"] | None = Field(
        None,
        description="State what kind of values these are, instead of letting the command recognise it. In "
        "intensities, 0 means a missing value.",
    )
    normalise: Literal["auto", "median", "none"] = Field(
        "auto",
        description="Choose how samples are normalised. With 'auto', linear values and intensities are "
        "normalised by the median ratio, and log values are not changed.",
    )


class ExpressionOptions(ValueOptions, SourceOptions):
    """Load expression data: a matrix, GCT, a GEO file, h5ad, or one file of counts for each sample."""

    files: MatrixFiles = Field(min_length=1, description="Load this matrix, or these files with one sample each.")
    samples: OptionalSamples = Field(
        None, description="Read the traits of the samples from this sample sheet or CLS file."
    )
    probes: OptionalPairs = Field(None, description="Map probes, transcripts or accessions to genes with this table.")
    gene_column: str | None = Field(None, description="Read the genes from this column of the matrix.")
    columns: Texts = Field(
        [],
        description="Read the samples from these columns. Give a name or a pattern such as 'LFQ *'. '!NAME' "
        "leaves a column out. You can repeat this option.",
    )
    sheet: str | None = Field(None, description="Read the matrix from this sheet of the workbook.")
    keep_samples: Texts = Field(
        [], description="Keep this sample although it looks broken. You can repeat this option."
    )


class SampleOptions(Options):
    """Add traits to the samples of a data set."""

    sheet: SampleFile = Field(description="Read the traits from this sample sheet or CLS file.")
    dataset: SourceName = Field(
        None, description="Add the traits to this data set. You need to name it only if the project has several."
    )


class ScoresOptions(SourceOptions):
    """Load any table with rows for genes, such as the results of DESeq2, MAGMA or MAGeCK, or drug targets."""

    file: ScoreTableFile = Field(
        description="Load this table. Each of its columns becomes a property of the genes, named NAME_COLUMN."
    )
    gene_column: str | None = Field(None, description="Read the genes from the column with this name or number.")
    columns: Texts = Field(
        [], description="Load only these columns. Give a name, a number or a pattern. You can repeat this option."
    )
    sheet: str | None = Field(None, description="Read this sheet, if the file is a workbook with several sheets.")
    replace: Annotated[bool, Mark.RESOLVED] = Field(False, description="Replace the stored scores that have this name.")
    cascade: Annotated[bool, Mark.RESOLVED] = Field(
        False, description="With --replace, also drop the runs that used the replaced scores."
    )
