"""Parameters of `ingest network`."""

from pydantic import Field

from genetrellis.options.base import NetworkFile, OptionalPairs, OptionalTable, SourceOptions, Texts


class NetworkOptions(SourceOptions):
    """Load a network from STRING, BioGRID, PSI-MITAB, SIF, GraphML, CX2 or any edge list."""

    file: NetworkFile = Field(description="The network's file.")
    gene_column: Texts = Field(
        [],
        description="A column of genes, by name or number. Give it twice; for GraphML or CX2, once.",
    )
    score_column: str | None = Field(
        None, description="The column of scores, by name or number, or none. A higher score is a stronger edge."
    )
    sheet: str | None = Field(None, description="The sheet, if the file is a workbook with several.")
    orthologs: OptionalPairs = Field(
        None,
        description="Ortholog table for a network of another organism. Each gene is replaced by all its orthologs.",
    )
    names: OptionalTable = Field(
        None, description="STRING's protein.info (found if beside the file) or protein.aliases."
    )
    min_score: float | None = Field(None, description="Keep edges with at least this score: 0.7 or 700.")
    top_share: float | None = Field(None, gt=0, le=1, description="Keep this best-scoring share of the edges: 0.1.")
    channel: Texts = Field(
        [], description="Score by these of STRING's evidence channels only: experimental,database. Repeatable."
    )
    genetic: bool = Field(False, description="Also keep the genetic interactions of a BioGRID or PSI-MITAB file.")
