MATCH (gene:Gene)-[scored:SCORED]->(entry)
RETURN gene.symbol AS genes, properties(scored) AS scores
