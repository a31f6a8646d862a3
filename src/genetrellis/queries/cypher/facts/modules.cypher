MATCH (gene:Gene)-[member:IN_MODULE]->(module:Module)-[:BELONGS_TO]->(entry)
RETURN gene.symbol AS genes, module.module AS module, module.name AS name, module.size AS size,
       member.membership AS membership, member.rank AS rank
