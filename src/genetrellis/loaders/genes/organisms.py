"""What files and publishers call each organism, and the refusal of identifiers that are plainly another's."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.errors import InputError
from genetrellis.loaders.genes.forms import ENSEMBL, OPEN_READING_FRAME, STRING, has_form
from genetrellis.loaders.text.column_names import name_key
from genetrellis.options.init import HUMAN

# STRING files baker's yeast under the species, and NCBI under the reference strain.
YEAST = (4932, 559292)

_REMEDY = (
    "Convert the genes with an ortholog table, "
    "or load them into a project of their own organism (genetrellis init --organism TAXON)."
)


class Organism(NamedTuple):
    name: str
    species: str
    kegg_code: str
    other_names: str  # such as the naming authority and Ensembl's gene prefix
    go_file: str = ""  # with ncbi_folder, known only for the organisms that `fetch` serves
    ncbi_folder: str = ""

    @property
    def names(self) -> list[str]:
        biomart_prefix = self.species[0] + self.species.partition("_")[2]
        return [self.name, self.species, self.kegg_code, biomart_prefix, *self.other_names.split()]


ORGANISMS = {
    9606: Organism("human", "Homo_sapiens", "hsa", "hgnc ensg", "HUMAN-uniprot", "Mammalia"),
    10090: Organism("mouse", "Mus_musculus", "mmu", "mouse_laboratory mgi ensmusg", "MOUSE-mod", "Mammalia"),
    10116: Organism(
        "rat", "Rattus_norvegicus", "rno", "norway_rat norway_rat_BN/NHsdMcwi rgd ensrnog", "RAT-mod", "Mammalia"
    ),
    7955: Organism("zebrafish", "Danio_rerio", "dre", "zfin ensdarg", "DANRE-mod", "Non-mammalian_vertebrates"),
    7227: Organism("fly", "Drosophila_melanogaster", "dme", "fruit_fly fbgn", "DROME-mod", "Invertebrates"),
    6239: Organism("worm", "Caenorhabditis_elegans", "cel", "wbgene", "CAEEL-mod", "Invertebrates"),
    4932: Organism("yeast", "Saccharomyces_cerevisiae", "sce", "sgd", "YEAST-mod", "Fungi"),
    3702: Organism("Arabidopsis", "Arabidopsis_thaliana", "ath", "", "ARATH-mod", "Plants"),
    9913: Organism("cow", "Bos_taurus", "bta", "cattle ensbtag"),
    9823: Organism("pig", "Sus_scrofa", "ssc", "enssscg"),
    9031: Organism("chicken", "Gallus_gallus", "gga", "ensgalg"),
}
_TAXA = {name_key(name): taxon for taxon, organism in ORGANISMS.items() for name in organism.names}


def taxa_of(organism: int) -> tuple[int, ...]:
    """The taxon numbers under which publishers file this organism."""
    return YEAST if organism in YEAST else (organism,)


def refuse_foreign_case(texts: pa.Array, exact: np.ndarray, mended: np.ndarray, organism: int) -> None:
    """Raise if most symbols fit only once their case is changed, as `Top2a` does in a human project."""
    if organism in YEAST or mended.sum() < 2:  # Cdc28 is how yeast's own proteins are written
        return
    changed = texts.filter(mended)
    careless = has_form(changed, f"[^A-Z]*|{OPEN_READING_FRAME}")
    foreign = changed.filter(~careless)
    if len(foreign) < 2 or len(foreign) <= exact.sum() + careless.sum():
        return
    likely = "mouse or rat" if organism == HUMAN else "another organism's"
    raise InputError(
        f"These look like {likely} symbols ({_examples(foreign)}), but the project's organism is {organism}: "
        f"{exact.sum():,} of {len(texts):,} ({exact.mean():.0%}) match as written, and {len(foreign):,} "
        f"more only in another letter case. Changing the case is not orthology. {_REMEDY}"
    )


def refuse_foreign_accessions(texts: pa.Array, ensembl_ids: pd.Series, organism: int) -> None:
    """Raise if most identifiers carry another organism's STRING or Ensembl prefix."""
    own_taxa = "|".join(map(str, taxa_of(organism)))
    foreign = has_form(texts, f"(?i:{STRING})") & ~has_form(texts, rf"(?:{own_taxa})\..*")
    if (first := ensembl_ids.first_valid_index()) is not None:
        example = ensembl_ids[first]
        species = example.rstrip("0123456789")[:-1] if example.startswith("ENS") else example
        own = pc.match_substring_regex(texts, rf"^\Q{species}\E[GTP]\d").to_numpy(zero_copy_only=False)
        foreign |= has_form(texts, f"{ENSEMBL}.*") & ~own
    if 2 * foreign.sum() > len(texts):
        raise InputError(
            f"{foreign.sum():,} of {len(texts):,} identifiers ({_examples(texts.filter(foreign))}) belong to "
            f"another organism than the project's, {organism}: at most {1 - foreign.mean():.0%} can match. "
            f"{_REMEDY}"
        )


def _examples(texts: pa.Array) -> str:
    return ", ".join(texts[:3].to_pylist())


def taxon_named(name: str) -> int | None:
    return int(name) if name.isdecimal() else _TAXA.get(name_key(name))


def is_other_organism(name: str, organism: int) -> bool:
    """Say whether a file that states this name is surely not of the organism."""
    taxon, own = taxon_named(name), taxa_of(organism)
    return any(known in ORGANISMS for known in own) if taxon is None else taxon not in own
