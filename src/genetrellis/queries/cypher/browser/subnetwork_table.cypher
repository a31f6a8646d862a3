// One row for each subnetwork.
MATCH (part:Subnetwork {run: $run})
RETURN part.subnetwork AS subnetwork, part.size AS size, part.p AS p, part.padj AS padj, part.direction AS direction,
       part.first_genes AS first_genes, part.name AS name
ORDER BY subnetwork
