// A run's candidates, best first, and then its seeds, those that interact with most candidates first.
MATCH (hits:GeneList {name: 'hits'})-[:BELONGS_TO]->(:Run {name: $run})<-[:BELONGS_TO]-(seeds:GeneList {name: 'seeds'})
UNWIND [{role: 'candidate', genes: hits.genes, others: seeds.genes},
        {role: 'seed', genes: seeds.genes, others: hits.genes}] AS side
UNWIND range(0, size(side.genes) - 1) AS place
MATCH (node:Gene {symbol: side.genes[place]})
WITH node, side.role AS role, CASE side.role WHEN 'candidate' THEN place + 1 END AS rank,
     COLLECT { MATCH (node)-[:`<edges>`]-(other) WHERE other.symbol IN side.others
               RETURN DISTINCT other.symbol AS symbol ORDER BY symbol } AS interacts_with
RETURN node.symbol AS gene, role, rank, node.name AS name, interacts_with, node AS path
ORDER BY role, rank, size(interacts_with) DESC, gene LIMIT $limit
