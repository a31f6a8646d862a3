"""Parameters of `analyze enrich`."""

from pydantic import Field

from genetrellis.options.base import GENES_HELP, Genes, GeneTableOptions, Options, RunOptions, SourceNames


class ListTestOptions(Options):
    """What the method itself takes, with or without a database."""

    min_size: int = Field(10, ge=1, description="Test sets with at least this many genes in the background.")
    max_size: int = Field(500, ge=1, description="Test sets with at most this many.")
    padj: float = Field(0.05, gt=0, le=1, description="A set is enriched below this adjusted p.")


class EnrichOptions(ListTestOptions, GeneTableOptions, RunOptions):
    """Find the gene sets that are over-represented in a list of genes."""

    genes: Genes = Field(
        min_length=1,
        description=f"The genes to test: {GENES_HELP}. A whole table of results gives its hits.",
    )
    background: Genes = Field(
        [],
        description="The genes that could have been picked, such as network:NAME or dataset:NAME. Without it, those "
        "that a run or table in --genes tested, or else all genes of the collections.",
    )
    collection: SourceNames = Field([], description="Test only this collection, such as go.bp. Repeatable.")


class EnrichInMemoryOptions(GeneTableOptions, ListTestOptions):
    """Without a project, the genes and the sets are arguments."""

    background: Genes = Field(
        [],
        description="The genes that could have been picked. Without it, those that a table in --genes tested, or else "
        "all genes of the sets.",
    )
