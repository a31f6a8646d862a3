// From the factors of enriched motifs, through the enhancers that hold them, to the hits of a run.
MATCH (:Run {name: $run})<-[:BELONGS_TO]-(hits:GeneList {name: 'hits'})
UNWIND hits.genes AS symbol
MATCH route = (factor:Gene)-[:BINDS]->(:Motif)-[:FOUND_IN]->(enhancer)-[near:NEAR]->(:Gene {symbol: symbol})
RETURN factor.symbol AS factor, symbol AS gene, count(DISTINCT enhancer) AS enhancers, min(near.distance) AS nearest,
       collect(route) AS path
ORDER BY enhancers DESC, factor, gene LIMIT $limit
