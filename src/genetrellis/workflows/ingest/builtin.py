"""`ingest builtin`: the shipped files, through the ordinary loaders."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

from genetrellis.errors import InputError
from genetrellis.loaders import shipped
from genetrellis.loaders.genes import forms
from genetrellis.loaders.genes.catalogue import shipped_catalogue
from genetrellis.loaders.genes.identifiers import Catalogue, Resolution
from genetrellis.options.genesets import GeneSetOptions
from genetrellis.options.go import GoOptions
from genetrellis.options.init import HUMAN, BuiltinOptions
from genetrellis.options.network import NetworkOptions
from genetrellis.queries.genes import pull_symbols
from genetrellis.workflows.ingest.genesets import collection_source
from genetrellis.workflows.ingest.go import ontology_source
from genetrellis.workflows.ingest.network import network_source
from genetrellis.workflows.store.sources import Source, project_catalogue
from genetrellis.workflows.store.workspace import Workspace
from genetrellis.workflows.wording import listing


class _Resource(NamedTuple):
    release: str
    credit: str
    for_other_organisms: str


_OTHER_SETS = (
    "Use `genetrellis fetch go` or `genetrellis fetch kegg`, "
    "or load a file of gene sets with `genetrellis ingest genesets` and --orthologs."
)
_RESOURCES = {
    "string": _Resource(
        "STRING v12.0 at a combined score of 0.8 or more",
        "STRING Consortium, CC BY 4.0",
        "Download its network with `genetrellis fetch string`.",
    ),
    "go": _Resource(
        "Gene Ontology of 2022-07-01",
        "Gene Ontology Consortium, CC BY 4.0",
        "Download its annotations with `genetrellis fetch go`.",
    ),
    "reactome": _Resource("Reactome of April 2024", "Reactome, CC0", _OTHER_SETS),
    "hallmark": _Resource("hallmarks of MSigDB 7.5.1", "Broad Institute, CC BY 4.0", _OTHER_SETS),
}
_ORTHOLOG_CREDIT = "HGNC's HCOP of 2022, CC0"
_SIZES = {"Network": ("genes", "edges"), "Ontology": ("terms", "genes"), "Collection": ("sets", "genes")}


def prepare(workspace: Workspace, options: BuiltinOptions) -> Source:
    project = project_catalogue(workspace)
    source = shipped_source(options, project)
    if project.genes.empty:
        _refuse_accessions(workspace, project.organism)
    return source


def shipped_source(options: BuiltinOptions, project: Catalogue) -> Source:
    release, credit, remedy = _RESOURCES[options.resource]
    if project.organism not in shipped.CATALOGUES:
        raise InputError(
            f"The shipped data is for human and mouse, and the project's organism is {project.organism}. {remedy}"
        )
    source = _read(options, _ForShippedSymbols(project))
    sizes = ", ".join(f"{source.properties[what]:,} {what}" for what in _SIZES[source.kind])
    summary = f"{sizes}; {release} ({credit})"
    if shipped.ORTHOLOGS in source.files:
        summary += f"; carried over from human genes to their mouse orthologs ({_ORTHOLOG_CREDIT})"
    properties = {"release": release, **source.properties, "credit": credit}
    return replace(source, format="builtin", summary=summary, properties=properties)


def _read(options: BuiltinOptions, catalogue: Catalogue) -> Source:
    name, organism = options.name, catalogue.organism
    orthologs = None if organism == HUMAN else shipped.ORTHOLOGS
    if options.resource == "string":
        return network_source(NetworkOptions.checked(name=name, file=shipped.NETWORKS[organism]), catalogue)
    if options.resource == "go":
        given = options.model_dump(exclude={"resource"})
        go = GoOptions.checked(obo=shipped.GO_TERMS, gaf=shipped.GO_ANNOTATIONS, **given)
        return ontology_source(go, catalogue, orthologs)
    file = shipped.REACTOME if options.resource == "reactome" else shipped.HALLMARKS
    return collection_source(GeneSetOptions.checked(name=name, files=file, orthologs=orthologs), catalogue)


def _refuse_accessions(workspace: Workspace, organism: int) -> None:
    """Without a catalogue, the shipped symbols cannot meet genes that were loaded by their accessions."""
    with workspace.open() as project:
        genes = pull_symbols(project.graph).index
    accessions = genes[forms.has_form(pa.array(genes.str.upper(), pa.large_string()), forms.ACCESSION)]
    if 2 * len(accessions) > len(genes):
        raise InputError(
            f"The shipped data names genes by symbol. This project has no gene catalogue, so it cannot join symbols to "
            f"its genes, which are named like {listing(accessions, 3)}. Load your files into a new project that has a "
            f"catalogue, made with `genetrellis init --organism {organism}` or `genetrellis fetch genes`."
        )


class _ForShippedSymbols(Catalogue):
    """A project's own catalogue may name a gene otherwise than the shipped files do. Its accessions still agree."""

    def __init__(self, project: Catalogue) -> None:
        super().__init__(project.genes, project.organism)
        self._renamed: dict[str, str] = {}
        if not self.genes.empty:
            ours = shipped_catalogue(self.organism)
            # Entrez comes last, so it decides.
            for accession in ("ensembl", "entrez"):
                pairs = _identified(ours, accession).merge(_identified(self.genes, accession), on=accession)
                self._renamed |= dict(zip(pairs["symbol_x"].tolist(), pairs["symbol_y"].tolist(), strict=True))

    def resolve(self, identifiers: Sequence[str], names: Mapping[str, str] | None = None) -> Resolution:
        own = self._renamed.get
        own_names = {identifier: own(symbol, symbol) for identifier, symbol in (names or {}).items()}
        return super().resolve([own(symbol, symbol) for symbol in identifiers], own_names)


def _identified(genes: pd.DataFrame, accession: str) -> pd.DataFrame:
    return genes[["symbol", accession]].dropna().astype("str").drop_duplicates(accession, keep=False)
