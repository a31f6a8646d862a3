"""The one table of the names that users' files give to columns, traits and levels.

A name counts only as a whole, whatever its letter case, spaces and punctuation: `plate` is a batch, and `platelets` is
not. Each tuple is in order of preference. What this table does not settle, a reader refuses.
"""

import re
from functools import cache, lru_cache

Names = tuple[str, ...]


@lru_cache(2**14)
def name_key(name: str) -> str:
    """Reduce a name to what all its spellings share."""
    return re.sub(r"[\W_]", "", name).casefold()


def is_named(name: str, *known: Names) -> bool:
    """Whether the whole name is among the known ones."""
    return any(name_key(name) in _keys(names) for names in known)


def is_p_value(column: str) -> bool:
    """Also for a later contrast, as in padj_2."""
    return is_named(re.sub(r"_\d+$", "", column), P_VALUE)


@cache
def _keys(names: Names) -> frozenset[str]:
    return frozenset(map(name_key, names))


def _names(text: str) -> Names:
    return tuple(text.split())


def _numbered(names: Names) -> Names:
    return tuple(name + ending for name in names for ending in ("", "s", "_id", "_number", "_no", "_name", "_code"))


# Genes
SYMBOL = _names("""
    symbol symbols gene_symbol gene_symbols hgnc_symbol approved_symbol official_symbol official_gene_symbol hugo_symbol
    mgi_symbol pr_gene_symbol gene_name gene_names external_gene_name associated_gene_name gene_short_name
    preferred_name feature_name PG.Genes hugo hgnc""")
ANY_GENE = _names("gene genes gene_id gene_ids gene_list ilmn_gene")
ENSEMBL_ID = _names("""
    ensembl_gene_id ensembl_gene_id_version ensembl_gene ensembl_id ensembl ensgene ensg ensg_id gene_stable_id
    gene_stable_id_version""")
ENTREZ_ID = _names("""
    entrez_gene_id entrez_gene entrez_id entrez ncbi_gene_id ncbi_gene ncbi_gene_formerly_entrezgene_id locuslink
    locuslink_id egid""")
OTHER_GENE_ID = _names("hgnc_id mgi_id locus_tag orf platform_orf")
PROTEIN_ID = _names("""
    uniprot uniprot_id uniprot_accession protein proteins protein_id majority_protein_ids protein_ids protein_group
    PG.ProteinGroups PG.ProteinAccessions""")
GENE = (*ANY_GENE[:2], *SYMBOL, *ANY_GENE[2:], *ENSEMBL_ID, *ENTREZ_ID, *OTHER_GENE_ID, *PROTEIN_ID)
LISTED_GENE = _names("seed seeds candidate candidates member members marker markers hit hits targets tfs")
PROBE_ID = _names("id_ref probe_set_id probe_id probe_name probe probe_set ilmn_id hybridization_ref")
TRANSCRIPT_ID = _names("transcript_id transcript tx tx_id tx_name target_id ensembl_transcript_id transcript_stable_id")
ACCESSION_ID = _names("accession refseq refseq_id genbank gb_acc unigene tracking_id feature feature_id")
ROW_NAME = _names("identifier id ids name names x v1 row_names")
"""These may name genes, samples or anything else."""
ROW_NUMBER = ("", *_names("index row no unnamed_0"))

# What describes a gene, and is never a sample
CHROMOSOME = _names("chrom chr chromosome chromosome_name seqnames seqname chromosome/scaffold_name gene_chr")
START = _names("start chromStart txStart gene_start gene_start_(bp) start_position start_pos")
END = _names("end chromEnd stop txEnd gene_end gene_end_(bp) end_position end_pos")
STRAND = _names("strand gene_strand")
LENGTH = _names("length width len gene_length exon_length exonic_length length_bp length_kb")
EFFECTIVE_LENGTH = _names("effective_length eff_length")
DESCRIPTION = _names("description desc gene_description gene_title title protein_names first_protein_description")
GENE_FACT = (
    *(*CHROMOSOME, *START, *END, *STRAND, *LENGTH, *EFFECTIVE_LENGTH, *DESCRIPTION),
    *_names("""
        type biotype gene_type gene_biotype locus gc_content percentage_gene_gc_content band cytoband alias aliases
        synonym synonyms tax_id gweight gid transcript_ids detection detection_pval detection_pvalue abs_call peptides
        unique_peptides razor_unique_peptides sequence_length sequence_lengths sequence_coverage mol_weight_kda
        number_of_proteins n_sequences n_proteotypic_sequences copies"""),
)
DECOY = _names("reverse decoy contaminant potential_contaminant only_identified_by_site")

