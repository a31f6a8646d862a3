MATCH (source)<-[:IN_COLLECTION|IN_ONTOLOGY]-(set)-[scored:SCORED]->(entry) WHERE scored.padj < 0.05
RETURN $every_gene AS genes, source.name AS source, set.name AS set, [entry.name] AS significant_in
