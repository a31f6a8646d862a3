// $labels gives the label of each list.
MATCH (:Run {id: $id})<-[:BELONGS_TO]-(list:GeneList) WHERE list.name IN keys($labels)
WITH list.genes AS symbols, $labels[list.name] AS label
UNWIND symbols AS symbol
MATCH (gene:Gene {symbol: symbol})
CALL (gene, label) { SET gene:$(label) } IN TRANSACTIONS OF 5000 ROWS
