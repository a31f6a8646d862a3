"""Parameters of `ingest expression` and `ingest samples`."""

from typing import Literal

from pydantic import Field

from genetrellis.options.base import (
    MatrixFiles,
    OptionalPairs,
    OptionalSamples,
    Options,
    SampleFile,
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
