"""`analyze gsea`."""
