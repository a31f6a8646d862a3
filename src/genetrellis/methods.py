"""The analyses on objects in memory, without a project, a server or figures. `methods.pyi` is written from this file.

Each runs the code of its command. Identifiers stay as they are written, as in a project without a gene catalogue.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from genetrellis.api.signatures import takes
from genetrellis.options.de import DeInMemoryOptions
from genetrellis.options.enrich import EnrichInMemoryOptions
from genetrellis.options.gsea import GseaInMemoryOptions
from genetrellis.options.keywords import worded
from genetrellis.options.prioritize import PrioritizeInMemoryOptions
from genetrellis.options.subnetwork import SubnetworkInMemoryOptions

if TYPE_CHECKING:
    from anndata import AnnData
    from networkx import Graph
    from pandas import DataFrame, Series

    from genetrellis.api.types import AnyPath

log = logging.getLogger(__name__)


@takes(DeInMemoryOptions)
def de(
    values: DataFrame | AnnData | AnyPath,
    samples: DataFrame | Series | Mapping[Any, Any] | AnyPath | None = None,
    *,
    options: DeInMemoryOptions,
) -> DataFrame:
    """Find the genes that differ between groups of samples, by limma's moderated t.

    Parameters
    ----------
    values
        Counts or other values: a DataFrame of genes by samples, or an AnnData.
    samples
        The samples' traits, with a row for each sample. An AnnData brings its own.

    Returns
    -------
    DataFrame
        Every tested gene's fold change and p-value. It remembers its samples, so that `gsea` can test them.
    """
    from genetrellis.workflows.analyses.de.in_memory import run

    return _logging_notes(run, values, samples, options)


@takes(GseaInMemoryOptions)
def gsea(
    ranks: Series | DataFrame | Mapping[Any, float] | AnyPath,
    sets: Mapping[Any, Iterable[Any]] | DataFrame | AnyPath,
    *,
    options: GseaInMemoryOptions,
) -> DataFrame:
    """Find the gene sets that are enriched at the top or the bottom of a ranking.

    Parameters
    ----------
    ranks
        Scores by gene, or a table of results. The table that `de` returned is also tested against its samples, which
        allows for the correlation between genes.
    sets
        The genes of each set, by its name.

    Returns
    -------
    DataFrame
        Every tested set's enrichment score and p-value.
    """
    from genetrellis.workflows.analyses.gsea.in_memory import run

    return _logging_notes(run, ranks, sets, options)


@takes(EnrichInMemoryOptions)
def enrich(
    genes: Iterable[str | int] | DataFrame | AnyPath,
    sets: Mapping[Any, Iterable[Any]] | DataFrame | AnyPath,
    *,
    options: EnrichInMemoryOptions,
) -> DataFrame:
    """Find the gene sets that are over-represented in a list of genes.

    Parameters
    ----------
    genes
        The genes to test. A whole table of results gives its rows with an adjusted p below 0.05.
    sets
        The genes of each set, by its name.

    Returns
    -------
    DataFrame
        Every tested set, with its p-value.
    """
    from genetrellis.workflows.analyses.enrich.in_memory import run

    return _logging_notes(run, genes, sets, options)


@takes(PrioritizeInMemoryOptions)
def prioritize(
    network: DataFrame | Graph | AnyPath,
    seeds: Iterable[str | int] | Mapping[Any, float] | Mapping[Any, Iterable[Any]] | DataFrame | AnyPath | None = None,
    *,
    options: PrioritizeInMemoryOptions,
) -> DataFrame:
    """Rank the genes of a network by their closeness to seed genes. The default method is the consensus.

    Parameters
    ----------
    network
        A DataFrame with one edge in each row, or a networkx graph.
    seeds
        The seed genes, or a dict or Series of their weights. Leave them out to take every gene of `weights`. With
        each_set=True, the genes of each set, by its name.

    Returns
    -------
    DataFrame
        Every gene's score and rank. With each_set=True, the best candidates of each set.
    """
    from genetrellis.workflows.analyses.prioritize.in_memory import run

    return _logging_notes(run, network, seeds, options)


@takes(SubnetworkInMemoryOptions)
def subnetwork(
    network: DataFrame | Graph | AnyPath,
    scores: Series | DataFrame | Mapping[Any, float] | AnyPath,
    *,
    options: SubnetworkInMemoryOptions,
) -> DataFrame:
    """Find connected groups of genes with strong scores in a network.

    Parameters
    ----------
    network
        A DataFrame with one edge in each row, or a networkx graph.
    scores
        Scores by gene, or a table of results such as that of `de`. Give all tested genes. For p-values, name the
        Series "p" or add strong="low".

    Returns
    -------
    DataFrame
        The members of the significant subnetworks, each with its subnetwork's number and p-value.
    """
    from genetrellis.workflows.analyses.subnetwork.in_memory import run

    return _logging_notes(run, network, scores, options)


def _logging_notes(run: Callable[..., DataFrame], *arguments: Any) -> DataFrame:
    notes: list[str] = []
    table = run(*arguments, notes)
    for note in notes:
        log.warning(worded(note))
    return table
