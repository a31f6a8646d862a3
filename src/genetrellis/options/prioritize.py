"""Parameters of `analyze prioritize`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from genetrellis.options.base import (
    GENES_HELP,
    Genes,
    GeneTableOptions,
    Mark,
    OptionalRanks,
    RandomOptions,
    RunOptions,
    SourceName,
    SourceNames,
    Texts,
)

Engine = Literal["auto", "cypher", "native"]


class RankingOptions(RandomOptions):
    """What the method itself takes, with or without a database."""

    each_set: bool = Field(
        False, description="Make a separate ranking for each gene set of seeds, such as each set that --keyword finds."
    )
    method: Literal["overlap", "diffusion", "supervised", "consensus"] = Field(
        "consensus",
        description="Score the genes by this method. The consensus is the most accurate, and overlap is the "
        "method of the paper.",
    )
    validation: bool = Field(
        False,
        alias="validate",
        description="Compare the methods by cross-validation of the seeds, and give each candidate a p-value.",
    )
    folds: int = Field(5, ge=2, description="Split the seeds into this many folds for --validate.")
    permutations: int | None = Field(
        None,
        ge=0,
        le=1_000_000,
        description="Compute p-values from this many random sets of seeds. With --validate, the default is "
        "1,000, or 200 for the consensus.",
    )
    edge_scores: bool = Field(
        True, description="Weight the edges by their scores. This does not apply to the overlap method."
    )
    weights: OptionalRanks = Field(
        None,
        description="Weight the seeds by the values of this run, source of scores or file. If you give no seeds, "
        "they are taken from it too.",
    )
    column: str | None = Field(None, description="Read --weights from this column, such as log2fc or p.")

    @model_validator(mode="after")
    def _weights_fit(self) -> Self:
        if self.weights and self.each_set:
            raise ValueError("--weights is for one list of seeds, and --each-set has many. Leave one of them out.")
        if self.column and not self.weights:
            raise ValueError("--column names a column of --weights. Add --weights, or leave it out.")
        return self

    @property
    def draws(self) -> int:
        if self.permutations is not None:
            return self.permutations
        return 0 if self.each_set or not self.validation else 200 if self.method == "consensus" else 1000

    @property
    def overlap_alone(self) -> bool:
        return self.method == "overlap" and not self.validation and not self.draws

    @property
    def weighs_edges(self) -> bool:
        return self.edge_scores and (self.method != "overlap" or self.validation)


class PrioritizeOptions(GeneTableOptions, RankingOptions, RunOptions):
    """Rank the genes of a network by their closeness to seed genes."""

    seeds: Genes = Field(
        [], description=f"Start from these known genes, called seeds. Give {GENES_HELP}. You can repeat this option."
    )
    keyword: Annotated[Texts, Mark.RESOLVED] = Field(
        [],
        description="Take as seeds the genes of every gene set whose name has a word that starts with this text. "
        "You can repeat this option.",
    )
    collection: SourceNames = Field(
        [], description="Take the gene sets only from this collection. You can repeat this option."
    )
    network: SourceName = Field(
        None, description="Use this network. You need to name it only if the project has several."
    )
    candidates: Genes = Field([], description=f"Allow only these genes as candidates. Give {GENES_HELP}.")
    engine: Annotated[Engine, Mark.RESOLVED] = Field(
        "auto",
        description="Compute the overlap in the database (cypher) or in Python (native). If you name one of "
        "these and no --method, the overlap method is used.",
    )

    @model_validator(mode="before")
    @classmethod
    def _engines_are_the_overlaps(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {"method": "overlap", **values} if values.get("engine") in ("cypher", "native") else values

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.each_set and self.seeds:
            raise ValueError("--each-set takes its seeds from --collection or --keyword. Leave out --seeds.")
        if not (self.seeds or self.keyword or self.each_set or self.weights):
            raise ValueError("There are no seeds. Give --seeds GENES, --keyword TEXT, --weights or --each-set.")
        if (self.gene_column or self.sheet) and not self.weights:
            raise ValueError("--gene-column and --sheet are for the file of --weights. Leave them out.")
        if self.engine == "cypher" and not self.overlap_alone:
            raise ValueError("Cypher computes the overlap alone, without validation. Leave out --engine.")
        return self


class PrioritizeInMemoryOptions(RankingOptions):
    """Without a project, the network and the seeds are arguments."""

    candidates: Genes = Field([], description="Allow only these genes as candidates.")
    gene_column: Texts = Field(
        [], description="Name the two columns of genes in a table, or the attribute that holds the genes in a graph."
    )
    score_column: str | None = Field(
        None, description="Read the scores of the edges from this column or attribute, or give 'none' to use no scores."
    )
