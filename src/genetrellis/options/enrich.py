"""Parameters of `analyze enrich`."""

from pydantic import Field

from genetrellis.options.base import GENES_HELP, Genes, GeneTableOptions, Options, RunOptions, SourceNames


class ListTestOptions(Options):
    """What the method itself takes, with or without a database."""

    min_size: int = Field(
        10, ge=1, description="Test only the sets that have at least this many genes in the background."
    )
    max_size: int = Field(
        500, ge=1, description="Test only the sets that have at most this many genes in the background."
    )
    padj: float = Field(0.05, gt=0, le=1, description="Call a set enriched if its adjusted p-value is below this.")


class EnrichOptions(ListTestOptions, GeneTableOptions, RunOptions):
    """Find the gene sets that are over-represented in a list of genes."""

    genes: Genes = Field(
        min_length=1,
        description=f"Test these genes. Give {GENES_HELP}. From a whole table of results, the significant genes "
        "are taken.",
    )
    background: Genes = Field(
        [],
        description="Compare with these genes, which are all that could have been in your list, such as "
        "network:NAME or dataset:NAME. The default is the genes that a run or table in --genes tested, or else "
        "all genes of the collections.",
    )
    collection: SourceNames = Field(
        [], description="Test only this collection, such as go.bp. You can repeat this option."
    )


class EnrichInMemoryOptions(GeneTableOptions, ListTestOptions):
    """Without a project, the genes and the sets are arguments."""

    background: Genes = Field(
        [],
        description="Compare with these genes, which are all that could have been in your list. The default is "
        "the genes that a table in --genes tested, or else all genes of the sets.",
    )
