MATCH (source) WHERE id(source) = $node
UNWIND range(0, size($genes) - 1) AS row
MATCH (gene) WHERE id(gene) = $genes[row]
CREATE (gene)-[scored:`<edges>`]->(source)
SET scored = $rows[row]
