"""Parameters of `ingest genesets`."""

from pydantic import Field

from genetrellis.options.base import OptionalPairs, SetFiles, SourceOptions


class GeneSetOptions(SourceOptions):
    """Load GMT, GMX or JSON files, set tables, KEGG's tables or gene lists as one collection of gene sets."""

    files: SetFiles = Field(min_length=1, description="The files of the collection.")
    set_column: str | None = Field(None, description="In a table, the column of the sets' names: its name or number.")
    gene_column: str | None = Field(None, description="In a table, the column of the genes: its name or number.")
    sheet: str | None = Field(None, description="The sheet to read, if a workbook has several.")
    orthologs: OptionalPairs = Field(
        None, description="Ortholog table for sets of another organism. Each gene is replaced by all its orthologs."
    )
