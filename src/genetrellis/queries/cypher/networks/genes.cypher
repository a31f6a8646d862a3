MATCH (gene:Gene)
WHERE gene.symbol IS NOT NULL
  AND (EXISTS { (gene)-[:`<edges>`]-() } OR EXISTS { (gene)-[:ISOLATED_IN]->(:Network {name: $name}) })
RETURN collect(id(gene)) AS ids, collect(gene.symbol) AS symbols,
       collect(COUNT { (gene)-[:`<edges>`]-() }) AS relationships
