"""Parameters of `analyze subnetwork`."""

from typing import Literal

from pydantic import Field

from genetrellis.options.base import GeneTableOptions, RandomOptions, Ranks, RunOptions, SourceName, SourceNames, Texts

SMALLEST_SUBNETWORK = 3
Strong = Literal["high", "low", "signed"]


class SearchOptions(RandomOptions):
    """What the method itself takes, with or without a database."""

    column: str | None = Field(
        None, description="Read the scores from this column, such as t_2 for the second contrast of a de run."
    )
    strong: Strong | None = Field(
        None,
        description="Say which scores are strong, if the name of the column does not: high values, low values "
        "(as for p-values and ranks), or signed values that are far from 0.",
    )
    max_size: int = Field(
        100, ge=SMALLEST_SUBNETWORK, le=500, description="A subnetwork can have at most this many genes."
    )
    max_subnetworks: int = Field(20, ge=1, le=1000, description="Stop after this many subnetworks.")
    padj: float = Field(0.05, gt=0, le=1, description="Keep the subnetworks whose adjusted p-value is at most this.")
    permutations: int = Field(
        256,
        ge=100,
        le=100_000,
        description="Permute the scores this many times. The p-values can be smaller than 1 divided by this number.",
    )
    edge_scores: bool = Field(True, description="Weight the edges by their scores.")


class SubnetworkOptions(SearchOptions, GeneTableOptions, RunOptions):
    """Find connected groups of genes with strong scores in a network."""

    scores: Ranks = Field(
        description="Take the scores from this run (such as a de run), source of scores, or file of genes and scores."
    )
    network: SourceName = Field(
        None, description="Use this network. You need to name it only if the project has several."
    )
    collection: SourceNames = Field(
        [], description="Name the subnetworks only after gene sets of this collection. You can repeat this option."
    )


class SubnetworkInMemoryOptions(GeneTableOptions, SearchOptions):
    """Without a project, the network and the scores are arguments."""

    network_gene_column: Texts = Field(
        [],
        description="Name the two columns of genes in the network's table, or the attribute that holds the genes "
        "in a graph.",
    )
    network_score_column: str | None = Field(
        None, description="Read the scores of the edges from this column or attribute, or give 'none' to use no scores."
    )