# Results of tests
ADJUSTED_P = _names("""
    padj p_adjust p_adjusted adj_p adj_p_val adj_p_value adjusted_p adjusted_p_val adjusted_p_value p_val_adj pvals_adj
    p_value_adj p_value_adjusted fdr fdr_p fdr_p_val fdr_p_value fdr_q_val fdr_q_value q q_val q_value fwer fwer_p_val
    bonferroni s_value bh p_bh p_fdr adj_pvals corrected_p_value""")
RAW_P = _names("p p_val p_vals p_value p_values raw_p raw_p_value nom_p_val nominal_p nominal_p_value")
OTHER_P = _names("""
    neg_p_value pos_p_value neg_fdr pos_fdr neg_score pos_score p_joint p_multi p_snpwise_mean p_snpwise_top1 permp""")
"""MAGeCK's and MAGMA's. A table has several of them, and none is the one that says which genes are hits."""
P_VALUE = (*ADJUSTED_P, *RAW_P, *OTHER_P)
TEST_STATISTIC = _names("t stat statistic t_stat t_statistic t_value wald z z_score score scores metric")
"""Usually signed. DESeq2's `stat` has no sign after a likelihood ratio test, so look at the values too."""
UNSIGNED_STATISTIC = _names("f f_stat f_statistic lr lrt chisq chi2 chi_square chi_squared deviance f_value lr_stat b")
LOG_FOLD_CHANGE = _names("""
    log2fc logFC log2FoldChange log_fold_change logfoldchanges lfc avg_log2FC avg_logFC log2_ratio log_ratio
    log2_fc_mle neg_lfc pos_lfc""")
FOLD_CHANGE = _names("fold_change fc ratio")
SIGNED_CHANGE = (*LOG_FOLD_CHANGE, *FOLD_CHANGE, *_names("t stat statistic t_stat t_statistic t_value wald z z_score"))
"""The sign says only in which direction a gene changed."""
WEIGHT = _names("weight weights")
RANK = _names("rank candidate_rank neg_rank pos_rank")
SUMMARY = _names("""
    baseMean AveExpr logCPM lfcSE pct_1 pct_2 mean average median sum total stdev sd variance row_mean row_means
    row_sum row_sums row_median""")
STATISTIC = (*P_VALUE, *TEST_STATISTIC, *UNSIGNED_STATISTIC, *LOG_FOLD_CHANGE, *FOLD_CHANGE, *RANK, *SUMMARY)
BLOCK = _names("cluster contrast comparison cell_type group")
"""In a table of results, what tells several tests of one gene apart."""

# Measurements
ESTIMATED_COUNT = _names("expected_count NumReads est_counts")
COUNT = _names("count counts raw_count raw_counts read_count read_counts reads")
ABUNDANCE = _names("tpm fpkm rpkm cpm")
INTENSITY = _names("intensity lfq_intensity lfq ibaq abundance")
MEASURE = (*ESTIMATED_COUNT, *COUNT, *ABUNDANCE, *INTENSITY, *_names("value expression signal"))


# Networks
def _pairs() -> tuple[tuple[str, str], ...]:
    things = _names("gene protein prot node vertex interactor partner participant item symbol name")
    kinds = _names("symbol gene_symbol gene name gene_name official_symbol preferred_name entrez entrez_gene id")
    kinds += _names("ensembl uniprot string_id")
    sides = [(f"{thing}_{a}", f"{thing}_{b}") for a, b in ("12", "ab") for thing in dict.fromkeys((*things, *kinds))]
    roles = zip(
        _names("source from bait regulator tf ligand src"),
        _names("target to prey target target receptor dst"),
        strict=True,
    )
    plain = [*sides, *roles]
    after = [(f"{first}_{kind}", f"{second}_{kind}") for kind in kinds for first, second in plain]
    before = [(f"{kind}_{first}", f"{kind}_{second}") for kind in kinds for first, second in plain]
    others = [("official_symbol_interactor_a", "official_symbol_interactor_b"), ("tf", "gene")]
    others += [("gene", partner) for partner in _names("partner other target")]
    return (*plain, *after, *before, *others)


