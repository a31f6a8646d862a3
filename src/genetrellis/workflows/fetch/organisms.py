"""The organism that files are fetched for."""

from dataclasses import dataclass

from genetrellis.errors import InputError
from genetrellis.loaders.genes import organisms
from genetrellis.loaders.genes.organisms import Organism, taxa_of

ORGANISMS = {taxon: organism for taxon, organism in organisms.ORGANISMS.items() if organism.go_file}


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
