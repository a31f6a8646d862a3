"""Parameters of `ingest go`."""

from pydantic import Field

from genetrellis.options.base import File, Options, SourceOptions, Texts


class EvidenceFilter(Options):
    evidence: Texts = Field(
        [],
        description="Keep only the annotations with these evidence codes or groups of codes, such as IDA,IMP or "
        "experimental.",
    )
    exclude_evidence: Texts = Field(
        [], description="Leave out the annotations with these evidence codes or groups of codes, such as IEA."
    )


class GoOptions(EvidenceFilter, SourceOptions):
    """Load the Gene Ontology with its annotations. Its terms then serve as gene sets."""

    obo: File = Field(description="Read the ontology from this file, usually go-basic.obo.")
    gaf: File = Field(
        description="Read the annotations from this file. It can be a GAF file, NCBI's gene2go, or a file with a "
        "gene and its GO identifiers on each line."
    )
