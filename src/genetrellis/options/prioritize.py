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

    each_set: bool = Field(False, description="Rank for each set of seeds on its own, such as those of --keyword.")
    method: Literal["overlap", "diffusion", "supervised", "consensus"] = Field(
        "consensus", description="How genes are scored. The consensus is the most accurate; overlap is the paper's."
    )
    validation: bool = Field(
        False,
        alias="validate",
        description="Hide seeds fold by fold to compare the methods, and give each candidate a p-value.",
    )
    folds: int = Field(5, ge=2, description="Folds of --validate.")
    permutations: int | None = Field(
        None,
        ge=0,
        le=1_000_000,
        description="Random seed sets for the p-values. With --validate, 1,000, or 200 for the consensus.",
    )
    edge_scores: bool = Field(True, description="Weigh edges by their scores, in the methods other than overlap.")
    weights: OptionalRanks = Field(
        None, description="Weigh the seeds by a run, a source of scores or a file. Alone, it also gives the seeds."
    )
    column: str | None = Field(None, description="The column of --weights, such as log2fc or p.")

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

    seeds: Genes = Field([], description=f"Seed genes: {GENES_HELP}. Repeat to join several.")
    keyword: Annotated[Texts, Mark.RESOLVED] = Field(
        [], description="Take as seeds the genes of every set with a word that starts so in its name. Repeatable."
    )
    collection: SourceNames = Field([], description="Take sets from this collection only. Repeatable.")
    network: SourceName = Field(None, description="The network, if the project has several.")
    candidates: Genes = Field([], description=f"Count only these genes as candidates: {GENES_HELP}.")
    engine: Annotated[Engine, Mark.RESOLVED] = Field(
        "auto", description="Compute the overlap in Cypher or in Python. Without --method, either chooses the overlap."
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

    candidates: Genes = Field([], description="Count only these genes as candidates.")
    gene_column: Texts = Field([], description="A table's two columns of genes, or the attribute of a graph's nodes.")
    score_column: str | None = Field(None, description="The column or attribute of the edges' scores, or none.")
