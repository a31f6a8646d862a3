"""Parameters of `ingest genesets`."""

from pydantic import Field

from genetrellis.options.base import OptionalPairs, SetFiles, SourceOptions


class GeneSetOptions(SourceOptions):
    """Load GMT, GMX or JSON files, set tables, KEGG's tables or gene lists as one collection of gene sets."""

    files: SetFiles = Field(min_length=1, description="Load these files as one collection.")
    set_column: str | None = Field(
        None, description="In a table, read the names of the sets from the column with this name or number."
    )
    gene_column: str | None = Field(
        None, description="In a table, read the genes from the column with this name or number."
    )
    sheet: str | None = Field(None, description="Read this sheet, if a workbook has several sheets.")
    orthologs: OptionalPairs = Field(
        None,
        description="Convert the sets of another organism with this table of orthologs. Each gene is replaced by "
        "all its orthologs.",
    )
