// A run's hits, and whatever joins them.
MATCH (:Run {name: $run})<-[:BELONGS_TO]-(hits:GeneList {name: 'hits'})
UNWIND hits.genes AS symbol
MATCH (gene:Gene {symbol: symbol})
RETURN symbol AS gene, gene.name AS name, gene AS path LIMIT $limit
