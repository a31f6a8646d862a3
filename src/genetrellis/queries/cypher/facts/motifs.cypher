MATCH (gene:Gene)-[:BINDS]->(motif:Motif)-[scored:SCORED]->(entry)
RETURN gene.symbol AS genes, motif.motif AS motif, motif.name AS name, scored.padj AS padj
