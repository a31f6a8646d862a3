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
        """Create a project, or connect to the project on a server.

        Parameters
        ----------
        organism
            Give the organism by its NCBI taxonomy identifier, such as 9606 for human or 10090 for mouse.
        genes
            Read the gene catalogue from this HGNC or NCBI gene_info file. With 'none', identifiers are used as
            they are written. By default, human and mouse projects get a shipped catalogue, and others get none.
        uri
            Use the Neo4j server at this address instead of a local one. The login is read from the environment
            variables NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE.

        Returns
        -------
        Project
            The project, so that you can write `Project(folder).init()`.
        """
    def ingest_builtin(
        self,
        resource: Literal["string", "go", "reactome", "hallmark"],
        *,
        name: str | None = None,
        evidence: str | int | Iterable[str | int] | None = None,
        exclude_evidence: str | int | Iterable[str | int] | None = None,
    ) -> SourceResult:
        """Load a network or gene sets that come with genetrellis, for a human or mouse project.

        Parameters
        ----------
        resource
            Choose what to load: string (STRING's network), go (the Gene Ontology), reactome (Reactome's
            pathways) or hallmark (MSigDB's hallmarks).
        name
            Store the source under this name. The default is string, go, reactome or hallmark.
        evidence
            Keep only the annotations with these evidence codes or groups of codes, such as IDA,IMP or
            experimental.
        exclude_evidence
            Leave out the annotations with these evidence codes or groups of codes, such as IEA.

        Returns
        -------
        SourceResult
            What was loaded, with its release and its credit.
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
            Load the network in this file.
        name
            Store the source in the project under this name.
        gene_column
            Read genes from the column with this name or number. Name two columns, one for each partner. For
            GraphML or CX2, name one attribute of the nodes.
        score_column
            Read the scores from the column with this name or number, or give 'none' to load no scores. A higher
            score means a stronger edge.
        sheet
            Read this sheet, if the file is a workbook with several sheets.
        orthologs
            Convert the network of another organism with this table of orthologs. Each gene is replaced by all
            its orthologs.
        names
            Map STRING's proteins to genes with this protein.info or protein.aliases file. A protein.info file
            in the same folder as the network is found automatically.
        min_score
            Keep only the edges with at least this score. For STRING, 0.7 and 700 mean the same.
        top_share
            Keep only this share of the edges, taking those with the highest scores. For example, 0.1 keeps a
            tenth.
        channel
            Compute the score from only these evidence channels of STRING, such as experimental,database. You
            can give one value or a list.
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
            Load these files as one collection.
        name
            Store the source in the project under this name.
        set_column
            In a table, read the names of the sets from the column with this name or number.
        gene_column
            In a table, read the genes from the column with this name or number.
        sheet
            Read this sheet, if a workbook has several sheets.
        orthologs
            Convert the sets of another organism with this table of orthologs. Each gene is replaced by all its
            orthologs.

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
            Read the ontology from this file, usually go-basic.obo.
        gaf
            Read the annotations from this file. It can be a GAF file, NCBI's gene2go, or a file with a gene and
            its GO identifiers on each line.
        name
            Store the source in the project under this name.
        evidence
            Keep only the annotations with these evidence codes or groups of codes, such as IDA,IMP or
            experimental.
        exclude_evidence
            Leave out the annotations with these evidence codes or groups of codes, such as IEA.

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
            Load this matrix, or these files with one sample each.
        name
            Store the source in the project under this name.
        scale
            State what kind of values these are, instead of letting the command recognise it. In intensities, 0
            means a missing value.
        normalise
            Choose how samples are normalised. With 'auto', linear values and intensities are normalised by the
            median ratio, and log values are not changed.
        samples
            Read the traits of the samples from this sample sheet or CLS file.
        probes
            Map probes, transcripts or accessions to genes with this table.
        gene_column
            Read the genes from this column of the matrix.
        columns
            Read the samples from these columns. Give a name or a pattern such as 'LFQ *'. '!NAME' leaves a
            column out. You can give one value or a list.
        sheet
            Read the matrix from this sheet of the workbook.
        keep_samples
            Keep this sample although it looks broken. You can give one value or a list.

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
        """Load the position, strand and transcription start site (TSS) of each gene from GTF, GFF3 or BED.

        Parameters
        ----------
        file
            Load this GTF, GFF3 or BED file.
        name
            Store the source in the project under this name.
        build
            State the build of the human genome, if it cannot be recognised from the files.
        names
            Map the transcripts of the file to genes with this table.
        attribute
            Read the genes from this attribute of the GTF or GFF3 file, such as gene_id.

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
            This table lists the tracks, in the columns file, mark and group.
        name
            Store the source in the project under this name.
        build
            State the build of the human genome, if it cannot be recognised from the files.

        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
    def ingest_scores(
        self,
        file: AnyPath | DataFrame | Series | Mapping[Any, Any],
        *,
        name: str,
        gene_column: str | None = None,
        columns: str | int | Iterable[str | int] | None = None,
        sheet: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> SourceResult:
        """Load any table with rows for genes, such as the results of DESeq2, MAGMA or MAGeCK, or drug targets.

        Parameters
        ----------
        file
            Load this table. Each of its columns becomes a property of the genes, named NAME_COLUMN.
        name
            Store the source in the project under this name.
        gene_column
            Read the genes from the column with this name or number.
        columns
            Load only these columns. Give a name, a number or a pattern. You can give one value or a list.
        sheet
            Read this sheet, if the file is a workbook with several sheets.
        replace
            Replace the stored scores that have this name.
        cascade
            With replace=True, also drop the runs that used the replaced scores.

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
            Read the traits from this sample sheet or CLS file.
        dataset
            Add the traits to this data set. You need to name it only if the project has several.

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
        method: Literal["overlap", "diffusion", "supervised", "consensus"] = "consensus",
        validate: bool = False,
        folds: int = 5,
        permutations: int | None = None,
        edge_scores: bool = True,
        weights: AnyPath | DataFrame | Series | Mapping[Any, Any] | None = None,
        column: str | None = None,
        gene_column: str | None = None,
        sheet: str | None = None,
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
            Store the run under this name. The properties that it puts on the genes start with the name too.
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
        gene_column
            Read the genes from this column of the file.
        sheet
            Read this sheet, if the file is a workbook with several sheets.
        seeds
            Start from these known genes, called seeds. Give a file, names such as TP53,MDM2, or a term such as
            set:NAME, dataset:NAME or run:NAME. You can give one value or a list.
        keyword
            Take as seeds the genes of every gene set whose name has a word that starts with this text. You can
            give one value or a list.
        collection
            Take the gene sets only from this collection. You can give one value or a list.
        network
            Use this network. You need to name it only if the project has several.
        candidates
            Allow only these genes as candidates. Give a file, names such as TP53,MDM2, or a term such as
            set:NAME, dataset:NAME or run:NAME.
        engine
            Compute the overlap in the database (cypher) or in Python (native). If you name one of these and no
            `method`, the overlap method is used.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
            Store the run under this name. The properties that it puts on the genes start with the name too.
        genes
            Test these genes. Give a file, names such as TP53,MDM2, or a term such as set:NAME, dataset:NAME or
            run:NAME. From a whole table of results, the significant genes are taken.
        gene_column
            Read the genes from this column of the file.
        sheet
            Read this sheet, if the file is a workbook with several sheets.
        min_size
            Test only the sets that have at least this many genes in the background.
        max_size
            Test only the sets that have at most this many genes in the background.
        padj
            Call a set enriched if its adjusted p-value is below this.
        background
            Compare with these genes, which are all that could have been in your list, such as network:NAME or
            dataset:NAME. The default is the genes that a run or table in `genes` tested, or else all genes of
            the collections.
        collection
            Test only this collection, such as go.bp. You can give one value or a list.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        """Test whether a gene is close to each gene set in the network, and list its likely targets.

        Parameters
        ----------
        gene
            Test this gene.
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        set
            Test only the gene set with this name or identifier. You can give one value or a list.
        collection
            Take the gene sets only from this collection. You can give one value or a list.
        network
            Use this network. You need to name it only if the project has several.
        permutations
            Compare each gene set with this many random sets.
        null
            Choose how random sets are drawn. With 'matched', their genes have as many neighbours as the genes
            of the set. With 'uniform', all genes are equally likely, as in the paper.
        draw_size
            With null="uniform", put this many genes into each random set. The default is the size of the tested
            set. The paper uses 50.
        min_size
            Without `set`, test only the sets that have at least this many genes in the network.
        max_size
            Without `set`, test only the sets that have at most this many genes in the network.
        padj
            Report an association if its adjusted p-value is below this.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        """Check the samples for outliers and unequal depth, and test which traits explain their main differences.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        where
            Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. Give a
            list for several conditions.
        dataset
            Use this data set. You need to name it only if the project has several.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Find the genes that differ between groups (by limma's t and F), or are associated with a number or survival.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        where
            Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. Give a
            list for several conditions.
        dataset
            Use this data set. You need to name it only if the project has several.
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
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        """Find the gene sets that are enriched at the top or the bottom of a ranking of genes (GSEA).

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        ranks
            Rank the genes by this run, source of scores, or file of genes and scores.
        gene_column
            Read the genes from this column of the file.
        sheet
            Read this sheet, if the file is a workbook with several sheets.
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
        collection
            Test only this collection, such as go.bp. You can give one value or a list.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has every tested set's enrichment score and p-value.
        """
    def subnetwork(
        self,
        *,
        name: str,
        scores: AnyPath | DataFrame | Series | Mapping[Any, Any],
        gene_column: str | None = None,
        sheet: str | None = None,
        column: str | None = None,
        strong: Literal["high", "low", "signed"] | None = None,
        max_size: int = 100,
        max_subnetworks: int = 20,
        padj: float = 0.05,
        permutations: int = 256,
        edge_scores: bool = True,
        network: str | None = None,
        collection: str | int | Iterable[str | int] | None = None,
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Find connected groups of genes with strong scores in a network.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        scores
            Take the scores from this run (such as a de run), source of scores, or file of genes and scores.
        gene_column
            Read the genes from this column of the file.
        sheet
            Read this sheet, if the file is a workbook with several sheets.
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
        network
            Use this network. You need to name it only if the project has several.
        collection
            Name the subnetworks only after gene sets of this collection. You can give one value or a list.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
        cascade
            With replace=True, also drop the runs that used the replaced one.

        Returns
        -------
        RunResult
            The main table has a row for each member, and the table `subnetworks` their sizes, p-values and names.
        """
    def biomarkers(
        self,
        *,
        name: str,
        where: str | int | Iterable[str | int] | None = None,
        dataset: str | None = None,
        size: int | None = None,
        nu: float = 0.8,
        min_entropy: float = 0.5,
        min_correlation: float = 0.3,
        single_solve: bool = False,
        alpha: float | None = None,
        slack_cost: float | None = None,
        gene_cost: float = 1,
        literal: bool = False,
        grid: bool = False,
        time: str | None = None,
        event: str | None = None,
        by: str | None = None,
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
        """Select and validate a small panel of genes and interacting pairs that predicts classes, survival or a number.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        where
            Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. Give a
            list for several conditions.
        dataset
            Use this data set. You need to name it only if the project has several.
        size
            The panel can have at most this many genes. The default is 20, or no limit if alpha is fixed.
        nu
            Allow this share of each class to lie outside the boundary of the class.
        min_entropy
            Leave out the genes whose entropy, measured in ten bins, is at most this many bits.
        min_correlation
            Leave out the pairs whose absolute Spearman correlation is below this.
        single_solve
            Solve the linear programme once, as the paper does, and fit a coefficient to each feature. The
            options `alpha`, `slack_cost`, literal=True and grid=True switch this on too.
        alpha
            Set the paper's parameter alpha. By default it is searched so that the panel has the given size.
        slack_cost
            Set the paper's parameter C, which is the cost of a sample outside its class. It replaces `nu`.
        gene_cost
            Set the paper's parameter lambda, which is the cost of a single gene. A pair costs 1.
        literal
            Follow the paper exactly: features are not scaled, affinities are products, positive correlations
            are weights, alpha is 0.1 and C is 100.
        grid
            Choose alpha and C from the paper's grid, by inner cross-validation.
        time
            This trait gives the time to the event, or to the end of follow-up.
        event
            With `time`, this trait says whether the event happened: 1 for an event and 0 if censored. You can
            also give a condition such as 'status=dead'.
        by
            Predict the classes or the number in this trait, or a condition such as 'age>70'.
        case
            Count this class as positive. If the trait has more than two classes, also give `control`.
        control
            Distinguish the positive class from this one. Samples of other classes are left out.
        network
            Take the pairs of genes from this network. You need to name it only if the project has several.
        genes
            Select the panel only from these genes. Give a file, names such as TP53,MDM2, or a term such as
            set:NAME, dataset:NAME or run:NAME. If the list was chosen by the outcome of these samples, it is
            chosen again in each fold.
        changed
            Select the panel only from the genes that differ between the classes.
        factors
            Keep only the pairs in which one gene is among these transcription factors and is changed. For all
            factors, give set:GO:0003700.
        lfc
            Call a gene changed only if its absolute log2 fold change is above this. The paper uses 0.8.
        padj
            Call a gene changed only if its adjusted p-value is below this.
        subject
            This trait names the patient or animal of each sample, so that their samples stay in one fold. By
            default, a trait with a name such as patient, subject or donor is used.
        batch
            Remove the batch effect of this trait, and also test the panel by leaving out one batch at a time.
        covariate
            Adjust for this trait. Write NAME:factor if its values are labels, or NAME:number if they are
            amounts. You can give one value or a list.
        validate
            Cross-validate every step, and compare the panel with simpler methods (the baselines).
        folds
            Split the samples into this many folds for the cross-validation.
        repeats
            Repeat the cross-validation this many times. The default is 4, or 2 with 400 or more samples.
        milp
            Add the baseline MILP_k, and let it search for this many seconds in each fold.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        time: str | None = None,
        event: str | None = None,
        by: str | None = None,
        case: str | None = None,
        calibrate: str | None = None,
        calibration_dataset: str | None = None,
        rescale: Literal["auto", "genes", "none"] = "auto",
        random_seed: int = 0,
        out: AnyPath | None = None,
        scheduler: str | None = None,
        replace: bool = False,
        cascade: bool = False,
    ) -> RunResult:
        """Apply a stored panel to other samples, without fitting it again.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        panel
            Apply the panel of this run of `analyze biomarkers`.
        where
            Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. Give a
            list for several conditions.
        dataset
            Use this data set. You need to name it only if the project has several.
        time
            This trait gives the time to the event, or to the end of follow-up.
        event
            With `time`, this trait says whether the event happened: 1 for an event and 0 if censored. You can
            also give a condition such as 'status=dead'.
        by
            Measure the accuracy against the true classes or numbers in this trait.
        case
            This level of `by` is the panel's positive class. Give it if the level has another name than in the
            training data.
        calibrate
            Calibrate the panel for another platform with this trait. It gives the class or number of a few
            samples, and is empty for the others. Two or three samples of each class work best.
        calibration_dataset
            Take the samples for `calibrate` from this other data set, which must be of the same platform.
        rescale
            Choose when samples get a class. With 'auto', they get one only if they are on the scale of the
            training data, or if you give `calibrate`. With 'none', all samples get one. With 'genes', each gene
            is first given the mean and standard deviation of the training data. That is correct only if the
            classes are as common as there, and it makes a sample's score depend on the other samples.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        time: str | None = None,
        event: str | None = None,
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
        """Find modules of co-expressed genes and their interactions, and test how they change between conditions.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        where
            Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. Give a
            list for several conditions.
        dataset
            Use this data set. You need to name it only if the project has several.
        modules
            Find this many modules. The default is as many as the data support.
        max_modules
            Find at most this many modules. The default is 200, or 20 with the rbf similarity.
        similarity
            Compare the genes by this similarity. With 'rbf', as in the paper, every gene is put into one of a
            few broad modules.
        alpha
            Give the prior knowledge this weight. By default it is chosen from the data.
        beta
            Shrink the interactions between modules by this penalty. By default there is none, or with the rbf
            similarity it is chosen from the data.
        restarts
            Start the fit of the rbf similarity this many times, and keep the best result.
        time
            This trait gives the time to the event, or to the end of follow-up.
        event
            With `time`, this trait says whether the event happened: 1 for an event and 0 if censored. You can
            also give a condition such as 'status=dead'.
        genes
            Use only these genes. Give a file, names such as TP53,MDM2, or a term such as set:NAME, dataset:NAME
            or run:NAME. With `phenotype` or `top`, the genes are selected from this list.
        top
            Select this many genes, by `phenotype` or else by their variance. The default is all genes, or 250
            with a phenotype or the rbf similarity.
        phenotype
            Select the genes that predict this trait. Write NAME:factor if its values are labels, or NAME:number
            if they are amounts.
        prior
            Take prior knowledge about related genes from this ontology, network or collection, or give 'none'.
            The default is the project's ontology.
        ontology
            Take this ontology as the prior.
        network
            Take this network as the prior.
        collection
            Name the modules only after gene sets of this collection. You can give one value or a list.
        by
            Compare the conditions that this trait gives, or those of a split such as 'age>70'.
        control
            Compare each other condition with this one.
        subject
            This trait names the patient or animal of each sample. By default, a trait with a name such as
            patient or subject is used.
        batch
            Remove the batch effect of this trait.
        permutations
            Permute the condition labels this many times.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        """Test whether the modules of a run are preserved in another data set, and score its samples.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        modules
            Test the modules of this run of `analyze modules`.
        where
            Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. Give a
            list for several conditions.
        dataset
            Use this data set. You need to name it only if the project has several.
        batch
            Remove the batch effect of this trait.
        subject
            This trait names the patient or animal of each sample. By default, a trait with a name such as
            patient or subject is used.
        permutations
            Compare each module with this many random sets of genes.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        """Measure the signal around transcription start sites (TSS), and compare it between lists and with expression.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        tracks
            Use this source of tracks. You need to name it only if the project has several.
        annotation
            Use this genome annotation. You need to name it only if the project has several.
        genes
            Compare this list of genes with the others. Give a file, names such as TP53,MDM2, or a term such as
            set:NAME, dataset:NAME or run:NAME. Give a list for several lists. run:NAME:classes gives the six
            classes of a de run.
        where
            Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. Give a
            list for several conditions.
        dataset
            Use this data set. You need to name it only if the project has several.
        mark
            Use only the tracks of this mark. You can give one value or a list.
        group
            Use only the tracks of this group. You can give one value or a list.
        flank
            Measure the signal over this many bases on each side of the TSS.
        bins
            Divide the whole window around the TSS into this many bins.
        rescale
            Divide the signal of each file by its mean. Use this if the files are not normalised in the same
            way.
        by
            Use this trait to match the samples of the data set to the groups of the tracks.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
        """Find putative, active and condition-specific enhancers, and link them to nearby genes.

        Parameters
        ----------
        name
            Store the run under this name. The properties that it puts on the genes start with the name too.
        tracks
            Use this source of tracks. You need to name it only if the project has several.
        annotation
            Use this genome annotation. You need to name it only if the project has several.
        genes
            Compare this list of genes with the others. Give a file, names such as TP53,MDM2, or a term such as
            set:NAME, dataset:NAME or run:NAME. Give a list for several lists. run:NAME:classes gives the six
            classes of a de run.
        case
            Find the enhancers that are active in this group of tracks.
        control
            Compare with this group. The default is all other groups. You can give one value or a list.
        reference
            Define the putative enhancers by the peaks of this group. The default is the peaks of all groups.
        putative
            Read the putative enhancers from this BED file, instead of defining them by the peaks.
        distance
            An enhancer can be at most this many bases from the transcription start site of a gene.
        min_samples
            A peak must be in this many replicates of a group. The default is half of them, and at least two if
            there are several.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
            Store the run under this name. The properties that it puts on the genes start with the name too.
        regions
            Search these regions. Give a BED file, a FASTA file or the name of an enhancers run. A run gives its
            specific enhancers. For its other sets, write run:RUN:control, run:RUN:active or run:RUN:putative.
        motifs
            Read the motifs from this JASPAR, MEME or HOMER file. The default is JASPAR's vertebrate core
            collection.
        genome
            Read the sequences from this FASTA file of the genome. It is needed if the regions are positions.
        background
            Compare with these regions or sequences, or give 'shuffle' for shuffled sequences. The default is
            random regions of the genome, or shuffled sequences if the regions are a FASTA file.
        factors
            Test only the motifs of these transcription factors. Give a file, names such as TP53,MDM2, or a term
            such as set:NAME, dataset:NAME or run:NAME.
        size
            Search a window of this many bases at the centre of each region. The default is 1000, or 200 if the
            peaks have summits. With 0, the whole region is searched.
        mask
            Leave out repeats, which are the lower-case bases of the genome file.
        match_p
            A site matches a motif if its p-value is below this.
        padj
            Call a motif enriched if its adjusted p-value is below this.
        linked
            Link this many of the most enriched motifs to the enhancers that contain them.
        random_seed
            Start the random number generator from this number, so that the result can be repeated.
        out
            Write the tables and the report to this folder. The default is results/NAME.
        scheduler
            Compute folds, permutations, restarts and seed sets on the Dask cluster at this address, such as
            tcp://HOST:8786.
        replace
            Replace the stored run that has this name.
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
            Take the genes or tables of this run or source.
        genes
            Take only these genes. Give a file, names such as TP53,MDM2, or a term such as set:NAME,
            dataset:NAME or run:NAME. The default is the hits and seeds of a run, or all genes of a source.
        network
            Take the edges from this network. The default is the run's network, or the only one in the project.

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
            Take the genes or tables of this run or source.
        genes
            Take only these genes. Give a file, names such as TP53,MDM2, or a term such as set:NAME,
            dataset:NAME or run:NAME. The default is the hits and seeds of a run, or all genes of a source.
        network
            Take the edges from this network. The default is the run's network, or the only one in the project.
        format
            Write this format. The default is the format that the ending of `out` names, or else xlsx.
        out
            Write to this file. The default is NAME.FORMAT.
        replace
            Overwrite the file if it exists.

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
        release: str = "12.5",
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
        release: str = "2026.2",
    ) -> SourceResult:
        """Download and load an MSigDB collection, for human or mouse."""
    @overload
    def fetch(self, publisher: Literal["kegg"], /, *, refresh: bool = False, name: str | None = None) -> SourceResult:
        """Download and load KEGG's pathways, which are for academic use only."""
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
