# WGCNA's modules under a grid of settings: Rscript wgcna.R VALUES.tsv OUT.tsv
suppressMessages(library(WGCNA))
files <- commandArgs(TRUE)
values <- t(as.matrix(read.delim(files[1], row.names = 1)))
found <- list()
for (network in list(c("unsigned", 6), c("signed", 12))) {
  distance <- 1 - TOMsimilarity(adjacency(values, type = network[1], power = as.numeric(network[2])), verbose = 0)
  tree <- fastcluster::hclust(as.dist(distance), "average")
  for (cut in list(c(2, 20), c(4, 5))) {
    labels <- dynamicTreeCut::cutreeDynamic(tree, distM = distance, deepSplit = cut[1], minClusterSize = cut[2], verbose = 0)
    name <- sprintf("%s, power %s, deepSplit %d, from %d genes", network[1], network[2], cut[1], cut[2])
    found[[name]] <- labels
    found[[paste0(name, ", merged at 0.1")]] <- mergeCloseModules(values, labels, cutHeight = 0.1, verbose = 0)$colors
  }
}
write.table(do.call(cbind, found), files[2], sep = "\t", row.names = FALSE)
