"""Parameters of `analyze gsea`."""

from pydantic import Field

from genetrellis.options.base import GeneTableOptions, RandomOptions, Ranks, RunOptions, SourceNames


class RankingTestOptions(RandomOptions):
    """What the method itself takes, with or without a database."""

    column: str | None = Field(
        None, description="Rank the genes by this column, such as t_2 for the second contrast of a de run."
    )
    min_size: int = Field(15, ge=1, description="Test only the sets that have at least this many genes in the ranking.")
    max_size: int = Field(500, ge=1, description="Test only the sets that have at most this many genes in the ranking.")
    weight: float = Field(
        1,
        ge=0,
        le=4,
        description="Raise the scores to this power in the running sum. With 0, only the order of the genes counts.",
    )
    permutations: int = Field(
        2000,
        ge=100,
        le=100_000,
        description="Compare each set with this many random sets. Smaller p-values are estimated by the multilevel "
        "method.",
    )
    rotations: int = Field(
        10_000,
        ge=0,
        le=10_000_000,
        description="Give 0 to test only the ranking of a de run, without the test against its samples. All "
        "other numbers give the same result.",
    )
    padj: float = Field(0.05, gt=0, le=1, description="Call a set enriched if its adjusted p-value is below this.")


class GseaOptions(RankingTestOptions, GeneTableOptions, RunOptions):
    """Find the gene sets that are enriched at the top or the bottom of a ranking of genes (GSEA)."""

    ranks: Ranks = Field(description="Rank the genes by this run, source of scores, or file of genes and scores.")
    collection: SourceNames = Field(
        [], description="Test only this collection, such as go.bp. You can repeat this option."
    )


class GseaInMemoryOptions(GeneTableOptions, RankingTestOptions):
    """Without a project, the ranking and the sets are arguments."""
