"""KMF's modules of genes."""
