"""Parameters of `fetch`, by the name of its command and of its module in `workflows.fetch`."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, create_model

from genetrellis.options.base import Mark, Options
from genetrellis.options.init import InitOptions
from genetrellis.options.sources import SOURCES

_Capitals = BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value)


class FetchOptions(Options):
    refresh: bool = Field(False, description="Download the files again, even if they are in the cache.")


class SourceFetchOptions(FetchOptions):
    kind: ClassVar[str]
    """The `ingest` command that loads the files."""

    name: Annotated[str | None, Mark.RESOLVED] = Field(
        None, description="Store the source under this name. By default it is named after the downloaded data."
    )


class StringOptions(SourceFetchOptions):
    """Download and load a STRING network."""

    kind = "network"
    links: Annotated[Literal["full", "physical", "detailed"], Mark.POSITIONAL] = Field(
        "full",
        description="Choose the interactions: 'full' (the default) has all associations, 'physical' has only "
        "physical ones, and 'detailed' has all with their evidence channels.",
    )
    release: str = Field("12.5", pattern=r"^\d+\.\d+$", description="Download this version of STRING.")


class BiogridOptions(SourceFetchOptions):
    """Download and load BioGRID's interactions."""

    kind = "network"
    release: str | None = Field(
        None,
        pattern=r"^\d+\.\d+\.\d+$",
        description="Download this release, such as 4.4.245. The default is the latest one.",
    )


class GoFetchOptions(SourceFetchOptions):
    """Download and load the current Gene Ontology with its annotations."""

    kind = "go"


class MsigdbOptions(SourceFetchOptions):
    """Download and load an MSigDB collection, for human or mouse."""

    kind = "genesets"
    collection: Annotated[str | None, Mark.POSITIONAL] = Field(
        None,
        pattern=r"^\w+([.:]\w+)*$",
        description="Download this collection, such as h, c2.cp or c5.go.bp, or for mouse mh, m2.cp or m5.go.bp. "
        "The default is the hallmarks.",
    )
    release: str = Field("2026.2", pattern=r"^\d+(\.\d+)+$", description="Download this version of MSigDB.")


class KeggOptions(SourceFetchOptions):
    """Download and load KEGG's pathways, which are for academic use only."""

    kind = "genesets"


class GeoOptions(SourceFetchOptions):
    """Download and load a GEO series or dataset, with its platform's annotation."""

    kind = "expression"
    accession: Annotated[str, _Capitals, Mark.POSITIONAL] = Field(
        pattern=r"^G(SE|DS)[0-9]+$",
        description="Download the series or dataset with this accession, such as GSE42568 or GDS507.",
    )
    platform: Annotated[str | None, _Capitals] = Field(
        None,
        pattern=r"^GPL[0-9]+$",
        description="Take the samples of this platform, such as GPL571. It is needed if the series has several "
        "platforms.",
    )


class HgncOptions(FetchOptions):
    """Download HGNC's human genes, and create the project with them as its catalogue."""

    uri: str | None = Field(None, description=InitOptions.model_fields["uri"].description)


class GeneInfoOptions(HgncOptions):
    """Download NCBI's genes of an organism, and create the project with them as its catalogue."""

    organism: int | None = Field(
        None,
        gt=0,
        description="Download the genes of the organism with this NCBI taxonomy identifier. The default is the "
        "project's organism, or else human.",
    )


def _with_ingest_options(model: type[SourceFetchOptions], *, without: str = "") -> type[Options]:
    """Adds the options of the `ingest` command, but for its files and those that do not apply."""
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for name, field in SOURCES[model.kind].model_fields.items()
        if name not in without.split() and name not in model.model_fields and Mark.POSITIONAL not in field.metadata
    }
    return create_model(model.__name__, __base__=model, __doc__=model.__doc__, **fields)


_FOR_OWN_TABLES = "gene_column score_column set_column sheet orthologs"
PUBLISHERS: dict[str, type[Options]] = {
    "string": _with_ingest_options(StringOptions, without=f"names genetic {_FOR_OWN_TABLES}"),
    "biogrid": _with_ingest_options(BiogridOptions, without=f"names channel min_score top_share {_FOR_OWN_TABLES}"),
    "go": _with_ingest_options(GoFetchOptions),
    "msigdb": _with_ingest_options(MsigdbOptions, without=_FOR_OWN_TABLES),
    "kegg": _with_ingest_options(KeggOptions, without=_FOR_OWN_TABLES),
    "geo": _with_ingest_options(GeoOptions, without=_FOR_OWN_TABLES),
    "hgnc": HgncOptions,
    "genes": GeneInfoOptions,
}
