# Written by scripts/write_api.py from the signatures and docstrings. Do not edit it.

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Self, overload

from anndata import AnnData
from networkx import Graph
from pandas import DataFrame, Series

from genetrellis.api.types import AnyPath
from genetrellis.results import RunResult, SourceResult
from genetrellis.workflows.store.workspace import Workspace

class Commands:
    folder: Path
    @property
    def _workspace(self) -> Workspace: ...
    def init(self, *, organism: int = 9606, genes: AnyPath | None = None, uri: str | None = None) -> Self:
        """Create a project, or join the one on a server.

        Parameters
        ----------
        organism
            NCBI taxon id.
        genes
            Gene catalogue: an HGNC or NCBI gene_info file, or 'none' for identifiers as written. Without it,
            human projects take the shipped catalogue and others none.
        uri
            Use this Neo4j server instead of a local one, with NEO4J_USERNAME, NEO4J_PASSWORD and
            NEO4J_DATABASE.

        Returns
        -------
        Project
            The project, so that you can write `Project(folder).init()`.
        """
    def ingest_network(
        self,
        file: AnyPath | DataFrame | Graph,
        *,
        name: str,
        gene_column: str | int | Iterable[str | int] | None = None,
        score_column: str | None = None,
        sheet: str | None = None,
        orthologs: AnyPath | DataFrame | Series | Mapping[Any, Any] | None = None,
        names: AnyPath | DataFrame | None = None,
        min_score: float | None = None,
        top_share: float | None = None,
        channel: str | int | Iterable[str | int] | None = None,
        genetic: bool = False,
    ) -> SourceResult:
        """Load a network from STRING, BioGRID, PSI-MITAB, SIF, GraphML, CX2 or any edge list.

        Parameters
        ----------
        file
            The network's file.
        name
            Name of the source in the project.
        gene_column
            A column of genes, by name or number. Give it twice; for GraphML or CX2, once.
        score_column
            The column of scores, by name or number, or none. A higher score is a stronger edge.
        sheet
            The sheet, if the file is a workbook with several.
        orthologs
            Ortholog table for a network of another organism. Each gene is replaced by all its orthologs.
        names
            STRING's protein.info (found if beside the file) or protein.aliases.
        min_score
            Keep edges with at least this score: 0.7 or 700.
        top_share
            Keep this best-scoring share of the edges: 0.1.
        channel
            Score by these of STRING's evidence channels only: experimental,database. Give one or a list.
        genetic
            Also keep the genetic interactions of a BioGRID or PSI-MITAB file.

        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
    def ingest_genesets(
        self,
        files: AnyPath
        | DataFrame
        | Series
        | Mapping[Any, Any]
        | Iterable[AnyPath | DataFrame | Series | Mapping[Any, Any]],
        *,
        name: str,
        set_column: str | None = None,
        gene_column: str | None = None,
        sheet: str | None = None,
        orthologs: AnyPath | DataFrame | Series | Mapping[Any, Any] | None = None,
    ) -> SourceResult:
        """Load GMT, GMX or JSON files, set tables, KEGG's tables or gene lists as one collection of gene sets.

        Parameters
        ----------
        files
            The files of the collection.
        name
            Name of the source in the project.
        set_column
            In a table, the column of the sets' names: its name or number.
        gene_column
            In a table, the column of the genes: its name or number.
        sheet
            The sheet to read, if a workbook has several.
        orthologs
            Ortholog table for sets of another organism. Each gene is replaced by all its orthologs.

        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
    def ingest_go(
        self,
        obo: AnyPath,
        gaf: AnyPath,
        *,
        name: str,
        evidence: str | int | Iterable[str | int] | None = None,
        exclude_evidence: str | int | Iterable[str | int] | None = None,
    ) -> SourceResult:
        """Load the Gene Ontology with its annotations. Its terms then serve as gene sets.

        Parameters
        ----------
        obo
            The ontology: go-basic.obo.
        gaf
            The annotations: a GAF, NCBI's gene2go, or on each line a gene and its GO ids.
        name
            Name of the source in the project.
        evidence
            Keep only these evidence codes or groups: IDA,IMP or experimental.
        exclude_evidence
            Leave out these evidence codes or groups, such as IEA.

        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
    def ingest_expression(
        self,
        files: AnyPath | DataFrame | AnnData | Iterable[AnyPath | DataFrame | AnnData],
        *,
        name: str,
        scale: Literal["counts", "linear", "intensity", "log2"] | None = None,
        normalise: Literal["auto", "median", "none"] = "auto",
        samples: AnyPath | DataFrame | Series | Mapping[Any, Any] | AnnData | None = None,
        probes: AnyPath | DataFrame | Series | Mapping[Any, Any] | None = None,
        gene_column: str | None = None,
        columns: str | int | Iterable[str | int] | None = None,
        sheet: str | None = None,
        keep_samples: str | int | Iterable[str | int] | None = None,
    ) -> SourceResult:
        """Load expression data: a matrix, GCT, a GEO file, h5ad, or one file of counts for each sample.

        Parameters
        ----------
        files
            The matrix, or the samples' files.
        name
            Name of the source in the project.
        scale
            Overrides the recognised scale. In intensities, 0 means missing.
        normalise
            Between samples. auto uses the median ratio for linear data and intensities, not for logs.
        samples
            A sample sheet or CLS file with the samples' traits.
        probes
            A table from probes, transcripts or accessions to genes.
        gene_column
            The column of a matrix that holds the genes.
        columns
            The samples' columns, by name or by a pattern such as 'LFQ *'. '!NAME' leaves one out.
        sheet
            The sheet of a workbook that holds the matrix.
        keep_samples
            Keep this sample although it looks broken.

        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
    def ingest_annotation(
        self,
        file: AnyPath,
        *,
        name: str,
        build: Literal["hg19", "hg38"] | None = None,
        names: AnyPath | DataFrame | Series | Mapping[Any, Any] | None = None,
        attribute: str | None = None,
    ) -> SourceResult:
        """Give the genes their position, strand and TSS, from GTF, GFF3 or BED.

        Parameters
        ----------
        file
            The annotation.
        name
            Name of the source in the project.
        build
            The human build, where the files do not say.
        names
            A table from the file's transcripts to genes.
        attribute
            The GTF or GFF3 attribute that names the genes, such as gene_id.

        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
    def ingest_tracks(
        self, sheet: AnyPath | DataFrame, *, name: str, build: Literal["hg19", "hg38"] | None = None
    ) -> SourceResult:
        """Register BAM, bigWig, bedGraph and peak files by mark and group. The data stays in the files.

        Parameters
        ----------
        sheet
            A table with the columns file, mark and group.
        name
            Name of the source in the project.
        build
            The human build, where the files do not say.

        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
    def ingest_samples(
        self, sheet: AnyPath | DataFrame | Series | Mapping[Any, Any] | AnnData, *, dataset: str | None = None
    ) -> DataFrame:
        """Add traits to the samples of a data set.

        Parameters
        ----------
        sheet
            A sample sheet or CLS file.
        dataset
            The data set, if the project has several.

        Returns
        -------
        DataFrame
            The samples, with all the traits that they now have.
        """
    def prioritize(
        self,
        *,
        name: str,
        each_set: bool = False,
        method: Literal["overlap", "diffusion", "supervised", "consensus"] = "overlap",
        validate: bool = False,
        folds: int = 5,
        permutations: int | None = None,
        edge_scores: bool = True,
        seeds: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        keyword: str | int | Iterable[str | int] | None = None,
        collection: str | int | Iterable[str | int] | None = None,
        network: str | None = None,
        candidates: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        engine: Literal["auto", "cypher", "native"] = "auto",
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Rank the genes of a network by their closeness to seed genes.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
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
        seeds
            Seed genes: a file, TP53,MDM2, set:NAME, dataset:NAME or run:NAME. Give a list to join several.
        keyword
            Take as seeds the genes of every set with a word that starts so in its name. Give one or a list.
        collection
            Take sets from this collection only. Give one or a list.
        network
            The network, if the project has several.
        candidates
            Count only these genes as candidates: a file, TP53,MDM2, set:NAME, dataset:NAME or run:NAME.
        engine
            Where the overlap is computed: in Cypher, in Python, or whichever is faster.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has every gene's score and rank.
        """
    def enrich(
        self,
        *,
        name: str,
        genes: AnyPath | Iterable[AnyPath | int] | DataFrame | None,
        gene_column: str | None = None,
        sheet: str | None = None,
        min_size: int = 10,
        max_size: int = 500,
        padj: float = 0.05,
        background: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        collection: str | int | Iterable[str | int] | None = None,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Find the gene sets that are over-represented in a list of genes.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        genes
            The genes to test: a file, TP53,MDM2, set:NAME, dataset:NAME or run:NAME. A whole table of results
            gives its hits.
        gene_column
            The column of the file that holds the genes.
        sheet
            The sheet to read, if the file is a workbook with several.
        min_size
            Test sets with at least this many genes in the background.
        max_size
            Test sets with at most this many.
        padj
            A set is enriched below this adjusted p.
        background
            The genes that could have been picked, such as network:NAME or dataset:NAME. Without it, those that
            a run or table in `genes` tested, or else all genes of the collections.
        collection
            Test only this collection, such as go.bp. Give one or a list.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has every tested set, with its p-value.
        """
    def associate(
        self,
        gene: str,
        *,
        name: str,
        set: str | int | Iterable[str | int] | None = None,
        collection: str | int | Iterable[str | int] | None = None,
        network: str | None = None,
        permutations: int = 10000,
        null: Literal["matched", "uniform"] = "matched",
        draw_size: int | None = None,
        min_size: int = 2,
        max_size: int = 2000,
        padj: float = 0.05,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Test a gene's tie to each gene set in the network, and name its likely targets there.

        Parameters
        ----------
        gene
            The gene.
        name
            Name of the run, and prefix of its properties on the genes.
        set
            Test only this set, by name or id. Give one or a list.
        collection
            Take the sets from this collection only. Give one or a list.
        network
            The network, if the project has several.
        permutations
            Random sets drawn for each set.
        null
            Random sets match the set's degrees or, as in the paper, are plain uniform draws.
        draw_size
            With null="uniform", draw this many genes (the paper: 50) instead of the set's size.
        min_size
            Without `set`, test sets with at least this many genes in the network.
        max_size
            Without `set`, test sets with at most this many.
        padj
            The gene is tied to a set below this adjusted p.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has every tested set, with its p-value.
        """
    def qc(
        self,
        *,
        name: str,
        where: str | int | Iterable[str | int] | None = None,
        dataset: str | None = None,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Check the samples: their depth, outliers, and which traits the main differences between them follow.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        where
            Use only these samples: group=A,B or group!=C or 'age>70'. Give a list for several conditions.
        dataset
            The data set, if the project has several.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has a row for each sample, and the table `components` tests the components against traits.
        """
    def de(
        self,
        *,
        name: str,
        where: str | int | Iterable[str | int] | None = None,
        dataset: str | None = None,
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
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Find the genes that differ between groups of samples or follow a trait, by limma's moderated t and F.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        where
            Use only these samples: group=A,B or group!=C or 'age>70'. Give a list for several conditions.
        dataset
            The data set, if the project has several.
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
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has every tested gene's fold change and p-value.
        """
    def gsea(
        self,
        *,
        name: str,
        ranks: AnyPath | DataFrame | Series | Mapping[Any, Any],
        gene_column: str | None = None,
        sheet: str | None = None,
        column: str | None = None,
        min_size: int = 15,
        max_size: int = 500,
        weight: float = 1,
        permutations: int = 2000,
        rotations: int = 10000,
        padj: float = 0.05,
        collection: str | int | Iterable[str | int] | None = None,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Find the gene sets that gather at either end of a ranking.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        ranks
            A run, or a file of genes and scores.
        gene_column
            The column of the file that holds the genes.
        sheet
            The sheet to read, if the file is a workbook with several.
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
        collection
            Test only this collection, such as go.bp. Give one or a list.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has every tested set's enrichment score and p-value.
        """
    def biomarkers(
        self,
        *,
        name: str,
        by: str,
        where: str | int | Iterable[str | int] | None = None,
        dataset: str | None = None,
        size: int | None = None,
        nu: float = 0.8,
        min_entropy: float = 0.5,
        min_correlation: float = 0.3,
        alpha: float | None = None,
        slack_cost: float | None = None,
        gene_cost: float = 1,
        literal: bool = False,
        grid: bool = False,
        case: str | None = None,
        control: str | None = None,
        network: str | None = None,
        genes: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        changed: bool = False,
        factors: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        lfc: float = 0,
        padj: float = 0.05,
        subject: str | None = None,
        batch: str | None = None,
        covariate: str | int | Iterable[str | int] | None = None,
        validate: bool = True,
        folds: int = 5,
        repeats: int | None = None,
        milp: float = 0,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Pick a short panel of genes and interacting pairs that tells classes of samples apart, and validate it.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        by
            The trait that gives the classes, or a split such as 'age>70'.
        where
            Use only these samples: group=A,B or group!=C or 'age>70'. Give a list for several conditions.
        dataset
            The data set, if the project has several.
        size
            The most genes in the panel: 20, or with a fixed alpha no limit.
        nu
            The share of each class that may lie outside its boundary.
        min_entropy
            Leave out genes with no more bits than this in ten bins.
        min_correlation
            Leave out pairs with a lower |Spearman correlation|.
        alpha
            The paper's alpha, instead of searching it for `size`.
        slack_cost
            The paper's C, instead of `nu`.
        gene_cost
            The paper's lambda: the cost of a gene, against 1 for a pair.
        literal
            As in the paper: unscaled features, products as affinities, positive correlations as weights, alpha
            0.1 and C 100.
        grid
            Choose alpha and C from the paper's grid, by inner cross-validation.
        case
            The class that counts as positive. With more than two, add `control`.
        control
            The class to tell it from. Other samples are left out.
        network
            The network that gives the pairs, if the project has several.
        genes
            Pick from these genes only: a file, TP53,MDM2, set:NAME, dataset:NAME or run:NAME. A list chosen by
            these labels is redone in each fold.
        changed
            Pick only from the genes that differ between the classes.
        factors
            Keep only pairs with a changed one of these transcription factors, such as set:GO:0003700.
        lfc
            A changed gene's |log2 fold change| is above this (the paper: 0.8).
        padj
            A changed gene's adjusted p is below this.
        subject
            The trait whose samples stay in one fold. Without it, one named patient, subject or donor.
        batch
            Adjust for this trait, and test on each batch left out.
        covariate
            Adjust for this trait; NAME:factor or NAME:number says how. Give one or a list.
        validate
            Cross-validate every step, beside the baselines.
        folds
            Folds of the validation.
        repeats
            Splits into folds: 4, or from 400 samples on 2.
        milp
            Add the baseline MILP_k, with this many seconds for each fold.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table is the panel.
        """
    def predict(
        self,
        *,
        name: str,
        panel: str,
        where: str | int | Iterable[str | int] | None = None,
        dataset: str | None = None,
        by: str | None = None,
        case: str | None = None,
        rescale: Literal["auto", "genes", "none"] = "auto",
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Apply a stored panel, frozen, to other samples.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        panel
            The run of `analyze biomarkers`.
        where
            Use only these samples: group=A,B or group!=C or 'age>70'. Give a list for several conditions.
        dataset
            The data set, if the project has several.
        by
            The trait with the true classes, for the AUC.
        case
            The level of `by` that is the panel's positive class, if named otherwise.
        rescale
            'auto' gives classes only where the data show the boundary between them, and else scores. 'none'
            takes the values as they are. 'genes' gives each gene the training data's mean and deviation, which
            is right only if the classes are as common as there.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has a row for each sample.
        """
    def modules(
        self,
        *,
        name: str,
        where: str | int | Iterable[str | int] | None = None,
        dataset: str | None = None,
        modules: int | None = None,
        max_modules: int | None = None,
        similarity: Literal["whitened", "rbf"] = "whitened",
        alpha: float | None = None,
        beta: float | None = None,
        restarts: int = 10,
        genes: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        top: int | None = None,
        phenotype: str | None = None,
        prior: str | None = None,
        ontology: str | None = None,
        network: str | None = None,
        collection: str | int | Iterable[str | int] | None = None,
        by: str | None = None,
        control: str | None = None,
        subject: str | None = None,
        batch: str | None = None,
        permutations: int = 1000,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Find modules of co-expressed genes and their interactions by KMF, and how conditions change them.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        where
            Use only these samples: group=A,B or group!=C or 'age>70'. Give a list for several conditions.
        dataset
            The data set, if the project has several.
        modules
            The number of modules. Default: as many as the data support.
        max_modules
            The highest number of modules. Default: 200, or 20 for rbf.
        similarity
            How genes are compared. The paper's rbf puts every gene into one of a few modules.
        alpha
            The prior's weight. Default: chosen from the data.
        beta
            The penalty on interactions. Default: none, or for rbf chosen from the data.
        restarts
            Starts of the rbf fit, of which the best is kept.
        genes
            Fit these genes, or with `phenotype` or `top` pick from them: a file, TP53,MDM2, set:NAME,
            dataset:NAME or run:NAME.
        top
            How many genes to pick, by `phenotype` or variance. Default: all; 250 for a phenotype or rbf.
        phenotype
            Pick the genes that predict this trait; NAME:factor or NAME:number says how.
        prior
            The ontology, network or collection that relates genes, or 'none'. Else the one ontology.
        ontology
            Take this ontology as the prior.
        network
            Take this network as the prior.
        collection
            Name the modules from this collection only. Give one or a list.
        by
            Compare the conditions that this trait, or a split, gives.
        control
            The condition that each other one is compared with.
        subject
            The trait that pairs samples. Else one named patient or subject.
        batch
            Adjust for this trait.
        permutations
            Shuffles of the conditions.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table gives each gene's main module, or 0 for none. The table `members` has all its modules.
        """
    def preservation(
        self,
        *,
        name: str,
        modules: str,
        where: str | int | Iterable[str | int] | None = None,
        dataset: str | None = None,
        batch: str | None = None,
        subject: str | None = None,
        permutations: int = 1000,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Test whether a run's modules hold in another data set, and score that set's samples.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        modules
            The run of `analyze modules`.
        where
            Use only these samples: group=A,B or group!=C or 'age>70'. Give a list for several conditions.
        dataset
            The data set, if the project has several.
        batch
            Adjust for this trait.
        subject
            The trait that pairs samples. Else one named patient or subject.
        permutations
            Draws of random genes for each module.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has a row for each module, and the table `samples` their scores in these samples.
        """
    def tss(
        self,
        *,
        name: str,
        tracks: str | None = None,
        annotation: str | None = None,
        genes: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        where: str | int | Iterable[str | int] | None = None,
        dataset: str | None = None,
        mark: str | int | Iterable[str | int] | None = None,
        group: str | int | Iterable[str | int] | None = None,
        flank: int = 5000,
        bins: int = 100,
        rescale: bool = False,
        by: str | None = None,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Profile the signal around each gene's TSS, and compare it between lists of genes and with expression.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        tracks
            The tracks, if the project has several.
        annotation
            The annotation, if the project has several.
        genes
            A list to compare: a file, TP53,MDM2, set:NAME, dataset:NAME or run:NAME; run:NAME:classes gives a
            de run's six. Give a list for each list.
        where
            Use only these samples: group=A,B or group!=C or 'age>70'. Give a list for several conditions.
        dataset
            The data set, if the project has several.
        mark
            Only this mark. Give one or a list.
        group
            Only this group of tracks. Give one or a list.
        flank
            Bases on each side of the TSS.
        bins
            Bins across the whole window.
        rescale
            Divide each file by its mean, for files that are not normalised alike.
        by
            The trait that puts the data set's samples into the tracks' groups.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            Its tables have the signal of each gene and of each list.
        """
    def enhancers(
        self,
        *,
        name: str,
        tracks: str | None = None,
        annotation: str | None = None,
        genes: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        case: str | None = None,
        control: str | int | Iterable[str | int] | None = None,
        reference: str | None = None,
        putative: AnyPath | None = None,
        distance: int = 200000,
        min_samples: int | None = None,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Find putative, active and condition-specific enhancers, and join them to the genes near them.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        tracks
            The tracks, if the project has several.
        annotation
            The annotation, if the project has several.
        genes
            A list to compare: a file, TP53,MDM2, set:NAME, dataset:NAME or run:NAME; run:NAME:classes gives a
            de run's six. Give a list for each list.
        case
            The group of tracks whose enhancers are sought.
        control
            The group to compare with, instead of all others. Give one or a list.
        reference
            The group whose peaks give the putative enhancers, not all.
        putative
            A BED file of putative enhancers, instead of the peaks'.
        distance
            How far an enhancer may lie from a TSS.
        min_samples
            A base is a group's peak in this many of its files. By default half, and two of two.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has a row for each enhancer.
        """
    def motifs(
        self,
        *,
        name: str,
        regions: AnyPath,
        motifs: AnyPath | None = None,
        genome: AnyPath | None = None,
        background: AnyPath | None = None,
        factors: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        size: int | None = None,
        mask: bool = True,
        match_p: float = 0.0001,
        padj: float = 0.05,
        linked: int = 50,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Find the known motifs that are enriched in regions or sequences.

        Parameters
        ----------
        name
            Name of the run, and prefix of its properties on the genes.
        regions
            BED, FASTA, or an enhancers run: RUN, or run:RUN:control, active, putative.
        motifs
            JASPAR, MEME or HOMER motifs, instead of JASPAR's vertebrate core.
        genome
            The genome as FASTA, which regions need.
        background
            Other regions or sequences, or shuffle. Without it, the genome; for FASTA, shuffles.
        factors
            Test only the motifs of these factors: a file, TP53,MDM2, set:NAME, dataset:NAME or run:NAME.
        size
            Bases around a region's centre: 1000, or 200 at a summit. 0 takes it whole.
        mask
            Leave out the genome's repeats, which it writes in lower case.
        match_p
            A site is a match below this p.
        padj
            A motif is enriched below this adjusted p.
        linked
            Join this many of the best enriched motifs to the enhancers that hold them.
        random_seed
            Seed of every random draw.
        out
            Folder for the tables and the report, instead of results/NAME.
        scheduler
            Run folds, permutations, restarts and seed sets on this Dask cluster: tcp://HOST:8786.
        replace
            Replace a run of this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has every tested motif, with its p-value.
        """
    def subgraph(
        self,
        name: str | None = None,
        *,
        genes: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        network: str | None = None,
    ) -> Graph:
        """Get a run's hits and seeds with their scores, a network, or the edges among some genes.

        Parameters
        ----------
        name
            A run or a source.
        genes
            These genes, instead of a run's hits and seeds or all: a file, TP53,MDM2, set:NAME, dataset:NAME or
            run:NAME.
        network
            The network that gives the edges, if not the run's or the only one.

        Returns
        -------
        networkx.Graph
            Its nodes are gene symbols.
        """
    def export(
        self,
        name: str | None = None,
        *,
        genes: AnyPath | Iterable[AnyPath | int] | DataFrame | None = None,
        network: str | None = None,
        format: Literal["graphml", "cx2", "gmt", "xlsx"] | None = None,
        out: AnyPath | None = None,
        replace: bool = False,
    ) -> Path:
        """Write a run, a source or a subgraph for Cytoscape (graphml, cx2), as gene sets (gmt) or for Excel (xlsx).

        Parameters
        ----------
        name
            A run or a source.
        genes
            These genes, instead of a run's hits and seeds or all: a file, TP53,MDM2, set:NAME, dataset:NAME or
            run:NAME.
        network
            The network that gives the edges, if not the run's or the only one.
        format
            The format; else that of `out`'s ending, else xlsx.
        out
            The file to write, instead of NAME.FORMAT.
        replace
            Overwrite that file.

        Returns
        -------
        Path
            The file that was written.
        """
    def ingest(self, kind: str, /, **options: Any) -> SourceResult:
        """Load a source by the name of its command. `ingest("go", ...)` takes the keywords of `ingest_go`."""
    def analyze(self, analysis: str, /, **options: Any) -> RunResult:
        """Run an analysis by the name of its command. `analyze("de", ...)` takes the keywords of `de`."""
    @overload
    def fetch(
        self,
        publisher: Literal["string"],
        /,
        *,
        links: Literal["full", "physical", "detailed"] = "full",
        refresh: bool = False,
        name: str | None = None,
        release: str = "12.0",
        min_score: float | None = None,
        top_share: float | None = None,
        channel: str | int | Iterable[str | int] | None = None,
    ) -> SourceResult:
        """Download and load a STRING network."""
    @overload
    def fetch(
        self,
        publisher: Literal["biogrid"],
        /,
        *,
        refresh: bool = False,
        name: str | None = None,
        release: str | None = None,
        genetic: bool = False,
    ) -> SourceResult:
        """Download and load BioGRID's interactions."""
    @overload
    def fetch(
        self,
        publisher: Literal["go"],
        /,
        *,
        refresh: bool = False,
        name: str | None = None,
        evidence: str | int | Iterable[str | int] | None = None,
        exclude_evidence: str | int | Iterable[str | int] | None = None,
    ) -> SourceResult:
        """Download and load the current Gene Ontology with its annotations."""
    @overload
    def fetch(
        self,
        publisher: Literal["msigdb"],
        /,
        *,
        collection: str | None = None,
        refresh: bool = False,
        name: str | None = None,
        release: str = "2026.1",
    ) -> SourceResult:
        """Download and load an MSigDB collection, for human or mouse."""
    @overload
    def fetch(self, publisher: Literal["kegg"], /, *, refresh: bool = False, name: str | None = None) -> SourceResult:
        """Download and load KEGG's pathways. For academic use only."""
    @overload
    def fetch(
        self,
        publisher: Literal["geo"],
        /,
        *,
        accession: str,
        refresh: bool = False,
        name: str | None = None,
        platform: str | None = None,
        scale: Literal["counts", "linear", "intensity", "log2"] | None = None,
        normalise: Literal["auto", "median", "none"] = "auto",
        samples: AnyPath | DataFrame | Series | Mapping[Any, Any] | AnnData | None = None,
        probes: AnyPath | DataFrame | Series | Mapping[Any, Any] | None = None,
        columns: str | int | Iterable[str | int] | None = None,
        keep_samples: str | int | Iterable[str | int] | None = None,
    ) -> SourceResult:
        """Download and load a GEO series or dataset, with its platform's annotation."""
    @overload
    def fetch(self, publisher: Literal["hgnc"], /, *, refresh: bool = False, uri: str | None = None) -> str:
        """Download HGNC's human genes, and create the project with them as its catalogue."""
    @overload
    def fetch(
        self,
        publisher: Literal["genes"],
        /,
        *,
        refresh: bool = False,
        uri: str | None = None,
        organism: int | None = None,
    ) -> str:
        """Download NCBI's genes of an organism, and create the project with them as its catalogue."""
