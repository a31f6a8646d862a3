// A panel's genes, joined where they count as a pair.
MATCH (:Run {name: $run})<-[:BELONGS_TO]-(hits:GeneList {name: 'hits'})
UNWIND hits.genes AS symbol
MATCH (gene:Gene {symbol: symbol})
OPTIONAL MATCH pair = (gene)-[:BIOMARKER_PAIR {run: $run}]->(partner)
RETURN symbol AS gene, gene.name AS name, partner.symbol AS partner, coalesce(pair, gene) AS path LIMIT $limit
