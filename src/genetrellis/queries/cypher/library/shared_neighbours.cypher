// The neighbours that two genes share, the least connected first.
MATCH found = (a:Gene {symbol: $gene})-[:`<edges>`]-(shared:Gene)-[:`<edges>`]-(b:Gene {symbol: $other})
WHERE NOT shared IN [a, b]
WITH shared, head(collect(found)) AS path
RETURN shared.symbol AS gene, shared.name AS name,
       COUNT { MATCH (shared)-[:`<edges>`]-(next:Gene) WHERE next <> shared RETURN DISTINCT next } AS neighbours, path
ORDER BY neighbours, gene LIMIT $limit
