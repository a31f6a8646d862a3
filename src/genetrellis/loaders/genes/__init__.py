"""Gene catalogues and identifiers, lists of genes and ranks."""
