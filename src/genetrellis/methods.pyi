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
    time: str | None = None,
    event: str | None = None,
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
        Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. Give a
        list for several conditions.
    time
        This trait gives the time to the event, or to the end of follow-up.
    event
        With `time`, this trait says whether the event happened: 1 for an event and 0 if censored. You can
        also give a condition such as 'status=dead'.
    by
        Compare the groups that this trait gives, or those of a condition such as 'age>70'. For a numeric
        trait, its slope is tested.
    case
        Compare this group with the control. A positive fold change means higher in this group. Give a list
        for several contrasts.
    control
        Use this group as the control. Give one for all contrasts, or one for each. With `test`, it is the
        reference level of a factor.
    design
        Fit this formula of traits instead of `by`, such as '~ batch + sex * day'.
    test
        Test this term of the design, such as day or sex:day. You can give one value or a list.
    contrast
        Test this contrast of groups, such as 'Day8 - Day0' or '(A + B)/2 - C'. You can give one value or a
        list.
    covariate
        Adjust for this trait. Write NAME:factor if its values are labels, or NAME:number if they are
        amounts. You can give one value or a list.
    subject
        This trait names the patient or animal of each sample. It is used to pair samples and to account for
        repeated samples.
    trend
        Let the prior variance depend on the mean expression, as in limma-trend. For counts, this replaces
        voom.
    min_cpm
        For counts, test only the genes that exceed this many counts per million in at least as many samples
        as the smallest group has.
    lfc
        Call a gene changed only if its absolute log2 fold change is above this. The paper uses 0.8.
    padj
        Call a gene changed only if its adjusted p-value is below this.
    scale
        State what kind of values these are, instead of letting the command recognise it. In intensities, 0
        means a missing value.
    normalise
        Choose how samples are normalised. With 'auto', linear values and intensities are normalised by the
        median ratio, and log values are not changed.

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
    """Find the gene sets that are enriched at the top or the bottom of a ranking.

    Parameters
    ----------
    ranks
        Scores by gene, or a table of results. The table that `de` returned is also tested against its samples, which
        allows for the correlation between genes.
    sets
        The genes of each set, by its name.
    random_seed
        Start the random number generator from this number, so that the result can be repeated.
    column
        Rank the genes by this column, such as t_2 for the second contrast of a de run.
    min_size
        Test only the sets that have at least this many genes in the ranking.
    max_size
        Test only the sets that have at most this many genes in the ranking.
    weight
        Raise the scores to this power in the running sum. With 0, only the order of the genes counts.
    permutations
        Compare each set with this many random sets. Smaller p-values are estimated by the multilevel
        method.
    rotations
        Give 0 to test only the ranking of a de run, without the test against its samples. All other numbers
        give the same result.
    padj
        Call a set enriched if its adjusted p-value is below this.
    gene_column
        Read the genes from this column of the file.
    sheet
        Read this sheet, if the file is a workbook with several sheets.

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
        Test only the sets that have at least this many genes in the background.
    max_size
        Test only the sets that have at most this many genes in the background.
    padj
        Call a set enriched if its adjusted p-value is below this.
    gene_column
        Read the genes from this column of the file.
    sheet
        Read this sheet, if the file is a workbook with several sheets.
    background
        Compare with these genes, which are all that could have been in your list. The default is the genes
        that a table in `genes` tested, or else all genes of the sets.

    Returns
    -------
    DataFrame
        Every tested set, with its p-value.
    """

def prioritize(
    network: DataFrame | Graph | AnyPath,
    seeds: Iterable[str | int] | Mapping[Any, float] | Mapping[Any, Iterable[Any]] | DataFrame | AnyPath | None = None,
    *,
    random_seed: int = 0,
    each_set: bool = False,
    method: Literal["overlap", "diffusion", "supervised", "consensus"] = "consensus",
    validate: bool = False,
    folds: int = 5,
    permutations: int | None = None,
    edge_scores: bool = True,
    weights: AnyPath | DataFrame | Series | Mapping[Any, Any] | None = None,
    column: str | None = None,
    candidates: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
    gene_column: str | int | Iterable[str | int] | None = None,
    score_column: str | None = None,
) -> DataFrame:
    """Rank the genes of a network by their closeness to seed genes. The default method is the consensus.

    Parameters
    ----------
    network
        A DataFrame with one edge in each row, or a networkx graph.
    seeds
        The seed genes, or a dict or Series of their weights. Leave them out to take every gene of `weights`. With
        each_set=True, the genes of each set, by its name.
    random_seed
        Start the random number generator from this number, so that the result can be repeated.
    each_set
        Make a separate ranking for each gene set of seeds, such as each set that `keyword` finds.
    method
        Score the genes by this method. The consensus is the most accurate, and overlap is the method of the
        paper.
    validate
        Compare the methods by cross-validation of the seeds, and give each candidate a p-value.
    folds
        Split the seeds into this many folds for validate=True.
    permutations
        Compute p-values from this many random sets of seeds. With validate=True, the default is 1,000, or
        200 for the consensus.
    edge_scores
        Weight the edges by their scores. This does not apply to the overlap method.
    weights
        Weight the seeds by the values of this run, source of scores or file. If you give no seeds, they are
        taken from it too.
    column
        Read `weights` from this column, such as log2fc or p.
    candidates
        Allow only these genes as candidates.
    gene_column
        Name the two columns of genes in a table, or the attribute that holds the genes in a graph.
    score_column
        Read the scores of the edges from this column or attribute, or give 'none' to use no scores.

    Returns
    -------
    DataFrame
        Every gene's score and rank. With each_set=True, the best candidates of each set.
    """

def subnetwork(
    network: DataFrame | Graph | AnyPath,
    scores: Series | DataFrame | Mapping[Any, float] | AnyPath,
    *,
    random_seed: int = 0,
    column: str | None = None,
    strong: Literal["high", "low", "signed"] | None = None,
    max_size: int = 100,
    max_subnetworks: int = 20,
    padj: float = 0.05,
    permutations: int = 256,
    edge_scores: bool = True,
    gene_column: str | None = None,
    sheet: str | None = None,
    network_gene_column: str | int | Iterable[str | int] | None = None,
    network_score_column: str | None = None,
) -> DataFrame:
    """Find connected groups of genes with strong scores in a network.

    Parameters
    ----------
    network
        A DataFrame with one edge in each row, or a networkx graph.
    scores
        Scores by gene, or a table of results such as that of `de`. Give all tested genes. For p-values, name the
        Series "p" or add strong="low".
    random_seed
        Start the random number generator from this number, so that the result can be repeated.
    column
        Read the scores from this column, such as t_2 for the second contrast of a de run.
    strong
        Say which scores are strong, if the name of the column does not: high values, low values (as for
        p-values and ranks), or signed values that are far from 0.
    max_size
        A subnetwork can have at most this many genes.
    max_subnetworks
        Stop after this many subnetworks.
    padj
        Keep the subnetworks whose adjusted p-value is at most this.
    permutations
        Permute the scores this many times. The p-values can be smaller than 1 divided by this number.
    edge_scores
        Weight the edges by their scores.
    gene_column
        Read the genes from this column of the file.
    sheet
        Read this sheet, if the file is a workbook with several sheets.
    network_gene_column
        Name the two columns of genes in the network's table, or the attribute that holds the genes in a
        graph.
    network_score_column
        Read the scores of the edges from this column or attribute, or give 'none' to use no scores.

    Returns
    -------
    DataFrame
        The members of the significant subnetworks, each with its subnetwork's number and p-value.
    """