GENE_PAIRS = _pairs()
"""The two ends of an edge. Beside `gene1` and `gene2`, a column `source` names a database, so it comes later."""
UNNAMED_PAIRS = (("0", "1"), ("v1", "v2"), ("x1", "x2"), ("var1", "var2"), ("col1", "col2"))
"""What pandas and R call two columns that had no names."""
EDGE_SCORE = _names("""
    combined_score score weight confidence confidence_score confidence_value edge_weight edge_score interaction_score
    mi_score stringdb::score""")
RELATION = _names("interaction interaction_type relation relationship type edge_type")

# Gene sets
SET_NAME = _names("""
    gs_name set set_name gene_set gene_set_name term_name pathway_name term pathway signature module cluster cell_type
    disease disease_name complex category group ont""")
SET_ID = _names("gs_exact_source set_id term_id pathway_id go_id gs_id")
SET_DESCRIPTION = _names("gs_description set_description term_description pathway_description")

# Sample sheets and sheets of tracks
SAMPLE = _names("sample samples sample_id sample_name geo_accession run run_id library library_id barcode")
SAMPLE += ("R.FileName",)
SUBJECT = _numbered(_names("subject patient donor individual participant animal mouse rat pair"))
BATCH = _numbered(_names("batch plate lane site centre center block replicate rep chip slide flowcell cage litter"))
LABEL = _numbered(
    _names("""
    cohort study run pool operator cell_line cell_type strain family clone cluster subtype sequencing_batch seq_batch
    library_batch extraction_batch""")
)
SEQUENCING_RUN = _names("""
    fastq fastq_1 fastq_2 fq1 fq2 read1 read2 r1 r2 unit unit_name lane lane_id flowcell flowcell_id run run_id
    run_accession bam file file_name path bytes bases spots avgspotlen md5 md5_1 md5_2 create_date release_date
    experiment technical_replicate""")
SURVIVAL_TIME = tuple(
    name + unit
    for name in _names("os pfs rfs dfs dss efs dmfs pfi dfi survival overall_survival relapse follow_up fu")
    for unit in _names("_time _days _months _years _time_days _time_months")
) + _names("survival overall_survival futime time_to_event days_to_death days_to_last_follow_up")
FOLLOW_UP = _names("time years months days time_years time_months time_days")
"""Such a trait is a survival time where the samples also have an EVENT."""
EVENT = _names("event events censored censor censoring vital_status death dead fustat os_event os_status")
EVENT_LEVEL = _names("1 true yes event dead died death deceased relapse relapsed recurred progressed 1_deceased")
CENSORED_LEVEL = _names("0 false no censored alive living no_event disease_free 0_living")
CENSORING = _names("censored censor censoring cens cnsr is_censored alive")
"""In such a trait, 1 may mean that the event was not seen."""
GROUP = _names("group condition treatment genotype phenotype class tissue sex gender")
QUANTITY = tuple(
    name + unit
    for name in _names("age time dose dosage rin bmi weight height pmi ph duration concentration temperature")
    for unit in ("", *_names("_years _yrs _months _weeks _days _hours _h _min _kg _g _mg _cm _um _nm"))
) + _names("hour hours day days week weeks month months year years score age_at_diagnosis age_at_death")
CONTROL_LEVEL = _names("""
    control controls ctrl ctl normal healthy healthy_control healthy_controls healthy_donor normal_control
    negative_control wt wild_type untreated untrt unstimulated uninfected vehicle dmso mock placebo sham baseline young
    non_tumor non_tumour adjacent_normal normal_tissue solid_tissue_normal no false veh con cntrl unaffected
    non_infected not_infected non_treated not_treated no_treatment normal_controls healthy_donors healthy_volunteer
    non_diabetic non_smoker non_tumor_tissue non_malignant scramble scrambled siCtrl siControl shCtrl shControl
    empty_vector pbs saline naive""")
FILE = _names("file path file_name")
MARK = _names("mark target antibody factor")
