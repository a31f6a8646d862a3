MATCH (gene:Gene {symbol: $gene})
