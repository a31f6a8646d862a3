"""Parameters of `ingest network`."""

from pydantic import Field

from genetrellis.options.base import NetworkFile, OptionalPairs, OptionalTable, SourceOptions, Texts


class NetworkOptions(SourceOptions):
    """Load a network from STRING, BioGRID, PSI-MITAB, SIF, GraphML, CX2 or any edge list."""

    file: NetworkFile = Field(description="Load the network in this file.")
    gene_column: Texts = Field(
        [],
        description="Read genes from the column with this name or number. Name two columns, one for each "
        "partner. For GraphML or CX2, name one attribute of the nodes.",
    )
    score_column: str | None = Field(
        None,
        description="Read the scores from the column with this name or number, or give 'none' to load no scores. "
        "A higher score means a stronger edge.",
    )
    sheet: str | None = Field(None, description="Read this sheet, if the file is a workbook with several sheets.")
    orthologs: OptionalPairs = Field(
        None,
        description="Convert the network of another organism with this table of orthologs. Each gene is replaced "
        "by all its orthologs.",
    )
    names: OptionalTable = Field(
        None,
        description="Map STRING's proteins to genes with this protein.info or protein.aliases file. A "
        "protein.info file in the same folder as the network is found automatically.",
    )
    min_score: float | None = Field(
        None, description="Keep only the edges with at least this score. For STRING, 0.7 and 700 mean the same."
    )
    top_share: float | None = Field(
        None,
        gt=0,
        le=1,
        description="Keep only this share of the edges, taking those with the highest scores. For example, 0.1 keeps "
        "a tenth.",
    )
    channel: Texts = Field(
        [],
        description="Compute the score from only these evidence channels of STRING, such as "
        "experimental,database. You can repeat this option.",
    )
    genetic: bool = Field(False, description="Also keep the genetic interactions of a BioGRID or PSI-MITAB file.")
