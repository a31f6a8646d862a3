// A run's best candidates, and then its seeds. In a short list of candidates, those that the seeds do not reach are grey.
MATCH (run:Run {name: $run})<-[:BELONGS_TO]-(hits:GeneList {name: 'hits'}),
      (run)<-[:BELONGS_TO]-(seeds:GeneList {name: 'seeds'}), (run)<-[:BELONGS_TO]-(tested:GeneList {name: 'tested'})
WITH hits.genes AS hits, seeds.genes AS seeds, tested.genes AS tested
WITH hits, seeds, [symbol IN tested WHERE NOT symbol IN seeds AND NOT symbol IN hits] AS rest
UNWIND [{role: 'candidate', genes: hits, others: seeds},
        {role: 'not reached', genes: CASE WHEN size(hits + rest) <= 50 THEN rest ELSE [] END, others: seeds},
        {role: 'seed', genes: seeds, others: hits}] AS side
UNWIND range(0, size(side.genes) - 1) AS place
MATCH (node:Gene {symbol: side.genes[place]})
WITH node, side.role AS role, CASE side.role WHEN 'candidate' THEN place + 1 END AS place,
     COLLECT { MATCH (node)-[:`<edges>`]-(other) WHERE other.symbol IN side.others
               RETURN DISTINCT other.symbol AS symbol ORDER BY symbol } AS interacts_with
RETURN node.symbol AS gene, role, place, node.name AS name, interacts_with, node AS path
ORDER BY role, place, size(interacts_with) DESC, gene LIMIT $limit
