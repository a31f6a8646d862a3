MATCH (gene:Gene)-[member:IN_SUBNETWORK]->(subnetwork:Subnetwork)-[:BELONGS_TO]->(entry)
RETURN gene.symbol AS genes, subnetwork.subnetwork AS subnetwork, subnetwork.name AS name, subnetwork.size AS size,
       subnetwork.padj AS padj, member.probability AS probability
