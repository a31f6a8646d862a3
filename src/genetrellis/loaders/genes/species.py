"""The names by which files state their organism."""

from genetrellis.loaders.genes.organisms import taxa_of
from genetrellis.loaders.text.column_names import name_key

# Latin and common names, KEGG's code, BioMart's prefix, the naming authority and Ensembl's gene prefix.
_NAMES = {
    9606: "homosapiens human hsa hsapiens hgnc ensg",
    10090: "musmusculus mouse mouselaboratory mmu mmusculus mgi ensmusg",
    10116: "rattusnorvegicus rat norwayrat norwayratbnnhsdmcwi rno rnorvegicus rgd ensrnog",
    7955: "daniorerio zebrafish dre drerio zfin ensdarg",
    7227: "drosophilamelanogaster fruitfly fly dme dmelanogaster fbgn",
    6239: "caenorhabditiselegans worm cel celegans wbgene",
    4932: "saccharomycescerevisiae yeast sce scerevisiae sgd",
    3702: "arabidopsisthaliana arabidopsis ath athaliana",
    9913: "bostaurus cow cattle bta btaurus ensbtag",
    9823: "susscrofa pig ssc sscrofa enssscg",
    9031: "gallusgallus chicken gga ggallus ensgalg",
}
_TAXA = {name: taxon for taxon, names in _NAMES.items() for name in names.split()}


def taxon_named(name: str) -> int | None:
    return int(name) if name.isdecimal() else _TAXA.get(name_key(name))


def is_other_organism(name: str, organism: int) -> bool:
    """Say whether a file that states this name is surely not of the organism."""
    taxon, own = taxon_named(name), taxa_of(organism)
    return any(known in _NAMES for known in own) if taxon is None else taxon not in own
