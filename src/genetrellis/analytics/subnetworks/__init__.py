"""Connected groups of genes with strong scores."""
