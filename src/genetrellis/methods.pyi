# Written by scripts/write_api.py from the signatures and docstrings. Do not edit it.

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from anndata import AnnData
from networkx import Graph
from pandas import DataFrame, Series

from genetrellis.api.types import AnyPath

def de(
    values: DataFrame | AnnData | AnyPath,
    samples: DataFrame | Series | Mapping[Any, Any] | AnyPath | None = None,
    *,
    where: str | int | Iterable[str | int] | None = None,
    by: str | None = None,
    case: str | int | Iterable[str | int] | None = None,
    control: str | int | Iterable[str | int] | None = None,
    design: str | None = None,
    test: str | int | Iterable[str | int] | None = None,
    contrast: str | int | Iterable[str | int] | None = None,
    covariate: str | int | Iterable[str | int] | None = None,
    subject: str | None = None,
    trend: bool = False,
    min_cpm: float = 1,
    lfc: float = 0,
    padj: float = 0.05,
    scale: Literal["counts", "linear", "intensity", "log2"] | None = None,
    normalise: Literal["auto", "median", "none"] = "auto",
) -> DataFrame:
    """Find the genes that differ between groups of samples, by limma's moderated t.

    Parameters
    ----------
    values
        Counts or other values: a DataFrame of genes by samples, or an AnnData.
    samples
        The samples' traits, with a row for each sample. An AnnData brings its own.
    where
        Use only these samples: group=A,B or group!=C or 'age>70'. Give a list for several conditions.
    by
        The trait that gives the groups, a split such as 'age>70', or a number, for its slope.
    case
        The group that counts as up. Give a list for several contrasts.
    control
        The group to compare with: one for all contrasts, or one for each. With `test`, a factor's reference
        level.
    design
        In place of `by`, a formula of traits, such as '~ batch + sex * day'.
    test
        Test this term of the design, such as day or sex:day. Give one or a list.
    contrast
        Test this sum of groups, such as 'Day8 - Day0' or '(A + B)/2 - C'. Give one or a list.
    covariate
        Adjust for this trait; NAME:factor or NAME:number says how. Give one or a list.
    subject
        The trait that names the patient or animal. It pairs samples, and allows for repeated ones.
    trend
        Let the prior variance follow the mean. On counts, this replaces voom.
    min_cpm
        Of counts, test genes above this many per million in as many samples as the least group.
    lfc
        A hit's |log2 fold change| is above this (the paper: 0.8).
    padj
        A hit's adjusted p is below this.
    scale
        Overrides the recognised scale. In intensities, 0 means missing.
    normalise
        Between samples. auto uses the median ratio for linear data and intensities, not for logs.

    Returns
    -------
    DataFrame
        Every tested gene's fold change and p-value. It remembers its samples, so that `gsea` can test them.
    """

def gsea(
    ranks: Series | DataFrame | Mapping[Any, float] | AnyPath,
    sets: Mapping[Any, Iterable[Any]] | DataFrame | AnyPath,
    *,
    random_seed: int = 0,
    column: str | None = None,
    min_size: int = 15,
    max_size: int = 500,
    weight: float = 1,
    permutations: int = 2000,
    rotations: int = 10000,
    padj: float = 0.05,
    gene_column: str | None = None,
    sheet: str | None = None,
) -> DataFrame:
    """Find the gene sets that gather at either end of a ranking.

    Parameters
    ----------
    ranks
        Scores by gene, or a table of results. The table that `de` returned is also tested against its samples, which
        allows for the correlation between genes.
    sets
        The genes of each set, by its name.
    random_seed
        Seed of every random draw.
    column
        The column that ranks the genes, such as t_2 for a second contrast.
    min_size
        Test sets with at least this many genes in the ranking.
    max_size
        Test sets with at most this many.
    weight
        The power of the scores in the running sum; 0 ignores them.
    permutations
        Plain random sets; lower p-values are refined.
    rotations
        0 tests a de run's ranking alone, without its samples. All other numbers give the same result.
    padj
        A set is enriched below this adjusted p.
    gene_column
        The column of the file that holds the genes.
    sheet
        The sheet to read, if the file is a workbook with several.

    Returns
    -------
    DataFrame
        Every tested set's enrichment score and p-value.
    """

def enrich(
    genes: Iterable[str | int] | DataFrame | AnyPath,
    sets: Mapping[Any, Iterable[Any]] | DataFrame | AnyPath,
    *,
    min_size: int = 10,
    max_size: int = 500,
    padj: float = 0.05,
    gene_column: str | None = None,
    sheet: str | None = None,
    background: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
) -> DataFrame:
    """Find the gene sets that are over-represented in a list of genes.

    Parameters
    ----------
    genes
        The genes to test. A whole table of results gives its rows with an adjusted p below 0.05.
    sets
        The genes of each set, by its name.
    min_size
        Test sets with at least this many genes in the background.
    max_size
        Test sets with at most this many.
    padj
        A set is enriched below this adjusted p.
    gene_column
        The column of the file that holds the genes.
    sheet
        The sheet to read, if the file is a workbook with several.
    background
        The genes that could have been picked. Without it, those that a table in `genes` tested, or else all
        genes of the sets.

    Returns
    -------
    DataFrame
        Every tested set, with its p-value.
    """

def prioritize(
    network: DataFrame | Graph | AnyPath,
    seeds: Iterable[str | int] | Mapping[Any, Iterable[Any]] | DataFrame | AnyPath,
    *,
    random_seed: int = 0,
    each_set: bool = False,
    method: Literal["overlap", "diffusion", "supervised", "consensus"] = "overlap",
    validate: bool = False,
    folds: int = 5,
    permutations: int | None = None,
    edge_scores: bool = True,
    candidates: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
    gene_column: str | int | Iterable[str | int] | None = None,
    score_column: str | None = None,
) -> DataFrame:
    """Rank the genes of a network by their closeness to seed genes.

    Parameters
    ----------
    network
        A DataFrame with one edge in each row, or a networkx graph.
    seeds
        The seed genes. With each_set=True, the genes of each set, by its name.
    random_seed
        Seed of every random draw.
    each_set
        Rank for each set of seeds on its own, such as those of `keyword`.
    method
        How genes are scored. The consensus is the most accurate on average.
    validate
        Hide seeds fold by fold to compare the methods, and give each candidate a p-value.
    folds
        Folds of validate=True.
    permutations
        Random seed sets for the p-values. With validate=True, 1,000, or 200 for the consensus.
    edge_scores
        Weigh edges by their scores, in the methods other than overlap.
    candidates
        Count only these genes as candidates.
    gene_column
        A table's two columns of genes, or the attribute of a graph's nodes.
    score_column
        The column or attribute of the edges' scores, or none.

    Returns
    -------
    DataFrame
        Every gene's score and rank. With each_set=True, the best candidates of each set.
    """
