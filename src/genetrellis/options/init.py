"""Parameters of `init`."""

import os
from typing import Annotated

from pydantic import BeforeValidator, Field

from genetrellis.options.base import Accepts, Options

HUMAN = 9606
_AS_TEXT = BeforeValidator(lambda value: os.fspath(value) if isinstance(value, os.PathLike) else value)


class InitOptions(Options):
    """Create a project, or join the one on a server."""

    organism: int = Field(HUMAN, gt=0, description="NCBI taxon id.")
    genes: Annotated[str | None, _AS_TEXT, Accepts("AnyPath | None")] = Field(
        None,
        description="Gene catalogue: an HGNC or NCBI gene_info file, or 'none' for identifiers as written. "
        "Without it, human projects take the shipped catalogue and others none.",
    )
    uri: str | None = Field(
        None,
        description="Use this Neo4j server instead of a local one, "
        "with NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE.",
    )
