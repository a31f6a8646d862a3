// A shortest path from a gene to each seed of a run. A seed that cannot be reached has no steps.
MATCH (:Run {name: $run})<-[:BELONGS_TO]-(seeds:GeneList {name: 'seeds'})
UNWIND seeds.genes AS symbol
MATCH (gene:Gene {symbol: $gene}), (seed:Gene {symbol: symbol}) WHERE seed <> gene
OPTIONAL MATCH route = shortestPath((gene)-[:`<edges>`*]-(seed))
RETURN seed.symbol AS seed, length(route) AS steps, [step IN nodes(route)[1..-1] | step.symbol] AS through,
       coalesce(route, [gene, seed]) AS path
ORDER BY steps, seed LIMIT $limit
