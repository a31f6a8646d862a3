"""The genes of the factors that motifs are named after, and the motifs' families."""

import re
from collections.abc import Sequence

import pandas as pd

from genetrellis.loaders import shipped
from genetrellis.loaders.genome.motifs import Motif
from genetrellis.queries.genes import existing_genes, uncatalogued_genes
from genetrellis.workflows.selection.gene_notation import match_identifiers
from genetrellis.workflows.store.inputs import Inputs


def factors_of(inputs: Inputs, motifs: Sequence[Motif]) -> list[list[str]]:
    """By name in any letter case, since a vertebrate motif serves all vertebrates. FOS::JUN has two.

    An alias counts only for a gene that JASPAR knows as a factor: HOMER also names motifs after elements, such as CRE.
    """
    parts = [_parts(motif.name) for motif in motifs]
    names = sorted({name for names in parts for name in names})
    titled = {name.capitalize(): name for name in names}
    genes = {titled.get(symbol, symbol): symbol for symbol in sorted(existing_genes(inputs.graph, [*names, *titled]))}
    if inputs.project.record.catalogue == "none":
        genes = {symbol.upper(): symbol for symbol in uncatalogued_genes(inputs.graph)} | genes
    elif all(name == symbol for name, symbol in genes.items()):
        known = {name for title in _jaspar()["name"] for name in _parts(title)}
        found = match_identifiers(inputs, [name for name in names if name not in genes and not name.isdecimal()])[0]
        genes |= {name: symbol for name, symbol in found.items() if symbol in known or name in known}
    return [list(dict.fromkeys(genes[name] for name in names if name in genes)) for names in parts]


def families_of(motifs: Sequence[Motif]) -> list[str | None]:
    """The file's own, or else that of JASPAR's motif of the same accession or name."""
    table = _jaspar().dropna()
    known = dict(zip([*table["name"].str.upper(), *table["motif"].str[:6]], [*table["family"]] * 2, strict=True))
    return [motif.family or known.get(motif.id[:6]) or known.get(motif.name.upper()) for motif in motifs]


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r"[:+]+", re.sub(r"\(.*|_HUMAN.*|_MOUSE.*", "", name.upper())) if part]


def _jaspar() -> pd.DataFrame:
    return pd.read_csv(shipped.MOTIF_FAMILIES, sep="\t")
