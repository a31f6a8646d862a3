// The interactions of a run's hits with each other and with its seeds.
MATCH (run:Run {name: $run})<-[:BELONGS_TO]-(hits:GeneList {name: 'hits'})
WITH hits.genes AS hits, coalesce(head([(run)<-[:BELONGS_TO]-(list {name: 'seeds'}) | list.genes]), []) AS seeds
UNWIND range(0, size(hits) - 1) AS place
MATCH path = (hit:Gene {symbol: hits[place]})-[edge:`<edges>`]-(other:Gene)
WHERE other.symbol IN seeds OR other.symbol IN hits
WITH edge, {place: place, hit: hit.symbol, other: other.symbol, is_seed: other.symbol IN seeds, path: path} AS found
ORDER BY found.place
WITH edge, last(collect(found)) AS found
RETURN found.hit AS gene, found.other AS other, found.is_seed AS is_seed, edge.score AS score, found.path AS path
ORDER BY found.place, other LIMIT $limit
