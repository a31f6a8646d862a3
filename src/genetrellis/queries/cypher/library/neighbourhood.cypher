// A gene's neighbours in a network, those with the best scores first.
MATCH found = (centre:Gene {symbol: $gene})-[edge:`<edges>`]-(neighbour:Gene) WHERE neighbour <> centre
RETURN neighbour.symbol AS gene, neighbour.name AS name, max(edge.score) AS score, head(collect(found)) AS path
ORDER BY coalesce(score, 0) DESC, gene LIMIT $limit
