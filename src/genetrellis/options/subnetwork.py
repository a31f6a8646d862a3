"""Parameters of `analyze subnetwork`."""

from typing import Literal

from pydantic import Field

from genetrellis.options.base import GeneTableOptions, RandomOptions, Ranks, RunOptions, SourceName, SourceNames, Texts

SMALLEST_SUBNETWORK = 3
Strong = Literal["high", "low", "signed"]


class SearchOptions(RandomOptions):
    """What the method itself takes, with or without a database."""

    column: str | None = Field(None, description="The column of the scores, such as t_2 for a second contrast.")
    strong: Strong | None = Field(
        None,
        description="Which scores are strong, where the column's name does not say: high ones, low ones (p-values, "
        "ranks), or signed ones far from 0.",
    )
    max_size: int = Field(100, ge=SMALLEST_SUBNETWORK, le=500, description="The most genes in one subnetwork.")
    max_subnetworks: int = Field(20, ge=1, le=1000, description="Stop after this many subnetworks.")
    padj: float = Field(0.05, gt=0, le=1, description="Keep the subnetworks up to this adjusted p.")
    permutations: int = Field(
        256, ge=100, le=100_000, description="Shuffles of the scores. Their number sets no lower limit to p."
    )
    edge_scores: bool = Field(True, description="Weigh edges by their scores.")


class SubnetworkOptions(SearchOptions, GeneTableOptions, RunOptions):
    """Find connected groups of genes with strong scores in a network."""

    scores: Ranks = Field(description="A run such as one of de, a source of scores, or a file of genes and scores.")
    network: SourceName = Field(None, description="The network, if the project has several.")
    collection: SourceNames = Field([], description="Name the subnetworks by this collection's sets only. Repeatable.")


class SubnetworkInMemoryOptions(GeneTableOptions, SearchOptions):
    """Without a project, the network and the scores are arguments."""

    network_gene_column: Texts = Field(
        [], description="The network's two columns of genes, or the attribute of a graph's nodes."
    )
    network_score_column: str | None = Field(None, description="The column or attribute of the edges' scores, or none.")
