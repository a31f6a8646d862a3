MATCH (gene:Gene)-[:MEMBER_OF|ANNOTATED_WITH]->(set)-[:IN_COLLECTION|IN_ONTOLOGY]->(entry)
WITH set, collect(DISTINCT gene.symbol) AS genes
RETURN genes, set.name AS set
