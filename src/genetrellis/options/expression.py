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
        None, description="Overrides the recognised scale. In intensities, 0 means missing."
    )
    normalise: Literal["auto", "median", "none"] = Field(
        "auto", description="Between samples. auto uses the median ratio for linear data and intensities, not for logs."
    )


class ExpressionOptions(ValueOptions, SourceOptions):
    """Load expression data: a matrix, GCT, a GEO file, h5ad, or one file of counts for each sample."""

    files: MatrixFiles = Field(min_length=1, description="The matrix, or the samples' files.")
    samples: OptionalSamples = Field(None, description="A sample sheet or CLS file with the samples' traits.")
    probes: OptionalPairs = Field(None, description="A table from probes, transcripts or accessions to genes.")
    gene_column: str | None = Field(None, description="The column of a matrix that holds the genes.")
    columns: Texts = Field(
        [], description="The samples' columns, by name or by a pattern such as 'LFQ *'. '!NAME' leaves one out."
    )
    sheet: str | None = Field(None, description="The sheet of a workbook that holds the matrix.")
    keep_samples: Texts = Field([], description="Keep this sample although it looks broken.")


class SampleOptions(Options):
    """Add traits to the samples of a data set."""

    sheet: SampleFile = Field(description="A sample sheet or CLS file.")
    dataset: SourceName = Field(None, description="The data set, if the project has several.")


class ScoresOptions(SourceOptions):
    """Load any table with rows for genes, such as the results of DESeq2, MAGMA or MAGeCK, or drug targets."""

    file: ScoreTableFile = Field(description="The table. Each of its columns becomes the genes' property NAME_COLUMN.")
    gene_column: str | None = Field(None, description="The column that holds the genes, by name or number.")
    columns: Texts = Field([], description="Load only these columns: a name, a number or a pattern. Repeatable.")
    sheet: str | None = Field(None, description="The sheet, if the file is a workbook with several.")
    replace: Annotated[bool, Mark.RESOLVED] = Field(False, description="Replace the scores of this name.")
    cascade: Annotated[bool, Mark.RESOLVED] = Field(
        False, description="With --replace, also drop the runs that used the replaced scores."
    )
