MATCH (gene:Gene {symbol: $gene})
RETURN gene {.name, .entrez, .ensembl, .previous, .aliases} AS identity
