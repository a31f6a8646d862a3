"""The publications that reports cite."""

OVERLAP_PAPER = (
    "Similarity-based metric analysis approach for predicting osteogenic differentiation correlation coefficients "
    "and discovering the novel osteogenic-related gene FOXA1 in BMSCs."
)
MODERATED_T = (
    "Smyth (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray "
    "experiments. Statistical Applications in Genetics and Molecular Biology 3."
)
TMM = (
    "Robinson and Oshlack (2010). A scaling normalization method for differential expression analysis of RNA-seq "
    "data. Genome Biology 11."
)
VOOM = (
    "Law, Chen, Shi and Smyth (2014). voom: precision weights unlock linear model analysis tools for RNA-seq read "
    "counts. Genome Biology 15."
)
GSEA = (
    "Subramanian et al. (2005). Gene set enrichment analysis: a knowledge-based approach for interpreting "
    "genome-wide expression profiles. PNAS 102."
)
MULTILEVEL = "Korotkevich et al. (2021). Fast gene set enrichment analysis. bioRxiv 060012."
PADOG = (
    "Tarca, Draghici, Bhatti and Romero (2012). Down-weighting overlapping genes improves gene set analysis. "
    "BMC Bioinformatics 13."
)
PPIA_COEXP_PAPER = (
    "PPIA-coExp: Discovering Context-Specific Biomarkers Based on Protein-Protein Interactions, Co-Expression "
    "Networks, and Expression Data."
)
KMF_PAPER = (
    "Yang, Zhou, Jin and Chan (2009). Reconstruct modular phenotype-specific gene networks by knowledge-driven matrix "
    "factorization. Bioinformatics 25."
)
JASPAR = "JASPAR 2024, the open-access database of transcription factor binding profiles: CORE vertebrates."
PRESERVATION = (
    "Langfelder, Luo, Oldham and Horvath (2011). Is my network module preserved and reproducible? "
    "PLoS Computational Biology 7."
)
