MATCH (a)-[edge:`<edges>`]->(b)
WITH a, edge, b LIMIT $batch
CREATE (a)-[moved:$($type)]->(b)
SET moved = properties(edge)
DELETE edge
RETURN count(*) AS done
