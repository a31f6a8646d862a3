"""What the publishers call each organism."""

from dataclasses import dataclass

from genetrellis.errors import InputError
from genetrellis.loaders.genes.organisms import taxa_of


@dataclass(frozen=True)
class Organism:
    name: str
    species: str
    go_file: str
    kegg_code: str
    ncbi_folder: str


ORGANISMS = {
    9606: Organism("human", "Homo_sapiens", "HUMAN-uniprot", "hsa", "Mammalia"),
    10090: Organism("mouse", "Mus_musculus", "MOUSE-mod", "mmu", "Mammalia"),
    10116: Organism("rat", "Rattus_norvegicus", "RAT-mod", "rno", "Mammalia"),
    7955: Organism("zebrafish", "Danio_rerio", "DANRE-mod", "dre", "Non-mammalian_vertebrates"),
    7227: Organism("fly", "Drosophila_melanogaster", "DROME-mod", "dme", "Invertebrates"),
    6239: Organism("worm", "Caenorhabditis_elegans", "CAEEL-mod", "cel", "Invertebrates"),
    4932: Organism("yeast", "Saccharomyces_cerevisiae", "YEAST-mod", "sce", "Fungi"),
    3702: Organism("Arabidopsis", "Arabidopsis_thaliana", "ARATH-mod", "ath", "Plants"),
}


def species_taxon(taxon: int) -> int:
    return taxa_of(taxon)[0]


@dataclass(frozen=True)
class Target:
    """The project that the files are for."""

    taxon: int
    has_catalogue: bool

    def organism(self, publisher: str, kind: str) -> Organism:
        if (found := ORGANISMS.get(species_taxon(self.taxon))) is None:
            known = ", ".join(f"{organism.name} ({taxon})" for taxon, organism in ORGANISMS.items())
            raise InputError(
                f"The project's organism is {self.taxon}, and fetch knows {publisher}'s files only for {known}. "
                f"If {publisher} covers yours, download its files and load them with `genetrellis ingest {kind}`."
            )
        return found
