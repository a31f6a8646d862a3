"""Read and check a network, with or without a project."""

import logging
import math
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.identifiers import Catalogue, Resolution
from genetrellis.loaders.genes.matching import UNMATCHED
from genetrellis.loaders.genes.orthologs import ortholog_pairs, read_orthologs
from genetrellis.loaders.networks.read import EdgeList, read_network
from genetrellis.loaders.text.spreadsheets import in_sheet
from genetrellis.options.network import NetworkOptions
from genetrellis.queries.edges import Edges
from genetrellis.workflows.ingest.organism import check_organism, no_catalogue

log = logging.getLogger(__name__)

_LEAST_SHARE_OF_GENES = 0.1


@dataclass(frozen=True)
class CheckedNetwork:
    genes: list[str]
    """Sorted."""
    edges: Edges
    """Each pair once, by the positions of its genes."""
    listed: EdgeList
    resolution: Resolution
    counts: dict[str, int]


def checked_network(options: NetworkOptions, project: Catalogue | None = None) -> CheckedNetwork:
    """Without a project's catalogue, identifiers stay as written."""
    catalogue = project or no_catalogue()
    listed = read_network(
        in_sheet(options.file, options.sheet, usual="edges"),
        names=options.names,
        min_score=options.min_score,
        channels=options.channel,
        organism=None if options.orthologs or not project else catalogue.organism,
        genetic=options.genetic,
        gene_columns=options.gene_column,
        score_column=options.score_column,
    )
    without_ortholog: list[str] = []
    if options.orthologs:
        listed, without_ortholog = _carry_over(listed, options.orthologs, catalogue.organism)
    if project:
        check_organism(options.file, listed.organism, catalogue)
    resolution = _resolve(listed, catalogue)
    position, genes = pd.factorize(resolution.symbols, sort=True)
    position = position.astype(np.int32)
    edges, used, counts = _simplify(position[listed.first], position[listed.second], listed.scores, len(genes))
    if not len(edges.first):
        raise FileError(
            options.file,
            f"no edge joins two different genes (it starts with the identifiers {listed.identifiers[:2]})",
            "Give --gene-column twice. For STRING's proteins, give a table of their symbols with --names.",
        )
    _refuse_non_genes(options, resolution)
    if listed.organism and not listed.names and not listed.symbols and (lost := (position < 0).sum()):
        log.warning(
            "%s of %s proteins match no gene and are left out with their edges. To keep them, load the network with "
            "STRING's protein.info file as --names.",
            f"{lost:,}",
            f"{len(position):,}",
        )
    if options.top_share is not None:
        distinct, edges = len(edges.first), _best_share(options, edges)
        counts["edges outside the top share, left out"] = distinct - len(edges.first)
        used[:] = False
        used[edges.first] = used[edges.second] = True
    counts["edges kept"] = len(edges.first)
    lone = position[listed.lone]
    used[lone[lone >= 0]] = True
    renumbered = (np.cumsum(used) - 1).astype(np.int32)
    edges = Edges(renumbered[edges.first], renumbered[edges.second], edges.scores)
    resolution = resolution.with_no_ortholog(without_ortholog)
    return CheckedNetwork(genes[used].tolist(), edges, listed, resolution, {**listed.counts, **counts})


def _carry_over(listed: EdgeList, table: Path, organism: int) -> tuple[EdgeList, list[str]]:
    """An edge joins every ortholog of one gene to every ortholog of the other. Also gives the genes that have none."""
    symbols = listed.symbols | listed.names
    written = np.array([symbols.get(identifier, identifier) for identifier in listed.identifiers], dtype=object)
    pairs, counts = ortholog_pairs(written.tolist(), read_orthologs(table), organism)
    codes, orthologs = pd.factorize(pairs["ortholog"])
    ortholog = pd.Series(codes, pairs["member"].to_numpy())
    # A self-loop would join a gene's orthologs to each other.
    rows = pd.DataFrame({"first": listed.first, "second": listed.second})[
        written[listed.first] != written[listed.second]
    ]
    carried = rows.join(ortholog.rename("one"), on="first", how="inner")
    carried = carried.join(ortholog.rename("other"), on="second", how="inner")
    counts["self-loops before orthologs, left out"] = len(listed.first) - len(rows)
    counts["rows with a gene that has no ortholog, left out"] = len(rows) - carried.index.nunique()
    converted = replace(
        listed,
        identifiers=orthologs.tolist(),
        first=carried["one"].to_numpy(),
        second=carried["other"].to_numpy(),
        lone=codes[pairs["member"].isin(listed.lone)],
        scores=None if listed.scores is None else listed.scores[carried.index],
        names={},
        symbols={},
        organism=None,
        files=[*listed.files, table],
        counts=listed.counts | counts,
    )
    return converted, np.delete(written, pairs["member"]).tolist()


def _resolve(listed: EdgeList, catalogue: Catalogue) -> Resolution:
    """An accession that reaches no catalogued gene gives way to the symbol that the file has for it."""
    resolution = catalogue.resolve(listed.identifiers, listed.names)
    if not listed.symbols:
        return resolution
    missed = resolution.table["how"].isin([*UNMATCHED, "as written"])
    pairs = zip(listed.identifiers, missed, strict=True)
    return catalogue.resolve([listed.symbols.get(text, text) if lost else text for text, lost in pairs], listed.names)


def _refuse_non_genes(options: NetworkOptions, resolution: Resolution) -> None:
    # An alias proves little: sample names such as S1 and T2 are aliases too.
    doubtful = resolution.table["how"].isin([*UNMATCHED, "alias"])
    if 1 - doubtful.mean() < _LEAST_SHARE_OF_GENES:
        examples = ", ".join(repr(text[:40]) for text in resolution.table["identifier"][doubtful][:3])
        problem = f"this does not look like a network of genes: {doubtful.sum():,} of its {len(doubtful):,} names"
        problem += f" ({examples}) are not symbols or accessions in the project's catalogue"
        remedy = "Give --gene-column twice. To take names as written, use `genetrellis init --genes none`."
        raise FileError(options.file, problem, remedy)


def _best_share(options: NetworkOptions, edges: Edges) -> Edges:
    """The best-scoring share of the edges, rounded up, and all that tie with the last of them."""
    if edges.scores is None:
        remedy = "Name the column with --score-column, or leave out --top-share."
        raise FileError(options.file, "there is no score column to take the top share by", remedy)
    wanted = math.ceil(Decimal(str(options.top_share)) * len(edges.scores))
    kept = edges.scores >= np.partition(edges.scores, -wanted)[-wanted]
    return Edges(edges.first[kept], edges.second[kept], edges.scores[kept])


def _simplify(
    first: np.ndarray, second: np.ndarray, scores: np.ndarray | None, size: int
) -> tuple[Edges, np.ndarray, dict[str, int]]:
    """Each pair once, with its highest score, and a mask of the genes that are left. Unmapped genes are -1."""
    mapped = (first >= 0) & (second >= 0)
    rows = Edges(first[mapped], second[mapped], None if scores is None else scores[mapped])
    edges, loops = rows.simplified(size), (rows.first == rows.second).sum()
    counts = {
        "rows with an unmapped identifier, left out": (~mapped).sum(),
        "self-loops, left out": loops,
        "repeated pairs, merged": len(rows.first) - loops - len(edges.first),
    }
    return edges, rows.degrees(size) > 0, counts
