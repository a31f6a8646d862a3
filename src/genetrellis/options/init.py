"""Parameters of `init` and `ingest builtin`, which start a project without downloads."""

import os
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from genetrellis.options.base import Accepts, Mark, Name, Options, SourceOptions
from genetrellis.options.go import EvidenceFilter

HUMAN = 9606
MOUSE = 10090
_AS_TEXT = BeforeValidator(lambda value: os.fspath(value) if isinstance(value, os.PathLike) else value)


class InitOptions(Options):
    """Create a project, or connect to the project on a server."""

    organism: int = Field(
        HUMAN,
        gt=0,
        description="Give the organism by its NCBI taxonomy identifier, such as 9606 for human or 10090 for mouse.",
    )
    genes: Annotated[str | None, _AS_TEXT, Accepts("AnyPath | None")] = Field(
        None,
        description="Read the gene catalogue from this HGNC or NCBI gene_info file. With 'none', identifiers are "
        "used as they are written. By default, human and mouse projects get a shipped catalogue, and others get "
        "none.",
    )
    uri: str | None = Field(
        None,
        description="Use the Neo4j server at this address instead of a local one. The login is read from the "
        "environment variables NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE.",
    )


class BuiltinOptions(EvidenceFilter, SourceOptions):
    """Load a network or gene sets that come with genetrellis, for a human or mouse project."""

    resource: Annotated[Literal["string", "go", "reactome", "hallmark"], Mark.POSITIONAL] = Field(
        description="Choose what to load: string (STRING's network), go (the Gene Ontology), reactome "
        "(Reactome's pathways) or hallmark (MSigDB's hallmarks)."
    )
    name: Annotated[Name, Accepts("str | None")] = Field(
        None,  # type: ignore[assignment]
        description="Store the source under this name. The default is string, go, reactome or hallmark.",
    )

    @model_validator(mode="before")
    @classmethod
    def _name_after_resource(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Each stands for the other, so that [sources.go] in a study needs no more than its command."""
        resource = str(values.get("resource", values.get("name", ""))).strip().lower()
        if resource not in get_args(cls.model_fields["resource"].annotation):
            return values
        return {**values, "resource": resource, "name": resource if values.get("name") is None else values["name"]}

    @model_validator(mode="after")
    def _evidence_is_of_go(self) -> Self:
        if self.resource != "go" and (self.evidence or self.exclude_evidence):
            raise ValueError(
                f"Only go has evidence codes. For {self.resource}, leave out --evidence and --exclude-evidence."
            )
        return self
