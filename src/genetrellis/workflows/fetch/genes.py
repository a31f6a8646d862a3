"""`fetch genes`: NCBI's gene_info."""

import logging
from pathlib import Path
from typing import BinaryIO

from isal import igzip

from genetrellis.errors import InputError
from genetrellis.options.fetch import GeneInfoOptions
from genetrellis.workflows.fetch.organisms import ORGANISMS, Target, species_taxon
from genetrellis.workflows.fetch.site import Site, derive

log = logging.getLogger(__name__)

SITE = Site(
    "ncbi_gene",
    "https://ftp.ncbi.nlm.nih.gov/gene/DATA",
    "NCBI Gene needs no licence, as NCBI does not restrict its use: https://www.ncbi.nlm.nih.gov/home/about/policies/",
)


def catalogue(target: Target, options: GeneInfoOptions) -> tuple[Path, int]:
    taxon = options.organism or target.taxon
    SITE.announce()
    if organism := ORGANISMS.get(species_taxon(taxon)):
        return SITE.get(f"GENE_INFO/{organism.ncbi_folder}/{organism.species}.gene_info.gz", options.refresh), taxon
    log.info("The genes of organism %d are taken from NCBI's file of all organisms, which is over 1 GB.", taxon)
    everything = SITE.get("gene_info.gz", options.refresh)
    return derive(everything, f"{taxon}.gene_info", lambda file: _copy_rows(everything, taxon, file)), taxon


def _copy_rows(everything: Path, taxon: int, file: BinaryIO) -> None:
    start = f"{taxon}\t".encode()
    with igzip.open(everything) as lines:
        header = lines.readline()
        rows = [line for line in lines if line.startswith(start)]
    if not rows:
        raise InputError(
            f"NCBI lists no gene of organism {taxon}. Check --organism. NCBI lists some species under the identifier "
            "of a strain."
        )
    file.writelines([header, *rows])
