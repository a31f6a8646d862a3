"""Parameters of `analyze gsea`."""

from pydantic import Field

from genetrellis.options.base import GeneTableOptions, RandomOptions, Ranks, RunOptions, SourceNames


class RankingTestOptions(RandomOptions):
    """What the method itself takes, with or without a database."""

    column: str | None = Field(None, description="The column that ranks the genes, such as t_2 for a second contrast.")
    min_size: int = Field(15, ge=1, description="Test sets with at least this many genes in the ranking.")
    max_size: int = Field(500, ge=1, description="Test sets with at most this many.")
    weight: float = Field(1, ge=0, le=4, description="The power of the scores in the running sum; 0 ignores them.")
    permutations: int = Field(2000, ge=100, le=100_000, description="Plain random sets; lower p-values are refined.")
    rotations: int = Field(
        10_000,
        ge=0,
        le=10_000_000,
        description="0 tests a de run's ranking alone, without its samples. All other numbers give the same result.",
    )
    padj: float = Field(0.05, gt=0, le=1, description="A set is enriched below this adjusted p.")


class GseaOptions(RankingTestOptions, GeneTableOptions, RunOptions):
    """Find the gene sets that gather at either end of a ranking."""

    ranks: Ranks = Field(description="A run, or a file of genes and scores.")
    collection: SourceNames = Field([], description="Test only this collection, such as go.bp. Repeatable.")


class GseaInMemoryOptions(GeneTableOptions, RankingTestOptions):
    """Without a project, the ranking and the sets are arguments."""
