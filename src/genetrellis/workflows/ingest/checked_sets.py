"""Read and check gene sets, with or without a project."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.identifiers import Catalogue, Resolution
from genetrellis.loaders.genes.organisms import is_other_organism
from genetrellis.loaders.genes.orthologs import carry_over, read_orthologs
from genetrellis.loaders.genesets.read import SetCollection, read_gene_sets
from genetrellis.loaders.genesets.set_file import SetColumns
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.options.genesets import GeneSetOptions
from genetrellis.workflows.ingest.organism import no_catalogue


@dataclass(frozen=True)
class CheckedSets:
    genes: np.ndarray
    """Sorted."""
    sets: pd.DataFrame
    """Columns name, description, file and, if any set has one, id."""
    members: list[np.ndarray]
    """For each set, the ascending positions of its genes."""
    listed: SetCollection
    resolution: Resolution
    counts: dict[str, int]


def checked_sets(options: GeneSetOptions, catalogue: Catalogue | None = None) -> CheckedSets:
    """Without a catalogue, identifiers stay as written."""
    listed, resolution = _read(options, catalogue)
    position, genes = pd.factorize(resolution.symbols, sort=True)
    if not len(genes):
        raise FileError(
            options.files[0],
            f"none of its identifiers, such as {listed.identifiers[0]!r}, is in the project's catalogue",
            "Use the file with gene symbols, for the project's organism.",
        )
    gene = position[listed.member_index]
    mapped = gene >= 0
    memberships = np.sort(listed.set_index[mapped].astype(np.int64) * len(genes) + gene[mapped])
    memberships = memberships[np.diff(memberships, prepend=-1) > 0]  # many times faster than np.unique
    filled, starts = np.unique(memberships // len(genes), return_index=True)
    members = np.split(memberships % len(genes), starts[1:])
    sets = listed.sets.iloc[filled]
    counts = {
        "members with an unmapped identifier, left out": (~mapped).sum(),
        "repeated members, merged": mapped.sum() - len(memberships),
        "sets with no mapped gene, left out": len(listed.sets) - len(sets),
        "sets kept": len(sets),
    }
    return CheckedSets(genes, sets, members, listed, resolution, {**listed.counts, **counts})


def _read(options: GeneSetOptions, project: Catalogue | None) -> tuple[SetCollection, Resolution]:
    """The sets in the project's organism. Genes without an ortholog follow the others in the resolution."""
    catalogue = project or no_catalogue()
    chosen = SetColumns(options.set_column, options.gene_column, catalogue.holds_most)
    listed = read_gene_sets([in_sheet(path, options.sheet) for path in options.files], chosen)
    if options.orthologs is None:
        for organism, path in listed.organisms.items():
            if project and is_other_organism(organism, catalogue.organism):
                problem = f"the sets are of the organism '{organism}', and the project of {catalogue.organism}"
                raise FileError(path, problem, "Give the file for the project's organism, or add --orthologs TABLE.")
        return listed, catalogue.resolve(listed.identifiers)
    listed, lost = carry_over(listed, read_orthologs(options.orthologs), catalogue.organism)
    resolution = catalogue.resolve(listed.identifiers).with_no_ortholog(lost)
    return replace(listed, files=[*listed.files, options.orthologs]), resolution
