UNWIND $genes AS symbol
MATCH (gene:Gene {symbol: symbol})
RETURN symbol, [key IN $keys | gene[key]] AS values
