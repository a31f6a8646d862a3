"""Parameters of `ingest go`."""

from pydantic import Field

from genetrellis.options.base import File, Options, SourceOptions, Texts


class EvidenceFilter(Options):
    evidence: Texts = Field([], description="Keep only these evidence codes or groups: IDA,IMP or experimental.")
    exclude_evidence: Texts = Field([], description="Leave out these evidence codes or groups, such as IEA.")


class GoOptions(EvidenceFilter, SourceOptions):
    """Load the Gene Ontology with its annotations. Its terms then serve as gene sets."""

    obo: File = Field(description="The ontology: go-basic.obo.")
    gaf: File = Field(description="The annotations: a GAF, NCBI's gene2go, or on each line a gene and its GO ids.")
