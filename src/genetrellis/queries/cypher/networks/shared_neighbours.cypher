MATCH (a:Gene {symbol: $gene})-[:`<edges>`]-(near:Gene)-[:`<edges>`]-(b:Gene {symbol: $other})
WHERE near <> a AND near <> b AND near.symbol IS NOT NULL
RETURN DISTINCT near.symbol AS symbol
ORDER BY symbol
