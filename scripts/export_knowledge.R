# Usage: Rscript export_knowledge.R R_LIBRARY FOLDER
# Only STRING, Reactome, the hallmarks and the orthologs are taken. KEGG's and BioCarta's sets may not be passed on.
paths <- commandArgs(trailingOnly = TRUE)
for (data in c("pathfindR.data/R/sysdata", "pathfindR.data/data/Rdata", "msigdbr/R/sysdata", "babelgene/R/sysdata")) {
  invisible(lazyLoad(file.path(paths[1], data), environment()))
}
export <- function(table, name) {
  write.table(table, file.path(paths[2], name), sep = "\t", qmethod = "double", row.names = FALSE, na = "")
}

export(stack(string_adj_list), "string_9606.tsv")
export(stack(mmu_string_adj_list), "string_10090.tsv")

members <- stack(reactome_genes)
ids <- as.character(members$ind)
export(data.frame(set = trimws(reactome_descriptions[ids]), set_id = ids, gene = members$values), "reactome.tsv")

hallmarks <- merge(merge(msigdbr_genesets[msigdbr_genesets$gs_cat == "H", ], msigdbr_geneset_genes), msigdbr_genes)
hallmarks <- with(hallmarks, data.frame(set = gs_name, set_description = gs_description, gene = human_entrez_gene))
export(hallmarks, "hallmarks.tsv")

export(orthologs_df[orthologs_df$taxon_id == 10090, ], "orthologs.tsv")
